import copy
import json
import lzma
import random
import subprocess
import sys

import pytest

from generators.draft_checks import draft_faults
from generators.map_view import MapView
from generators.surroundings import survey
from locations import InvalidInput
from locations.generation.previews import preview_sheet
from locations.importing.readers import azgaar
from locations.importing.readers.azgaar.export import plain_text
from locations.importing.registry import reader_for
from locations.importing.source import Source
from locations.render import render
from tests.oracles.azgaar_samples import azgaar_world, import_faults


def read(document):
    source = Source(document if isinstance(document, bytes) else json.dumps(document).encode())
    assert reader_for(source).name == "azgaar"
    draft = azgaar.read(source).draft
    assert next(draft_faults(draft), None) is None
    return draft


@pytest.mark.parametrize("seed", range(6))
def test_a_world_matches_its_export(seed):
    document = azgaar_world(seed, burgs=10 + 8 * seed)
    assert list(import_faults(document, read(document))) == []


def test_the_map_has_the_scale_and_the_features():
    document = azgaar_world()
    draft = read(document)
    view, places = MapView(draft.representation_data), {each.key: each for each in draft.children}
    assert view.width * view.cell_size_m == pytest.approx(288 * 2 * 1609.344, rel=0.01)
    capital, port = places["burg:1"], places["burg:2"]
    peak = (max(each["h"] for each in document["pack"]["cells"]) - 18) ** 2
    assert 0.8 * peak < view.height_at(int(capital.map_x), int(capital.map_y)) <= peak
    assert view.terrain_at(int(capital.map_x), int(capital.map_y)).name == "mountains"
    assert [each.name for each in view.biomes.legend] == ["water", "grassland", "taiga"]
    assert [(each.title, each.capital) for each in view.realms.legend[1:]] == [
        ("Duchy of Norland", "burg:1"),
        ("Duchy of Sudland", "burg:2"),
    ]
    assert [(each.name, each.level) for each in view.lakes] == [("Mere", 22**2)]
    assert [(each.type, each.name) for each in view.named_areas] == [("province", "Low County")]
    (river,) = view.rivers
    assert (river.name, river.ends_in, river.flow[-1]) == ("Aln", "sea", 90)
    assert [view.height_at(*each) < 0 for each in river.points[-2:]] == [False, True]
    assert (capital.kind, port.kind) == ("city", "port")
    assert (
        survey(view.data, port.map_x, port.map_y).sea
        and survey(view.data, capital.map_x, capital.map_y).river
    )
    assert [(places[f"marker:{i}"].name, places[f"marker:{i}"].kind) for i in range(3)] == [
        ("The <Pit>", "dungeon"),
        ("Inn", "inn"),
        ("Pirates", "pirates"),
    ]
    assert places["marker:0"].description == "Deep & dark.\n1 < 2"
    assert {e.kind for e in draft.edges if e.from_key in ("burg:3", "marker:2")} == {"sea"}
    assert "Way 0" in {e.attributes.get("name") for e in draft.edges if e.kind == "road"}


