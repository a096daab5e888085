"""The natural colours of land and water, as images that cover the map."""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from locations.render.noise import Field, Size, clouds, gradient, picture, ramp, resized, uniform
from locations.render.worlds.network import MapFeatures
from locations.render.worlds.relief import Relief
from locations.render.worlds.top_view import PlanView

_GRASS = {0.1: "#d9c88a", 0.3: "#c2c27a", 0.48: "#9db766", 0.75: "#76a257"}
_UPLAND = {0.15: "#c2a870", 0.45: "#a3a265", 0.75: "#7f9457"}
_CROPS = {0: "#6f9a4a", 0.3: "#a5bb5e", 0.55: "#e2d07c", 0.8: "#d2b062", 1: "#a98c5a"}
_SEA = {0: "#9ed8cf", 0.12: "#6bbcc2", 0.34: "#4296b0", 0.62: "#2d6f96", 1.0: "#21517a", 1.3: "#1c446b"}


def mask(shares: np.ndarray) -> Image.Image:
    """Opacities from 0 to 1 as a mask for `Image.paste`."""
    return picture(shares * 255)


def stretched(image: Image.Image, size: Size) -> Image.Image:
    return image.resize(size, Image.Resampling.BILINEAR)


def patches(plan: PlanView, cells: np.ndarray, size: Size, salt: int) -> Field:
    """1 on these cells and 0 elsewhere, with a ragged edge between."""
    soft = resized(gaussian_filter(cells.astype(np.float32), 0.9), size, smooth=False)
    return ramp(soft + 0.2 * clouds(size, size[0] / 90, plan.land.salt + salt, roughness=0.7), 0.4, 0.6)


def land_colors(plan: PlanView, relief: Relief, network: MapFeatures) -> Image.Image:
    """Paints grass by moisture, then fields, beaches, rock, snow, custom terrain and pools."""
    land, coarse = plan.land, plan.pixels(4)
    mottle = clouds(coarse, 26, land.salt + 5, roughness=0.82)
    wet = resized(gaussian_filter(land.moisture, 1), coarse) + 0.065 * mottle
    upland = resized(gaussian_filter(land.share("hills", "peaks"), 1.4), coarse)[..., None]
    colors = gradient(wet, _GRASS) * (1 - upland) + gradient(wet, _UPLAND) * upland
    image = stretched(picture(colors), plan.size)
    _farm(image, plan, network)
    image.paste("#ead9a4", mask=mask(ramp(plan.inland, 6, 1.5) * 0.85))
    image = stretched(image, relief.size)
    image.paste("#96866f", mask=mask(ramp(relief.rugged + 0.05 * relief.carved, 0.42, 0.85) * 0.92))
    image.paste("#f7f7f4", mask=mask(relief.snow()))
    _stain(image, plan, land.ground, land.is_custom(land.ground), 0.92)
    if (swamp := land.where(lambda each: each.look.pools)).any():
        pools = ramp(clouds(plan.size, 3.5, land.salt + 13, finest=1.5), 0.35, 0.6)
        pools = pools * patches(plan, swamp, plan.size, 6)
        image.paste("#6fa9b0", mask=stretched(mask(pools * 0.85), relief.size))
    return image


def _stain(image: Image.Image, plan: PlanView, grid: np.ndarray, cells: np.ndarray, strength: float) -> None:
    """Give these cells their legend's colours, a little mottled."""
    if cells.any():
        weight = gaussian_filter(cells.astype(np.float32), 0.7)[..., None] + 1e-6
        spread = gaussian_filter(plan.land.colors(grid) * cells[..., None], (0.7, 0.7, 0)) / weight
        mottle = 0.9 + 0.1 * clouds(plan.size, 12, plan.land.salt + 14, roughness=0.8).clip(-1.5, 1)
        cover = mask(patches(plan, cells, plan.size, 6) * mottle * strength)
        image.paste(stretched(picture(spread), image.size), mask=stretched(cover, image.size))


def _farm(image: Image.Image, plan: PlanView, network: MapFeatures) -> None:
    """Lay a patchwork of fields on the plains around each settlement."""
    plains = plan.land.showing("grass")
    for marker in (marker for marker in network.markers if marker.kind.farmland):
        reach = marker.kind.farmland * 0.55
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
        image.paste(picture(gradient(crop, _CROPS)), (left, top), mask(cover * 0.6))


def water_colors(plan: PlanView) -> Image.Image:
    """Paints the water from pale to dark by its depth, in soft steps like depth contours."""
    land, size = plan.land, plan.pixels(3)
    sunk = np.maximum(-land.heights, 0) * land.sea
    sunk = resized(gaussian_filter(sunk / max(float(sunk.max()), 300.0), 1.1), size).clip(0)
    offshore = resized(plan.offshore, size, smooth=False)
    bed = clouds(size, 40, land.salt + 7, roughness=0.62)
    depth = (0.6 * np.sqrt(sunk) + 0.58 * (1 - np.exp(-offshore / 60))) * (1 + 0.13 * bed)
    depth = (depth + 0.1 + 0.12 * resized(land.lakes, size, smooth=False)) * (1 - np.exp(-offshore / 5))
    ledges = np.floor(depth * 6)
    depth += ((ledges + ramp(depth * 6 - ledges, 0.36, 0.64)) / 6 - depth) * 0.42 * ramp(depth, 1.1, 0.7)
    dy, dx = np.gradient(depth + 0.03 * bed)
    shades = gradient(np.linspace(0, 1.3, 256), _SEA)[(depth * (255 / 1.3)).clip(0, 255).astype(np.uint8)]
    image = picture(shades * (1 + (dx + dy).clip(-0.04, 0.04) * 0.9)[..., None])
    _stain(image, plan, land.grid, land.is_custom(land.grid) & land.water, 0.6)
    return image


def lit(image: Image.Image, light: Field) -> Image.Image:
    """The image under this light, where 1 changes nothing. Sunlight is warm and shadows are cool."""
    levels = np.arange(256) / 160
    shaded, sunny = (1 - levels).clip(0), (levels - 1).clip(0)
    gains = (1 - shaded * dark + sunny * bright for dark, bright in ((0.74, 0.72), (0.68, 0.6), (0.5, 0.46)))
    index = (light * 160).clip(0, 255).astype(np.uint8)
    channels = (
        picture(np.asarray(channel) * gain.astype(np.float32).take(index))
        for channel, gain in zip(image.split(), gains, strict=True)
    )
    return Image.merge("RGB", list(channels))
