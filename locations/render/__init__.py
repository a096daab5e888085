"""Pictures of stored maps. Importing this loads no imaging library; drawing does."""

from importlib import import_module
from os import PathLike
from types import ModuleType
from typing import TYPE_CHECKING, Literal

from locations.errors import InvalidInput
from locations.render.registry import STYLES
from locations.values import Sheet

if TYPE_CHECKING:
    from locations.render.frames import Frame

__all__ = ["frame", "render", "styles"]

_SITES = "locations.render.sites.picture"


def styles(sheet: Sheet) -> tuple[str, ...]:
    """The styles in which this map can be drawn, the default first."""
    world, solved = _is_world(sheet), sheet.view.wfc is not None
    return tuple(
        name
        for name, style in STYLES.items()
        if (solved if style.shows_tiles else style.worlds if world else style.sites)
    )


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
        module = _module(sheet, style)
        drawing = module.draw(sheet, style) if module.__name__ == _SITES else module.draw(sheet)
        if format == "png":
            return to_png(drawing, size)
        return to_svg(drawing, size, sheet.location.name).encode()


def frame(sheet: Sheet, style: str | None = None) -> "Frame":
    """Where the map's cells lie in the viewBox of its picture."""
    found: Frame = _module(sheet, _checked(sheet, style)).frame(sheet)
    return found


def _module(sheet: Sheet, style: str) -> ModuleType:
    """The module whose `frame` and `draw` make this picture."""
    as_world = _is_world(sheet) or STYLES[style].shows_tiles
    return import_module(f"locations.render.worlds.{style}" if as_world else _SITES)


def _is_world(sheet: Sheet) -> bool:
    return sheet.location.representation_type == "world_map" and not sheet.image


def _checked(sheet: Sheet, style: str | None) -> str:
    known = styles(sheet)
    chosen = known[0] if style is None else str(style).strip().lower()
    if chosen in known:
        return chosen
    if chosen not in STYLES:
        reason = f"There is no style {style!r}."
    elif STYLES[chosen].shows_tiles:
        reason = f"The {chosen} style shows the solver's grid, and this map was made without one."
    else:
        suits, this = ("sites", "world") if _is_world(sheet) else ("worlds", "site")
        reason = f"The {chosen} style is for {suits}, and this is the map of a {this}."
    name = sheet.location.address or sheet.location.name
    raise InvalidInput(f"{reason} The styles for {name} are {', '.join(known)}.", styles=list(known))
