"""The arguments of the operations on parties."""

from dataclasses import dataclass
from typing import Annotated, Literal

from locations.arguments import XY, Count, IdOrAddress, Int64, Name, Ref
from locations.arguments.signatures import Help, Limits
from locations.errors import InvalidInput
from locations.map_edits.shapes import cells_of
from locations.values import Cell, Edge, Position

Party = Annotated[IdOrAddress, Help("The party's name or id.", "PARTY")]
Keys = Annotated[tuple[str, ...], Limits(strict=False), Help("The keys that it holds.", "KEY")]
OnCell = Annotated[XY, Help("A cell of that location's map, in place of the location itself.", "X,Y")]
Place = Annotated[Ref, Help("The address or id of the location where it stands.", "REF")]
Destination = Annotated[Ref, Help("The address or id of the location to go to.", "[TO]")]
Subject = Annotated[Ref, Help("The address or id of a location.", "[REF]")]
Knows = Annotated[
    Literal["nothing", "surroundings", "geography"],
    Help("What else it knows: all within a day's walk, or that and the world's map and main towns."),
]
Stretch = Annotated[
    tuple[Count, Count, Count, Count],
    Limits(strict=False),
    Help("A stretch of the location's map: its top left cell, width and height.", "X,Y,W,H"),
]


@dataclass(kw_only=True)
class Start:
    xy: OnCell | None = None
    keys: Keys = ()
    knows: Knows = "nothing"


@dataclass(kw_only=True)
class Travel:
    xy: OnCell | None = None
    exit: Annotated[Int64, Help("Go through the exit with this edge id, as look lists it.", "ID")] | None = (
        None
    )
    hours: Annotated[float, Limits(ge=0), Help("Stop after so many hours. Default: on arrival.")] | None = (
        None
    )
    mode: Annotated[str, Help("foot, horse, cart, ship or fly.")] = "foot"
    off_road: Annotated[bool, Help("Leave the roads wherever that is faster.")] = False

    def goal(self, to: Ref | None) -> Ref | Position | Edge:
        return _one_of(to, self.xy, self.exit, "Give either a location to go to or an exit.")


@dataclass(kw_only=True)
class Forget:
    xy: Annotated[XY, Help("One cell of the location's map, such as a secret door.", "X,Y")] | None = None
    rect: Stretch | None = None
    edge: Annotated[Int64, Help("An edge, by its id, in place of a location.", "ID")] | None = None

    def subject(self, ref: Ref | None) -> Ref | Position | Edge:
        return _one_of(ref, self.xy, self.edge, "Give either a location or an edge.")

    def cells(self) -> list[Cell] | None:
        return list(cells_of([], [self.rect], [])) if self.rect else None


@dataclass(kw_only=True)
class Reveal(Forget):
    recursive: Annotated[bool, Help("Also all inside it that is not secret, with its maps.")] = False
    visited: Annotated[bool, Help("Also its description, as if the party had been there.")] = False


CampName = Annotated[Name, Help("The camp's name. Default: from the party's.")]


def position(ref: Ref, xy: tuple[float, float] | None) -> Ref | Position:
    return ref if xy is None else Position(ref, *xy)


def _one_of(
    ref: Ref | None, xy: tuple[float, float] | None, edge_id: int | None, refusal: str
) -> Ref | Position | Edge:
    if ref is not None and edge_id is None:
        return position(ref, xy)
    if edge_id is not None and ref is None and xy is None:
        return Edge(edge_id, 0, 0, 0.0)  # Only its id is read.
    raise InvalidInput(refusal)
