"""The base of every generator's options, and the option types that generators share."""

import re
import reprlib
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    PydanticUserError,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from generators.compass import locate
from generators.errors import GenerationError
from generators.option_messages import describe_error

if TYPE_CHECKING:
    from generators.wfc import Pin

MAX_PINS = 10_000
_REWORDED = {"extra_forbidden": "unknown key", "too_long": "at most {max_length:,} items are allowed"}
_PAIR = re.compile(r"\s*(-?\d+)\s*[x×,]\s*(-?\d+)\s*", re.IGNORECASE)


class Options(BaseModel):
    """A generator's options. Unknown keys are refused; help text comes from each field's description."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        populate_by_name=True,
        str_strip_whitespace=True,
        defer_build=True,
    )


def _pair(value: object) -> object:
    """Splits text such as `60x40` or `27,8` into its two numbers, and leaves any other value as it is."""
    return pair.groups() if isinstance(value, str) and (pair := _PAIR.fullmatch(value)) else value


def _size(value: object) -> object:
    if isinstance(size := _pair(value), str):
        raise ValueError(f"write a size as WIDTHxHEIGHT, such as 60x40, not {value!r}")
    return size


def sides_between(least: int, most: int) -> Any:
    """For `Annotated[Size, sides_between(8, 128)]`: refuses anything but two sides within the range."""

    def check(value: object, read: ValidatorFunctionWrapHandler) -> tuple[int, int]:
        with suppress(ValidationError):
            size: tuple[int, int] = read(value)
            if all(least <= side <= most for side in size):
                return size
        raise ValueError(
            f"write it as WIDTHxHEIGHT, with each side {least} to {most} tiles, not {reprlib.repr(value)}"
        )

    return WrapValidator(check)


def _tileset(value: Any) -> object:
    from generators.wfc import portable_tileset

    return portable_tileset(value)


Size = Annotated[tuple[PositiveInt, PositiveInt], BeforeValidator(_size)]
"""Width and height in tiles: `(60, 40)` or `"60x40"`."""

Position = Annotated[tuple[NonNegativeInt, NonNegativeInt] | str, BeforeValidator(_pair)]
"""A tile, as `(27, 8)` or `"27,8"`, or a word such as `"north-west"`."""

TilesetOption = Annotated[str | dict[str, Any], BeforeValidator(_tileset)]
"""A built-in tile set's name, a file or an inline definition. A file is read at once and kept inline."""


def split_pin(text: str) -> dict[str, Any]:
    """The keys of a pin that is written as `TILE@X,Y` or `TILE@north-west`. Their values are not checked."""
    tiles, at_sign, place = text.rpartition("@")
    if not at_sign:
        raise ValueError(f"write a pin as TILE@X,Y or TILE@north-west, not {text!r}")
    tile = tiles.split("|") if "|" in tiles else tiles
    numbers = place.split(",")
    if len(numbers) in (2, 4):
        return {"tile": tile, **dict(zip(("x", "y", "width", "height"), numbers, strict=False))}
    return {"tile": tile, "at": place}


class PinOption(Options):
    """A tile, or a choice of tiles, that must stand at a point or fill an area. Also `"TILE@X,Y"`."""

    tile: str | Annotated[tuple[str, ...], Field(min_length=1)] = Field(description="A tile, or a choice.")
    x: NonNegativeInt | None = Field(None, description="Column, in tiles from the west edge.")
    y: NonNegativeInt | None = Field(None, description="Row, in tiles from the north edge.")
    at: Position | None = Field(None, description="A compass word or [x, y], in place of x and y.")
    width: PositiveInt = Field(1, description="Width of the pinned area, in tiles.")
    height: PositiveInt = Field(1, description="Height of the pinned area, in tiles.")

    @model_validator(mode="before")
    @classmethod
    def _from_short_forms(cls, value: Any) -> Any:
        if isinstance(value, str):
            return split_pin(value)
        return vars(value) if hasattr(value, "tile") and not isinstance(value, Mapping) else value

    @model_validator(mode="after")
    def _has_one_position(self) -> Self:
        if (self.x is None) != (self.y is None) or (self.x is None) == (self.at is None):
            raise ValueError("a pin needs either x and y, or at")
        return self

    def on_grid(self, width: int, height: int) -> "Pin":
        """The solver's pin on a grid of this size. An area is centred on a compass word."""
        from generators.wfc import Pin

        x, y = locate(self.at or (self.x or 0, self.y or 0), width, height)
        if isinstance(self.at, str):
            x, y = max(0, x - self.width // 2), max(0, y - self.height // 2)
        return Pin(self.tile, x, y, width=self.width, height=self.height)


Pins = Annotated[tuple[PinOption, ...], Field(max_length=MAX_PINS)]


def explain(error: ValidationError, model: type[BaseModel] | None = None) -> str:
    """Formats a validation error on one line, with each problem after the dotted key that it concerns.

    If `model` is given, each problem names the values that its key allows, in place of pydantic's wording.
    """
    schema, messages = None, []
    with suppress(PydanticUserError):  # One of the model's types may have no JSON Schema.
        schema = model.model_json_schema() if model else None
    for each in error.errors(include_url=False)[:20]:
        key = ".".join(str(part) for part in each["loc"] if "[" not in str(part))
        cause = each.get("ctx", {}).get("error")
        if isinstance(cause, ValueError | GenerationError):
            text = str(cause)
        elif each["type"] in _REWORDED and not (schema and each["type"] == "too_long"):
            text = _REWORDED[each["type"]].format(**each.get("ctx", {}))
        elif schema and (worded := describe_error(each, schema)):
            messages.append(worded)
            continue
        else:
            text = each["msg"]
        text = text.rstrip(".")
        messages.append(f"{key}: {text}" if key else text)
    return "; ".join(list(dict.fromkeys(messages))[:5])
