"""The `hex` style: a hex-crawl map, with a terrain sign and a coordinate in every hex."""

import numpy as np

from locations.render.colors import mix
from locations.render.decorations import compass, distance_text
from locations.render.frames import Drawing, Frame
from locations.render.journeys import journey_line
from locations.render.labels import Labeller
from locations.render.noise import is_dark
from locations.render.svg import fill, path_data, stroke, tag, use
from locations.render.text import Type, shown
from locations.render.worlds.footer import KeyEntry, draw_footer, draw_key, key_entries
from locations.render.worlds.hex.labels import COORDINATE_RISE, LaneLabeller
from locations.render.worlds.hex.lattice import HexGrid, frame, hex_metres
from locations.render.worlds.hex.place_symbols import INK, PAPER, PLACE_SYMBOLS
from locations.render.worlds.hex.terrain import HexMap, built_in
from locations.render.worlds.labels import draw_names, reserve
from locations.render.worlds.network import trace
from locations.render.worlds.network_layers import draw_markers, draw_rivers, draw_roads
from locations.render.worlds.pictograms import pictogram
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.top_view import FOOT
from locations.render.worlds.world_grid import DrawnTerrain, WorldGrid
from locations.values import Sheet

__all__ = ["draw", "frame"]

_SHORE = "#27577f"
_STYLE = WorldStyle(INK, PAPER, "#6db3e4", _SHORE, "#17497d", "#9c3a1c", "#ffffff", PLACE_SYMBOLS, PAPER, 0.9)
_MOST_TERRAINS = 14


def draw(sheet: Sheet) -> Drawing:
    view = frame(sheet)
    lattice = HexGrid(sheet, view)
    hex_map = HexMap(WorldGrid(sheet.view), trace(sheet, view), lattice)
    network, used = hex_map.network, np.unique(hex_map.terrain).tolist()
    labeller = LaneLabeller((8, lattice.box[1] - 20, view.width - 8, view.height - FOOT + 16), lattice)
    reserve(labeller, network, _STYLE)
    coordinates = _coordinates(hex_map, lattice, labeller)
    parts = [
        tag("rect", width=view.width, height=view.height, fill=PAPER),
        tag("defs", *(tag("g", _symbol(hex_map.terrains[each]), id=f"terrain-{each}") for each in used)),
        _head(sheet, view, [_entry(hex_map.terrains[each], each) for each in used[:_MOST_TERRAINS]]),
        _hexes(hex_map, lattice, used),
        _symbols(hex_map, lattice),
        draw_rivers(network.rivers, _STYLE),
        _ponds(hex_map, lattice),
        draw_roads(network.roads, _STYLE),
        journey_line(network.journey),
        coordinates,
        draw_markers(network.markers, _STYLE),
        draw_names(network, _STYLE, labeller, sheet.journey),
        draw_footer(sheet, key_entries(network, _STYLE), _STYLE, view, rose=compass(0, 0, 24, INK, PAPER)),
    ]
    return Drawing("".join(parts), view)


def _colors(terrain: DrawnTerrain) -> tuple[str, str]:
    """The colours of a hex's ground and of its pictogram."""
    if terrain.look.hex_colors and not terrain.custom:
        return terrain.look.hex_colors
    return terrain.color, mix(terrain.color, "#ffffff" if is_dark(terrain.color) else "#000000", 0.55)


def _symbol(terrain: DrawnTerrain) -> str:
    ground, sign = _colors(terrain)
    return pictogram(terrain.look.symbol, sign, ground)


def _entry(terrain: DrawnTerrain, number: int) -> KeyEntry:
    turns = np.arange(6) * np.pi / 3
    ring = np.column_stack([np.cos(turns), np.sin(turns)]) * 16

    def sample(x: float, y: float) -> str:
        outline = path_data([ring + np.array([x, y])], closed=True)
        tile = fill(outline, _colors(terrain)[0], stroke=INK, stroke_width=0.8)
        return tile + use(f"terrain-{number}", x, y - 1, 0.7)

    return shown(terrain.name)[:24].capitalize(), sample


