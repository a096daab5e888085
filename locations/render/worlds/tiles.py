"""The `tiles` style: the solver's raw grid with its pins and a legend. It serves sites as well."""

import colorsys
import re
from dataclasses import replace

import numpy as np
from scipy.ndimage import maximum_filter

from generators.map_view import StoredPin, TileGrid
from locations.render.colors import css, is_dark, mix, rgb
from locations.render.curves import contours
from locations.render.decorations import round_length
from locations.render.frames import Drawing, Frame
from locations.render.journeys import journey_line
from locations.render.labels import Labeller
from locations.render.rasters import picture
from locations.render.svg import escape, fill, path_data, raster, stroke, tag
from locations.render.text import Box, Type
from locations.render.worlds.atlas_symbols import badges
from locations.render.worlds.borders import draw_borders, territories
from locations.render.worlds.footer import draw_footer, key_entries, terrain_entries
from locations.render.worlds.labels import draw_names, labeller_for
from locations.render.worlds.network_layers import draw_markers, draw_rivers, draw_roads
from locations.render.worlds.pictograms import pictogram
from locations.render.worlds.scene import Scene, Window
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.terrains import biome_for
from locations.render.worlds.top_view import FOOT, SHEET_WIDTH, PlanView
from locations.render.worlds.tracing import trace
from locations.render.worlds.world_grid import WorldGrid

_INK, _PAPER, _FAINT, _PIN = "#1f2630", "#fbfaf6", "#6b7480", "#e0157a"
_STYLE = WorldStyle(
    _INK,
    _PAPER,
    "#4c9be0",
    "#1f5c9c",
    "#17497d",
    "#fff3d6",
    "#f4f8ff",
    badges(_INK, _PAPER),
    "#4a3524",
    0.92,
    "#d9edf5",
)
_LEFT, _TOP, _PANEL, _ROW = 60, 124, 300, 30
_TALLEST, _SHORTEST = 1500, 420
_SMALLEST_SIGNED_TILE = 15


def frame(scene: Scene) -> Frame:
    scene = _in_whole_tiles(scene)
    _, _, width, height = scene.window
    scale = min((SHEET_WIDTH - _LEFT - _PANEL) / width, _TALLEST / height)
    return scene.flat_frame(
        SHEET_WIDTH, round(_TOP + max(height * scale, _SHORTEST) + FOOT), scale, _LEFT, _TOP
    )


def _in_whole_tiles(scene: Scene) -> Scene:
    """The scene with its window widened to the edges of tiles."""
    view, (x, y, width, height) = scene.sheet.view, scene.window
    side = view.wfc.cells_per_tile if view.wfc else 1
    right, bottom = (
        min(x + width + -(x + width) % side, view.width),
        min(y + height + -(y + height) % side, view.height),
    )
    x, y = x - x % side, y - y % side
    return replace(scene, window=Window(x, y, right - x, bottom - y))


