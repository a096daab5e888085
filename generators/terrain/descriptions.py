"""The sentence that says where on a world a place stands."""

from collections.abc import Mapping
from typing import Any

from generators.catalog.biomes import BIOMES, water_names
from generators.map_view import MapView

Cell = tuple[int, int]


class SiteDescriber:
    """Describes places from a world's stored map, so that a place can be described again after a move."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._view = MapView(data)
        self._rivers = {(x, y): river.name for river in self._view.rivers[::-1] for x, y in river.points}

    def describe(self, kind: str, cell: Cell) -> str:
        """The sentence for a place, such as "A town on the plains, on the river Aln, by the sea." """
        river = self._rivers.get(cell)
        return self._sentence(kind, cell, river and _river_phrase(river))

    def wrote(self, text: str, kind: str, cell: Cell) -> bool:
        """Whether the text is the generated one. Older worlds put "the river" before every river's name."""
        if not self._view.contains(*cell):
            return False
        river = self._rivers.get(cell)
        return text in (self.describe(kind, cell), self._sentence(kind, cell, river and f"the river {river}"))

    def _sentence(self, kind: str, cell: Cell, river: str | None) -> str:
        terrain = self._view.terrain_at(*cell).name
        preposition = BIOMES[terrain].preposition if terrain in BIOMES else "in"
        parts = [f"{with_article(kind)} {preposition} the {terrain}"]
        if river:
            parts.append(f"on {river}")
        if water := self._water_beside(cell):
            parts.append(f"by {water}")
        return ", ".join(parts) + "."

    def _water_beside(self, cell: Cell) -> str | None:
        view, lakes = self._view, water_names(inland=True)
        block = ((cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        near = {each for each in block if view.contains(*each)}
        lake = {each for each in near if view.terrain_at(*each).name in lakes}
        if any(view.height_at(*each) < 0 for each in near - lake):
            return "the sea"
        return "a lake" if lake else None


def with_article(kind: str) -> str:
    """The start of a sentence, such as "A town" or "An inn"."""
    return f"{'An' if kind[0] in 'aeiou' else 'A'} {kind}"


def _river_phrase(name: str) -> str:
    """A river's name within a sentence, with no second "the" or "river"."""
    first, _, rest = name.partition(" ")
    if first.lower() == "the" and rest:
        return f"the {rest}"
    return f"the {name}" if "river" in name.lower().split() else f"the river {name}"
