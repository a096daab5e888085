"""A world that is made again around kept children."""

from dataclasses import replace

import pytest

from generators import GenerationError, generate
from generators.contract import Context, Kept
from tests.oracles.worlds import World, faults

pytestmark = pytest.mark.parametrize("generator", ["world", "wfc-world"])


def kept_of(draft, *kinds):
    chosen = (each for each in draft.children if each.kind in kinds)
    return [Kept(key=c.key, name=c.name, kind=c.kind, map_x=c.map_x, map_y=c.map_y) for c in chosen]


def again(generator, seed, kept, **options):
    world = World.of(generate(generator, seed=seed, options=options, context=Context(kept=tuple(kept))))
    for each in kept:
        assert world.places[each.key] == (each.name, each.kind, int(each.map_x), int(each.map_y))
    return world


def test_the_same_seed_gives_the_same_world(generator):
    first = generate(generator, seed=5)
    town, *others = kept_of(first, "town", "port")
    world = again(generator, 5, [replace(town, name="Renamed"), *others])
    assert (world.data, world.edges) == (first.representation_data, World.of(first).edges)


def test_a_place_that_was_moved_changes_the_roads_but_not_the_land(generator):
    first = generate(generator, seed=5)
    stop, village = kept_of(first, "bridge", "ford")[0], kept_of(first, "village")[0]
    world = again(generator, 5, [replace(stop, kind="toll", map_x=village.map_x, map_y=village.map_y)])
    assert world.data["wfc"] == first.representation_data["wfc"]
    assert faults(world) == []


@pytest.mark.parametrize("seed", range(4))
def test_another_seed_keeps_places_dry_ports_by_the_sea_and_all_in_reach(generator, seed):
    kept = kept_of(generate(generator, seed=100 + seed), "town", "port", "dungeon")
    assert faults(again(generator, seed, kept)) == []


def test_a_secret_place_hangs_on_a_spur(generator):
    world = again(
        generator, 2, [Kept(key="x", name="Lair", kind="cave", map_x=20.5, map_y=20.5, secret=True)]
    )
    assert sum(start == "x" for start, *_ in world.edges) == 1


def test_a_place_that_no_longer_fits_is_named(generator):
    with pytest.raises(GenerationError, match="Farhold must be kept"):
        again(
            generator, 1, [Kept(key="x", name="Farhold", kind="town", map_x=200.5, map_y=9.5)], size="20x20"
        )
