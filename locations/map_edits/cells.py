"""Paints the cells of a map in memory, and keeps the record of them in `map_edits`.

`map_edits["cells"]` maps "x,y" to a pair: the names that people painted there, by layer, and the values that
the generator had given the cell. Each cell's state follows from its own pair alone. Strokes can therefore be
undone in any order, and painting the generator's terrain again restores the cell exactly.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from generators.map_view import MapView
from locations.map_edits import features
from locations.map_edits.palette import (
    BIOME_LAYER,
    LAYERS,
    REALMS,
    TERRAIN,
    Entry,
    biome_for,
    nature_of,
    terrain_for,
    usual_entries,
)
from locations.values import Cell

Values = dict[str, Any]
"""A cell's index into each layer's legend, its `height`, and the generated name of its `lake`."""

_SHORE_M = 10
"""The height of land that is raised from the sea."""
_RISE = 0.7
"""Painted hills and mountains get this share of their usual height, since no slope leads up to them."""


def cell_key(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def parse_cell(key: str) -> Cell:
    x, y = key.split(",")
    return int(x), int(y)


def strokes_in(edits: Mapping[str, Any]) -> Iterator[tuple[Cell, dict[str, str]]]:
    """Each painted cell, row by row, with its names by layer."""
    for key in sorted(edits.get("cells", {}), key=lambda key: parse_cell(key)[::-1]):
        yield parse_cell(key), _present_names(edits, edits["cells"][key][0])


def _present_names(edits: Mapping[str, Any], painted: Mapping[str, str]) -> dict[str, str]:
    """A realm is recorded under its generated name, so that renaming it does not touch its cells."""
    return {
        layer: features.texts_of(edits, "realm", name).get("name", name) if layer == REALMS else name
        for layer, name in painted.items()
    }


class PaintedMap:
    """A copy of a map and of its `map_edits`, which stay in step as it is painted."""

    def __init__(self, data: Mapping[str, Any], edits: Mapping[str, Any] | None, is_world: bool) -> None:
        self.is_world, self.data = is_world, dict(data)
        self.edits = {key: dict(v) if isinstance(v, dict) else v for key, v in (edits or {}).items()}
        self.layers = [layer for layer in LAYERS if data.get(layer)]
        for layer in self.layers:
            self.data[layer] = {"legend": list(data[layer]["legend"]), "grid": _copy(data[layer]["grid"])}
        self._heights = _copy(data["heightfield"]) if is_world and data.get("heightfield") else None
        if self._heights:
            self.data["heightfield"] = self._heights
        self._records: dict[str, list[Values]] = self.edits.setdefault("cells", {})
        self._lakes = {
            features.generated_name(self.edits, "lake", lake["name"]): lake for lake in data.get("lakes", ())
        }
        self._lake_at = {(x, y): name for name, lake in self._lakes.items() for x, y in lake["cells"]}
        self._changed_lakes: set[str] = set()
        self._spare: dict[str, dict[str, Entry]] = {}

    def _painted_cells(self) -> list[Cell]:
        view = MapView(self.data)
        return [cell for cell in map(parse_cell, self._records) if view.contains(*cell)]

    def dug(self) -> set[Cell]:
        """The cells that can be walked on only because they were painted."""
        solid = {index for index, entry in enumerate(self.data[TERRAIN]["legend"]) if not entry["walkable"]}
        walkable = (cell for cell in self._painted_cells() if self.terrain_at(cell)["walkable"])
        return {cell for cell in walkable if self._generated(cell)[TERRAIN] in solid}

    def unpainted(self) -> "PaintedMap":
        """A copy with every cell as the generator made it."""
        copy = PaintedMap(self.data, self.edits, self.is_world)
        for cell in self._painted_cells():
            copy.erase(cell)
        return copy

    def terrain_at(self, cell: Cell) -> Entry:
        return self._entry(TERRAIN, self.data[TERRAIN]["grid"][cell[1]][cell[0]])

    def borrow_entries(self, other: "PaintedMap") -> None:
        """Let this map be painted with the terrains and biomes of the one that it replaces."""
        for layer in set(other.layers) - {REALMS}:
            self._spare[layer] = {entry["name"]: entry for entry in other.data[layer]["legend"]}

    def can_paint(self, layer: str, name: str) -> bool:
        return layer in self.layers and (
            any(entry["name"] == name for entry in self.data[layer]["legend"])
            or name in self._spare.get(layer, {})
            or name in usual_entries(layer, self.is_world)
        )

    def paint(self, cell: Cell, layer: str, name: str) -> bool:
        """Paint one cell. Returns False if it cannot have that biome or realm, because it is water."""
        generated = self._generated(cell)
        painted = dict(self._records.get(cell_key(cell), [{}])[0])
        nature = nature_of(self.terrain_at(cell)) if layer != TERRAIN else None
        if nature and nature.water and not (layer == REALMS and nature.inland):
            return False
        if layer == TERRAIN:
            painted.pop(BIOME_LAYER, None)
        painted[layer] = features.generated_name(self.edits, "realm", name) if layer == REALMS else name
        overrules_terrain = layer == BIOME_LAYER and TERRAIN in painted
        if self._entry(layer, generated[layer])["name"] == name and not overrules_terrain:
            del painted[layer]
        self._set(cell, painted, generated)
        return True

    def erase(self, cell: Cell) -> None:
        """Give a cell back what the generator gave it."""
        self._set(cell, {}, self._generated(cell))

    def result(self) -> dict[str, Any]:
        """The map, with the cells of its lakes brought up to date."""
        if self._changed_lakes:
            lakes = [self._lake(name) for name in self._lakes]
            self.data["lakes"] = [lake for lake in lakes if lake["cells"]]
        return self.data

    def _lake(self, name: str) -> dict[str, Any]:
        if name not in self._changed_lakes:
            return dict(self._lakes[name])
        cells = sorted((y, x) for (x, y), lake in self._lake_at.items() if lake == name)
        return {**self._lakes[name], "cells": [[x, y] for y, x in cells]}

    def _generated(self, cell: Cell) -> Values:
        x, y = cell
        values = {layer: self.data[layer]["grid"][y][x] for layer in self.layers}
        if self._heights:
            values["height"] = self._heights[y][x]
        if cell in self._lake_at:
            values["lake"] = self._lake_at[cell]
        return values | self._records.get(cell_key(cell), [{}])[-1]

    def _set(self, cell: Cell, painted: Values, generated: Values) -> None:
        x, y = cell
        if painted:
            self._records[cell_key(cell)] = [painted, generated]
        else:
            self._records.pop(cell_key(cell), None)
        values = generated | self._painted_values(painted, generated)
        for layer in self.layers:
            self.data[layer]["grid"][y][x] = values[layer]
        if self._heights:
            self._heights[y][x] = values["height"]
        if (lake := generated.get("lake")) is not None:
            self._changed_lakes.add(lake)
            self._lake_at.pop(cell, None)
            if values[TERRAIN] == generated[TERRAIN]:
                self._lake_at[cell] = lake
                texts = features.texts_of(self.edits, "lake", lake)
                self._lakes.setdefault(lake, {"name": lake, "level": values.get("height", 0), **texts})

    def _painted_values(self, painted: Values, generated: Values) -> Values:
        """The painted layers, and on a world the other layers and the height that go with them."""
        names = _present_names(self.edits, painted)
        values = {layer: self._index(layer, name) for layer, name in names.items()}
        if not self.is_world:
            return values
        values.setdefault(TERRAIN, generated[TERRAIN])
        terrain, before = (self._entry(TERRAIN, each[TERRAIN]) for each in (values, generated))
        if BIOME_LAYER in painted:
            values[TERRAIN] = self._index(TERRAIN, terrain_for(painted[BIOME_LAYER], terrain))
        if TERRAIN not in painted:
            return values
        nature = nature_of(terrain)
        if BIOME_LAYER in generated and BIOME_LAYER not in painted:
            old = self._entry(BIOME_LAYER, generated[BIOME_LAYER]) if generated[BIOME_LAYER] else None
            values[BIOME_LAYER] = 0 if nature.water else self._index(BIOME_LAYER, biome_for(terrain, old))
        if REALMS in generated and nature.water and not nature.inland:
            values[REALMS] = 0
        if "height" in generated:
            values["height"] = _height(terrain, before, generated["height"])
        return values

    def _entry(self, layer: str, index: int) -> Entry:
        entry: Entry = self.data[layer]["legend"][index]
        return entry

    def _index(self, layer: str, name: str) -> int:
        """The name's place in the layer's legend. A new one is added at the end, so no cell is renumbered."""
        legend = self.data[layer]["legend"]
        for index, entry in enumerate(legend):
            if entry["name"] == name:
                return index
        entry = self._spare.get(layer, {}).get(name) or usual_entries(layer, self.is_world)[name]
        legend.append(dict(entry))
        return len(legend) - 1


def _copy(grid: list[list[int]]) -> list[list[int]]:
    return [list(row) for row in grid]


def _height(terrain: Entry, before: Entry, height: int) -> int:
    """The height of a painted cell. The sea lies below 0, and all else above. Other land keeps its height."""
    nature = nature_of(terrain)
    look = nature.picture
    if nature.water and not nature.inland:
        return min(round(look.usual_height), -1)
    if look.relief not in ("flat", nature_of(before).picture.relief):
        return max(height, round(look.usual_height * _RISE))
    return _SHORE_M if height < 0 and (terrain["walkable"] or nature.water) else height
