"""The arguments of the operations on parties."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from locations.arguments import CELL_OR_LOCATION, Count, IdOrAddress, Int64, Name, Ref
from locations.arguments.signatures import Help, Limits
from locations.arguments.travel import Mode
from locations.errors import InvalidInput
from locations.map_edits.shapes import cells_of
from locations.values import Edge

Party = Annotated[IdOrAddress, Help("The party's name or id.", "PARTY")]
PartyName = Annotated[Name, Help("The party's name.", "NAME")]
Keys = Annotated[tuple[str, ...], Limits(strict=False), Help("The keys that it holds.", "KEY")]
Place = Annotated[Ref, Help(f"Where it stands. {CELL_OR_LOCATION}", "AT")]
Destination = Annotated[Ref, Help(f"Where to go. {CELL_OR_LOCATION}", "[TO]")]
Subject = Annotated[
    Ref, Help("A location's address or id, or a secret door, as in crypt/level-1@4,7.", "[REF]")
]
CampName = Annotated[Name, Help("The camp's name. Default: from the party's.")]
Knows = Annotated[
    Literal["nothing", "surroundings", "geography"],
    Help(
        "Its starting knowledge. surroundings: a day's walk; geography: also the world's map and main towns."
    ),
]
_Rect = Annotated[
    tuple[Count, Count, Count, Count],
    Limits(strict=False),
    Help("A rectangle of the location's map: its top left cell, width and height.", "X,Y,W,H"),
]


@dataclass(kw_only=True)
class Travel:
    exit: Annotated[Int64, Help("Go through the exit with this id, as look lists it.", "ID")] | None = None
    hours: Annotated[float, Limits(ge=0), Help("Stop after so many hours. Default: on arrival.")] | None = (
        None
    )
    mode: Mode = "foot"
    off_road: Annotated[bool, Help("Leave the roads wherever that is faster.")] = False

    def keywords(self, to: Ref | None) -> dict[str, Any]:
        """The arguments of `Tree.travel` that follow the party."""
        goal = _one_of(to, self.exit, "Give either a place to go to or an exit.")
        return {"to": goal, "hours": self.hours, "mode": self.mode, "off_road": self.off_road}


@dataclass(kw_only=True)
class Forget:
    rect: _Rect | None = None
    edge: Annotated[Int64, Help("An edge, by its id, in place of a location.", "ID")] | None = None

    def keywords(self, ref: Ref | None) -> dict[str, Any]:
        """The arguments of `Tree.forget` that follow the party."""
        cells = list(cells_of([], [self.rect], [])) if self.rect else None
        return {"ref": _one_of(ref, self.edge, "Give either a location or an edge."), "cells": cells}


@dataclass(kw_only=True)
class Reveal(Forget):
    recursive: Annotated[bool, Help("Also everything inside it that is not secret, with its maps.")] = False
    visited: Annotated[bool, Help("Also its description, as if the party had been there.")] = False

    def keywords(self, ref: Ref | None) -> dict[str, Any]:
        """The arguments of `Tree.reveal` that follow the party."""
        return super().keywords(ref) | {"recursive": self.recursive, "visited": self.visited}


def _one_of(ref: Ref | None, edge_id: int | None, refusal: str) -> Ref | Edge:
    if edge_id is None and ref is not None:
        return ref
    if edge_id is not None and ref is None:
        return Edge(edge_id, 0, 0, 0.0)  # Only its id is read.
    raise InvalidInput(refusal)
