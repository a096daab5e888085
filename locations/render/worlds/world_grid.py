"""A window of a stored world as arrays, with what a plugin left out filled in from its terrain."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy.ndimage import distance_transform_edt, gaussian_filter, label

from generators.catalog.biomes import BIOMES
from generators.grids.masks import dilated
from generators.map_view import MapView
from locations.render.colors import rgb
from locations.render.map_constants import UNEXPLORED
from locations.render.noise import clouds
from locations.render.rasters import Field
from locations.render.worlds.enlargement import Enlargement
from locations.render.worlds.scene import Scene
from locations.render.worlds.shoreline import dryness
from locations.render.worlds.terrains import DrawnTerrain, biome_for

_SMALL_PATCH, _BLOCK = 40, 8


class WorldGrid:
    """The grids of a scene's window, indexed [y, x], with `detail` samples along the side of a cell.

    Unexplored cells repeat the nearest `known` one, so that no coast or cliff appears where the known ends.
    `grid` and `ground` index `terrains`. `ground` carries the land on under the water, so that blending
    stays dry. `salt` seeds all noise and chooses the ornaments.
    """

    def __init__(self, scene: Scene, detail: int = 1) -> None:
        sheet, view = scene.sheet, scene.sheet.view
        self._scene, self.detail = scene, detail
        self.salt = zlib.crc32(f"{sheet.location.name} {view.width}".encode(errors="replace")) % 9973
        self._enlarge = enlarge = Enlargement(scene.window, detail, self.salt)
        known = ~view.mask(UNEXPLORED)
        self._filled = filled = _spreader(known)
        heights = filled(np.array(view.heights, float).clip(-20_000, 20_000)) if view.heights else None
        self.terrains, grid = _terrains(view, filled, heights)
        self._heights = (self._guessed_heights(grid) if heights is None else heights).astype(np.float32)
        lakes = self.where(lambda each: each.biome.water and each.biome.inland, grid)
        for lake in view.lakes:
            x, y = np.array(lake.cells).T
            lakes[y, x] = True
        lakes = filled(lakes)
        water = self.where(lambda each: each.biome.water, grid) | lakes
        self._stored, self._water, self._lakes = grid, water, lakes
        self._ashore, self._afloat = _spreader(~water), _spreader(water)

        self.known = enlarge.classes(known)
        self.lakeside = enlarge.classes(self._afloat(lakes))
        """Where the nearest water is a lake."""
        self.water = enlarge.blocks(water) if detail == 1 else self.dryness <= 0.5
        self.lakes, self.sea = self.water & self.lakeside, self.water & ~self.lakeside
        self.ground = enlarge.classes(self._ashore(grid))
        self.grid = np.where(self.water, enlarge.classes(self._afloat(grid)), self.ground)

    def where(self, test: Callable[[DrawnTerrain], bool], grid: np.ndarray | None = None) -> np.ndarray:
        """True for each sample whose terrain passes the test, in `self.grid` or in this one."""
        return np.array([test(each) for each in self.terrains]).take(self.grid if grid is None else grid)

    def measure(self, amount: Callable[[DrawnTerrain], float]) -> Field:
        """A number for each sample of the `ground`."""
        return np.array([amount(each) for each in self.terrains], np.float32).take(self.ground)

    def showing(self, *traits: str) -> np.ndarray:
        """True for each sample that has one of these as its relief or its cover."""
        return self.where(lambda each: each.look.relief in traits or each.cover in traits)

    def share(self, *traits: str) -> Field:
        """1 where the `ground` has one of these as its relief or its cover, and 0 elsewhere."""
        return self.measure(lambda each: each.look.relief in traits or each.cover in traits)

    def is_custom(self, grid: np.ndarray) -> np.ndarray:
        return self.where(lambda each: each.custom, grid)

    def colors(self, color: Callable[[DrawnTerrain], str], grid: np.ndarray | None = None) -> Field:
        """A colour [y, x, 3] for each sample of the `ground`, or of this grid."""
        table = np.array([rgb(color(each)) for each in self.terrains], np.float32)
        return table.take(self.ground if grid is None else grid, axis=0)

    def scattered(self) -> dict[tuple[str, float, float], np.ndarray]:
        """The samples over which each symbol is strewn, by their terrain's `scatter`."""
        keys = dict.fromkeys(each.scatter for each in self.present)
        return {
            key: np.array([e.scatter == key for e in self.terrains]).take(self.grid) for key in keys if key
        }

    @cached_property
    def present(self) -> list[DrawnTerrain]:
        """The terrains that occur on explored ground, the commonest first."""
        counts = np.bincount(self.grid[self.known], minlength=1)
        return [self.terrains[at] for at in np.argsort(-counts, kind="stable") if counts[at]]

    @cached_property
    def specks(self) -> list[tuple[float, float, int]]:
        """The middle of each pin and of each small or thin patch of a terrain, which a picture must not lose.

        Each is x and y in the map's cells, and an index into `terrains`.
        """
        view, (left, top, width, height) = self._scene.sheet.view, self._scene.window
        stored = view.terrain_array
        cells: list[tuple[int, int]] = []
        for each in np.unique(stored).tolist():
            patches = np.asarray(label(stored == each, np.ones((3, 3)))[0])
            sizes = np.bincount(patches.ravel())
            small = sizes <= _SMALL_PATCH
            thin = np.bincount(patches[~dilated(patches == 0)], minlength=len(sizes)) == 0
            y, x = np.nonzero((small | thin)[patches] & (patches > 0))
            # A long, thin patch counts once for each block of cells that it crosses.
            block = np.where(small[patches[y, x]], 0, y // _BLOCK * view.width + x // _BLOCK)
            _, owner, sizes = np.unique(
                block * len(sizes) + patches[y, x], return_inverse=True, return_counts=True
            )
            gaps = np.hypot(*(at - np.bincount(owner, at)[owner] / sizes[owner] for at in (x, y)))
            order = np.lexsort((gaps, owner))
            middles = order[np.unique(owner[order], return_index=True)[1]]
            cells += zip(x[middles].tolist(), y[middles].tolist(), strict=True)
        if view.wfc:
            side = view.wfc.cells_per_tile
            cells += [
                ((2 * p.x + p.width) * side // 2, (2 * p.y + p.height) * side // 2) for p in view.wfc.pins
            ]
        return [
            (x + 0.5, y + 0.5, int(self._stored[y, x]))
            for x, y in dict.fromkeys(cells)
            if 0 <= x - left < width and 0 <= y - top < height and view.terrain_at(x, y).name != UNEXPLORED
        ]

    @cached_property
    def dryness(self) -> Field:
        """Above 0.5 where land is drawn."""
        soft = self._enlarge.field(dryness(self._scene.sheet, self._water, self._lakes, self.salt))
        return soft if self.detail == 1 else soft + 0.075 * self._enlarge.noise(1.4, 2)

    @cached_property
    def depth(self) -> Field:
        """The sea's depth, from 0 to about 1 at the deepest."""
        sunk = np.maximum(-self._heights, 0) * (self._water & ~self._lakes)
        return self._enlarge.field(sunk / max(float(sunk.max()), 300.0)).clip(0)

    @cached_property
    def _altitude(self) -> np.ndarray:
        above = np.maximum(self._heights, 0)
        return np.asarray(above / max(float(np.percentile(above, 99.8)), 1500.0))

    @cached_property
    def altitude(self) -> Field:
        """Height on land, from 0 to about 1 on the summits. A low country stays low."""
        smooth = self._enlarge.field(self._altitude).clip(0)
        return smooth if self.detail == 1 else smooth * (1.08 - 0.3 * np.abs(self._enlarge.noise(3.4, 3)))

    @cached_property
    def water_level(self) -> Field:
        """The altitude of the nearest sea or lake."""
        return self._enlarge.field(self._afloat(self._altitude) * self._water.any()).clip(0)

    @cached_property
    def moisture(self) -> Field:
        """From 0 to 1."""
        percent = self._scene.sheet.view.moisture or np.full(self._stored.shape, 50)
        return self._enlarge.field(self._filled(np.divide(percent, 100)))

    @cached_property
    def realms(self) -> np.ndarray:
        """Indices into the legend of the map's realms, carried on under the water. All 0 without any."""
        layer = self._scene.sheet.view.realms
        if layer is None or not self._scene.shows("borders"):
            return np.zeros(self.grid.shape, np.intp)
        return self._enlarge.classes(self._ashore(self._filled(layer.array)))

    def _guessed_heights(self, grid: np.ndarray) -> np.ndarray:
        """For a map that stores none: each biome's usual height, with some ridges."""
        usual = np.array([each.look.usual_height for each in self.terrains], np.float32)
        rows, columns = grid.shape
        rough = clouds((columns, rows), max(rows, columns) / 14, 1, finest=1.5)
        return np.asarray(gaussian_filter(usual[grid], 1.2) * (1.15 - 0.8 * np.abs(rough).clip(0, 1)))


_Spreader = Callable[[np.ndarray], np.ndarray]


def _spreader(known: np.ndarray) -> _Spreader:
    """A function that gives each cell of a grid the value of the nearest known one."""
    if known.all() or not known.any():
        return lambda values: values
    y, x = distance_transform_edt(~known, return_distances=False, return_indices=True)
    sources = y * known.shape[1] + x
    return lambda values: values.take(sources)


def _terrains(
    view: MapView, filled: _Spreader, heights: np.ndarray | None
) -> tuple[list[DrawnTerrain], np.ndarray]:
    """Each pair of a terrain and a biome that occurs, and a grid of indices into that list."""
    grid, plain = filled(view.terrain_array), [DrawnTerrain.of(entry) for entry in view.legend]
    if heights is not None:  # What cannot be walked on and lies mostly below 0 m is sea, whatever its name.
        for at in np.flatnonzero(np.bincount(grid.ravel(), np.sign(heights.ravel()), len(plain)) < 0):
            if not (plain[at].biome.water or view.legend[at].walkable):
                plain[at] = replace(plain[at], biome=BIOMES["coast"])
    # Only where nothing at all has been seen does the unexplored remain, as blank land.
    plain = [
        DrawnTerrain("plains", "#cccccc", biome_for("plains")) if e.name == UNEXPLORED else e for e in plain
    ]
    if view.biomes is None:
        return plain, grid
    zones = view.biomes.legend
    pairs, indices = np.unique(grid * len(zones) + filled(view.biomes.array), return_inverse=True)
    drawn = [
        plain[terrain].within(zones[zone]) if zone else plain[terrain]
        for terrain, zone in (divmod(pair, len(zones)) for pair in pairs.tolist())
    ]
    # Pairs that are drawn alike, such as a custom terrain in two biomes, become one.
    first = np.array([drawn.index(each) for each in drawn])
    return drawn, first[indices.reshape(grid.shape)]
