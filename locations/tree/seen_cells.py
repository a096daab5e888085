"""The cells of a map that a party has seen, stored as one bit mask for each row."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import or_

from locations.db.sql import Sql
from locations.tree.refs import ref_key
from locations.values import Cell, Location

_STORED = """
    SELECT cells FROM {discoveries} WHERE location_id = :id AND party_id = :party AND edge_id IS NULL"""


class SeenCells:
    """A set of cells. `rows[y]` has the bit x set for each."""

    def __init__(self, rows: Mapping[int, int]) -> None:
        self.rows = {y: bits for y, bits in sorted(rows.items()) if bits}

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> "SeenCells":
        rows: dict[int, int] = {}
        for x, y in cells:
            rows[int(y)] = rows.get(int(y), 0) | 1 << int(x)
        return cls(rows)

    @classmethod
    def around(cls, cells: Iterable[Cell], radius: float) -> "SeenCells":
        """The cells within this distance of any of the given ones."""
        rows: dict[int, int] = {}
        for y, bits in cls.of(cells).rows.items():
            spread = 0
            for dy in range(int(radius), -1, -1):
                for _ in range(spread, spread := int((radius**2 - dy**2) ** 0.5)):
                    bits |= bits << 1 | bits >> 1
                for row in (y - dy, y + dy):
                    rows[row] = rows.get(row, 0) | bits
        return cls({y: bits for y, bits in rows.items() if y >= 0})

    @classmethod
    def whole(cls, width: int, height: int) -> "SeenCells":
        return cls(dict.fromkeys(range(height), (1 << width) - 1))

    @classmethod
    def parse(cls, stored: Mapping[str, str] | None) -> "SeenCells":
        return cls({int(y): int(bits, 16) for y, bits in (stored or {}).items()})

    def box(self) -> dict[str, int]:
        """The first and last column and row of a set that is not empty."""
        columns = reduce(or_, self.rows.values())
        left, right = (columns & -columns).bit_length() - 1, columns.bit_length() - 1
        return {"left": left, "right": right, "top": min(self.rows), "bottom": max(self.rows)}

    def as_json(self) -> dict[str, str] | None:
        return {str(y): f"{bits:x}" for y, bits in self.rows.items()} or None

    def __contains__(self, cell: Cell) -> bool:
        return cell[0] >= 0 and bool(self.rows.get(cell[1], 0) >> cell[0] & 1)

    def __iter__(self) -> Iterator[Cell]:
        return ((x, y) for y, bits in self.rows.items() for x in range(bits.bit_length()) if bits >> x & 1)

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __or__(self, other: "SeenCells") -> "SeenCells":
        return SeenCells(self.rows | {y: bits | self.rows.get(y, 0) for y, bits in other.rows.items()})

    def __and__(self, other: "SeenCells") -> "SeenCells":
        return SeenCells({y: bits & other.rows.get(y, 0) for y, bits in self.rows.items()})

    def __sub__(self, other: "SeenCells") -> "SeenCells":
        return SeenCells({y: bits & ~other.rows.get(y, 0) for y, bits in self.rows.items()})


def seen_cells(sql: Sql, location: Location | int) -> SeenCells:
    """What the audience's party has seen of the location's map."""
    return SeenCells.parse(sql.value(_STORED, id=ref_key(location), party=sql.audience.party))