def test_routes_that_meet_midway_get_a_junction():
    document = azgaar_world(burgs=5)
    pack = document["pack"]
    first = pack["routes"][0]["points"]
    fork = first[len(first) // 2]
    aside = [each for each in pack["cells"][fork[2]]["c"] if each not in [point[2] for point in first]]
    pack["routes"] = [
        pack["routes"][0],
        {"i": 1, "points": [fork, [*pack["cells"][aside[0]]["p"], aside[0]]]},
    ]
    draft = read(document)
    (branch,) = {e.from_key for e in draft.edges if e.kind == "trail" and not e.attributes} & {
        each.key
        for each in draft.children
        if each.kind == "junction"
        and abs(each.map_y * 3.098 - fork[1]) + abs(each.map_x * 3.098 - fork[0]) < 4
    }
    assert [e.kind for e in draft.edges if e.from_key == branch].count("road") == 2


def test_older_and_newer_layouts_give_the_same_ground_and_places():
    document = azgaar_world()
    old, new = copy.deepcopy(document), copy.deepcopy(document)
    biomes, note = old["pack"].pop("biomes"), new.pop("notes")[0]
    old["biomesData"] = {"name": [each["name"] for each in biomes], "color": ["#fff"] * len(biomes)}
    del old["info"]["width"], old["info"]["height"], old["pack"]["routes"]
    old["cells"] = old.pop("pack")
    new["pack"]["markers"][0] |= {"name": note["name"], "note": note["legend"]}
    expected, older = read(document), read(old)
    assert read(new) == expected
    assert older.representation_data | {"roads": []} == expected.representation_data | {"roads": []}
    assert list(import_faults(old, older)) == [] and "the file has no routes" in older.warnings[-1]


def test_an_export_past_the_limit_on_values_is_read_without_its_mesh(monkeypatch):
    content = json.dumps(azgaar_world(), separators=(",", ":")).encode()
    expected = read(content)
    monkeypatch.setattr("locations.importing.source.MAX_JSON_VALUES", content.count(b",") // 2)
    assert read(content) == expected


def test_odd_burgs_and_own_biomes():
    document = azgaar_world()
    pack = document["pack"]
    pack["burgs"][4] |= {"x": None}
    pack["burgs"][5] |= {"x": -3, "name": "a\0\nb", "population": None}
    pack["biomes"].append({"i": 13, "name": "Salt Marsh", "color": "#123456"})
    for cell in pack["cells"]:
        cell["biome"] = 13
    draft = read(document)
    view, moved = MapView(draft.representation_data), draft.children[3]
    assert draft.warnings[0] == "The burg Burg 4 has no position, and was left out."
    assert moved.name == "a\ufffd b" and view.terrain_at(int(moved.map_x), int(moved.map_y)).name == "swamp"
    assert view.biomes.legend[1][:3] == ("salt marsh", "#123456", "reeds")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d["pack"].pop("cells"), 'partial exports.*"Full"'),
        (lambda d: d["settings"].update(distanceUnit="days"), "unit 'days' is not known"),
        (lambda d: d["settings"].update(distanceScale=1e5), "not between 100 m"),
        (lambda d: d["pack"]["cells"][7].pop("h"), r"damaged.*pack\.cells\.7\.h"),
        (lambda d: [each.update(h=3) for each in d["pack"]["cells"]], "has no land"),
        (lambda d: d["pack"].update(markers=[{"i": 1}] * 10_000), "10,014 burgs and markers"),
        (lambda d: d["pack"].update(routes=[{"points": [[1, 1], [280, 190]] * 3000}]), "routes are longer"),
        (lambda d: d["pack"].update(rivers=[{"cells": [0, 383] * 3000}]), "rivers are longer"),
    ],
)
def test_refusals_name_the_cause(change, cause):
    document = azgaar_world()
    change(document)
    with pytest.raises(InvalidInput, match=cause):
        read(document)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"1.99.0|File can be loaded in azgaar.github.io|", r"\.map file"),
        (lzma.compress(b"{}"), "compressed"),
    ],
)
def test_other_files_of_azgaar_are_told_apart(content, cause):
    with pytest.raises(InvalidInput, match=cause):
        reader_for(Source(content))


def test_broken_html_is_still_text():
    assert plain_text("<p>a<br>b &lt;i&gt;</p><!-- c --><style>d") == "a\nb <i>"
    assert plain_text("<a " * 20_000 + "&#" + "9" * 5000).startswith("<a <a")


def damaged(value, rng):
    """A copy with one value, at any depth, dropped or replaced by an odd one."""
    if not (isinstance(value, dict | list) and value) or rng.random() < 0.12:
        return rng.choice(
            [None, -1, 0, 1, 2.5, 10**30, 1e-9, 999_999, "", "x\ud800", [], {}, [[]], [0, 0], True]
        )
    value, key = copy.copy(value), rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.08:
        del value[key]
    else:
        value[key] = damaged(value[key], rng)
    return value


def test_a_damaged_export_is_read_or_refused():
    document, rng, outcomes = azgaar_world(columns=14, rows=10, burgs=6), random.Random(1), set()
    for _ in range(80):
        part = rng.choice(["pack"] * 6 + list(document))
        try:
            outcomes.add(bool(read(document | {part: damaged(document[part], rng)})))
        except InvalidInput:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_reading_loads_no_compiler():
    code = "import sys, locations.importing.readers.azgaar; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["island", "mainland"])
def test_real_exports(shared, name):
    content = lzma.decompress((shared / "samples" / "azgaar" / f"{name}-full.json.xz").read_bytes())
    assert list(import_faults(json.loads(content), read(content))) == []


@pytest.mark.parametrize(
    ("biome", "name", "terrain"),
    [(12, "Wetland", "Swamp"), (1, "Hot desert", "Desert"), (6, "Temperate deciduous forest", "Forest")],
)
def test_a_pictures_key_names_a_biome_once_and_in_full(biome, name, terrain):
    document = azgaar_world()
    for cell in document["pack"]["cells"]:
        cell["biome"] = biome
    svg = render(preview_sheet(read(document)), style="political", format="svg").decode()
    assert (svg.count(f">{name}<"), svg.count(f">{terrain}<")) == (1, 0)
