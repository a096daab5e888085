"""What buildings are for, and the rooms that each use has, as `uses.toml` lists them."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from generators.errors import InvalidOptions, did_you_mean


@dataclass(frozen=True)
class Use:
    key: str
    size: Sequence[int]
    """Its floor in squares, along the front and from front to back, where nothing else gives it."""
    hall: float
    """The share of the floor that the first room takes."""
    rooms: Sequence[str]
    """The first room, then the others from the largest down. The last two take turns for any more."""
    also: Sequence[str] = ()
    """Other words for it."""


@dataclass(frozen=True)
class RoomUse:
    name: str
    furniture: str
    line: str


@cache
def _book() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("uses.toml").read_text("utf-8"))


@cache
def _uses() -> dict[str, Use]:
    uses = [Use(key, **entry) for key, entry in _book()["uses"].items()]
    return {word: use for use in uses for word in (use.key, *use.also)}


def find_use(word: str) -> Use | None:
    """The use that a word names, in the singular or the plural."""
    word = word.strip().lower()
    return _uses().get(word) or _uses().get(word.removesuffix("s"))


def require_use(word: str) -> Use:
    if use := find_use(word):
        return use
    hint = did_you_mean(word, _uses()) or f" Use one of {', '.join(_book()['uses'])}."
    raise InvalidOptions(f"No building has the use {word!r}.{hint}")


def room_use(key: str) -> RoomUse | None:
    entry = _book()["rooms"].get(key)
    return entry and RoomUse(*entry)
