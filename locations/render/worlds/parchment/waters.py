"""The washed paper, and the coast with the lines that ripple out from it."""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from locations.render.colors import mix, rgb
from locations.render.curves import lengths, ribbon, runs, thinned
from locations.render.labels import Labeller
from locations.render.noise import clouds, waves
from locations.render.paper import aged_paper
from locations.render.rasters import mask, picture, ramp, resized, stretched
from locations.render.svg import fill, path_data, stroke, tag
from locations.render.worlds.enlargement import softened
from locations.render.worlds.parchment.palette import INK, PAPER, SEA, SEA_INK
from locations.render.worlds.terrains import DrawnTerrain
from locations.render.worlds.top_view import PlanView

_SEAS = (SEA, "#8fb0c0", "#a4bba0", "#86b3b0", "#93aebb")
_RIPPLES = ((5, 0.75, -9.0), (10.5, 0.55, -0.75), (17.5, 0.4, -0.4), (27, 0.28, -0.1), (39, 0.2, 0.2))
"""Each line's distance from the shore, its strength, and the level of noise below which the pen lifts."""


def wash(terrain: DrawnTerrain) -> str:
    """The tint of a terrain on the paper."""
    if not terrain.zone:
        return mix(terrain.color, PAPER, 0.5) if terrain.custom else terrain.look.wash or terrain.color
    # Snow is whiter than the paper, so it is laid on as body colour.
    thinned_by = 0.1 if terrain.growth.texture == "ice" else 0.42 if terrain.zone.cover == "bare" else 0.6
    tint = mix(terrain.zone.color, PAPER, thinned_by)
    return mix(tint, terrain.look.wash, 0.3) if terrain.look.wash and thinned_by > 0.1 else tint


def washed_paper(plan: PlanView) -> Image.Image:
    """The sheet with its watercolour: each terrain's tint, and a blue that pools along the shores.

    The unexplored is left bare.
    """
    land, view, coarse = plan.land, plan.frame, plan.pixels(4)
    sheet = aged_paper((round(view.width / 2), round(view.height / 2)), land.salt, PAPER)
    tints = land.colors(wash)
    own = land.is_custom(land.ground)[..., None] * 0.6
    soft = stretched(picture(tints * own + gaussian_filter(tints, (0.8, 0.8, 0)) * (1 - own)), plan.size)
    soft.paste("#c9a468", mask=mask(0.3 * np.exp(-plan.inland / 7)))
    blotches = clouds(coarse, 25, land.salt + 1, finest=2.5, roughness=0.7)
    pooled = 0.3 + 0.62 * np.exp(-resized(plan.offshore, coarse, smooth=False) / 34) + 0.06 * blotches
    afloat = Image.new("RGB", coarse, PAPER)
    afloat.paste(plan.choose(_SEAS, "sea"), mask=mask(pooled))
    if (stained := land.is_custom(land.grid) & land.water).any():
        stain = picture(gaussian_filter(land.colors(lambda each: each.color, land.grid), (0.6, 0.6, 0)))
        afloat.paste(stretched(stain, coarse), mask=stretched(mask(softened(stained, 0.8) * 0.3), coarse))
    soft.paste(stretched(afloat, plan.size), mask=Image.fromarray(plan.dry <= 0.5))
    if not land.known.all():
        soft.paste("#d8c194", mask=stretched(mask(plan.veil), plan.size))
        soft.paste("#e9d9b3", mask=stretched(mask(ramp(plan.beyond, 12, 70)), plan.size))
    left, top = (plan.corner / 2).round().astype(int)
    window = sheet[top : top + plan.size[1], left : left + plan.size[0]]
    window *= np.asarray(soft)
    window *= np.tile(1 / rgb(PAPER), (plan.size[0], 1))
    return picture(sheet)


def draw_coast(plan: PlanView) -> str:
    """The coast as a pen stroke that is broadest where it faces south-east, away from the light."""
    strokes = []
    for line in thinned(plan.shores):
        dx, dy = np.gradient(line, axis=0).T
        facing = (dy - dx) / np.maximum(np.hypot(dx, dy), 1e-9)
        strokes.append(ribbon(line, 1.9 + 0.6 * facing))
    return fill(path_data(strokes, closed=True), INK, class_="coast")


def draw_ripples(plan: PlanView) -> str:
    size = plan.pixels(4)
    near = gaussian_filter(resized(plan.offshore, size, smooth=False), 0.9, truncate=2.5)
    far = gaussian_filter(resized(near, plan.pixels(8), smooth=False), 1.1, truncate=2.5)
    parts = []
    for order, (gap, strength, lift) in enumerate(_RIPPLES):
        pressure = waves(plan.pixels(8), 3.5, plan.land.salt + order)
        lines = plan.explored(plan.outlines(near if gap < 20 else far, gap))
        broken = [run for line in lines for run in runs(line, plan.sample(pressure, line) > lift)]
        kept = path_data(thinned([run for run in broken if lengths(run)[-1] > 14]))
        parts.append(stroke(kept, SEA_INK, 0.9, stroke_opacity=strength, stroke_linejoin="bevel"))
    return tag("g", *parts, class_="ripples")


def draw_swell(plan: PlanView, labeller: Labeller) -> str:
    """Small waves, scattered over the open sea."""
    spots = plan.scatter(74, 9, 0.9)
    crests = []
    for x, y, chance, form in spots[
        (plan.sample(plan.offshore, spots) > 56) & plan.is_explored(spots)
    ].tolist():
        if chance < 0.6 and labeller.free((x - 22, y - 12, x + 26, y + 14)):
            crests.append(f"M{x - 14:.0f} {y:.0f}" + "q4 1 5.5-3.4q1.5 4.4 5.5 3.4" * 2)
            crests.append(f"m-{8 + form * 12:.0f} 6q4 1 5.5-3.4q1.5 4.4 5.5 3.4" if form > 0.35 else "")
    return stroke("".join(crests), SEA_INK, 0.9, stroke_opacity=0.45)
