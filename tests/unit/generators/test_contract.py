import itertools
import random

import pytest

from generators import SELF, Draft, DraftEdge, Generator, InvalidOptions, Options, PluginError, generate
from generators.registry import list_generators
from generators.testing import check_generator

FLOOR = {"name": "floor", "walkable": True, "opaque": False, "color": "#ffffff", "speed": 1}
MAP = {
    "format": 1,
    "width": 2,
    "height": 1,
    "cell_size_m": 1,
    "terrain": {"legend": [FLOOR], "grid": [[0, 0]]},
}
A, B = Draft(key="a", name="A", kind="spot"), Draft(key="b", name="B", kind="spot")
SECRET = Draft(key="a", name="A", kind="spot", secret=True)
TO_A, A_TO_B = DraftEdge(SELF, "a", 1), DraftEdge("a", "b", 1)
TICKS = itertools.count()


def plugin(build):
    return Generator(name="trial", version=1, summary="", kind="trial", options=Options, build=build)


def mapped(**changes):
    return Draft(representation_type="site_map", representation_data=MAP | changes)


@pytest.mark.parametrize("seeds", [1, pytest.param(3, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", list_generators())
def test_each_built_in_keeps_the_contract(name, seeds):
    check_generator(name, seeds=range(seeds))


@pytest.mark.parametrize(
    ("build", "fault"),
    [
        (lambda *_: Draft(name=str(random.random())), "global random state"),
        (lambda *_: Draft(name=str(next(TICKS))), "two different drafts"),
        (lambda _seed, _options, context: mapped(theme=context.name), "name changed the map"),
        (lambda *_: Draft(children=[A]), "there is no way to 'a'"),
        (lambda *_: Draft(children=[A], edges=[TO_A]), "there is no way back from 'a'"),
        (
            lambda *_: Draft(children=[SECRET, B], edges=[*TO_A.both_ways(), *A_TO_B.both_ways()]),
            "players have no way to 'b'",
        ),
    ],
)
def test_the_checks_catch_a_broken_promise(build, fault):
    with pytest.raises(AssertionError, match=fault):
        check_generator(plugin(build))


@pytest.mark.parametrize(
    ("draft", "fault"),
    [
        (None, "not a Draft"),
        (Draft(representation_data=MAP), "representation_type"),
        (mapped(width=3), "terrain.grid is not 1 rows of 3"),
        (mapped(cell_size_m=float("nan")), "cell_size_m"),
        (mapped(secrets=1), "secrets: unknown key"),
        (mapped(roads=[{"kind": "road", "points": [[5, 0]]}]), "outside the map"),
        (Draft(children=[A, A]), "repeated"),
        (Draft(children=[Draft(key="a", name="A\0", kind="spot")]), "must be text"),
        (Draft(children=[Draft(key="a", name="A", kind="spot", map_x=1, map_y=1)]), "not on the map"),
        (Draft(children=[Draft(key="a", name="A", kind="spot", brief={"x": {1}})]), "not plain JSON"),
        (Draft(children=[Draft(key="a", name="A", kind="spot", eager=True)]), "no generator fills"),
        (Draft(children=[A], edges=[DraftEdge(SELF, "a", -1)]), "not negative"),
    ],
)
def test_an_invalid_draft_is_refused(draft, fault):
    with pytest.raises(PluginError, match=fault):
        generate(plugin(lambda *_: draft), seed=1)


@pytest.mark.parametrize(
    ("name", "seed", "options", "cause"),
    [
        ("wrold", 1, {}, "Did you mean 'world'"),
        ("world", -1, {}, "A seed is a whole number"),
        ("world", 2**53, {}, "A seed is a whole number"),
        ("world", 1.5, {}, "A seed is a whole number"),
        ("world", 1, {"lands": 0.5}, "Did you mean 'land'"),
        ("world", 1, {"size": "big"}, "WIDTHxHEIGHT"),
        ("world", 1, {"pins": ["mountains"]}, "TILE@X,Y"),
    ],
)
def test_wrong_input_names_its_cause(name, seed, options, cause):
    with pytest.raises(InvalidOptions, match=cause):
        generate(name, seed=seed, options=options)
