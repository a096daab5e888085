"""The natural colours of land and water, as images that cover the map."""

from functools import cache

import numpy as np
from PIL import Image, ImageChops
from scipy.ndimage import gaussian_filter, uniform_filter

from locations.render.colors import gradient, mix, rgb
from locations.render.noise import clouds, uniform
from locations.render.rasters import Field, Size, mask, picture, ramp, repeated, resized, stretched
from locations.render.worlds.enlargement import softened
from locations.render.worlds.ground_patterns import PATTERNS
from locations.render.worlds.network import MapFeatures
from locations.render.worlds.relief import Relief
from locations.render.worlds.terrains import DrawnTerrain
from locations.render.worlds.top_view import PlanView

_GRASS = {0.1: "#d9c88a", 0.3: "#c2c27a", 0.48: "#9db766", 0.75: "#76a257"}
_UPLAND = {0.15: "#c2a870", 0.45: "#a3a265", 0.75: "#7f9457"}
_CROPS = {0: "#6f9a4a", 0.3: "#a5bb5e", 0.55: "#e2d07c", 0.8: "#d2b062", 1: "#a98c5a"}
_SEA = {0: "#9ed8cf", 0.12: "#6bbcc2", 0.34: "#4296b0", 0.62: "#2d6f96", 1.0: "#21517a", 1.3: "#1c446b"}
_COLD_SEA = {0: "#c4dbe0", 0.12: "#8bb0be", 0.34: "#5c889f", 0.62: "#42667f", 1.0: "#2e4a62", 1.3: "#273e54"}
_WARM_SEA = {0: "#bff2dc", 0.12: "#66d8cb", 0.34: "#2bb0bf", 0.62: "#1a83ad", 1.0: "#175d96", 1.3: "#174d86"}


def on_paper(painting: Image.Image, plan: PlanView, paper: str) -> Image.Image:
    """The whole sheet, with the painting in its place."""
    sheet = Image.new("RGB", (round(plan.frame.width), round(plan.frame.height)), paper)
    left, top, right, bottom = (round(side) for side in plan.box)
    sheet.paste(painting.resize((right - left, bottom - top), Image.Resampling.BICUBIC), (left, top))
    return sheet


def patches(plan: PlanView, cells: np.ndarray, size: Size, salt: int) -> Field:
    """1 on these samples and 0 elsewhere, with a ragged edge between."""
    soft = resized(softened(cells > 0, 0.9, 0.7), size, smooth=False)
    return ramp(soft + 0.16 * clouds(size, size[0] / 90, plan.land.salt + salt, roughness=0.7), 0.4, 0.6)


def natural_color(terrain: DrawnTerrain) -> str:
    """The colour of its ground. That of a wooded biome is paler where the woods are thin."""
    if not terrain.zone:
        return terrain.color
    return mix(terrain.zone.color, "#aebf6e", 0.45 * (terrain.zone.cover == "trees" and not terrain.wooded))


