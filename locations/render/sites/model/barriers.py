"""Finds where each closed way across a site is barred: at its doors, or else where it is narrowest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from locations.render.sites.model.site_grid import SiteGrid

_WIDEST = 4
"""The most cells that a barrier reaches to either side of the way."""


class Barrier(NamedTuple):
    """A bar around the point x, y."""

    x: float
    y: float
    east_west: bool
    length: int
    on_door: bool = False


def barriers(site: SiteGrid) -> list[Barrier]:
    """A way through a secret door that is drawn as wall gets none, since that would point at the door."""
    doors = {(each.x, each.y): each for each in site.openings if each.terrain.door}
    walled = site.solid & site.sheet.view.mask("secret_door")
    found: list[Barrier] = []
    for way in site.sheet.closed:
        cells = [(x, y) for x, y in way if site.sheet.view.contains(x, y)]
        if not cells or any(walled[y, x] for x, y in cells):
            continue
        shut = [
            Barrier(x + 0.5, y + 0.5, doors[x, y].east_west, 1, True) for x, y in cells if (x, y) in doors
        ]
        found += shut or [min(_bars_along(site, cells))[-1]]
    return list(dict.fromkeys(found))


def _bars_along(site: SiteGrid, cells: Sequence[tuple[int, int]]) -> Iterator[tuple[int, float, Barrier]]:
    """A bar across the way at each cell, after its length and its distance from the way's middle."""
    for at, (x, y) in enumerate(cells):
        (ax, ay), (bx, by) = cells[max(at - 1, 0)], cells[min(at + 1, len(cells) - 1)]
        for east, south in ((1, 0), (0, 1)):
            if abs(bx - ax) * east + abs(by - ay) * south > max(abs(bx - ax), abs(by - ay)) / 2 + 0.5:
                continue  # This bar would lie along the way.
            back, on = (_free(site, x, y, sign * east, sign * south) for sign in (-1, 1))
            shift, length = (on - back) / 2, back + on + 1
            bar = Barrier(x + 0.5 + shift * east, y + 0.5 + shift * south, bool(east), length)
            yield length, abs(at - (len(cells) - 1) / 2), bar
    yield 4 * _WIDEST, 0, Barrier(cells[0][0] + 0.5, cells[0][1] + 0.5, True, 1)


def _free(site: SiteGrid, x: int, y: int, east: int, south: int) -> int:
    """How many walkable cells lie in a row from this one."""
    view, reach = site.sheet.view, 0
    while site.playable and reach < _WIDEST:
        x, y = x + east, y + south
        if not (view.contains(x, y) and site.legend[site.grid[y, x]].walkable):
            break
        reach += 1
    return reach
