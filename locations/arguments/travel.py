"""The arguments of routes, and of questions about the cells of a map."""

from dataclasses import dataclass
from typing import Annotated, Any

from locations import arguments as args
from locations.arguments.signatures import Help, Limits

Start = Annotated[args.Ref, Help(f"The start. {args.CELL_OR_LOCATION}", "FROM")]
End = Annotated[args.Ref, Help(f"The end. {args.CELL_OR_LOCATION}", "TO")]
Elapsed = Annotated[float, Limits(ge=0), Help("The hours of travel since the start.", "HOURS")]
Cell = Annotated[args.XY, Help("A cell of the map.", "X,Y")]
Radius = Annotated[float, Limits(ge=0), Help("How far to see, in cells. Default: no limit.", "CELLS")]
Mode = Annotated[str, Help("foot, horse, cart, ship or fly, or your own mode as JSON.", "MODE")]
Keys = Annotated[
    tuple[str, ...], Help("A key that is carried, or an empty text for none. Default: ignore locks.", "KEY")
]


@dataclass(kw_only=True)
class Path:
    mode: Mode = "foot"
    keys: Keys = ()

    def keywords(self) -> dict[str, Any]:
        """The keyword arguments for `Tree`. A URL or a command cannot give an empty list of keys, so one
        empty key stands for that."""
        return vars(self) | {"keys": [each for each in self.keys if each] if self.keys else None}


@dataclass(kw_only=True)
class _Avoid:
    # A base class of its own keeps it ahead of `Path`'s parameters, where generated clients expect it.
    avoid: Annotated[tuple[str, ...], Help("Kinds of edge or place not to pass, such as sea.", "KIND")] = ()


@dataclass(kw_only=True)
class Route(Path, _Avoid):
    off_road: Annotated[bool, Help("Leave the roads wherever that is faster.")] = False
    avoid_edges: Annotated[tuple[str, ...], Help("The id of an edge not to take.", "ID")] = ()
    avoid_places: Annotated[tuple[str, ...], Help("A place not to enter, with all inside it.", "REF")] = ()

    def keywords(self) -> dict[str, Any]:
        ids = [int(each) if each.isdecimal() and len(each) < 19 else each for each in self.avoid_edges]
        return super().keywords() | {"avoid_edges": ids}


@dataclass(kw_only=True)
class Near(Route):
    kind: args.KindFilter | None = None