def land_colors(plan: PlanView, relief: Relief, network: MapFeatures) -> Image.Image:
    """Paints grass by moisture and biome, then patterns, fields, beaches, rock, snow and custom terrain."""
    land, coarse = plan.land, plan.pixels(4)
    mottle = clouds(coarse, 26, land.salt + 5, roughness=0.82)
    samples = land.grid.shape[::-1]
    wet = gaussian_filter(land.moisture, 1) + 0.065 * resized(mottle, samples, smooth=False)
    upland = gaussian_filter(land.share("hills", "peaks"), 1.4)[..., None]
    colors = gradient(wet, _GRASS) * (1 - upland) + gradient(wet, _UPLAND) * upland
    # Grass shows the moisture, and bare ground only its biome.
    weight = land.measure(lambda each: (0.94 if each.zone.cover == "bare" else 0.68) if each.zone else 0)
    colors += gaussian_filter((land.colors(natural_color) - colors) * weight[..., None], (1.1, 1.1, 0))
    image = picture(np.asarray(stretched(picture(colors), coarse)) * (1 + 0.028 * mottle)[..., None])
    image = stretched(image, plan.size)
    _stain(image, plan, land.ground, land.is_custom(land.ground), 0.92)
    _pattern(image, plan)
    _farm(image, plan, network)
    warmth = gaussian_filter(land.measure(lambda each: each.growth.warmth), 1.5)
    sandy = ramp(warmth, -0.8, -0.3) * ~land.is_custom(land.ground)
    image.paste(
        "#ead9a4", mask=mask(ramp(plan.inland, 6, 1.5) * resized(sandy * 0.85, plan.size, smooth=False))
    )
    if (swamp := land.where(lambda each: each.pools)).any():
        pools = ramp(clouds(plan.size, 3.5, land.salt + 13, finest=1.5), 0.35, 0.6)
        image.paste("#6fa9b0", mask=mask(pools * patches(plan, swamp, plan.size, 6) * 0.85))
    image = stretched(image, relief.size)
    rock = np.where(warmth[..., None] > 0, rgb("#b07f58"), rgb("#83848a")) - rgb("#96866f")
    rock = rgb("#96866f") + rock * np.abs(warmth)[..., None]
    dark = land.measure(lambda each: each.custom or each.growth.texture == "lava")
    rock += gaussian_filter((land.colors(natural_color) - rock) * dark[..., None], (1, 1, 0))
    bare = mask(ramp(relief.rugged + 0.05 * relief.carved, 0.42, 0.85) * 0.92)
    image.paste(repeated(stretched(picture(rock), coarse), relief.size), mask=bare)
    image.paste("#f7f7f4", mask=mask(relief.snow(warmth + 2 * gaussian_filter(dark, 1))))
    return image


def _pattern(image: Image.Image, plan: PlanView) -> None:
    """Gives each biome that has a texture its pattern, within the box around it."""
    land = plan.land
    for name in sorted({each.growth.texture for each in land.present if each.growth.texture}):
        share = np.array([e.growth.texture == name and e.look.relief != "peaks" for e in land.terrains])
        cover = stretched(mask(gaussian_filter(share.take(land.ground).astype(np.float32), 0.8)), plan.size)
        if box := cover.getbbox():
            within = np.asarray(cover.crop(box))
            for color, opacity in PATTERNS[name](within.shape[::-1], land.salt + 17):
                image.paste(color, box, picture(opacity * within))


def _stain(image: Image.Image, plan: PlanView, grid: np.ndarray, cells: np.ndarray, strength: float) -> None:
    """Give these cells their legend's colours, a little mottled."""
    if cells.any():
        weight = gaussian_filter(cells.astype(np.float32), 0.7)[..., None] + 1e-6
        colors = plan.land.colors(lambda each: each.color, grid)
        spread = gaussian_filter(colors * cells[..., None], (0.7, 0.7, 0)) / weight
        mottle = 0.9 + 0.1 * clouds(plan.size, 12, plan.land.salt + 14, roughness=0.8).clip(-1.5, 1)
        cover = mask(patches(plan, cells, plan.size, 6) * mottle * strength)
        image.paste(stretched(picture(spread), image.size), mask=stretched(cover, image.size))


def _farm(image: Image.Image, plan: PlanView, network: MapFeatures) -> None:
    """Lay a patchwork of fields on the plains around each settlement."""
    plains, crops = plan.land.showing("grass"), gradient(np.linspace(0, 1, 64), _CROPS)
    for marker in (marker for marker in network.markers if marker.kind.farmland and not marker.minor):
        reach = marker.kind.farmland * 0.55 * min(plan.land.detail, 4) ** 0.6
        y, x = np.mgrid[-reach:reach, -reach:reach]
        salt = plan.land.salt + round(marker.x) + round(marker.y)
        turn = float(uniform(1, salt)[0]) * 3 + 0.004 * (x + y)
        row = np.floor((y * np.cos(turn) - x * np.sin(turn)) / 3.2)
        column = np.floor((x * np.cos(turn) + y * np.sin(turn)) / 4.6 + row * 0.37)
        crop, luck = uniform((2, 1024), salt)[:, (row * 32 + column).astype(int) % 1024]
        points = np.column_stack([x.ravel(), y.ravel()]) * 2 + (marker.x, marker.y)
        sown = np.hypot(row * 3.2, column * 4.6) < reach * (1 - luck * 0.75)
        cover = sown * plan.sample(plains, points).reshape(x.shape) * ramp(np.hypot(x, y), reach, reach / 2)
        left, top = ((points[0] - plan.corner) / 2).round().astype(int).tolist()
        image.paste(picture(crops.take((crop * 63).astype(int), axis=0)), (left, top), mask(cover * 0.6))


