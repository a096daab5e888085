"""Pictures of stored maps. Importing this loads no imaging library; drawing does."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from os import PathLike
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal

from generators.errors import did_you_mean
from locations.errors import InvalidInput
from locations.render.registry import LAYERS, STYLES
from locations.values import WORLD_MAP, Sheet

if TYPE_CHECKING:
    from locations.render.frames import Frame
    from locations.render.worlds.scene import Scene

__all__ = ["frame", "render", "styles"]

_SITES = "locations.render.sites.picture"


def styles(sheet: Sheet) -> tuple[str, ...]:
    """The styles in which this map can be drawn, the default first."""
    world, solved = is_world(sheet), sheet.view.wfc is not None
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
    window: Sequence[int] | None = None,
    hide: Iterable[str] = (),
) -> bytes:
    """The map as a PNG or SVG file, `width` pixels wide.

    `font` is a font file for the letters that the packaged font lacks. It defaults to `LOCATIONS_FONT`.
    `window` is the x, y, width and height of the part of a world to draw, in cells. `hide` names layers.
    """
    from locations.render.fonts import using_font
    from locations.render.output import pixel_size, to_png, to_svg

    if format not in ("png", "svg"):
        raise InvalidInput(f"A picture's format is png or svg, not {format!r}.")
    style = _checked(sheet, style)
    scene, module = _scene(sheet, style, window, hide), _module(sheet, style)
    with using_font(font):
        size = pixel_size(frame(sheet, style, window=window), width)
        drawing = module.draw(sheet, style, scene.hidden) if module.__name__ == _SITES else module.draw(scene)
        if format == "png":
            return to_png(drawing, size)
        return to_svg(drawing, size, sheet.location.name).encode()


def frame(sheet: Sheet, style: str | None = None, *, window: Sequence[int] | None = None) -> "Frame":
    """Where the map's cells lie in the viewBox of its picture, or of the picture of a `window`."""
    style = _checked(sheet, style)
    scene, module = _scene(sheet, style, window, ()), _module(sheet, style)
    found: Frame = module.frame(sheet if module.__name__ == _SITES else scene)
    return found


def lifts(
    sheet: Sheet, style: str | None = None, *, window: Sequence[int] | None = None
) -> dict[str, Any] | None:
    """How far each cell is drawn above its place in the `frame`, or None in a flat style.

    The result has the offsets as `rows`, and the `x` and `y` of their first cell.
    """
    style = _checked(sheet, style)
    if not (measure := getattr(_module(sheet, style), "lifts", None)):
        return None
    scene = _scene(sheet, style, window, ())
    return {"x": scene.window.x, "y": scene.window.y, "rows": measure(scene).round().astype(int).tolist()}


def _scene(sheet: Sheet, style: str, window: Sequence[int] | None, hide: Iterable[str]) -> "Scene":
    from locations.render.worlds.scene import Scene, Window, explored_window

    if window is not None:
        part = Window(*_checked_window(sheet, window))
    else:
        part = (
            explored_window(sheet)
            if is_world(sheet) and not STYLES[style].numbered
            else Scene.whole(sheet).window
        )
    return Scene(sheet, part, _checked_layers(hide))


def _checked_window(sheet: Sheet, window: Sequence[int]) -> tuple[int, int, int, int]:
    """The part of the window that lies on the map."""
    columns, rows = sheet.view.width, sheet.view.height
    name = sheet.location.address or sheet.location.name
    if not is_world(sheet):
        raise InvalidInput(f"Only a world can be drawn in part, and {name} is the map of a site.")
    numbers = window if isinstance(window, list | tuple) else ()
    if len(numbers) != 4 or any(type(each) is not int for each in numbers) or min(numbers[2:]) < 1:
        raise InvalidInput(
            f"A window is x, y, width and height, in whole cells and at least 1 by 1, not {window!r}."
        )
    x, y, width, height = numbers
    left, top, right, bottom = max(x, 0), max(y, 0), min(x + width, columns), min(y + height, rows)
    if left >= right or top >= bottom:
        raise InvalidInput(
            f"The window {x},{y},{width},{height} misses {name}, which is {columns}×{rows} cells."
        )
    return left, top, right - left, bottom - top


def _checked_layers(hide: Iterable[str]) -> frozenset[str]:
    """The layers' names. One item may hold several, with commas between them."""
    items = hide if isinstance(hide, Iterable) and not isinstance(hide, str) else [hide]
    names = [name.strip().lower() for each in items for name in str(each).split(",") if name.strip()]
    for name in names:
        if name not in LAYERS:
            hint = did_you_mean(name, LAYERS) or f" The layers are {', '.join(LAYERS)}."
            raise InvalidInput(f"A picture has no layer {name!r}.{hint}", layers=list(LAYERS))
    return frozenset(names)


def _module(sheet: Sheet, style: str) -> ModuleType:
    """The module whose `frame` and `draw` make this picture."""
    as_world = is_world(sheet) or STYLES[style].shows_tiles
    return import_module(f"locations.render.worlds.{style}" if as_world else _SITES)


def is_world(sheet: Sheet) -> bool:
    """Whether the map is drawn as a world. An imported picture is always drawn as a site."""
    return sheet.location.representation_type == WORLD_MAP and not sheet.image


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
        suits, this = ("sites", "world") if is_world(sheet) else ("worlds", "site")
        reason = f"The {chosen} style is for {suits}, and this is the map of a {this}."
    name = sheet.location.address or sheet.location.name
    raise InvalidInput(f"{reason} The styles for {name} are {', '.join(known)}.", styles=list(known))
