"""Light on painted ground. It is laid on as translucent rasters, as SVG filters are slow to draw."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from locations.render.noise import uniform
from locations.render.sites.geometry.cell_outlines import Point, area
from locations.render.sites.geometry.jitter import Floats, swell
from locations.render.sites.model.site_grid import Plan
from locations.render.sites.style import box, fill
from locations.render.svg import raster, tag

_SAMPLES = 512
_GRAIN_PIXELS, _GRAIN_CELLS = 160, 5
_SUN, _SHADE, _FIRE = (255, 244, 200), (22, 20, 38), (255, 170, 70)
_MOSS, _HAY, _EARTH = (70, 104, 44), (186, 200, 120), (150, 126, 84)
_BILINEAR = "image-rendering:smooth"
_GLOWS = {"hearth": 0.5, "altar": 0.26}


def lighting(plan: Plan, rings: Sequence[Sequence[Point]]) -> str:
    """Uneven light, slopes, growth, firelight, and the shadows of the walls around the open `rings`."""
    fine = max(1, min(6, _SAMPLES // max(plan.width, plan.height)))
    y, x = (np.indices((plan.height * fine, plan.width * fine)) + 0.5) / fine
    light = 0.07 * swell(x, y, 7.3, 1) + 0.05 * swell(x + y / 3, y - x / 3, 2.9, 2)
    light += 0.03 * swell(y, x, 0.9, 3) + _slopes(plan, fine)

    def spread(cells: np.ndarray, reach: float) -> Floats:
        return np.asarray(ndimage.gaussian_filter(np.kron(cells, np.ones((fine, fine))), reach * fine))

    coats = [(_SUN, light), (_SHADE, -light)]
    if plan.theme in ("outdoors", "interior"):
        grass = spread(plan.named("grass", "tree", "bush", "log", "boulder", "rubble"), 0.25)
        grass = (1.4 * grass - 0.4).clip(0) * plan.named("grass").any()
        sward = swell(x, y, 6.1, 7) + 0.7 * swell(y + x / 2, x, 2.2, 8) + 0.45 * swell(x, y - x / 2, 0.7, 9)
        worn = 1.3 * spread(plan.named("street", "water", "shallows", "rubble", "boulder", "pit"), 0.7)
        lush = 0.24 * sward + 0.8 * spread(plan.named("tree", "bush"), 1.0)
        coats.append((_MOSS, lush.clip(0, 0.62) * grass))
        coats.append((_HAY, (-lush).clip(0, 0.3) * grass))
        coats.append((_EARTH, (worn * (1 + 0.6 * sward) - 0.3 * sward - 0.16).clip(0, 0.6) * grass))
    if rings:
        rock = _rock(rings, light.shape, fine)
        near = ndimage.gaussian_filter(rock, 0.5 * fine)
        cast = ndimage.shift(rock, (0.26 * fine, 0.2 * fine), order=1, mode="nearest")
        if plan.underground:
            damp = near + 1.6 * spread(plan.named("water", "shallows", "well"), 1.1)
            patches = swell(x, y, 5.1, 4) + 0.6 * swell(y, x, 1.3, 5) + 0.4 * swell(x, y, 0.45, 6)
            dry = 1 - spread(plan.named("water", "shallows", "pit"), 0.3)
            coats.append((_MOSS, (0.8 * damp * patches).clip(0, 0.38) * dry))
        coats.append((_SHADE, 0.42 * near + 0.3 * ndimage.gaussian_filter(cast, 0.11 * fine)))
    for name, strength in _GLOWS.items():
        if (fires := plan.named(name)).any() and (name == "hearth" or plan.theme != "outdoors"):
            lit = ndimage.binary_dilation(fires, iterations=6, mask=~plan.named("wall", "window"))
            reach = spread(ndimage.binary_dilation(lit, np.ones((3, 3), bool)), 0.1)
            coats.append((_FIRE, (9 * spread(fires, 1.25)).clip(0, 1) * strength * reach))
    return raster(_flattened(coats), 0, 0, plan.width, plan.height, style=_BILINEAR)


def _slopes(plan: Plan, fine: int) -> Floats | float:
    heights = plan.sheet.data.get("heightfield")
    if not heights or min(plan.width, plan.height) * fine < 2:
        return 0.0
    steps = np.kron(np.array(heights, float), np.ones((fine, fine)))
    ground = ndimage.gaussian_filter(steps, 2 * fine, mode="nearest")
    rise = np.sum(np.gradient(ground, plan.cell_m / fine), axis=0)
    return np.asarray(np.clip(0.6 * (rise - rise.mean()), -0.2, 0.15))


def _rock(rings: Sequence[Sequence[Point]], shape: tuple[int, ...], fine: int) -> Floats:
    """1 outside the rings and 0 inside, drawn twice as fine so that slanting walls come out smooth."""
    image = Image.new("L", (2 * shape[1], 2 * shape[0]), 255)
    pen = ImageDraw.Draw(image)
    for size, ring in sorted(((area(ring), ring) for ring in rings), key=lambda each: -abs(each[0])):
        pen.polygon([(2 * fine * x - 0.25, 2 * fine * y - 0.25) for x, y in ring], 0 if size > 0 else 255)
    return np.asarray(np.asarray(image.reduce(2)) / 255)


def _flattened(coats: Sequence[tuple[tuple[int, int, int], Floats]]) -> Image.Image:
    """One picture that does what the coats of colour would, each laid over the one before."""
    cover = np.zeros(coats[0][1].shape)
    paint = np.zeros((*cover.shape, 3))
    for color, strength in coats:
        share = strength.clip(0, 1)
        paint += (np.array(color) - paint) * share[..., None]
        cover += (1 - cover) * share
    colors = paint / np.maximum(cover, 1e-6)[..., None] // 8 * 8
    return Image.fromarray(np.dstack([colors, cover * 255]).astype(np.uint8))


def grain(plan: Plan, prefix: str) -> Iterator[str]:
    """A fine roughness over everything, which takes the flatness out of stone, earth and wood."""
    size = {"width": _GRAIN_CELLS, "height": _GRAIN_CELLS}
    yield tag("pattern", _grain_tile(), id=f"{prefix}grain", patternUnits="userSpaceOnUse", **size)
    yield fill(box(0, 0, plan.width, plan.height), f"url(#{prefix}grain)")


@cache
def _grain_tile() -> str:
    rough = np.zeros((_GRAIN_PIXELS, _GRAIN_PIXELS))
    for salt, (reach, weight) in enumerate(((0.6, 0.03), (1.6, 0.022), (4.0, 0.016))):
        blurred = ndimage.gaussian_filter(uniform(rough.shape, salt) - 0.5, reach, mode="wrap")
        rough += weight * blurred / blurred.std()
    pixels = np.dstack([np.where(rough > 0, 255, 0), abs(rough) * 255 // 3 * 3]).astype(np.uint8)
    return raster(Image.fromarray(pixels), 0, 0, _GRAIN_CELLS, _GRAIN_CELLS, style=_BILINEAR)
