"""Draws a prop from the SVG in its catalog entry. Only plain shapes pass: no script, link, style or text."""

import re
from xml.etree import ElementTree

from generators.errors import PluginError
from locations.render.sites.props.drawings import PropInstance
from locations.render.svg import tag

_SHAPES = ("g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_ATTRIBUTE = re.compile(
    "d|points|transform|width|height|[cr]?[xy][12]?|r|opacity|fill-(opacity|rule)"
    "|stroke-(width|opacity|linecap|linejoin|dasharray)"
)
_VALUE = re.compile(r"(?!.*url)[\w\s.,()+-]*", re.IGNORECASE | re.DOTALL)


def catalog_drawing(name: str, source: str, item: PropInstance, size: tuple[int, int] = (1, 1)) -> str:
    """The shapes in the picture's style. One with no `fill` gets the prop's colour.

    A piece that has fewer squares than the drawing's `size`, as when it is painted by hand, is shrunk.
    """
    scale = min(item.width / size[0], item.height / size[1], 1)
    shrunk = f' transform="scale({scale:.2f})"' * (scale < 1)
    try:
        whole = f'<g fill="{item.color}" stroke-width=".03"{shrunk}>{source}</g>'
        return _element(ElementTree.fromstring(whole), item)
    except (ElementTree.ParseError, ValueError, RecursionError) as error:
        raise PluginError(
            f"The catalog entry props.{name}.drawing is wrong: {error}. "
            f"Use only the elements {', '.join(_SHAPES)}, with colours such as #8a5a2b or none."
        ) from None


def _element(element: ElementTree.Element, item: PropInstance) -> str:
    if element.tag not in _SHAPES:
        raise ValueError(f"<{element.tag}> is not a plain shape")
    if f"{element.text or ''}{element.tail or ''}".strip():
        raise ValueError("it holds text")
    attributes = dict(element.attrib)
    for key, value in element.items():
        if key in ("fill", "stroke") and re.fullmatch("#([0-9a-fA-F]{3}){1,2}", value):
            attributes[key] = item.style.tint(value, 0.5) if key == "fill" else item.style.pen(value, 0)
        elif not (value == "none" if key in ("fill", "stroke") else _is_plain(key, value)):
            raise ValueError(f"{key}={value!r} is not allowed")
    return tag(element.tag, *(_element(child, item) for child in element), **attributes)


def _is_plain(key: str, value: str) -> bool:
    return bool(_ATTRIBUTE.fullmatch(key) and _VALUE.fullmatch(value))
