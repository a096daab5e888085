"""The `hex` style: a hex-crawl map, with a terrain sign and a coordinate in every hex."""

from functools import partial

import numpy as np

from locations.render.colors import is_dark, mix
from locations.render.decorations import compass, distance_text
from locations.render.frames import Drawing, Frame
from locations.render.journeys import journey_line
from locations.render.labels import Labeller
from locations.render.svg import fill, path_data, stroke, tag, use
from locations.render.text import Type
from locations.render.worlds.borders import BAND, border_line
from locations.render.worlds.footer import KeyEntry, draw_footer, draw_key, key_entries, key_label
from locations.render.worlds.hex.labels import COORDINATE_RISE, LaneLabeller
from locations.render.worlds.hex.lattice import HexGrid, frame, hex_metres
from locations.render.worlds.hex.place_symbols import INK, PAPER, PLACE_SYMBOLS
from locations.render.worlds.hex.terrain import HexMap, built_in
from locations.render.worlds.labels import draw_names, reserve
from locations.render.worlds.network_layers import draw_markers, draw_rivers, draw_roads
from locations.render.worlds.pictograms import pictogram
from locations.render.worlds.scene import Scene
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.terrains import DrawnTerrain
from locations.render.worlds.top_view import FOOT
from locations.render.worlds.tracing import trace
from locations.render.worlds.world_grid import WorldGrid

__all__ = ["draw", "frame"]

_SHORE = "#27577f"
_STYLE = WorldStyle(INK, PAPER, "#6db3e4", _SHORE, "#17497d", "#9c3a1c", "#ffffff", PLACE_SYMBOLS, PAPER, 0.9)
_BLANK = "#e9e5da"
_MOST_TERRAINS, _KEY_ROW = 22, 11


def draw(scene: Scene) -> Drawing:
    view, land = frame(scene), WorldGrid(scene)
    lattice = HexGrid(scene, view)
    hex_map = HexMap(land, trace(scene, view), lattice)
    network, used = hex_map.network, np.unique(hex_map.terrain[hex_map.known]).tolist()
    labeller = LaneLabeller((8, lattice.box[1] - 20, view.width - 8, view.height - FOOT + 16), lattice)
    reserve(labeller, network, _STYLE)
    coordinates = _coordinates(hex_map, lattice, labeller) if scene.shows("grid") else ""
    specks = _lost_specks(land, view, hex_map, lattice)
    drawn = sorted({*used, *specks.values()})
    parts = [
        tag("rect", width=view.width, height=view.height, fill=PAPER),
        tag("defs", *(tag("g", _symbol(hex_map.terrains[each]), id=f"terrain-{each}") for each in drawn)),
        _head(scene, view, _entries(hex_map, drawn)),
        _hexes(scene, hex_map, lattice, used),
        _symbols(hex_map, lattice),
        tag("g", *(_sample(hex_map, at, x, y, 0.62) for (x, y), at in specks.items()), class_="specks"),
        _borders(scene, hex_map, lattice),
        draw_rivers(network.rivers, _STYLE),
        _ponds(hex_map, lattice),
        draw_roads(network.roads, _STYLE),
        journey_line(network.journey),
        coordinates,
        draw_markers(network, _STYLE),
        draw_names(scene, network, _STYLE, labeller),
        draw_footer(scene, [key_entries(network, _STYLE)], _STYLE, view, compass(0, 0, 24, INK, PAPER)),
    ]
    return Drawing("".join(parts), view)


def _colors(terrain: DrawnTerrain) -> tuple[str, str]:
    """The colours of a hex's ground and of its pictogram."""
    own = None if terrain.custom else terrain.look.hex_colors
    if own and not terrain.zone:
        return own
    ground = terrain.color
    if terrain.zone:
        ground = mix(
            terrain.zone.color, PAPER, 0.2 if terrain.wooded or terrain.zone.cover != "trees" else 0.45
        )
        if own and (terrain.look.relief != "flat" or (terrain.wooded and terrain.zone.cover != "trees")):
            ground = mix(ground, own[0], 0.25 if terrain.zone.cover == "bare" else 0.6)
    return ground, mix(
        ground, "#ffffff" if is_dark(ground) else "#000000", 0.55 if not terrain.zone else 0.45
    )


def _symbol(terrain: DrawnTerrain) -> str:
    ground, sign = _colors(terrain)
    return pictogram(terrain.symbol, sign, ground)


def _sample(hex_map: HexMap, number: int, x: float, y: float, scale: float = 1) -> str:
    """A small hex of a terrain."""
    turns = np.arange(6) * np.pi / 3
    outline = path_data([np.column_stack([np.cos(turns), np.sin(turns)]) * 16 * scale + (x, y)], closed=True)
    tile = fill(outline, _colors(hex_map.terrains[number])[0], stroke=INK, stroke_width=0.8 * scale)
    return tile + use(f"terrain-{number}", x, y - scale, 0.7 * scale)


