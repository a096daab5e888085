"""The arguments for changing an edge, and for copying, loading and importing a subtree."""

from dataclasses import dataclass
from typing import Annotated

from locations import arguments as args
from locations.arguments.signatures import Help, Limits
from locations.tree.fields import MAX_AMOUNT, MAX_NAME

EdgeId = Annotated[args.Int64, Help("An edge's id, as `locations show` lists it.", "ID")]
Hours = Annotated[float, Limits(ge=0, le=MAX_AMOUNT), Help("The travel time in hours.")]
Closed = Annotated[bool, Help("Close it to travel.")]
Requires = Annotated[str, Limits(max_length=MAX_NAME), Help("The key that opens it. Empty for none.", "KEY")]
BothWays = Annotated[bool, Help("Change the edge that leads back too.")]


@dataclass(kw_only=True)
class EdgeUpdate:
    """None leaves a field as it is. HTTP has a model of its own, in which a missing key means that."""

    hours: Hours | None = None
    kind: args.EdgeKind | None = None
    distance_m: args.Distance | None = None
    secret: args.EdgeSecret | None = None
    closed: Closed | None = None
    requires: Requires | None = None


@dataclass(kw_only=True)
class Placement:
    """Where a copied, loaded or imported subtree goes."""

    under: args.Parent | None = None
    name: args.RootName | None = None
    xy: args.XY | None = None


@dataclass(kw_only=True)
class Import(Placement):
    kind: Annotated[args.Kind, Help("Another kind for its top location.")] | None = None
    at: (
        Annotated[args.Ref, Help("Give the map to this location, or update an earlier import.", "REF")] | None
    ) = None
    scale: (
        Annotated[str, Help("A picture's width, such as 300km, or its squares, such as 70px=5ft.")] | None
    ) = None
    encoding: Annotated[str, Help("The encoding of a list that is not UTF-8, such as cp1252.")] | None = None
    dry_run: args.DryRun = False
