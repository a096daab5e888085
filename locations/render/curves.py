"""Lines as rows of x, y: smoothing, spacing, outlining and cutting them."""

from collections.abc import Iterable

import numpy as np
from contourpy import contour_generator

Line = np.ndarray

_TOLERANCE, _LONGEST_CHORD = 0.12, 16


def lengths(line: Line) -> np.ndarray:
    """Each point's distance from the start, measured along the line."""
    steps, along = line[1:, :2] - line[:-1, :2], np.zeros(max(len(line), 1))
    np.hypot(steps[:, 0], steps[:, 1]).cumsum(out=along[1:])
    return along


def spaced(line: Line, step: float) -> Line:
    """The line with points at most `step` apart. Further columns, such as a width, are interpolated."""
    along = lengths(line)
    gaps = int(along[-1] / step) + 1
    stops = np.arange(gaps + 1) / gaps * along[-1]
    return np.array([np.interp(stops, along, column) for column in line.T]).T


def smoothed(line: Line, reach: float, step: float) -> Line:
    """The line with its corners rounded over about `reach`. Its ends stay where they are."""
    even = spaced(line, step)
    pad = int(4 * reach / step) + 1
    if pad < len(even):  # The same as np.pad, which takes ten times as long.
        longer = np.concatenate([2 * even[0] - even[pad:0:-1], even, 2 * even[-1] - even[-2 : -pad - 2 : -1]])
    else:
        longer = np.pad(even, ((pad, pad), (0, 0)), mode="reflect", reflect_type="odd")
    bell = np.exp(-0.5 * (np.arange(-pad, pad + 1) * step / reach) ** 2)
    return np.array([np.convolve(column, bell / bell.sum(), "valid") for column in longer.T]).T


def normals(line: Line) -> Line:
    """The unit normal at each point."""
    longer = np.concatenate([line[:1], line, line[-1:]])
    dx, dy = (longer[2:, :2] - longer[:-2, :2]).T
    across: Line = np.array([-dy, dx]).T / np.maximum(np.hypot(dx, dy), 1e-9)[:, None]
    return across


def ribbon(line: Line, widths: np.ndarray, *, thin: bool = False) -> Line:
    """The outline of a stroke whose width varies. With `thin`, its points are `thinned`."""
    half = normals(line) * widths[:, None] / 2
    keep = _visible_points(line) if thin else slice(None)
    return np.concatenate([(line + half)[keep], (line - half)[keep][::-1]])


def runs(line: Line, keep: np.ndarray) -> list[Line]:
    """The unbroken stretches of the line where `keep` holds."""
    closed = np.concatenate([[False], keep, [False]])
    changes = np.flatnonzero(closed[1:] != closed[:-1]).reshape(-1, 2).tolist()
    return [line[start:end] for start, end in changes if end - start > 1]


def nearest(line: Line, point: np.ndarray) -> int:
    """The index of the line's point that is closest."""
    return int(np.square(line[:, :2] - point[:2]).sum(axis=1).argmin())


def contours(field: np.ndarray, level: float, *, closed: bool = False) -> list[Line]:
    """The contour lines of a grid at one level, by marching squares. A value lies at its index + 0.5.

    With `closed`, the lines are rings around all that is higher, and follow the grid's edge where needed.
    """
    rows, columns = field.shape
    x, y = (np.concatenate([[0], np.arange(side) + 0.5, [side]]) for side in (columns, rows))
    tracer = contour_generator(
        x, y, np.pad(field, 1, mode="edge"), line_type="Separate", fill_type="OuterOffset"
    )
    if not closed:
        return [np.asarray(line) for line in tracer.lines(level)]
    shapes, starts = tracer.filled(level, np.inf)[:2]
    return [
        ring
        for shape, offsets in zip(shapes, starts, strict=True)
        for ring in np.split(np.asarray(shape), np.asarray(offsets)[1:-1])
    ]


def thinned(lines: Iterable[Line]) -> list[Line]:
    """The lines simplified by less than can be seen, which makes files smaller and quicker to draw."""
    return [line[_visible_points(line)] for line in lines]


def _visible_points(line: Line) -> np.ndarray:
    """A mask of the points to keep. A chord of length L lies within about L × its turn ÷ 8 of a curve."""
    keep = np.ones(len(line), bool)
    if len(line) > 4:
        steps = np.diff(line[:, 0] + 1j * line[:, 1])
        turns, spans = np.abs(np.angle(steps[1:] * steps[:-1].conj())), np.abs(steps[1:])
        need = np.maximum(np.sqrt(turns * spans / (8 * _TOLERANCE)), spans / _LONGEST_CHORD)
        total = need.cumsum()
        keep[1:-1] = np.floor(total) > np.floor(total - need)
    return keep
