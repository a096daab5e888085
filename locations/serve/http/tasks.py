"""The work that runs in a `ProcessPool`. Each function takes the caller's view of the tree first."""

import io
import zipfile
from typing import Any, Literal

from pydantic_core import to_json

from generators.errors import did_you_mean
from locations.api import Tree
from locations.arguments import Export
from locations.errors import NotFound
from locations.generation.previews import draft_json, preview_levels, preview_sheet
from locations.notices import collected_notices
from locations.values import Sheet

OutputFormat = Literal["png", "svg", "drawing"]


def draw(
    _: Tree,
    /,
    sheet: Sheet,
    form: OutputFormat,
    style: str | None,
    width: int | None,
    window: list[int] | None = None,
    hide: tuple[str, ...] = (),
    **extra: Any,
) -> bytes:
    """A PNG or an SVG, or for the form `drawing` the JSON that `response_models.Drawing` describes."""
    from locations.render import frame, lifts, render, styles

    if form != "drawing":
        return render(sheet, style=style, format=form, width=width, window=window, hide=hide)
    svg = render(sheet, style=style, format="svg", window=window, hide=hide).decode()
    style, view = (style or styles(sheet)[0]).strip().lower(), sheet.view
    grid = {key: getattr(view, key) for key in ("width", "height", "cell_size_m")}
    return to_json(
        {
            "location": sheet.location.as_json(),
            "title": (sheet.whole or sheet.location).name,
            "style": style,
            "styles": styles(sheet),
            "frame": frame(sheet, style, window=window).as_json(),
            "grid": grid | {key: getattr(view.wfc, key, None) for key in ("cells_per_tile", "tileset")},
            "places": [each.as_json() for each in sheet.places],
            "areas": _areas(sheet),
            "svg": svg,
            "lifts": lifts(sheet, style, window=window),
            **extra,
        }
    )


def _areas(sheet: Sheet) -> list[dict[str, Any]]:
    return [
        {"location_id": place.id, "rects": area.rects}
        for area in sheet.view.areas
        for place in sheet.places
        if place.kind == area.kind and place.cell and area.holds(place.cell)
    ]


def preview(tree: Tree, arguments: dict[str, Any]) -> bytes:
    draft = tree.preview(**arguments)
    try:
        data = preview_sheet(draft).data
    except NotFound:
        data = None
    warnings = collected_notices()
    return to_json(draft_json(draft) | {"map": data} | ({"warnings": warnings} if warnings else {}))


def draw_preview(
    tree: Tree,
    arguments: dict[str, Any],
    level: int,
    form: OutputFormat,
    style: str | None,
    width: int | None,
) -> bytes:
    draft = tree.preview(**arguments)
    names = [each.name for each in preview_levels(draft)]
    return draw(tree, preview_sheet(draft, level), form, style, width, levels=names)


def export(tree: Tree, ref: str, format: str, zipped: bool, given: Export) -> tuple[str, bytes]:
    """A file's name and content: the export's only file, or else a zip archive of them all."""
    files = tree.export(ref, format, **vars(given))
    first = next(iter(files))
    if len(files) == 1 and not zipped:
        return first, files[first]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return f"{first.partition('.')[0]}.zip", packed.getvalue()


def dump(tree: Tree, ref: str) -> bytes:
    file = io.BytesIO()
    tree.dump(ref, file)
    return file.getvalue()


def describe_tileset(_: Tree, name: str) -> dict[str, Any]:
    from generators.wfc import load_tileset
    from generators.wfc.tiles.loader import built_in_names

    if name not in (known := built_in_names()):
        hint = did_you_mean(name, known) or f" There are: {', '.join(known)}."
        raise NotFound(f"There is no built-in tile set {name!r}.{hint}", tilesets=list(known))
    tileset = load_tileset(name)
    colors = [entry["color"] for entry in tileset.legend]
    blocks = [None] * len(tileset.tiles) if tileset.blocks is None else tileset.blocks.tolist()
    tiles = [
        {
            "name": tile.name,
            "base": tile.base,
            "weight": float(weight),
            "tags": sorted(tile.tags),
            "colors": [[colors[cell] for cell in row] for row in block] if block else [[tile.color]],
        }
        for tile, weight, block in zip(tileset.tiles, tileset.weights, blocks, strict=True)
    ]
    return {"name": tileset.name, "tiles": tiles}
