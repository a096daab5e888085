"""The natural colours of land and water, as images that cover the map."""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from locations.render.noise import Field, Size, clouds, gradient, picture, ramp, resized, rgb
from locations.render.worlds.plan import Plan
from locations.render.worlds.relief import Relief

_GRASS = {0.1: "#d9c88a", 0.3: "#c2c27a", 0.48: "#9db766", 0.75: "#76a257"}
_UPLAND = {0.15: "#c2a870", 0.45: "#a3a265", 0.75: "#7f9457"}
_SEA = {0: "#9ed8cf", 0.12: "#6bbcc2", 0.34: "#4296b0", 0.62: "#2d6f96", 1.0: "#21517a", 1.3: "#1c446b"}


def mask(shares: np.ndarray) -> Image.Image:
    """Shares from 0 to 1, as the mask of a paste."""
    return picture(shares * 255)


def stretched(image: Image.Image, size: Size) -> Image.Image:
    return image.resize(size, Image.Resampling.BILINEAR)


def patches(plan: Plan, cells: np.ndarray, size: Size, salt: int) -> Field:
    """1 on these cells and 0 elsewhere, with a ragged edge between."""
    soft = resized(gaussian_filter(cells.astype(np.float32), 0.9), size, smooth=False)
    return ramp(soft + 0.2 * clouds(size, size[0] / 90, plan.land.salt + salt, roughness=0.7), 0.4, 0.6)


def land_colors(plan: Plan, relief: Relief) -> Image.Image:
    """Grass by its moisture, then upland, rock and snow by height, and users' terrains in their own colours."""
    land, coarse = plan.land, plan.pixels(5)
    mottle = clouds(coarse, 22, land.salt + 5, roughness=0.68)
    wet = resized(gaussian_filter(land.moisture, 1), coarse) + 0.07 * mottle
    upland = resized(gaussian_filter(land.share("hills", "mountains"), 1.4), coarse)[..., None]
    colors = gradient(wet, _GRASS) * (1 - upland) + gradient(wet, _UPLAND) * upland
    image = stretched(picture(colors), plan.size)
    image.paste("#ead9a4", mask=mask(ramp(plan.inland, 6, 1.5) * 0.85))
    own = np.array([biome.custom for biome in land.biomes])[land.ground]
    image = stretched(image, relief.size)
    image.paste("#96866f", mask=mask(ramp(relief.rugged + 0.05 * relief.carved, 0.42, 0.85) * 0.92))
    image.paste("#f7f7f4", mask=mask(relief.snow()))
    if own.any():
        tints = np.where(own[..., None], land.colors({}, land.ground), rgb("#000000"))
        weight = gaussian_filter(own.astype(np.float32), 0.7)[..., None] + 1e-6
        spread = picture(gaussian_filter(tints, (0.7, 0.7, 0)) / weight)
        cover = mask(patches(plan, own, plan.size, 6) * 0.94)
        image.paste(stretched(spread, relief.size), mask=stretched(cover, relief.size))
    return image


def water_colors(plan: Plan) -> Image.Image:
    """Pale over the shallows and dark over the deeps, with the sea bed's slopes showing through."""
    land, size = plan.land, plan.pixels(3)
    sunk = np.maximum(-land.heights, 0) * land.sea
    sunk = resized(gaussian_filter(sunk / max(float(sunk.max()), 300.0), 1.1), size).clip(0)
    offshore = resized(plan.offshore, size, smooth=False)
    bed = clouds(size, 34, land.salt + 7, roughness=0.58)
    depth = (0.7 * np.sqrt(sunk) + 0.52 * (1 - np.exp(-offshore / 42))) * (1 + 0.09 * bed)
    depth *= 1 - np.exp(-offshore / 5)
    dy, dx = np.gradient(depth + 0.04 * bed)
    shades = gradient(np.linspace(0, 1.3, 256), _SEA)[(depth * (255 / 1.3)).clip(0, 255).astype(np.uint8)]
    return picture(shades * (1 - (dx + dy).clip(-0.04, 0.04) * 1.3)[..., None])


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
