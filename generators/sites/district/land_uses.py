"""What each tile of a district becomes on the ground. Lengths are in squares."""

from typing import Literal, NamedTuple

from generators.sites.legend import Cell
from generators.sites.urban.polygons import Point
from generators.sites.urban.zone_solver import role_of
from generators.wfc import Tile

Form = Literal["rows", "villa", "open", "temple", "keep", "hall"]
LANDMARKS = ("temple", "keep", "hall")
FIXED = ("street", "water", "beyond")


class Use(NamedTuple):
    name: str
    form: Form = "rows"
    ground: str = "yard"
    block: float = 820
    """The largest area of a block."""
    width: tuple[float, float] = (4, 6)
    depth: tuple[float, float] = (5.5, 8)
    gaps: float = 0.05
    """The chance of a passage beside a house."""
    wings: float = 0.25
    lane: float = 2.6
    skew: float = 0.1
    """How far from square its lanes meet."""
    notable: bool = False

    @property
    def group(self) -> str:
        """Tiles of one group can share a block."""
        return self.name if self.form == "open" else self.form


def _open(name: str, ground: str) -> Use:
    return Use(name, "open", ground, block=2000)


def _notable(name: str, width: float = 6.5, depth: float = 7.5) -> Use:
    return Use(name, width=(width, width + 1.5), depth=(depth, depth + 1), gaps=0.1, wings=0.5, notable=True)


_ALL = (
    Use("houses"),
    Use("shops", width=(3.6, 5.2), depth=(7, 9), gaps=0.02, wings=0.15, block=700, lane=3, skew=0.06),
    Use("workshops", width=(4.5, 7.5), depth=(5, 7.5), gaps=0.18, wings=0.4, block=950, skew=0.14),
    Use("cottages", width=(5, 7), depth=(4, 5), gaps=0.9, wings=0.2, block=900),
    Use("barracks", width=(13, 19), depth=(5, 5.5), gaps=0.8, wings=0, block=1100, lane=3.4, skew=0),
    Use("hovels", width=(3, 4.4), depth=(3, 5.5), gaps=0.16, wings=0.1, block=270, lane=1.9, skew=0.34),
    Use("warehouses", width=(6, 8.5), depth=(10, 14), gaps=0.4, wings=0, block=560, lane=3.2, skew=0.03),
    Use("villas", "villa", "garden", block=560, lane=3, skew=0.04),
    *(_open(name, name) for name in (*FIXED, "square", "garden", "orchard", "graveyard", "yard")),
    _open("market", "square"),
    _open("green", "grass"),
    _open("pond", "grass"),
    Use("temple", "temple", "square", block=2600, lane=3, notable=True),
    Use("keep", "keep", "grass", block=6000, lane=3, notable=True),
    Use("hall", "hall", "square", block=900, notable=True),
    *(_notable(name, 8, 8) for name in ("tavern", "brewery", "bathhouse", "library", "warehouse")),
    *(_notable(name, 9.5, 8) for name in ("inn", "guildhall", "manor", "stable")),
    *map(_notable, ("smithy", "bakery", "shop", "apothecary", "guardhouse", "mill", "tannery")),
    *(_notable(name, 5.5, 6) for name in ("shrine", "den")),
)
USES = {use.name: use for use in _ALL}


def use_of(tile: Tile) -> Use:
    """A tile that is not known is open ground of its own name, unless a tag says what to build."""
    role = role_of(tile, USES)
    if role != tile.base and "notable" in tile.tags:
        return (USES[role] if role else _notable(tile.base))._replace(name=tile.base, notable=True)
    if role:
        return USES[role]
    return USES["houses"] if "built" in tile.tags else _open(tile.base, tile.base)


class Site(NamedTuple):
    """A solved tile, at the middle of the ground that it has to build on."""

    tile: Cell
    point: Point
    use: Use
    pinned: bool = False

    @property
    def firm(self) -> bool:
        """Whether the blocks must make room for it."""
        return self.pinned or self.use.notable
