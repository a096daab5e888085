"""A sacred grove: a trail leads north through the woods to a shrine."""

from typing import Any

from pydantic import Field

from generators import SELF, Context, Draft, DraftEdge, Generator, Options, Stream

SQUARE_M = 1.524
WALK_M_AN_HOUR = 5040

# For each tile: its weight, the tiles that it may touch, its colour and its speed. A speed of 0
# cannot be walked on.
TILES = {
    "grass": (4, ["grass", "trail", "bush", "reeds"], "#9cba6b", 1),
    "trail": (0, ["trail"], "#cdb98a", 1),
    "bush": (1, ["bush"], "#5f8f4a", 0.5),
    "tree": (1.5, ["tree", "bush", "grass"], "#35623a", 0),
    "reeds": (0.3, ["reeds", "water"], "#8fae8b", 0.5),
    "water": (0.3, ["water"], "#4a7fb0", 0),
}


class GroveOptions(Options):
    side: int = Field(24, ge=12, le=100, description="The width and height, in squares.")


def build(seed: int, options: GroveOptions, context: Context) -> Draft:
    # Imported here, so that listing the generators loads no numpy.
    from generators.wfc import Pin, load_tileset, solve, stored_wfc

    rules = {name: {"weight": weight, "next_to": beside} for name, (weight, beside, *_) in TILES.items()}
    tiles = load_tileset({"name": "grove", "tiles": rules})

    # Plan the large shape, and let the solver fill in the rest around it.
    side, rng = options.side, Stream(seed, "plan")
    x, y = rng.between(4, side - 5), rng.between(4, side // 2)
    pins = [Pin("trail", x, y, height=side - y), Pin("trail", x - 1, y - 1, width=3, height=3)]
    pins.append(Pin("water", 0 if 2 * x >= side else side - 3, side - 3, width=3, height=3))
    grid = solve(tiles, side, side, seed=seed, pins=pins)

    cells = [[x, row] for row in range(side - 1, y - 1, -1)]
    metres = (len(cells) - 1) * SQUARE_M
    trail = DraftEdge("gate", "shrine", metres / WALK_M_AN_HOUR, "trail", metres, geometry=cells)
    spirit = rng.choice(["Stag", "Heron", "Owl"])
    return Draft(
        name=f"Grove of the {spirit}",
        representation_type="site_map",
        representation_data={
            "format": 1,
            "width": side,
            "height": side,
            "cell_size_m": SQUARE_M,
            "theme": "outdoors",
            "terrain": {"legend": [legend_entry(name) for name in tiles.names], "grid": grid.tolist()},
            "wfc": stored_wfc(tiles, grid, pins),
        },
        children=[
            Draft(key="gate", name="Lych Gate", kind="gate", map_x=x + 0.5, map_y=side - 0.5),
            Draft(key="shrine", name=f"Shrine of the {spirit}", kind="shrine", map_x=x + 0.5, map_y=y + 0.5),
        ],
        edges=[*DraftEdge(SELF, "gate", 0, "entrance").both_ways(), *trail.both_ways()],
    )


def legend_entry(name: str) -> dict[str, Any]:
    *_, color, speed = TILES[name]
    return {"name": name, "walkable": speed > 0, "opaque": name == "tree", "color": color, "speed": speed}


GROVE = Generator(
    name="grove",
    version=1,
    summary="A sacred grove with a shrine.",
    kind="grove",
    fills=("grove",),
    options=GroveOptions,
    build=build,
)
