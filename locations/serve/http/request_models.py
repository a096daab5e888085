"""The bodies of requests. Their class names are those of the OpenAPI schemas, which clients rely on."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, JsonValue

from locations import arguments as args
from locations.arguments import edits

# `JsonValue` refuses nesting that is too deep to store or to send to a worker process.
_JSON_OBJECT = GetPydanticSchema(lambda _, handler: handler.generate_schema(dict[str, JsonValue]))
Cell = Annotated[list[args.Count], Field(min_length=2, max_length=2)]


class RequestBody(BaseModel):
    # Unknown keys and wrong types are refused.
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    def given(self, *without: str) -> dict[str, Any]:
        """The keys that the caller sent."""
        return {key: getattr(self, key) for key in self.model_fields_set.difference(without)}


def _omittable() -> Any:
    """For a key that may be left out but may not be null."""
    return Field(default_factory=lambda: None)


class _Fields(RequestBody):
    slug: args.Slug = _omittable()
    description: args.Description = _omittable()
    number: args.Count | None = None
    attributes: Annotated[args.Attributes, _JSON_OBJECT] = _omittable()
    secret: args.Secret = _omittable()
    locked: args.Locked = _omittable()
    needs_map: args.NeedsMap = _omittable()
    xy: args.XY | None = None
    map_x: args.Coordinate | None = None
    map_y: args.Coordinate | None = None


class NewLocation(_Fields):
    """With no parent it is a root. With a position it joins its map's travel network."""

    parent: args.Ref | None = None
    name: args.Name
    kind: args.Kind


class Changes(_Fields):
    """Keys that are left out stay as they are. `attributes` is replaced whole, unless `merge_attributes`."""

    name: args.NewName = _omittable()
    kind: args.NewKind = _omittable()
    merge_attributes: args.MergeAttributes = False
    revision: args.Revision | None = None


class Move(RequestBody, args.Move):
    """A null parent makes it a root."""

    parent: args.Ref | None


class Link(RequestBody, args.Link):
    start: args.Start = Field(alias="from")
    to: args.End
    distance_m: args.Distance | None = None
    attributes: Annotated[args.Attributes, _JSON_OBJECT] = {}
    revision: args.Revision | None = None


class Closure(RequestBody):
    """Without `to`, it applies to every edge that leads to or from `from`, such as a bridge."""

    start: args.Start = Field(alias="from")
    to: args.End | None = None
    closed: bool
    one_way: args.OneWay = False


class EdgeChanges(RequestBody):
    """Keys that are left out stay as they are. A null `requires` removes the lock."""

    hours: edits.Hours = _omittable()
    kind: args.EdgeKind = _omittable()
    distance_m: args.Distance | None = None
    secret: args.EdgeSecret = _omittable()
    closed: edits.Closed = _omittable()
    requires: edits.Requires | None = None
    attributes: Annotated[args.Attributes, _JSON_OBJECT] = _omittable()
    merge_attributes: args.MergeAttributes = False
    both_ways: edits.BothWays = False


class Copy(RequestBody, edits.Placement):
    """Without `under`, the copy is a new root."""


class Order(RequestBody, args.Generate):
    """`at` fills a location that exists, `under` makes a new child, and neither makes a new root."""

    generator: args.Generator = Field(examples=["world"])
    options: Annotated[args.Options, _JSON_OBJECT] = {}


class Expand(RequestBody, args.Expand):
    """How much of a subtree to fill."""


class Reroll(RequestBody, args.Regenerate):
    options: Annotated[args.ChangedOptions, _JSON_OBJECT] | None = None
