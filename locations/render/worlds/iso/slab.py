"""The cut sides of the model, and the dark table that it stands on."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from locations.render.colors import gradient, mix
from locations.render.curves import Line, runs, spaced
from locations.render.frames import Frame
from locations.render.noise import waves
from locations.render.rasters import picture
from locations.render.svg import fill, path_data, stroke, tag
from locations.render.worlds.iso.camera import SLAB, Camera
from locations.render.worlds.top_view import PlanView

_DEEPEST = 34
_WATER = ((0.0, "#3f93b8"), (0.3, "#337fa8"), (0.62, "#286a94"))
_STRATA = ((0.0, "#d2b983"), (0.14, "#a67c52"), (0.42, "#8a6244"), (0.6, "#9c7550"), (0.76, "#62493a"))
_COARSE = 8


def backdrop(view: Frame, plan: PlanView, camera: Camera) -> Image.Image:
    columns, rows = round(view.width / _COARSE), round(view.height / _COARSE)
    y, x = np.ogrid[-1 : 1 : rows * 1j, -1 : 1 : columns * 1j]
    table = picture(gradient(np.hypot(x, y), {0: "#3b4d60", 0.8: "#263443", 1.45: "#161e28"}))
    shadow = Image.new("L", table.size)
    outline = (camera.level(_corners(plan)) + np.array([14, SLAB + 16])) / _COARSE
    ImageDraw.Draw(shadow).polygon(outline.ravel().tolist(), fill=170)
    table.paste("#080c12", mask=shadow.filter(ImageFilter.GaussianBlur(2.2)))
    return table.resize((round(view.width), round(view.height)), Image.Resampling.BILINEAR)


def draw_sides(plan: PlanView, camera: Camera) -> str:
    """The south side in the sun and the east side in shadow: water down to the bed, then layers of rock."""
    north_west, north_east, south_east, south_west = _corners(plan)
    far_edge = spaced(np.array([south_west, north_west]), 8), spaced(np.array([north_west, north_east]), 8)
    rim = [run for edge in far_edge for run in runs(camera.project(edge), camera.sees(edge))]
    sides = (
        _side(plan, camera, spaced(np.array([start, south_east]), 8), shade)
        for start, shade in ((south_west, 0.0), (north_east, 0.36))
    )
    return tag("g", stroke(path_data(rim), "#5f93b5", 1.6), *sides, class_="slab")


def _corners(plan: PlanView) -> Line:
    left, top, right, bottom = plan.box
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def _side(plan: PlanView, camera: Camera, edge: Line, shade: float) -> str:
    x, surface = camera.project(edge).T
    level = camera.level(edge)[:, 1]
    depth = np.sqrt(plan.sample(plan.land.depth, edge, blend=True).clip(0)) * _DEEPEST
    folds = waves((len(edge), 16), 13, plan.land.salt + 12).T * np.linspace(1, 0, len(edge))[:, None] ** 0.25
    bed, base = surface + depth * (1 + 0.2 * folds[:, 0]), level + SLAB

    def below(line: np.ndarray, color: str) -> str:
        outline = np.vstack([np.column_stack([x, line]), [(x[-1], base[-1]), (x[0], base[0])]])
        return fill(path_data([outline], closed=True), mix(color, "#141c2c", shade))

    layers = [below(surface - 0.6 + (bed - surface) * share, color) for share, color in _WATER]
    for order, (share, color) in enumerate(_STRATA):
        layers.append(below(bed + (base - bed) * share * (1 + 0.22 * folds[:, order * 3]), color))
    for run in runs(np.column_stack([x, surface - 0.6, base]), ~plan.is_explored(edge)):
        blank = path_data([np.vstack([run[:, :2], run[::-1, ::2]])], closed=True)
        layers.append(fill(blank, grey := mix("#566274", "#141c2c", shade), stroke=grey))
    rim = stroke(path_data([np.column_stack([x, surface])]), "#ffffff", 1.2, stroke_opacity=0.5 - shade / 2)
    return "".join(layers) + rim
