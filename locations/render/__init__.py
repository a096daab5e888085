"""Pictures of stored maps. Importing this loads no imaging library; drawing does."""

from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Literal

from locations.errors import InvalidInput
from locations.render.sites import draw_site, site_frame
from locations.values import Sheet

if TYPE_CHECKING:
    from locations.render.frames import Drawing, Frame

__all__ = ["frame", "render", "styles"]

_WORLD_STYLES = ("parchment", "painted", "hex", "iso")
_SITE_STYLES = ("parchment", "painted")


def styles(sheet: Sheet) -> tuple[str, ...]:
    """The styles in which this map can be drawn, the default first."""
    drawn = _WORLD_STYLES if _is_world(sheet) else _SITE_STYLES
    return (*drawn, "tiles") if sheet.data.get("wfc") else drawn


def render(
    sheet: Sheet,
    *,
    style: str | None = None,
    format: Literal["png", "svg"] = "png",
    width: int | None = None,
    font: str | PathLike[str] | None = None,
) -> bytes:
    """The map as a PNG or SVG file, `width` pixels wide.

    `font` is a font file for the letters that the packaged font lacks. It defaults to `LOCATIONS_FONT`.
    """
    from locations.render.fonts import using_font
    from locations.render.output import pixel_size, to_png, to_svg

    if format not in ("png", "svg"):
        raise InvalidInput(f"A picture's format is png or svg, not {format!r}.")
    style = _checked(sheet, style)
    with using_font(font):
        size = pixel_size(frame(sheet, style), width)
        drawing = _draw(sheet, style)
        if format == "png":
            return to_png(drawing, size)
        return to_svg(drawing, size, sheet.location.name).encode()


def frame(sheet: Sheet, style: str | None = None) -> "Frame":
    """Where the map's cells lie in the viewBox of its picture."""
    style = _checked(sheet, style)
    if style != "tiles" and not _is_world(sheet):
        return site_frame(sheet)
    found: Frame = import_module(f"locations.render.worlds.{style}").frame(sheet)
    return found


def _draw(sheet: Sheet, style: str) -> "Drawing":
    drawing: Drawing
    if style == "tiles" or _is_world(sheet):
        drawing = import_module(f"locations.render.worlds.{style}").draw(sheet)
    else:
        drawing = draw_site(sheet, style)
    return drawing


def _is_world(sheet: Sheet) -> bool:
    return sheet.location.representation_type == "world_map"


def _checked(sheet: Sheet, style: str | None) -> str:
    known = styles(sheet)
    chosen = known[0] if style is None else str(style).strip().lower()
    if chosen in known:
        return chosen
    if chosen == "tiles":
        reason = "The tiles style shows the solver's grid, and this map was made without one."
    elif chosen in _WORLD_STYLES:
        reason = f"The {chosen} style is for worlds, and this is the map of a site."
    else:
        reason = f"There is no style {style!r}."
    name = sheet.location.address or sheet.location.name
    raise InvalidInput(f"{reason} The styles for {name} are {', '.join(known)}.", styles=list(known))
