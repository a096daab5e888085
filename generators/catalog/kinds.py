"""Location kinds, such as `village` and `bridge`, and what each means to the generators and the pictures."""

from dataclasses import dataclass

from generators.catalog.section import Record, Section


@dataclass(frozen=True, kw_only=True)
class Kind(Record):
    name: str
    filled_by: str | None = None
    """The generator that makes its map."""
    town_size: tuple[int, int] | None = None
    """The default size of its map in tiles, if it is a settlement."""
    rural: bool = False
    """Whether it is built as loose cottages, with no wall by default."""
    harbour: bool = False
    """Whether it stands by the sea and has docks."""
    crossing: bool = False
    """Whether it carries a road over water, so that deleting it cuts the road."""
    battle_scene: str | None = None
    """The scene of its battle map, if it is an outdoor place."""
    text_rank: int = 99
    """Where places share a character of a text map, the one with the lowest rank is shown."""


KINDS = Section("kinds", Kind)


def kind_of(name: str) -> Kind:
    """The record of a kind. A user's own kind that has no entry gets the defaults."""
    return KINDS.get(name) or Kind(name=name)
