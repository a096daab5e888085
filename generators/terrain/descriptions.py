"""The sentence that says where on a world a place stands."""

from collections.abc import Mapping
from typing import Any

Cell = tuple[int, int]


class SiteDescriber:
    """Describes places from a world's stored map, so that a place can be described again after a move."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = data
        self._rivers = {
            (x, y): river["name"] for river in data.get("rivers", [])[::-1] for x, y in river["points"]
        }

    def describe(self, kind: str, cell: Cell) -> str:
        """Such as "A town on the plains, on the river Aln, by the sea." """
        river = self._rivers.get(cell)
        return self._sentence(kind, cell, river and _river_phrase(river))

    def wrote(self, text: str, kind: str, cell: Cell) -> bool:
        """Whether the text is the generated one. Older worlds put "the river" before every river's name."""
        if cell[0] >= self._data["width"] or cell[1] >= self._data["height"]:
            return False
        river = self._rivers.get(cell)
        return text in (self.describe(kind, cell), self._sentence(kind, cell, river and f"the river {river}"))

    def _sentence(self, kind: str, cell: Cell, river: str | None) -> str:
        terrain = self._terrain(*cell)
        parts = [f"{with_article(kind)} {'on' if terrain == 'plains' else 'in'} the {terrain}"]
        if river:
            parts.append(f"on {river}")
        if water := self._water_beside(cell):
            parts.append(f"by {water}")
        return ", ".join(parts) + "."

    def _terrain(self, x: int, y: int) -> str:
        name: str = self._data["terrain"]["legend"][self._data["terrain"]["grid"][y][x]]["name"]
        return name

    def _water_beside(self, cell: Cell) -> str | None:
        near = {
            (x, y)
            for x in range(max(cell[0] - 1, 0), min(cell[0] + 2, self._data["width"]))
            for y in range(max(cell[1] - 1, 0), min(cell[1] + 2, self._data["height"]))
        }
        lake = {each for each in near if self._terrain(*each) == "lake"}
        heights = self._data.get("heightfield")
        if heights and any(heights[y][x] < 0 for x, y in near - lake):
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
