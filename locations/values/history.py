"""The values of the history: a change, and a page of them."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any


@dataclass(frozen=True, slots=True)
class Change:
    """One write call, or what one SQL transaction wrote to a world.

    `added` and `removed` list only the top of each subtree. `changed` lists the locations whose row, map or
    edges are different now. All three hold ids.
    """

    id: int
    at: datetime
    actor: str
    action: str
    location_id: int | None
    """The location that it is mainly about."""
    summary: str
    """What the actor did, as in "renamed Bidain to Ashbury"."""
    added: tuple[int, ...] = ()
    changed: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()
    undoes: int | None = None
    undone: bool = False

    def as_json(self) -> dict[str, Any]:
        lists = {part: list(getattr(self, part)) for part in ("added", "changed", "removed")}
        return asdict(self) | lists | {"at": self.at.isoformat()}


@dataclass(frozen=True, slots=True)
class ChangePage:
    """A page of the feed, oldest first, and the cursor from which the next page starts."""

    items: tuple[Change, ...]
    cursor: str

    def as_json(self) -> dict[str, Any]:
        return {"items": [each.as_json() for each in self.items], "cursor": self.cursor}
