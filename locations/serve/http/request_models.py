"""The bodies of requests. Unknown keys and wrong types are refused; `Tree` checks the values."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from generators.seeds import MAX_SEED
from locations.serve.http.response_models import Int64
from locations.tree.fields import MAX_AMOUNT, MAX_DESCRIPTION, MAX_KIND, MAX_NAME

Ref = Annotated[Int64 | str, Field(description="A location's id or address.")]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Kind = Annotated[str, Field(min_length=1, max_length=MAX_KIND)]
Amount = Annotated[float, Field(ge=0, le=MAX_AMOUNT)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Seed = Annotated[Int64, Field(ge=0, le=MAX_SEED)]
XY = Annotated[tuple[Amount, Amount], Field(strict=False, description="A position, in cells.")]
Region = Annotated[tuple[Count, Count, Count, Count], Field(strict=False)]
Revision = Annotated[Count | None, Field(description="Refuse unless the location is still at this revision.")]
Options = Annotated[dict[str, JsonValue], Field(description="As /generators/{name} describes them.")]
ReplaceOptions = Annotated[bool, Field(description="Drop the stored options, and use only those given.")]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    def given(self, *without: str) -> dict[str, Any]:
        """The keys that the caller sent."""
        return {key: getattr(self, key) for key in self.model_fields_set.difference(without)}


def _unchanged() -> Any:
    """For a key that may be left out but may not be null."""
    return Field(default_factory=lambda: None)


class _Fields(_Body):
    slug: str = _unchanged()
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION)] = _unchanged()
    number: Count | None = None
    attributes: dict[str, JsonValue] = _unchanged()
    secret: bool = _unchanged()
    locked: bool = _unchanged()
    needs_map: bool = _unchanged()
    xy: XY | None = None
    map_x: Amount | None = None
    map_y: Amount | None = None


class NewLocation(_Fields):
    """With no parent it is a root. With a position it joins its map's travel network."""

    parent: Ref | None = None
    name: Name
    kind: Kind


class Changes(_Fields):
    """Keys that are left out stay as they are. `attributes` is replaced whole."""

    name: Name = _unchanged()
    kind: Kind = _unchanged()
    revision: Revision = None


class Move(_Body):
    parent: Ref | None
    xy: XY | None = None
    revision: Revision = None


class Link(_Body):
    start: Ref = Field(alias="from")
    to: Ref
    hours: Amount
    kind: Kind = "path"
    distance_m: Amount | None = None
    secret: bool = False
    attributes: dict[str, JsonValue] = {}
    one_way: bool = False
    revision: Revision = None


class Closure(_Body):
    """Without `to`, it applies to every edge that leads to or from `from`, such as a bridge."""

    start: Ref = Field(alias="from")
    to: Ref | None = None
    closed: bool
    one_way: bool = False


class Order(_Body):
    """`at` fills a location that exists, `under` makes a new child, and neither makes a new root."""

    generator: str = Field(examples=["world"])
    at: Ref | None = None
    under: Ref | None = None
    xy: XY | None = None
    name: Name | None = None
    kind: Kind | None = None
    seed: Seed | None = None
    options: Options = {}
    replace_options: ReplaceOptions = False


class Expand(_Body):
    depth: Count | None = None
    battle: bool = Field(False, description="Make battle maps too.")


class Reroll(_Body):
    seed: Seed | None = None
    options: Options | None = None
    region: Region | None = Field(None, description="X, y, width and height, in tiles, of a part of a site.")
    dry_run: bool = False
    add_pins: bool = Field(False, description="Add the given pins to the stored ones.")
    upgrade: bool = Field(False, description="Re-roll with the installed version of the generator.")
    replace_options: ReplaceOptions = False
