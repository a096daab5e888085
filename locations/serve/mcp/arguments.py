"""Turns shared arguments into a tool's parameters, and declares those that only tools have."""

from inspect import Parameter
from typing import Annotated

from pydantic import Field, StrictInt

from locations.arguments import IdOrAddress
from locations.arguments.signatures import Argument, Help, Limits

Limit = Annotated[int, Limits(ge=1, le=200), Help("The most locations to list.")]
Offset = Annotated[int, Limits(ge=0, le=1_000_000), Help("How many to skip, for the next page.")]


def as_tool_parameter(argument: Argument) -> Parameter:
    type = str | StrictInt if argument.type == IdOrAddress else argument.type
    return argument.annotated(type, *argument.limits, Field(description=argument.help.text))


def cell_centre(xy: tuple[float, float] | None) -> tuple[float, float] | None:
    """Move each whole-numbered coordinate, which names a cell, to the centre of that cell."""
    return None if xy is None else (xy[0] + 0.5 * (xy[0] % 1 == 0), xy[1] + 0.5 * (xy[1] % 1 == 0))