def _entries(hex_map: HexMap, drawn: list[int]) -> list[KeyEntry]:
    """Level ground by its biome, and hills, peaks and other woods by their terrain's name."""
    named: dict[str, int] = {}
    for number in drawn:
        each = hex_map.terrains[number]
        typical = each.zone and each.look.relief == "flat" and each.wooded == (each.zone.cover == "trees")
        named.setdefault(each.zone.name if each.zone and typical else each.name, number)
    return [(key_label(name), partial(_sample, hex_map, number)) for name, number in named.items()]


def _lost_specks(
    land: WorldGrid, view: Frame, hex_map: HexMap, lattice: HexGrid
) -> dict[tuple[float, float], int]:
    """The small patches of terrain that their hex hides: each one's terrain, by where its mini-hex goes."""
    found = {}
    for x, y, number in land.specks:
        point, terrain = view.project([(x, y)]), hex_map.terrains[number]
        home = int(lattice.hex_at(point)[0])
        is_shown = hex_map.terrains[hex_map.terrain[home]].name == terrain.name
        if not is_shown and not (terrain.biome.water and (hex_map.wet[home] or terrain.biome.inland)):
            (east, south), across = lattice.centres[home].tolist(), point[0, 0]
            found[east + (13 if across > east else -13), south + 16] = number
    return found


def _head(scene: Scene, view: Frame, terrains: list[KeyEntry]) -> str:
    name, about = scene.sheet.location.name, f"1 hex = {distance_text(hex_metres(scene))}"
    title = Type(48, INK, bold=True, spacing=0.03).fitted(name, view.width * 0.3)
    heading = tag("g", title.draw(name, 52, 52, "start"), class_="title")
    terrains = terrains[:_MOST_TERRAINS]
    half = (len(terrains) + 1) // 2
    rows = {70: terrains} if len(terrains) <= _KEY_ROW else {46: terrains[:half], 86: terrains[half:]}
    keys = (
        draw_key(row, view.width - 36, y, view.width * 0.6, INK, from_right=True) for y, row in rows.items()
    )
    scale = Type(17, INK, italic=True).draw(about, 54, 96, "start")
    return scene.layer("ornaments", heading) + scene.layer("key", scale, *keys)


def _hexes(scene: Scene, hex_map: HexMap, lattice: HexGrid, used: list[int]) -> str:
    """The ground, the grid, the shores and the rim of the sheet. Unexplored hexes are blank."""
    everything, corners, known = np.ones(len(lattice.centres), bool), lattice.corners, hex_map.known
    outer = set(map(tuple, lattice.outline(known).tolist()))
    shores = [side for side in lattice.outline(hex_map.wet & known).tolist() if tuple(side) not in outer]
    areas = [(known & (hex_map.terrain == each), _colors(hex_map.terrains[each])[0]) for each in used]
    straits = path_data(corners[hex_map.straits])
    grid = path_data(corners[lattice.sides(everything)[0]])
    return tag(
        "g",
        *(
            fill(path_data(corners[lattice.rings[area]], closed=True), color)
            for area, color in [*areas, (~known, _BLANK)]
        ),
        scene.layer("grid", stroke(grid, INK, 0.9, stroke_opacity=0.3, stroke_linecap="butt")),
        stroke(path_data(corners[side] for side in shores), _SHORE, 2.6, class_="coast"),
        stroke(straits, _SHORE, 10),
        stroke(straits, _colors(built_in("coast"))[0], 5.5, class_="straits"),
        stroke(path_data(corners[lattice.outline(everything)]), INK, 2.2),
        class_="hexes",
    )


def _borders(scene: Scene, hex_map: HexMap, lattice: HexGrid) -> str:
    """Lines along the sides between realms, with each realm's colour just inside its hex."""
    layer, pairs, ashore = scene.sheet.view.realms, lattice.neighbours, hex_map.known & ~hex_map.wet
    pairs = pairs[(np.diff(hex_map.realm[pairs])[:, 0] != 0) & ashore[pairs].all(axis=1)]
    if layer is None or not len(pairs):
        return ""
    sides = lattice.corners[np.array([np.intersect1d(*lattice.rings[pair]) for pair in pairs])]
    both, hexes = np.concatenate([sides, sides]), pairs.T.ravel()
    bands = both + (lattice.centres[hexes][:, None] - both) * BAND / lattice.height
    colors = (
        stroke(path_data(bands[hex_map.realm[hexes] == index]), mix(realm.color, PAPER, 0.15), BAND - 1.5)
        for index, realm in enumerate(layer.legend)
        if index
    )
    return tag("g", *colors, border_line(path_data(sides), INK), class_="borders")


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
        if hex_map.known[number]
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
        type_ = type_ if hex_map.known[number] else Type(10, mix(_BLANK, INK, 0.4))
        gap = 5.5 * (number in hex_map.entered_from_north)
        labeller.block((x - 2.6 * len(text) - gap, y - 4, x + 2.6 * len(text) + gap, y + 4))
        if gap:
            offsets = (np.arange(len(text)) - (len(text) - 1) / 2) * 5
            parts.append(type_.draw_bent(text, [(x + dx, y, 0) for dx in offsets + gap * np.sign(offsets)]))
        else:
            parts.append(type_.draw(text, x, y))
    return tag("g", *parts, class_="coordinates")
