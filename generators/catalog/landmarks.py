"""Landmarks, such as `camp`: small hand-drawn features that a biome may place on an outdoor battle map."""

from dataclasses import dataclass

from generators.catalog.section import Record, Section


@dataclass(frozen=True, kw_only=True)
class Landmark(Record):
    name: str
    rows: tuple[str, ...]
    """Its sketch, with one character for each square."""
    symbols: dict[str, str]
    """The prop that each character stands for. Under any other character, the land stays as it is."""
    description: str = ""
    """The description of a map on which it is the main landmark."""

    def __post_init__(self) -> None:
        if not any(self.rows):
            raise ValueError("rows may not be empty")


LANDMARKS = Section("landmarks", Landmark)
