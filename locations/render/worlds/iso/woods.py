"""The trees, reeds and dunes that stand on the model."""

import numpy as np
from scipy.ndimage import gaussian_filter

from locations.render.noise import scatter, waves
from locations.render.svg import fill, tag, use
from locations.render.worlds.iso.camera import Camera
from locations.render.worlds.network import Network, dense
from locations.render.worlds.pictograms import pictogram
from locations.render.worlds.plan import Plan

_LEAVES = (("#7dbb4f", "#3f8340"), ("#62a84a", "#33723c"), ("#98c355", "#548c3e"))
_NEEDLES = (("#4a9658", "#245c42"), ("#3c8654", "#1e503c"))
_SHADOW = "M-2 0q3-2.4 8-1.2q2.6 1.4-1 2.4q-5 .6-7-1.2z"
_SIGNED = ("swamp", "desert", "snow", "other")


def draw_woods(plan: Plan, network: Network, camera: Camera) -> str:
    """Woods keep off the ways and the water. Copses dot the wetter plains and hills."""
    land = plan.land
    spots = scatter(*plan.extent, 12.5, land.salt + 4)
    spots[:, :2] += plan.corner
    lines = [way.line for way in network.roads] + [river.line for river in network.rivers]
    yards = [(mark.x - 10, mark.y - 10, mark.x + 18, mark.y + 18) for mark in network.marks]
    clear = plan.distance_to(dense(lines), yards, grain=4)
    room = np.minimum(plan.sample(clear, spots), plan.sample(clear, spots[:, :2] - 5))
    spots = spots[(room > 5) & (plan.sample(plan.inland, spots) > 4) & camera.sees(spots)]
    wood = plan.sample(gaussian_filter(land.share("forest"), 0.9), spots, blend=True)
    clumps = plan.sample(waves(plan.pixels(8), 4, land.salt), spots)
    copse = plan.sample(land.where("plains", "hills") * land.moisture, spots) * clumps > 0.3
    grows = (wood > 0.2 + 0.5 * spots[:, 2]) | (copse & (spots[:, 2] < 0.5))
    cold = plan.sample(land.altitude, spots) * 3 + clumps * 0.2 + spots[:, 3] * 0.4 > 0.75
    forms = (spots[:, 3] * 997).astype(int)
    names = np.where(
        cold, np.char.add("fir-", (forms % 2).astype(str)), np.char.add("oak-", (forms % 3).astype(str))
    )
    standing = [(*at, name) for at, name in zip(_posed(spots[grows], camera), names[grows], strict=True)]
    for look in _SIGNED:
        marked = plan.sample(land.where(look), spots) & ~grows & (spots[:, 2] < 0.4)
        standing += [(*at, f"sign-{look}") for at in _posed(spots[marked], camera)]
    copies = (use(name, x, y, size) for _, x, y, size, name in sorted(standing))
    return tag("g", _definitions(), *copies, class_="woods")


def _posed(spots: np.ndarray, camera: Camera) -> list[list[float]]:
    """For each spot its nearness to the viewer, its place in the picture and a size."""
    poses = np.column_stack([spots[:, :2].sum(axis=1), camera.project(spots), 0.85 + 0.35 * spots[:, 2]])
    rows: list[list[float]] = poses.round(1).tolist()
    return rows


def _definitions() -> str:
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
    signs = (
        tag(
            "g",
            pictogram(look, "#22302a", "#ffffff"),
            id=f"sign-{look}",
            transform="scale(.5)",
            stroke_opacity=0.6,
        )
        for look in _SIGNED
    )
    return tag(
        "defs",
        *(tag("g", oak, id=f"oak-{form}") for form, oak in enumerate(oaks)),
        *(tag("g", fir, id=f"fir-{form}") for form, fir in enumerate(firs)),
        *signs,
    )
