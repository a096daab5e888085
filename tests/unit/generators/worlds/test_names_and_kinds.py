"""A dungeon's theme fits its name, and a misspelt kind of place gets a warning."""

import pytest

from generators import Context, PluginError, generate
from generators.contract import Draft, Generator
from generators.names import theme_named
from generators.options import Options
from generators.worlds.features import PlaceFeature, kind_warnings

SMALL = {"size": "6x6", "levels": 2}
NAMES = {"Caves of Dena": "cave", "Khuhan Mine": "mine", "Tomb of Caves": "crypt", "The Black Vault": "crypt"}


def place(kind, name=""):
    return {"type": "place", "kind": kind, "name": name}


def themes(dungeon):
    return {level.representation_data["theme"] for level in dungeon.children}


@pytest.fixture(scope="module")
def world():
    features = [*(place("Dungeon", name) for name in NAMES), place("vilage")]
    return generate("world", seed=3, options={"size": "24x18", "features": features})


@pytest.mark.parametrize("name", NAMES)
def test_a_worlds_dungeon_has_the_theme_of_its_name_unless_the_user_chooses(world, name):
    (child,) = (each for each in world.children if each.name == name)
    context = Context(name=name, kind=child.kind, brief=child.brief)
    for seed in range(3):
        assert themes(generate("dungeon", seed=seed, options=SMALL, context=context)) == {NAMES[name]}
    own = generate("dungeon", seed=1, options=SMALL | {"theme": "mixed"}, context=context)
    assert themes(own) == {"crypt", "cave"}


@pytest.mark.parametrize("seed", range(6))
def test_a_dungeon_does_not_name_itself_after_another_theme(seed):
    dungeon = generate("dungeon", seed=seed, options=SMALL | {"theme": "cave"})
    assert theme_named(dungeon.name) != "crypt"


def test_a_world_warns_of_a_misspelt_kind_and_keeps_it(world):
    (warning,) = world.warnings
    assert "'vilage'" in warning and "'village'" in warning
    assert "vilage" in {child.kind for child in world.children}


@pytest.mark.parametrize(
    ("kind", "meant"),
    [("port.", "port"), ("Twon", "town"), ("ruins", "ruin"), ("cities", "city"), ("dungoen", "dungeon")]
    + [(kind, None) for kind in ("Port", "fort", "tower", "portal", "villa", "camp", "mine")],
)
def test_only_a_near_miss_gets_a_warning(kind, meant):
    warnings = kind_warnings([PlaceFeature(**place(kind))])
    assert [each.split()[-1] for each in warnings] == ([f"{meant!r}?"] if meant else [])


def test_warnings_must_be_a_list_of_sentences():
    trial = Generator(
        name="t", version=1, summary="", kind="t", options=Options, build=lambda *_: Draft(warnings="Oops")
    )
    with pytest.raises(PluginError, match="warnings must be a list of str"):
        generate(trial, seed=1)