def _head(sheet: Sheet, view: Frame, terrains: list[KeyEntry]) -> str:
    name, about = sheet.location.name, f"1 hex = {distance_text(hex_metres(sheet))}"
    title = Type(48, INK, bold=True, spacing=0.03).fitted(name, view.width * 0.3)
    heading = tag("g", title.draw(name, 52, 52, "start"), class_="title")
    key = draw_key(terrains, view.width - 36, 70, view.width * 0.6, INK, from_right=True)
    return heading + Type(17, INK, italic=True).draw(about, 54, 96, "start") + key


def _hexes(hex_map: HexMap, lattice: HexGrid, used: list[int]) -> str:
    """The ground, the grid, the shores and the rim of the sheet."""
    everything, corners = np.ones(len(lattice.centres), bool), lattice.corners
    rim = lattice.outline(everything)
    outer = set(map(tuple, rim.tolist()))
    shores = [side for side in lattice.outline(hex_map.wet).tolist() if tuple(side) not in outer]
    areas = (path_data(corners[lattice.rings[hex_map.terrain == each]], closed=True) for each in used)
    grounds = map(fill, areas, (_colors(hex_map.terrains[each])[0] for each in used))
    straits = path_data(corners[hex_map.straits])
    grid = path_data(corners[lattice.sides(everything)[0]])
    return tag(
        "g",
        *grounds,
        stroke(grid, INK, 0.9, stroke_opacity=0.3, stroke_linecap="butt"),
        stroke(path_data(corners[side] for side in shores), _SHORE, 2.6, class_="coast"),
        stroke(straits, _SHORE, 10),
        stroke(straits, _colors(built_in("coast"))[0], 5.5, class_="straits"),
        stroke(path_data(corners[rim]), INK, 2.2),
        class_="hexes",
    )


def _symbols(hex_map: HexMap, lattice: HexGrid) -> str:
    """A pictogram in every hex. In a hex with a place, it is smaller and to the left."""
    homes = set(hex_map.homes)
    copies = (
        use(f"terrain-{terrain}", x - 23, y, 0.42)
        if number in homes
        else use(f"terrain-{terrain}", x, y + 1, 1.15)
        for number, ((x, y), terrain) in enumerate(
            zip(lattice.centres.tolist(), hex_map.terrain, strict=True)
        )
    )
    return tag("g", *copies, class_="terrain")


def _ponds(hex_map: HexMap, lattice: HexGrid) -> str:
    pond = "m-11 0c-1-7 7-9 11-7s11-1 11 6s-6 9-11 8s-10 0-11-7z"
    d = "".join(f"M{x:.1f} {y:.1f}{pond}" for x, y in lattice.corners[hex_map.ponds].tolist())
    return fill(d, _colors(built_in("lake"))[0], stroke=_SHORE, stroke_width=1.6, class_="ponds")


def _coordinates(hex_map: HexMap, lattice: HexGrid, labeller: Labeller) -> str:
    """Each hex's number, with a gap between column and row where a road enters from the north."""
    types = [
        Type(10, mix(sign, PAPER if is_dark(ground) else INK, 0.62 if terrain.biome.water else 0.72))
        for terrain in hex_map.terrains
        for ground, sign in [_colors(terrain)]
    ]
    parts = []
    for number, (x, y) in enumerate((lattice.centres - (0, COORDINATE_RISE)).tolist()):
        type_, text = types[hex_map.terrain[number]], lattice.coordinate(number)
        gap = 5.5 * (number in hex_map.entered_from_north)
        labeller.block((x - 2.6 * len(text) - gap, y - 4, x + 2.6 * len(text) + gap, y + 4))
        if gap:
            offsets = (np.arange(len(text)) - (len(text) - 1) / 2) * 5
            parts.append(type_.draw_bent(text, [(x + dx, y, 0) for dx in offsets + gap * np.sign(offsets)]))
        else:
            parts.append(type_.draw(text, x, y))
    return tag("g", *parts, class_="coordinates")
