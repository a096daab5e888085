"""Wards, such as `market` and `slum`: what a part of a town is built of, and what it is called."""

from dataclasses import dataclass

from generators.catalog.section import Record, Section
from generators.catalog.uses import WordList


@dataclass(frozen=True, kw_only=True)
class Ward(Record):
    name: str
    weights: dict[str, float]
    """Multipliers of the weights of a district's tiles, by land use. Other land uses become very rare."""
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    """A district gets each of its `required` notable buildings, and a few of the `optional` ones."""
    fallback_building: str | None = None
    """The notable building of a district that `centre` would fill completely."""
    centre: str = ""
    centre_share: float = 0
    centre_towards_hub: bool = False
    """The land use `centre` takes this share of each parcel: its middle, or the part nearer the hub."""
    outskirts: str | None = None
    """The ward of the other parcels, where the option `ward` gives a district this one."""
    unique: bool = False
    """Whether a town has at most one tile of it."""
    chance: float = 1
    """How likely a small town is to have this `unique` ward. The chance rises with the town's size."""
    rural: bool = False
    waterfront: bool = False
    """Whether it lies only on the sea or a river, and has piers."""
    residential: bool = True
    avoids: str | None = None
    """The ward whose districts never touch this one's."""
    status: int = 3
    """From 0, the richest, to 4. Patches of similar status tend to share a district."""
    naming_priority: int = 0
    """A district takes the ward with the highest priority among its patches, or else its largest ward."""
    district_ward: str | None = None
    """The ward that such a district takes in place of this one."""
    names: tuple[str, ...] = ("The Quarter",)
    shuffle_names: bool = True
    """If false, a town's first district of this ward gets the first name."""
    descriptions: tuple[str, ...] = ("",)
    streets: tuple[str, ...] = ("{quality} {emblem} {way}", "{person}'s {way}")
    """`names`, `descriptions` and `streets` are templates: see the top of wards.toml."""


WARDS = Section("wards", Ward)
PLACE_WORDS = Section("place_words", WordList)
