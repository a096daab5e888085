"""SVG elements as text. Attribute values are always escaped; children are markup."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Points = NDArray[Any] | Sequence[Sequence[float]]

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
            steps = " ".join(
                [f"{step:g}" for step in (np.diff(points, axis=0).ravel() / unit + 0.0).tolist()]
            )
            parts.append(f"M{points[0, 0] / unit:g} {points[0, 1] / unit:g}l{steps}{'z' if closed else ''}")
    return "".join(parts).replace(" -", "-")


def stroke(d: str, color: str, width: float, **attributes: object) -> str:
    """An unfilled path with round ends and corners; nothing if `d` is empty."""
    plain = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("path", d=d, stroke=color, stroke_width=width, **plain | attributes) if d else ""


def fill(d: str, color: str, **attributes: object) -> str:
    """A filled path; nothing if `d` is empty."""
    return tag("path", d=d, fill=color, **attributes) if d else ""


def placed(x: float, y: float, scale: float = 1, degrees: float = 0) -> str:
    """A `transform` that scales, turns and then moves."""
    turn = f"rotate({number(degrees, 1)})" if degrees else ""
    grow = f"scale({number(scale, 4)})" if scale != 1 else ""
    return f"translate({number(x)} {number(y)}){turn}{grow}"


def use(symbol: str, x: float, y: float, scale: float = 1, degrees: float = 0) -> str:
    """A copy of the element whose id is `symbol`, with its origin at x, y."""
    return f'<use href="#{symbol}" transform="{placed(x, y, scale, degrees)}"/>'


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
