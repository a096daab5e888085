"""Realms and named areas as points of a picture, and their names lettered across them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.ndimage import distance_transform_edt, find_objects
from scipy.spatial import KDTree

from locations.render.curves import Line
from locations.render.frames import Frame
from locations.render.labels import Labeller
from locations.render.text import Type
from locations.render.worlds.scene import Scene
from locations.render.worlds.terrains import DrawnTerrain

REALM = "realm"
LANDMARKS = ("volcano", "pass")
"""The types of named area that are drawn as a symbol, with the name beside it."""
_PITCH = 12
_CENTRES = 60
_STEEPEST, _ARCH = 24, 0.09


class Region(NamedTuple):
    """A realm or a named area within the window, as points about `_PITCH` apart, the innermost first."""

    type: str
    name: str
    points: Line
    color: str = ""
    title: str = ""
    """A realm's full name, such as "Kingdom of Aldor"."""
    afloat: bool = False

    @property
    def span(self) -> float:
        """The side of a square of its area, in units."""
        return float(len(self.points) ** 0.5 * _PITCH)


def find_regions(scene: Scene, frame: Frame) -> list[Region]:
    """The realms, and the named areas that are not landmarks, the largest first."""
    view, (left, top, width, height) = scene.sheet.view, scene.window
    step = min(_PITCH / frame.matrix[0], width, height)
    xs, ys = np.arange(left + step / 2, left + width, step), np.arange(top + step / 2, top + height, step)

    def points(mask: np.ndarray, column: int, row: int) -> Line:
        depth = np.asarray(distance_transform_edt(np.pad(mask, 1)))[1:-1, 1:-1]
        y, x = np.nonzero(mask)
        order = np.argsort(-depth[y, x], kind="stable")
        return frame.project(np.column_stack([xs[x[order] + column], ys[y[order] + row]]))

    found = []
    if view.realms and scene.shows("borders"):
        owners = view.realms.array[np.ix_(ys.astype(int), xs.astype(int))]
        for index, part in enumerate(find_objects(owners), 1):
            if part:
                realm, inner = (
                    view.realms.legend[index],
                    points(owners[part] == index, part[1].start, part[0].start),
                )
                found.append(Region(REALM, realm.name, inner, realm.color, realm.title))
    for area in view.named_areas:
        if area.type not in LANDMARKS and area.rects:
            x, y, across, down = np.array(area.rects).T
            spans = np.column_stack([*xs.searchsorted([x, x + across]), *ys.searchsorted([y, y + down])])
            spans = spans[(spans[:, 0] < spans[:, 1]) & (spans[:, 2] < spans[:, 3])]
            if len(spans):
                column, row = spans[:, ::2].min(axis=0)
                spans -= (column, column, row, row)
                mask = np.zeros((spans[:, 3].max(), spans[:, 1].max()), bool)
                for west, east, north, south in spans.tolist():
                    mask[north:south, west:east] = True
                inner = points(mask, column, row)
                middle = view.terrain_at(*(int(each) for each in frame.to_cell(*inner[0])))
                found.append(Region(area.type, area.name, inner, afloat=DrawnTerrain.of(middle).biome.water))
    return sorted(found, key=lambda region: -len(region.points))


def letter_across(region: Region, text: str, type_: Type, labeller: Labeller, least: float) -> str:
    """The text on an arch along the region's long axis, shrunk as far as the size `least` to fit inside."""
    points = region.points
    inner = points[: len(points) * 2 // 3 + 1]
    centres = inner[(np.linspace(0, 1, min(_CENTRES, len(inner))) ** 1.6 * (len(inner) - 1)).astype(int)]
    if not (labeller.bends and type_.outlined(text)) or len(type_.stops(text)) < 3:
        return labeller.over(text, replace(type_, spacing=min(type_.spacing, 0.14)), centres)
    x, y = (points - points.mean(axis=0)).T
    stretch = np.mean((x + 1j * y) ** 2) / max(np.mean(x * x + y * y), 1e-9)
    degrees = float(
        np.clip(np.degrees(np.angle(stretch)) / 2, -_STEEPEST, _STEEPEST) * min(2 * abs(stretch), 1)
    )
    finder = KDTree(points, balanced_tree=False)
    while True:
        poses = np.concatenate([_arches(centres, type_, text, turn) for turn in (degrees, 0.0)])
        outside = np.asarray(finder.query(poses[:, ::3, :2], distance_upper_bound=_PITCH)[0]) > _PITCH
        strays = outside.mean(axis=1)
        cost = (
            strays * 40
            + np.tile(np.linspace(0, 6, len(centres)), 2)
            + 2 * (np.arange(len(poses)) >= len(centres))
        )
        fits = strays <= (0.08 if type_.size > least else 0.4)
        if (label := labeller.best_of(text, type_, poses[fits], cost[fits])) or type_.size <= least:
            return label
        type_ = replace(type_, size=max(type_.size * 0.8, least), spacing=type_.spacing * 0.75)


def _arches(centres: Line, type_: Type, text: str, degrees: float) -> np.ndarray:
    """For each centre and each letter: x, y and degrees."""
    stops = np.array(type_.stops(text))
    along = (stops[:-1] + stops[1:] - type_.spacing * type_.size - stops[-1]) / 2
    bend = _ARCH * 2 / max(stops[-1], 1) * (1 if degrees <= 0 else -1)
    offsets = (along + 1j * bend * along**2) * np.exp(1j * np.radians(degrees))
    poses = np.column_stack([offsets.real, offsets.imag, degrees + np.degrees(np.arctan(2 * bend * along))])
    return np.asarray(poses + np.pad(centres, ((0, 0), (0, 1)))[:, None])
