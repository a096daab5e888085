"""SVG elements as text. Attribute values are always escaped; children are markup."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Points = NDArray[Any] | Sequence[Sequence[float]]

SMOOTH = "image-rendering:smooth"
"""The `style` of a `raster` whose pixels are to be interpolated."""
_MARKS_A_PATH = 400
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


def escape(text: str) -> str:
    """Text that stays text in an element or an attribute. What XML cannot hold becomes a space."""
    return _NOT_XML.sub(" ", text).translate(_ESCAPES)


def number(value: float, digits: int = 2) -> str:
    return f"{round(value, digits) + 0.0:.10g}"


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """An element: `tag("path", d=..., stroke_width=2)`. `_` becomes `-`, and None leaves an attribute out."""
    written = "".join(_attribute(key, value) for key, value in attributes.items() if value is not None)
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def _attribute(key: str, value: object) -> str:
    text = number(value, 3) if isinstance(value, float) else escape(str(value))
    return f' {key.rstrip("_").replace("_", "-")}="{text}"'


def path_data(lines: Iterable[Points], *, closed: bool = False, digits: int = 1) -> str:
    """The `d` of polylines, in relative steps between rounded points so that errors do not add up."""
    unit = 10**digits
    parts = []
    for line in lines:
        points = np.rint(np.asarray(line, dtype=float) * unit)
        if len(points) > 1:
            steps = " ".join([_decimal(step, unit) for step in (points[1:] - points[:-1]).ravel().tolist()])
            parts.append(f"M{points[0, 0] / unit:g} {points[0, 1] / unit:g}l{steps}{'z' if closed else ''}")
    return "".join(parts).replace(" -", "-")


@lru_cache(maxsize=4096)
def _decimal(whole: float, unit: int) -> str:
    return f"{whole / unit + 0.0:g}"


def stroke(d: str, color: str, width: float, **attributes: object) -> str:
    """An unfilled path with round ends and corners; nothing if `d` is empty."""
    plain = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("path", d=d, stroke=color, stroke_width=width, **plain | attributes) if d else ""


def line(
    d: str, color: str | None, width: float, opacity: float | None = None, dash: str | None = None
) -> str:
    """An unfilled path whose ends and corners are those of its group, as is its colour if that is None."""
    dashes = {"stroke_dasharray": dash, "stroke_linecap": "butt"} if dash else {}
    pen = {"stroke": color, "stroke_width": width, "stroke_opacity": opacity, **dashes}
    return tag("path", d=d, fill="none", **pen) if d else ""


def fill(d: str, color: str, outline: float | None = None, **attributes: object) -> str:
    """A filled path with the outline of its group, if that has one. `outline` changes the outline's width."""
    return tag("path", d=d, fill=color, **{"stroke_width": outline} | attributes) if d else ""


def paint(d: str, color: str, opacity: float | None = None) -> str:
    """A filled path with no outline, even in a group that has one."""
    return fill(d, color, stroke="none", fill_opacity=opacity)


def batched(draw: Callable[..., str], marks: Sequence[str], *arguments: object) -> Iterator[str]:
    """Draws many small paths with `line`, `fill` or `paint`, joined into paths that are quick to draw."""
    for start in range(0, len(marks), _MARKS_A_PATH):
        yield draw("".join(marks[start : start + _MARKS_A_PATH]), *arguments)


def group(parts: Iterable[str], **attributes: object) -> str:
    """A `<g>` around the parts; nothing if they are all empty."""
    body = "".join(parts)
    return tag("g", body, **attributes) if body else ""


def clip(name: str, region: str, parts: Iterable[str]) -> str:
    """The parts, cut to the path `region`. `name` is an id that is unique in the picture."""
    outline = tag("clipPath", tag("path", d=region, clip_rule="evenodd"), id=name)
    return outline + group(parts, clip_path=f"url(#{name})") if region else ""


def placed(x: float, y: float, scale: float = 1, degrees: float = 0) -> str:
    """A `transform` that scales, turns and then moves."""
    turn = f"rotate({number(degrees, 1)})" if degrees else ""
    grow = f"scale({number(scale, 4)})" if scale != 1 else ""
    return f"translate({number(x)} {number(y)}){turn}{grow}"


def use(symbol: str, x: float, y: float, scale: float = 1, degrees: float = 0) -> str:
    """A copy of the element whose id is `symbol`, with its origin at x, y."""
    return f'<use href="#{escape(symbol)}" transform="{placed(x, y, scale, degrees)}"/>'


def raster(image: Image.Image, x: float, y: float, width: float, height: float, **attributes: object) -> str:
    """An embedded picture, stretched over a box: JPEG if its mode is RGB, else PNG."""
    packed = BytesIO()
    if image.mode == "RGB":
        image.save(packed, "JPEG", quality=88)
    else:
        image.save(packed, "PNG", compress_level=3)
    kind = "jpeg" if image.mode == "RGB" else "png"
    href = f"data:image/{kind};base64,{b64encode(packed.getvalue()).decode()}"
    empty = tag("image", x=x, y=y, width=width, height=height, preserveAspectRatio="none", **attributes)
    return f'{empty[:-2]} href="{href}"/>'