def draw(scene: Scene) -> Drawing:
    scene = _in_whole_tiles(scene)
    sheet, view, land, wfc = scene.sheet, frame(scene), WorldGrid(scene), scene.sheet.view.wfc
    assert wfc is not None
    box, grid = scene.box(view), np.array(wfc.grid)
    column, row, columns, rows = (each // wfc.cells_per_tile for each in scene.window)
    if scene.window != Scene.whole(sheet).window:
        grid = grid[row : row + max(rows, 1), column : column + max(columns, 1)]
    side = min(
        view.matrix[0] * wfc.cells_per_tile, (box[2] - box[0]) / grid.shape[1], (box[3] - box[1]) / len(grid)
    )
    pins = [
        pin._replace(x=left - column, y=top - row, width=right - left, height=bottom - top)
        for pin in wfc.pins
        for left, top in [(max(pin.x, column), max(pin.y, row))]
        for right, bottom in [
            (min(pin.x + pin.width, column + grid.shape[1]), min(pin.y + pin.height, row + len(grid)))
        ]
        if left < right and top < bottom
    ]
    colors = _tile_colors(wfc.tiles, land)
    is_world = sheet.location.representation_type == "world_map"
    signs = [_symbol(name, number, colors[number], is_world) for number, name in enumerate(wfc.tiles)]
    network = trace(scene, view, every_place=True)
    labeller = labeller_for(network, _STYLE, box)
    title, about = sheet.location.name, f"{wfc.tileset} · {wfc.width} × {wfc.height} tiles"
    biomes = terrain_entries(
        [e for e in land.present if e.zone], _INK, lambda e: e.zone.color if e.zone else ""
    )
    parts = [
        tag("rect", width=view.width, height=view.height, fill=_PAPER),
        tag("defs", *(tag("g", sign, id=f"tile-{number}") for number, sign in enumerate(signs))),
        scene.layer(
            "ornaments", Type(38, _INK, bold=True).fitted(title, 1100).draw(title, _LEFT, 52, "start")
        ),
        scene.layer(
            "key", Type(18, _FAINT, italic=True).fitted(about, 600).draw(about, view.width - 40, 56, "end")
        ),
        _squares(grid, colors, side),
        _lakes(land, view) if is_world else _terrain(land, box),
        _symbols(grid, side),
        _biomes(land, grid, side) + _changed_cells(land, wfc, grid, view) if is_world else "",
        scene.layer("grid", _rulers(grid, side, column, row)),
        draw_borders(territories(scene, PlanView(scene, view)), _INK, 0.8) if sheet.view.realms else "",
        draw_rivers(network.rivers, _STYLE),
        draw_roads(network.roads, _STYLE),
        journey_line(network.journey),
        _pins(pins, side, labeller),
        draw_markers(network, _STYLE),
        draw_names(scene, network, _STYLE, labeller),
        scene.layer("key", _legend(wfc, grid, colors, view)),
        draw_footer(scene, [key_entries(network, _STYLE), biomes], _STYLE, view),
    ]
    return Drawing("".join(parts), view)


def _tile_colors(names: list[str], land: WorldGrid) -> list[str]:
    """Each tile's colour: its terrain's, or else a hue that all its rotations share."""
    known = {each.name: each.color for each in land.terrains}
    bases = [re.sub(r"(?<=.) \d+$", "", name) for name in names]
    hues = {base: order * 0.382 % 1 for order, base in enumerate(dict.fromkeys(bases))}
    return [
        known.get(base) or css(np.array(colorsys.hls_to_rgb(hues[base], 0.68, 0.5)) * 255) for base in bases
    ]


def _symbol(name: str, number: int, color: str, is_world: bool) -> str:
    """The pictogram of a world's tile, or the number of a site's, in a square of 30 units."""
    if not is_world:
        return Type(10, _INK, bold=True, halo=_PAPER).draw(str(number), 0, 0)
    shade = mix(color, "#ffffff" if is_dark(color) else "#000000", 0.22)
    return tag("g", pictogram(biome_for(name).picture.symbol, shade, color), transform="scale(0.72)")


def _squares(grid: np.ndarray, colors: list[str], side: float) -> str:
    image = picture(np.array([rgb(color) for color in colors])[grid]).convert("RGBA")
    if grid.size > 20_000:
        width, height = grid.shape[1] * side, grid.shape[0] * side
        return raster(image, _LEFT, _TOP, width, height, image_rendering="optimizeSpeed")
    squares = (fill(_cells(grid == tile), colors[tile]) for tile in np.unique(grid))
    return tag("g", *squares, class_="tiles", shape_rendering="crispEdges", transform=_scaled(side))


def _scaled(scale: float) -> str:
    return f"translate({_LEFT} {_TOP})scale({scale:.5f})"


def _cells(mask: np.ndarray) -> str:
    """The mask as a path of one rectangle for each run in a row."""
    y, x = np.nonzero(np.diff(mask, prepend=False, append=False, axis=1))
    return "".join(f"M{x0} {row}H{x1}v1H{x0}z" for row, x0, x1 in zip(y[::2], x[::2], x[1::2], strict=True))


def _lakes(land: WorldGrid, view: Frame) -> str:
    """Draws the lakes outlined and translucent, so that the tiles beneath still show."""
    rims = path_data(
        ring * view.matrix[0] + (_LEFT, _TOP) for ring in contours(land.lakes.astype(float), 0.5, closed=True)
    )
    return fill(rims, _STYLE.river, fill_opacity=0.45, fill_rule="evenodd", stroke="#d5ecff", class_="lakes")


def _of_tiles(land: WorldGrid, grid: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The row and the column of the tile that each row and column of cells lies in."""
    rows, columns = (
        np.arange(cells) * tiles // cells for cells, tiles in zip(land.grid.shape, grid.shape, strict=True)
    )
    return rows, columns


def _biomes(land: WorldGrid, grid: np.ndarray, side: float) -> str:
    """A corner of each tile in the colour of the biome in its middle."""
    middles = (
        ((np.arange(tiles) + 0.5) * cells / tiles).astype(int)
        for cells, tiles in zip(land.grid.shape, grid.shape, strict=True)
    )
    colors = np.array([each.zone.color if each.zone else "" for each in land.terrains])[
        land.grid[np.ix_(*middles)]
    ]
    corners = (
        fill("".join(f"M{x} {y}h.5l-.5 .5z" for y, x in np.argwhere(colors == color).tolist()), color)
        for color in np.unique(colors).tolist()
        if color
    )
    return tag("g", *corners, class_="biomes", transform=_scaled(side))


def _changed_cells(land: WorldGrid, wfc: TileGrid, grid: np.ndarray, view: Frame) -> str:
    """The cells whose terrain is neither their tile's nor a neighbouring tile's, such as painted ones."""
    cells = []
    for name, color in {each.name: each.color for each in land.present if not each.biome.inland}.items():
        near = maximum_filter(np.array([tile == name for tile in wfc.tiles])[grid], 3)
        here = np.array(
            [each.name == name and not (each.zone and name not in wfc.tiles) for each in land.terrains]
        )
        cells.append(fill(_cells(here[land.grid] & ~near[np.ix_(*_of_tiles(land, grid))]), color))
    return tag("g", *cells, class_="changed", shape_rendering="crispEdges", transform=_scaled(view.matrix[0]))


def _terrain(land: WorldGrid, box: Box) -> str:
    """A site's own cells, faintly, so that one sees what each tile became."""
    image = picture(land.colors(lambda each: each.color, land.grid)).convert("RGBA")
    return raster(
        image, box[0], box[1], box[2] - box[0], box[3] - box[1], opacity=0.55, image_rendering="optimizeSpeed"
    )


def _symbols(grid: np.ndarray, side: float) -> str:
    if side < _SMALLEST_SIGNED_TILE:
        return ""
    scale = min(side / 30, 1.6)
    step = side / scale
    copies = (
        f'<use href="#tile-{tile}" x="{(x + 0.5) * step:.1f}" y="{(y + 0.5) * step:.1f}"/>'
        for (y, x), tile in np.ndenumerate(grid)
    )
    return tag("g", *copies, transform=_scaled(scale))


def _rulers(grid: np.ndarray, side: float, column: int, row: int) -> str:
    """Lines between the tiles, and the tile numbers that `--pin` takes."""
    rows, columns = grid.shape
    right, bottom = _LEFT + columns * side, _TOP + rows * side
    every = max(1, int(round_length(140 / side)))

    def lines(step: int) -> str:
        upright = [[(_LEFT + x * side, _TOP), (_LEFT + x * side, bottom)] for x in range(0, columns, step)]
        level = [[(_LEFT, _TOP + y * side), (right, _TOP + y * side)] for y in range(0, rows, step)]
        return path_data(upright + level)

    figures = Type(14, _FAINT)
    return "".join(
        [
            stroke(lines(1), _INK, 0.7, stroke_opacity=0.2) if side > 5 else "",
            stroke(lines(every), _INK, 1, stroke_opacity=0.3),
            stroke(f"M{_LEFT} {_TOP}H{right:.1f}V{bottom:.1f}H{_LEFT}z", _INK, 1.5),
            *(
                figures.draw(str(x + column), _LEFT + (x + 0.5) * side, _TOP - 14)
                for x in range(0, columns, every)
            ),
            *(
                figures.draw(str(y + row), _LEFT - 8, _TOP + (y + 0.5) * side, "end")
                for y in range(0, rows, every)
            ),
        ]
    )


def _pins(pins: list[StoredPin], side: float, labeller: Labeller) -> str:
    outlines, names = [], []
    for pin in pins:
        left, top = _LEFT + pin.x * side, _TOP + pin.y * side
        right, bottom = left + pin.width * side, top + pin.height * side
        tile = pin.tile if isinstance(pin.tile, str) else " or ".join(pin.tile)
        outlines.append(tag("g", tag("title", escape(tile)), _pin(left, top, right, bottom), class_="pin"))
        type_ = Type(14, _PIN, bold=True, halo=_PAPER, halo_opacity=1)
        names.append(labeller.around(tile, type_, (left, top, right, bottom)))
    return "".join(outlines + names)


def _pin(left: float, top: float, right: float, bottom: float) -> str:
    d = f"M{left:.1f} {top:.1f}H{right:.1f}V{bottom:.1f}H{left:.1f}z"
    head = tag("circle", cx=left, cy=top, r=4.5, fill=_PIN, stroke=_PAPER, stroke_width=1.5)
    return stroke(d, _PAPER, 5) + stroke(d, _PIN, 2.6) + head


def _legend(wfc: TileGrid, grid: np.ndarray, colors: list[str], view: Frame) -> str:
    """Each tile that occurs with its share, the commonest first, for as many as there is room."""
    counts = np.bincount(grid.ravel())
    used = [int(tile) for tile in np.argsort(-counts, kind="stable") if counts[tile]]
    room = view.height - FOOT - _TOP - 2 * _ROW
    row = max(min(_ROW + 8, room / len(used)), 15)
    listed, half = used[: int(room / row + 1e-6)], row * 0.42
    x, words = view.width - _PANEL + 48, Type(min(18, row * 0.72), _INK)
    parts = []
    for order, tile in enumerate(listed):
        y, name = _TOP + (order + 0.5) * row, wfc.tiles[tile]
        square = {"x": x - half, "y": y - half, "width": 2 * half, "height": 2 * half}
        position = f"translate({x} {y:.1f})scale({max(half / 15, 0.9):.2f})"
        share = f"{counts[tile] / grid.size:.1%}"
        parts += [
            tag("rect", **square, fill=colors[tile], stroke=_INK, stroke_width=0.7),
            tag("use", href=f"#tile-{tile}", transform=position),
            words.fitted(name, 130).draw(name, x + 26, y, "start"),
            Type(words.size * 0.85, _FAINT).draw(share, view.width - 36, y, "end"),
        ]
    y = _TOP + len(listed) * row + _ROW / 2
    if len(listed) < len(used):
        parts.append(words.draw(f"and {len(used) - len(listed)} more", x + 26, y, "start"))
    parts.append(_pin(x - 10, y + _ROW - 10, x + 10, y + _ROW + 10))
    parts.append(words.draw(f"pins: {len(wfc.pins)}", x + 26, y + _ROW, "start"))
    return tag("g", *parts, class_="legend")
