"""Takes the colour out of a drawing."""

import re
from collections.abc import Mapping
from functools import cache

import numpy as np

_PAINT = re.compile(r'( (?:fill|stroke|stop-color)=")#([0-9a-fA-F]{6})"')
_LUMA = (0.299, 0.587, 0.114)


def greyed(svg: str, curve: Mapping[float, float] | None = None) -> str:
    """The SVG with a grey for each colour. `curve` maps lightness to lightness, from 0 (black) to 1."""
    curve = curve or {0: 0, 1: 1}

    @cache
    def grey(digits: str) -> str:
        lightness = np.dot(list(bytes.fromhex(digits)), _LUMA) / 255
        return f"{round(255 * float(np.interp(lightness, list(curve), list(curve.values())))):02x}" * 3

    return _PAINT.sub(lambda found: f'{found[1]}#{grey(found[2])}"', svg)
