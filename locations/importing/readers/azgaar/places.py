"""Gives each burg and marker of an Azgaar world a cell of its own, and the inputs for its map."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil, dist
from typing import Any

from generators.contract import Draft
from generators.draft_checks import MAX_KIND
from generators.grids.masks import Cell, Mask, dilated, grow, nearest
from generators.names import theme_named
from generators.terrain.descriptions import SiteDescriber
from locations.errors import InvalidInput
from locations.importing.readers.azgaar.export import Burg, Marker, Site
from locations.importing.readers.azgaar.ground import Ground
from locations.tree.frames import REGION
from locations.values import JUNCTION

_GROUPS = {"capital": "city", "city": "city", "town": "town", "village": "village", "hamlet": "village"}
_LEAST_CITY, _LEAST_TOWN, _MOST_PEOPLE = 12_000, 2000, 100_000_000
_WORKS = ("walls", "citadel", "plaza", "temple")
_UNDERGROUND = {"dungeons": "crypt", "necropolises": "crypt", "caves": "cave", "mines": "mine"}
"""The types of marker that become dungeons, each with a word that suggests its theme."""
_KINDS = {"volcanoes": "volcano", "libraries": "library", "circuses": "circus", "canoes": "jetty"}
_KINDS |= {"sacred-pineries": "sacred pinery", "brigands": "brigands", "pirates": "pirates"}
_KINDS |= dict.fromkeys(("party", "world", REGION, JUNCTION, ""), "landmark")


class Places:
    """The places by their cells. A burg is always on land, and a marker may be at sea."""

    def __init__(self, ground: Ground) -> None:
        self._ground, pack = ground, ground.export.pack
        self._free_land, self._free_water = ground.land.copy(), ~ground.land
        self._shore, self._inland = grow(~ground.land), ~dilated(~ground.land)
        reach = range(-ceil(ground.spacing), ceil(ground.spacing) + 1)
        self._offsets = sorted(((x, y) for x in reach for y in reach), key=lambda at: at[0] ** 2 + at[1] ** 2)
        self.drafts: dict[Cell, Draft] = {}
        self.left_out: list[str] = []
        self.anchors: dict[int, Cell] = {}
        """By a Voronoi cell's id, where the place on it stands. Routes over that cell pass through it."""
        for burg, wanted in self._on_map(pack.burgs, "burg", least_id=1):
            suits = self._shore if burg.port else self._inland
            self._put(burg, self._claim(wanted, self._free_land, suits), self._burg(burg))
        self.burg_anchors = dict(self.anchors)
        for marker, wanted in self._on_map(pack.markers, "marker", least_id=0):
            own = marker.cell if self._is_near(marker.cell, wanted) else ground.owners.item(wanted[::-1])
            afloat = not ground.is_dry(own) and marker.type not in _UNDERGROUND and self._free_water.any()
            free = self._free_water if afloat else self._free_land
            self._put(marker, self._claim(wanted, free, free), _marker(marker))

    def _on_map(self, sites: Sequence[Site], what: str, least_id: int) -> Iterator[tuple[Any, Cell]]:
        """Each with its cell. Azgaar can put one just beyond the edge, and that gets a cell on the edge."""
        seen = set()
        for site in (each for each in sites if each.i >= least_id):
            title = f"The {what} {site.name or site.i}"
            if site.x is None or site.y is None:
                self.left_out.append(f"{title} has no position, and was left out.")
            elif site.i in seen:
                self.left_out.append(f"{title} has the id of another, and was left out.")
            else:
                seen.add(site.i)
                yield site, self._ground.cell_at(site.x, site.y)

    def _claim(self, wanted: Cell, free: Mask, suits: Mask) -> Cell:
        """Takes the nearest free cell that suits, if one is close, and otherwise the nearest free one."""
        near = ((wanted[0] + x, wanted[1] + y) for x, y in self._offsets)
        inside = ((x, y) for x, y in near if 0 <= x < self._ground.width and 0 <= y < self._ground.height)
        cell = next(((x, y) for x, y in inside if free[y, x] and suits[y, x]), None) or nearest(free, wanted)
        if cell is None:
            raise InvalidInput("The Azgaar world has more burgs and markers than its land has room for.")
        free[cell[1], cell[0]] = False
        return cell

    def _is_near(self, pack_cell: int, cell: Cell) -> bool:
        """Whether a place can be on the Voronoi cell that it names. A file may have a stale one."""
        ground = self._ground
        return (
            0 <= pack_cell < len(ground.centres)
            and dist(ground.cell_at(*ground.centres[pack_cell]), cell) <= 3 * ground.spacing
        )

    def _put(self, site: Site, cell: Cell, draft: Draft) -> None:
        self.drafts[cell] = replace(draft, description=site.note, map_x=cell[0] + 0.5, map_y=cell[1] + 0.5)
        if self._is_near(site.cell, cell):
            self.anchors.setdefault(site.cell, cell)

    def _burg(self, burg: Burg) -> Draft:
        settings = self._ground.export.settings
        people = min(max(round(burg.population * settings.people * settings.urbanization), 1), _MOST_PEOPLE)
        by_size = "city" if people >= _LEAST_CITY else "town" if people >= _LEAST_TOWN else "village"
        kind = "city" if burg.capital else _GROUPS.get(burg.group, by_size)
        works = {each: getattr(burg, each) for each in _WORKS}
        facts = works | {"capital": burg.capital, "port": burg.port, "group": burg.group}
        return Draft(
            key=f"burg:{burg.i}",
            name=burg.name or f"Burg {burg.i}",
            kind="port" if burg.port and kind != "city" else kind,
            attributes={"population": people} | {key: value for key, value in facts.items() if value},
            options={"population": people} | works,
        )

    def described(self, data: dict[str, Any]) -> list[Draft]:
        """The places, of which each that has no note is described from the finished map."""
        describer = SiteDescriber(data)

        def text(cell: Cell, place: Draft) -> str:
            people, capital = place.attributes.get("population", 0), "capital" in place.attributes
            return describer.describe(place.kind, cell, population=people, capital=capital)

        return [
            replace(each, description=text(cell, each))
            if not each.description and self._ground.land[cell[1], cell[0]]
            else each
            for cell, each in self.drafts.items()
        ]


def _marker(marker: Marker) -> Draft:
    type = marker.type.lower()
    single = type if type.endswith("ss") else type.removesuffix("s")
    kind = _KINDS.get(type) or _KINDS.get(single) or " ".join(single.replace("-", " ").split()) or "landmark"
    theme = theme_named(_UNDERGROUND.get(type, ""))
    return Draft(
        key=f"marker:{marker.i}",
        name=marker.name or kind[:MAX_KIND].capitalize(),
        kind="dungeon" if type in _UNDERGROUND else kind[:MAX_KIND].strip(),
        attributes={"marker": marker.type} if marker.type else {},
        brief={"theme": theme} if theme else {},
    )