def water_colors(plan: PlanView) -> Image.Image:
    """Paints the water from pale to dark by its depth, in soft steps, with ice off frozen shores."""
    land, size = plan.land, plan.pixels(3)
    sunk = resized(gaussian_filter(land.depth, 1.1), size).clip(0)
    offshore = resized(plan.offshore, size, smooth=False)
    bed = clouds(size, 40, land.salt + 7, roughness=0.62)
    depth = (0.6 * np.sqrt(sunk) + 0.58 * (1 - np.exp(-offshore / 60))) * (1 + 0.13 * bed)
    depth = (depth + 0.1 + 0.12 * resized(land.lakes, size, smooth=False)) * (1 - np.exp(-offshore / 5))
    ledges = np.floor(depth * 6)
    depth += ((ledges + ramp(depth * 6 - ledges, 0.36, 0.64)) / 6 - depth) * 0.42 * ramp(depth, 1.1, 0.7)
    dy, dx = np.gradient(depth + 0.03 * bed)
    warmth = uniform_filter(uniform_filter(land.measure(lambda each: each.growth.warmth), 21), 21)
    warmth = resized(warmth, size, smooth=False)
    rows = ((warmth + 0.012 * bed + 1) * (len(_sea_colors()) - 1) / 2).round().clip(0, len(_sea_colors()) - 1)
    shades = _sea_colors()[rows.astype(np.intp), (depth * (255 / 1.3)).clip(0, 255).astype(np.uint8)]
    image = picture(shades * (1 + (dx + dy).clip(-0.04, 0.04) * 0.9)[..., None])
    if warmth.min() < -0.7:
        floes = (
            clouds(size, 5, land.salt + 18, finest=1.5, roughness=0.6) * 0.6
            - offshore / 50
            - 9 * resized(land.lakes, size)
        )
        image.paste("#d3e5ee", mask=mask(ramp(floes + 1.6 * ramp(warmth, -0.6, -1) - 1.3, 0, 0.12) * 0.75))
    _stain(image, plan, land.grid, land.is_custom(land.grid) & land.water, 0.6)
    return image


@cache
def _sea_colors() -> Field:
    """The water's colour by [warmth, depth]."""
    cold, mild, warm = (gradient(np.linspace(0, 1.3, 256), each) for each in (_COLD_SEA, _SEA, _WARM_SEA))
    warmth = np.linspace(-1, 1, 65, dtype=np.float32)[:, None, None]
    return np.asarray(mild + np.where(warmth < 0, cold - mild, warm - mild) * np.abs(warmth))


def lit(image: Image.Image, light: Field) -> Image.Image:
    """The image under this light, where 1 changes nothing. Sunlight is warm and shadows are cool."""
    levels = np.arange(256) / 160
    shaded, sunny = (1 - levels).clip(0), (levels - 1).clip(0)
    gains = (1 - shaded * dark + sunny * bright for dark, bright in ((0.74, 0.72), (0.68, 0.6), (0.5, 0.46)))
    index = (light * 160).clip(0, 255).astype(np.uint8)
    # A product of two images cannot brighten, so the gains are halved and the result is doubled.
    shade = Image.fromarray(index)
    shade.putpalette((np.column_stack(list(gains)) * 127.5).round().astype(np.uint8).tobytes())
    return ImageChops.multiply(image, shade.convert("RGB")).point(
        [min(2 * level + 1, 255) for level in range(256)] * 3
    )
