"""Greedy label placement: each label takes the best candidate spot that is still free, or is left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import numpy as np

from locations.render.curves import Line, lengths, normals
from locations.render.svg import Points
from locations.render.text import Anchor, Box, Type, shown

Spot = tuple[float, float, Anchor]

_BUCKET = 64
_CLUTTER_CELL = 4
_SHARES = np.array([0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95])
_STEEPEST_BEND = 20  # degrees between neighbouring letters
_AROUND: tuple[Spot, ...] = (
    (1, 0, "start"),
    (0, 1, "middle"),
    (-1, 0, "end"),
    (0, -1, "middle"),
    (1, -0.7, "start"),
    (1, 0.7, "start"),
    (-1, -0.7, "end"),
    (-1, 0.7, "end"),
)


class Labeller:
    """The free room inside `bounds`. Ask for the most important labels first.

    Each placing method returns SVG, which is empty if there was no room.
    """

    bends = True
    """Whether labels may follow a curve."""

    def __init__(self, bounds: Box) -> None:
        self.bounds = bounds
        self.boxes: list[Box] = []
        self._taken: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        self._clutter = np.zeros(
            (int(bounds[3] / _CLUTTER_CELL) + 1, int(bounds[2] / _CLUTTER_CELL) + 1), np.float32
        )

    def block(self, box: Box) -> None:
        """Keep labels out of this box."""
        self.boxes.append(box)
        for bucket in _buckets(box):
            self._taken[bucket].append(box)

    def avoid(self, points: Points, weight: float = 1.0) -> None:
        """Prefer spots that do not cover these points, such as those along a road."""
        x, y = (np.asarray(points, dtype=float).reshape(-1, 2) / _CLUTTER_CELL).astype(int).T
        rows, columns = self._clutter.shape
        self._clutter[y.clip(0, rows - 1), x.clip(0, columns - 1)] += weight

    def free(self, box: Box) -> bool:
        left, top, right, bottom = self.bounds
        inside = left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom
        return inside and not self.hits(box)

    def hits(self, box: Box) -> bool:
        """Whether the box overlaps a label or a blocked box."""
        return any(
            box[0] < other[2] and other[0] < box[2] and box[1] < other[3] and other[1] < box[3]
            for bucket in _buckets(box)
            for other in self._taken.get(bucket, ())
        )

    def at(self, text: str, type_: Type, spots: Iterable[Spot]) -> str:
        """Sets the text at the free spot with the least clutter. Earlier spots are preferred."""
        boxes = ((spot, _padded(type_.box(text, *spot), type_.size * 0.1)) for spot in spots)
        choices = [
            (self._clutter_in(box) + 0.8 * rank, spot, box)
            for rank, (spot, box) in enumerate(boxes)
            if self.free(box)
        ]
        if not choices or not shown(text):
            return ""
        _, spot, box = min(choices)
        self.block(box)
        return type_.draw(text, *spot)

    def over(self, text: str, type_: Type, points: Points) -> str:
        """Centres the text on one of the points. Earlier points are preferred."""
        return self.at(text, type_, ((x, y, "middle") for x, y in np.asarray(points).tolist()))

    def beside(self, text: str, type_: Type, x: float, y: float, radius: float) -> str:
        """Sets the text next to a marker that reaches `radius` from x, y."""
        return self.around(text, type_, (x - radius, y - radius, x + radius, y + radius))

    def around(self, text: str, type_: Type, box: Box) -> str:
        """Sets the text next to the box, or failing that a little further off."""
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        for gap in (0.15, 0.7, 1.3):
            across, down = box[2] - x + type_.size * gap, box[3] - y + type_.size * (gap + 0.55)
            spots = ((x + dx * across, y + dy * down, anchor) for dx, dy, anchor in _AROUND)
            if label := self.at(text, type_, spots):
                return label
        return ""

    def along(self, text: str, type_: Type, line: Points, offsets: Sequence[float] = (0.0,)) -> str:
        """Sets the text along the straightest free stretch of a line, at one of `offsets` beside it."""
        if not shown(text) or not type_.outlined(text):
            return ""
        points, stops = np.asarray(line, dtype=float), np.array(type_.stops(text))
        if len(stops) < 2:
            return ""
        middles = (stops[:-1] + stops[1:] - type_.spacing * type_.size) / 2
        across = normals(points)
        sides = sorted({*offsets, *(-offset for offset in offsets)})
        found = [_letter_poses(points + across * side, middles, stops[-1], type_.size) for side in sides]
        poses = np.concatenate(found)
        cost = np.concatenate(
            [
                np.abs(_SHARES[: len(each)] - 0.5) * 6 + abs(side) / 8
                for side, each in zip(sides, found, strict=True)
            ]
        )
        bend = np.abs((np.diff(poses[..., 2]) + 180) % 360 - 180)
        cost += bend.sum(axis=1) / 8 + np.abs(poses[..., 2]).mean(axis=1) / 15
        gentle = bend.max(axis=1, initial=0) < _STEEPEST_BEND
        return self.best_of(text, type_, poses[gentle], cost[gentle])

    def best_of(self, text: str, type_: Type, poses: np.ndarray, cost: np.ndarray) -> str:
        """Sets the text in the free placement with the least `cost` and clutter.

        `poses` holds, for each placement and each letter, its x, y and degrees.
        """
        reach = type_.size * 0.62
        for best in poses[np.argsort(cost + self._clutter_around(poses, reach) / 2, kind="stable")]:
            letters = best.tolist()
            boxes = [(x - reach, y - reach, x + reach, y + reach) for x, y, _ in letters]
            if all(map(self.free, boxes)):
                for box in boxes:
                    self.block(box)
                return type_.draw_bent(text, letters)
        return ""

    def _clutter_around(self, poses: np.ndarray, reach: float) -> np.ndarray:
        """For each placement, the clutter under its letters. Large letters are sampled more coarsely."""
        cells = round(reach / _CLUTTER_CELL)
        steps = np.arange(-cells, cells + 1, cells // 4 + 1)
        x, y = np.moveaxis((poses[..., :2] / _CLUTTER_CELL).astype(int), -1, 0)[..., None] + steps
        rows, columns = self._clutter.shape
        return np.asarray(
            self._clutter[y[..., :, None] % rows, x[..., None, :] % columns].sum(axis=(1, 2, 3))
        )

    def _clutter_in(self, box: Box) -> float:
        left, top, right, bottom = (int(side / _CLUTTER_CELL) for side in box)
        return float(self._clutter[top : bottom + 1, left : right + 1].sum())


def _letter_poses(line: Line, middles: np.ndarray, width: float, size: float) -> np.ndarray:
    """A placement at each of `_SHARES` along the line, or none if it is too short."""
    along = lengths(line)
    if along[-1] < width:
        return np.empty((0, len(middles), 3))

    def reached(distances: np.ndarray) -> np.ndarray:
        return np.stack([np.interp(distances, along, line[:, axis]) for axis in (0, 1)], -1)

    starts = (along[-1] - width) * _SHARES[:, None]
    way = np.where(reached(starts + width)[..., 0] >= reached(starts)[..., 0], 1, -1)
    distances = starts + width / 2 + way * (middles - width / 2)
    dx, dy = np.moveaxis(reached(distances + way * size) - reached(distances - way * size), -1, 0)
    return np.dstack([reached(distances), np.degrees(np.arctan2(dy, dx))])


def _padded(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _buckets(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (int(side // _BUCKET) for side in box)
    return product(range(left, right + 1), range(top, bottom + 1))
