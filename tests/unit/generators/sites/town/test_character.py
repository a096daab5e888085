"""What makes one settlement differ from the next: its plan, its bay, and its names."""

from dataclasses import replace

import pytest

from generators import Context, InvalidOptions, Surroundings, generate
from generators.surroundings import survey
from tests.oracles import town_samples
from tests.oracles.town_samples import as_kept, district_of
from tests.oracles.towns import bay_faults, street_faults


@pytest.mark.slow
def test_a_dozen_towns_differ_in_their_walls_keeps_and_texts():
    towns = [generate("town", seed=seed) for seed in range(12)]
    assert {"walled" in town.description for town in towns} == {True, False}
    assert {"keep-1" in {child.key for child in town.children} for town in towns} == {True, False}
    districts, names, descriptions, openings = town_samples.variety(towns)
    assert descriptions == districts and min(names, openings) > 0.85 * districts


@pytest.mark.parametrize("side", ["north", "east"])
def test_a_port_has_a_bay_if_the_map_above_or_the_option_says_so(side):
    around = Surroundings(roads=("west",), sea=(side,), bay=True)

    def faults(around, **options):
        context = Context(kind="port", surroundings=around)
        port = generate("town", seed=3, options={"size": "7x7", **options}, context=context)
        assert ("on a bay" in port.description) == (not list(bay_faults(port.representation_data)))
        return list(bay_faults(port.representation_data))

    assert faults(around) == faults(replace(around, bay=False), bay=True) == []
    assert faults(around, bay=False) == ["it has no bay"]


def test_a_bay_needs_a_shore_without_a_road():
    with pytest.raises(InvalidOptions, match="bay=true needs"):
        generate("town", seed=1, options={"bay": True, "sea": "north", "roads": "north"})


def test_only_a_place_beside_a_named_bay_is_on_one():
    legend = [{"name": "plains", "walkable": True, "opaque": False, "color": "#000000", "speed": 1}]
    data = {"width": 5, "height": 1, "cell_size_m": 100, "terrain": {"legend": legend, "grid": [[0] * 5]}}
    data["named_areas"] = [{"type": "bay", "name": "Gull Bay", "label": [[0, 0]], "rects": [[0, 0, 1, 1]]}]
    assert [survey(data, x, 0).bay for x in (1, 2)] == [True, False]


def test_the_streets_of_a_kept_district_keep_their_names_next_door(make_port, port, maps):
    kept = port.children[0]
    town = make_port(2, kept=(as_kept(kept),))
    after = {
        child.key: district_of(child).representation_data for child in town.children if child.key != kept.key
    }
    assert list(street_faults(after | {kept.key: maps[kept.key]})) == []


def test_a_description_names_a_street_that_the_district_has(port, maps):
    for child in port.children:
        assert any(street["name"] in child.description for street in maps[child.key]["named_areas"])
