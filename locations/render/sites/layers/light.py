"""Light and shade on the ground, as translucent raster overlays, since SVG filters are slow to draw."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from generators.catalog.props import PROPS
from locations.render.noise import Floats, uniform, value_noise
from locations.render.sites.geometry.cell_outlines import Point, signed_area
from locations.render.sites.geometry.paths import box
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.svg import SMOOTH, paint, raster, tag

_SAMPLES = 512
_GRAIN_PIXELS, _GRAIN_CELLS = 160, 5
_SUN, _SHADE, _FIRE = (255, 244, 200), (22, 20, 38), (255, 170, 70)
_MOSS, _HAY, _EARTH = (70, 104, 44), (186, 200, 120), (150, 126, 84)
_FIRE_GLOW, _ALTAR_GLOW = 0.5, 0.26
_FIRE_RANGE = 6
"""A prop whose light reaches less far glows less."""


def lighting(site: SiteGrid, rings: Sequence[Sequence[Point]]) -> str:
    """Uneven light, slopes, growth, firelight, and the shadows of the walls around the open `rings`."""
    fine = max(1, min(6, _SAMPLES // max(site.width, site.height)))
    y, x = (np.indices((site.height * fine, site.width * fine)) + 0.5) / fine
    light = 0.07 * value_noise(x, y, 7.3, 1) + 0.05 * value_noise(x + y / 3, y - x / 3, 2.9, 2)
    light += 0.03 * value_noise(y, x, 0.9, 3) + _slopes(site, fine)

    def spread(cells: np.ndarray, reach: float) -> Floats:
        return np.asarray(ndimage.gaussian_filter(np.kron(cells, np.ones((fine, fine))), reach * fine))

    overlays = [(_SUN, light), (_SHADE, -light)]
    if site.look.lush_grass:
        grass = spread(site.mask("grass", "tree", "bush", "log", "boulder", "rubble"), 0.25)
        grass = (1.4 * grass - 0.4).clip(0) * site.mask("grass").any()
        patchiness = value_noise(x, y, 6.1, 7) + 0.7 * value_noise(y + x / 2, x, 2.2, 8)
        patchiness += 0.45 * value_noise(x, y - x / 2, 0.7, 9)
        worn = 1.3 * spread(site.mask("street", "water", "shallows", "rubble", "boulder", "pit"), 0.7)
        lush = 0.24 * patchiness + 0.8 * spread(site.mask("tree", "bush"), 1.0)
        overlays.append((_MOSS, lush.clip(0, 0.62) * grass))
        overlays.append((_HAY, (-lush).clip(0, 0.3) * grass))
        bare = worn * (1 + 0.6 * patchiness) - 0.3 * patchiness - 0.16
        overlays.append((_EARTH, bare.clip(0, 0.6) * grass))
    if rings:
        rock = _rock(rings, light.shape, fine)
        near = ndimage.gaussian_filter(rock, 0.5 * fine)
        cast = ndimage.shift(rock, (0.26 * fine, 0.2 * fine), order=1, mode="nearest")
        if site.look.underground:
            damp = near + 1.6 * spread(site.mask("water", "shallows", "well"), 1.1)
            patches = value_noise(x, y, 5.1, 4) + 0.6 * value_noise(y, x, 1.3, 5)
            patches += 0.4 * value_noise(x, y, 0.45, 6)
            dry = 1 - spread(site.mask("water", "shallows", "pit"), 0.3)
            overlays.append((_MOSS, (0.8 * damp * patches).clip(0, 0.38) * dry))
        overlays.append((_SHADE, 0.42 * near + 0.3 * ndimage.gaussian_filter(cast, 0.11 * fine)))
    ranges = [PROPS[each.name].light if each.name in PROPS else 0 for each in site.legend]
    flames = (np.minimum(np.array(ranges) / _FIRE_RANGE, 1) ** 2)[site.grid]
    for fires, strength in (
        (flames, _FIRE_GLOW),
        (site.mask("altar") * (not site.look.open_air), _ALTAR_GLOW),
    ):
        if fires.any():
            reached = ndimage.binary_dilation(fires > 0, iterations=6, mask=~site.mask("wall", "window"))
            reach = spread(ndimage.binary_dilation(reached, np.ones((3, 3), bool)), 0.1)
            if site.wall_lines:
                reach = (2 * spread(reached & ~site.doors, 0.45)).clip(0, 1)
            overlays.append((_FIRE, (9 * spread(fires, 1.25)).clip(0, 1) * strength * reach))
    return raster(_composite(overlays), 0, 0, site.width, site.height, style=SMOOTH)


def _slopes(site: SiteGrid, fine: int) -> Floats | float:
    heights = site.sheet.view.heights
    if not heights or min(site.width, site.height) * fine < 2:
        return 0.0
    steps = np.kron(np.array(heights, float), np.ones((fine, fine)))
    ground = ndimage.gaussian_filter(steps, 2 * fine, mode="nearest")
    rise = np.sum(np.gradient(ground, site.cell_m / fine), axis=0)
    return np.asarray(np.clip(0.6 * (rise - rise.mean()), -0.2, 0.15))


def _rock(rings: Sequence[Sequence[Point]], shape: tuple[int, ...], fine: int) -> Floats:
    """1 outside the rings and 0 inside, drawn twice as fine so that slanting walls come out smooth."""
    image = Image.new("L", (2 * shape[1], 2 * shape[0]), 255)
    pen = ImageDraw.Draw(image)
    for size, ring in sorted(((signed_area(ring), ring) for ring in rings), key=lambda each: -abs(each[0])):
        pen.polygon([(2 * fine * x - 0.25, 2 * fine * y - 0.25) for x, y in ring], 0 if size > 0 else 255)
    return np.asarray(np.asarray(image.reduce(2)) / 255)


def _composite(overlays: Sequence[tuple[tuple[int, int, int], Floats]]) -> Image.Image:
    """Alpha-composites the overlays, each a colour and a grid of opacities, into one RGBA image."""
    cover = np.zeros(overlays[0][1].shape)
    paint = np.zeros((*cover.shape, 3))
    for color, strength in overlays:
        share = strength.clip(0, 1)
        paint += (np.array(color) - paint) * share[..., None]
        cover += (1 - cover) * share
    colors = paint / np.maximum(cover, 1e-6)[..., None] // 8 * 8
    return Image.fromarray(np.dstack([colors, cover * 255]).astype(np.uint8))


def grain(site: SiteGrid, prefix: str) -> Iterator[str]:
    """A repeating noise texture over the whole map, so that flat colours look like stone or earth."""
    size = {"width": _GRAIN_CELLS, "height": _GRAIN_CELLS}
    yield tag("pattern", _grain_tile(), id=f"{prefix}grain", patternUnits="userSpaceOnUse", **size)
    yield paint(box(0, 0, site.width, site.height), f"url(#{prefix}grain)")


@cache
def _grain_tile() -> str:
    rough = np.zeros((_GRAIN_PIXELS, _GRAIN_PIXELS))
    for salt, (reach, weight) in enumerate(((0.6, 0.03), (1.6, 0.022), (4.0, 0.016))):
        blurred = ndimage.gaussian_filter(uniform(rough.shape, salt) - 0.5, reach, mode="wrap")
        rough += weight * blurred / blurred.std()
    pixels = np.dstack([np.where(rough > 0, 255, 0), abs(rough) * 255 // 3 * 3]).astype(np.uint8)
    return raster(Image.fromarray(pixels), 0, 0, _GRAIN_CELLS, _GRAIN_CELLS, style=SMOOTH)
