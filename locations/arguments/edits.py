"""The arguments for changing an edge, and for copying, loading and importing a subtree."""

from dataclasses import dataclass
from typing import Annotated

from locations import arguments as args
from locations.arguments.signatures import Help, Limits
from locations.tree.fields import MAX_AMOUNT, MAX_NAME

EdgeId = Annotated[args.Int64, Help("An edge's id, as `locations show` lists it.", "ID")]
Hours = Annotated[float, Limits(ge=0, le=MAX_AMOUNT), Help("The travel time in hours.")]
EdgeKind = Annotated[args.Kind, Help("Any word, such as road, tunnel, ferry or portal.")]
EdgeSecret = Annotated[bool, Help("Hide it from players.")]
Closed = Annotated[bool, Help("Close it to travel.")]
Requires = Annotated[str, Limits(max_length=MAX_NAME), Help("The key that opens it. Empty for none.", "KEY")]
BothWays = Annotated[bool, Help("Change the edge that leads back too.")]


@dataclass(kw_only=True)
class EdgeUpdate:
    """None leaves a field as it is. HTTP has a model of its own, in which a missing key means that."""

    hours: Hours | None = None
    kind: EdgeKind | None = None
    distance_m: args.Distance | None = None
    secret: EdgeSecret | None = None
    closed: Closed | None = None
    requires: Requires | None = None


@dataclass(kw_only=True)
class Arrival:
    under: Annotated[args.Ref, Help("The new location's parent. Default: make a root.", "REF")] | None = None
    name: args.RootName | None = None
    xy: args.XY | None = None
