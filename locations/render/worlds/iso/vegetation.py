"""The trees, reeds and dunes that stand on the model."""

import numpy as np
from scipy.ndimage import gaussian_filter

from locations.render.noise import waves
from locations.render.stamps import Stamp, Stamps
from locations.render.svg import fill, tag
from locations.render.worlds.iso.camera import Camera
from locations.render.worlds.network import MapFeatures, dense
from locations.render.worlds.pictograms import ACACIA, PALM, pictogram
from locations.render.worlds.top_view import PlanView

_LEAVES = (("#7ab052", "#3d7a43"), ("#5f9e4e", "#316b40"), ("#97b957", "#528242"))
_NEEDLES = (("#4a9658", "#245c42"), ("#3c8654", "#1e503c"))
_FORMS = {"trees": len(_LEAVES), "firs": len(_NEEDLES), "palms": 2, "acacias": 1}
_PAINTED = ("tuft", "dunes", "flake", "heather", "moss")
"""Symbols whose ground the model's texture shows well enough."""
_SHADOW = "M-2 0q3-2.4 8-1.2q2.6 1.4-1 2.4q-5 .6-7-1.2z"


def vegetation_stamps(plan: PlanView, network: MapFeatures, camera: Camera) -> Stamps:
    """Trees in woods and wet copses, and pictograms on bare ground, clear of roads and water."""
    land = plan.land
    spots = plan.scatter(13, 4)
    lines = [way.line for way in network.roads] + [river.line for river in network.rivers]
    yards = [
        (marker.x - 14, marker.y - 14, marker.x + 20, marker.y + 20)
        for marker in network.markers
        if not marker.minor
    ]
    clear = plan.distance_to(dense(lines), yards, grain=4)
    room = np.minimum(plan.sample(clear, spots), plan.sample(clear, spots[:, :2] - 5))
    spots = spots[
        (room > 6)
        & (plan.sample(plan.inland, spots) > 4)
        & camera.sees(spots)
        & (plan.sample(plan.beyond, spots) < 1)
    ]
    wood = plan.sample(gaussian_filter(land.share("trees"), 0.9), spots, blend=True)
    clumps = plan.sample(waves(plan.pixels(8), 4, land.salt), spots)
    copse = plan.sample(land.showing("grass", "scrub") * land.moisture, spots) * clumps > 0.3
    thin = plan.sample(land.measure(lambda each: each.woods * (each.woods > 0.4)), spots) * (0.7 + clumps)
    grows = (wood > 0.2 + 0.5 * spots[:, 2]) | (copse & (spots[:, 2] < 0.5)) | (spots[:, 2] < thin)
    high = plan.sample(land.altitude, spots) * 3 + clumps * 0.2 + spots[:, 3] * 0.4 > 0.75
    names = np.array([each.growth.tree for each in land.terrains], object)[plan.sample(land.ground, spots)]
    names[high & plan.sample(land.where(lambda each: not each.zone), spots)] = "firs"
    for (symbol, _, _), cells in land.scattered().items():
        if symbol not in _PAINTED:
            marked = plan.sample(cells, spots) & ~grows & (spots[:, 2] < 0.3)
            names[marked], grows = symbol, grows | marked
    specks = [(x, y, each) for x, y, each in plan.specks if each.wooded or each.custom]
    spots = np.vstack([spots, *((x, y, 0.9, 0) for x, y, _ in specks)])
    names = np.append(
        names, np.array([e.growth.tree if e.wooded else e.symbol for _, _, e in specks], object)
    )
    grows = np.append(grows, np.ones(len(specks), bool))
    shown = np.flatnonzero(grows)
    shown = shown[np.argsort(spots[shown, :2].sum(axis=1), kind="stable")]
    poses = np.column_stack([camera.project(spots[shown]), spots[shown, 2:]]).tolist()
    copies = []
    for name, (x, y, size, form) in zip(names[shown], poses, strict=True):
        variant = f"{name}-{int(form * _FORMS.get(name, 1))}"
        copies.append(Stamp(variant, round(x, 1), round(y, 1), round(0.85 + 0.35 * size, 1)))
    pictograms = sorted(set(names[shown]) - _FORMS.keys())
    return Stamps(_definitions(pictograms), {copy.symbol: (10, 18, 6) for copy in copies}, copies)


def _definitions(pictograms: list[str]) -> str:
    shadow = fill(_SHADOW, "#16302a", fill_opacity=0.35)
    oaks = (
        shadow
        + fill("M-.7 .4v-4h1.4v4z", "#5b3d26")
        + fill("M0-11.4l3.4 1.4l1.4 3.6l-1.6 3.2l-3.2 1l-3.2-1l-1.6-3.2l1.4-3.6z", dark)
        + fill("M0-11.4l2.6 1.1l-.8 3.5l-3 2.2l-3.6-1.8l1.4-3.6z", light)
        for light, dark in _LEAVES
    )
    firs = (
        shadow + fill("M0-14l4.2 12.6l-4.2 1.6l-4.2-1.6z", dark) + fill("M0-14l.2 14.2l-4.4-1.6z", light)
        for light, dark in _NEEDLES
    )
    parts = [tag("g", oak, id=f"trees-{form}") for form, oak in enumerate(oaks)]
    parts += [tag("g", fir, id=f"firs-{form}") for form, fir in enumerate(firs)]
    for name, d, color in (
        ("palms-0", PALM, "#4aa84e"),
        ("palms-1", PALM, "#2a8545"),
        ("acacias-0", ACACIA, "#7f9440"),
    ):
        parts.append(tag("g", shadow, fill(d, color, stroke="#23452c", stroke_width=0.5), id=name))
    for name in pictograms:
        drawing = pictogram(name, "#4c5f38", "#ffffff")
        parts.append(tag("g", drawing, id=f"{name}-0", transform="scale(.5)", stroke_opacity=0.6))
    return tag("defs", *parts)
