import pytest

from generators.wfc import load_tileset

PASSAGES = {
    "rock": (6, "### ### ###"),
    "corridor": (3, "#.# #.# #.#"),
    "turn": (1, "#.# #.. ###"),
    "junction": (0.3, "#.# ... ###"),
    "stairs": (0, "#.# #<# ###"),
    "floor": (2, "... ... ..."),
    "side": (2, "### ... ..."),
    "doorway": (0.4, "#.# ... ..."),
    "corner": (2, "### #.. #.."),
}


@pytest.fixture(scope="session")
def overworld():
    return load_tileset("overworld")


@pytest.fixture(scope="session")
def drawn():
    """Makes a drawn set of rooms and corridors, with any more tiles as (weight, rows)."""

    def make(**more):
        terrain = {
            "wall": {"symbol": "#", "walkable": False},
            "floor": {"symbol": "."},
            "up": {"symbol": "<"},
        }
        tiles = {
            name: {"weight": weight, "draw": rows.split(), "rotate": True}
            for name, (weight, rows) in (PASSAGES | more).items()
        }
        return load_tileset({"name": "passages", "terrain": terrain, "tiles": tiles})

    return make


@pytest.fixture
def written(tmp_path):
    def write(text, name="set.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def sample(shared):
    return lambda name, subset=None: load_tileset(shared / "samples/tilesets" / f"{name}.xml", subset=subset)
