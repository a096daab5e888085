"""The arguments that several tools share, with the descriptions that a model reads."""

from typing import Annotated, Any

from pydantic import Field, StrictInt

from generators.seeds import MAX_SEED

Ref = str | StrictInt
Target = Annotated[Ref, Field(description="A location's address, such as aldor/saltmere, or its id.")]
Xy = Annotated[
    tuple[float, float] | None,
    Field(description="[x, y]: a cell of the parent's map, as view_map shows them."),
]
Seed = Annotated[
    int | None, Field(ge=0, le=MAX_SEED, description="The same seed and options give the same map.")
]
Options = Annotated[
    dict[str, Any] | None,
    Field(
        description="The generator's options, as list_generators describes them. For example"
        ' {"size": [60, 40], "pins": ["mountains@north", "forest@12,30"]}.'
    ),
]
Kind = Annotated[str | None, Field(description="Only locations of this kind, such as town or room.")]
Avoid = Annotated[
    tuple[str, ...], Field(description="Kinds of link or of place not to pass, such as sea or ford.")
]
Limit = Annotated[int, Field(ge=1, le=200, description="The most locations to list.")]
Offset = Annotated[int, Field(ge=0, le=1_000_000, description="How many to skip, for the next page.")]
OneWay = Annotated[bool, Field(description="Only the direction from start to end.")]
Secret = Annotated[bool, Field(description="Hidden from players.")]


def middle(xy: tuple[float, float] | None) -> tuple[float, float] | None:
    """A whole number names a cell, and a place stands in the middle of it."""
    return None if xy is None else (xy[0] + 0.5 * (xy[0] % 1 == 0), xy[1] + 0.5 * (xy[1] % 1 == 0))
