"""Realms: capitals are chosen far apart, and each takes the land that it reaches at the least travel cost.

A river or a range is costly to cross, so two realms tend to meet on one. Land that is far from every capital
stays unclaimed.
"""

import colorsys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np

from generators.catalog.biomes import zones
from generators.catalog.kinds import kind_of
from generators.contract import Outcome
from generators.errors import CannotFit
from generators.grids.components import pieces
from generators.grids.masks import Cell, Ints, Mask, dilated, marked
from generators.grids.noise import coordinates, enlarged, noise
from generators.map_view import RealmEntry
from generators.names import MIXED, Language, Namer, form_of_rule, language_names
from generators.seeds import Stream
from generators.terrain.biomes import trait
from generators.terrain.borders import SIDES, Border
from generators.terrain.landscape import RealmWish, Wishes, outcome
from generators.terrain.places import Place
from generators.terrain.roads import Segment
from generators.terrain.spread import spread
from generators.terrain.waters import Waters
from generators.wording import capitalised, listed, with_article

MOST_UNASKED = 30
UNCLAIMED = RealmEntry("", "#d9d4c7")
_STEP = 40
"""The cost of a cell of easy, fertile lowland."""
_SMALLEST_WILDERNESS = 120
_STRAIT = 3
"""A realm reaches over water only this many cells from a shore, or along a sea lane."""


@dataclass(frozen=True)
class Realms:
    """`grid` indexes into `entries` and `languages`. Entry 0 is unclaimed."""

    grid: Ints
    entries: list[RealmEntry]
    languages: list[Language | None]
    """None for the world's own language."""
    outcomes: list[Outcome]

    def stored(self) -> dict[str, Any]:
        """The map's `realms`."""
        return {"legend": [entry._asdict() for entry in self.entries], "grid": self.grid.tolist()}

    def language_at(self, cell: Sequence[int]) -> Language | None:
        return self.languages[self.grid.item(cell[1], cell[0])]


def found_realms(
    waters: Waters,
    places: Sequence[Place],
    segments: Sequence[Segment],
    wishes: Wishes,
    borders: Mapping[str, Border],
    seed: int,
    namer: Namer,
) -> Realms:
    """Chooses the capitals, grows their realms, and gives each a name, a form of rule and a colour."""
    random, by_key = Stream(seed, "realms"), {place.key: place for place in places}
    asked = [wish for wish in wishes.realms if wish.capital in by_key]  # A kept capital may be a secret.
    settlements = sorted((each for each in places if kind_of(each.kind).town_size), key=lambda each: each.key)
    capitals = _capitals([by_key[wish.capital] for wish in asked], settlements, wishes, waters.sea, random)
    sources = np.zeros_like(waters.flow)
    for number, capital in enumerate(capitals, 1):
        sources[capital.cell[1], capital.cell[0]] = number
    for name, border in borders.items():
        _claim_banks(sources, border, capitals, [n for n, wish in enumerate(asked, 1) if wish.border == name])
    lanes = marked(sources.shape, (cell for each in segments if each.kind == "sea" for cell in each.points))
    # A lesser capital, and some by chance, pay more for each step, so that realms differ in size.
    reluctance = [100, *(random.between(85, 120) + 25 * (not kind_of(c.kind).capital) for c in capitals), 100]
    grid = grow_realms(
        sources, travel_costs(waters, lanes, seed), waters.sea, [s.cell for s in settlements], reluctance
    )
    grid[grid > len(capitals)] = 0

    wished = [*asked, *(RealmWish(capital=each.key) for each in capitals[len(asked) :])]
    languages = _languages(wished, wishes.language, random)
    entries = _entries(grid, waters, wished, [namer.speaking(each) for each in languages], random)
    numbers = {wish.capital: number for number, wish in enumerate(asked, 1)}
    outcomes = [
        outcome("realm", entries[n].name, capitals[n - 1].cell, _why_moved(wish, n, grid, capitals, borders))
        if (n := numbers.get(wish.capital))
        else outcome("realm", wish.name, (0, 0), "Its capital is a secret or is cut off, so it has no land.")
        for wish in wishes.realms
    ]
    return Realms(grid, entries, [None, *languages], outcomes)


def travel_costs(waters: Waters, lanes: Mask, seed: int) -> Ints:
    """The cost for a realm to take each cell: high on slow, high and barren ground, and on rivers."""
    ground, (rows, columns) = waters.ground, lanes.shape
    assert ground.biomes is not None
    uneven = noise(seed, "realms", coordinates((rows // 2 + 1, columns // 2 + 1)), 7, 3, 0.65)
    uneven = enlarged(np.square(1 + 0.75 * uneven.clip(-0.9, 0.9)), 2)[:rows, :columns]
    barren = 1 / (0.25 + 0.75 * trait(ground.biomes, "fertility"))
    costs = (_STEP * (uneven * barren / np.maximum(ground.speeds, 0.4) + ground.heights / 500)).astype(
        np.int32
    )
    rivers = waters.flow > 0
    costs[rivers] += (_STEP * np.minimum(12 + 1.6 * np.sqrt(waters.flow[rivers]), 45)).astype(np.int32)
    afloat = np.where(dilated(lanes), _STEP, 4 * _STEP * dilated(~waters.sea, _STRAIT))
    return np.where(waters.sea, afloat, np.maximum(costs, 1)).astype(np.int32)


def grow_realms(
    sources: Ints,
    costs: Ints,
    sea: Mask,
    settlements: Sequence[Cell],
    reluctance: Sequence[int] | None = None,
) -> Ints:
    """Each cell's realm, grown from the numbered cells of `sources`. The sea and the wilderness get 0.

    The wilderness is the land that costs more to reach than nearly all the settlements, and than most land.
    """
    owners, totals = spread(sources, costs, None if reluctance is None else np.array(reluctance))
    owners[sea] = 0
    if not owners.any():
        return owners
    reached = sorted(totals.item(y, x) for x, y in settlements) or [0]
    land = np.sort(totals[owners > 0][::5])
    limit = max(reached[len(reached) * 9 // 10] * 11 // 10, land[len(land) * 4 // 5], 12 * _STEP)
    wild, sizes = pieces((totals > limit) & (owners > 0))
    owners[(sizes >= _SMALLEST_WILDERNESS).take(wild)] = 0
    return owners


def _capitals(
    asked: list[Place], settlements: list[Place], wishes: Wishes, sea: Mask, random: Stream
) -> list[Place]:
    """The requested capitals, and then each time the settlement that is greatest and farthest from them."""
    usual = min(max(round(sqrt(len(settlements)) * random.uniform(0.65, 1.1)), 1), MOST_UNASKED)
    wanted = wishes.realm_count if wishes.realm_count is not None else len(wishes.realms) or usual
    capitals, others = list(asked), [each for each in settlements if each not in asked]
    if wishes.realm_count and len(wishes.realms) + len(others) < wanted:
        raise CannotFit(
            f"Each of {wanted} realms needs a capital, and the world has {len(settlements)} settlements. "
            "Ask for fewer realms, or for more places."
        )
    cells = np.array([each.cell for each in others], dtype=np.int64).reshape(-1, 2)
    islands, sizes = pieces(~sea)
    room = max(int(sizes.sum()) // max(wanted, 1), 1)
    ranks = np.array([(kind_of(each.kind).town_size or (1,))[0] ** 4 for each in others], dtype=np.int64)
    # A small island has no hinterland, and distance counts only up to the width of a realm.
    ranks = ranks * np.minimum(sizes[islands[cells[:, 1], cells[:, 0]]], room) // room + 1
    apart = np.full(len(others), room)
    for number in range(len(asked) + min(wanted - len(wishes.realms), len(others))):
        if number >= len(asked):
            capitals.append(others[int(np.argmax(apart * ranks))])
        apart = np.minimum(apart, np.square(cells - capitals[number].cell).sum(axis=1))
    return capitals


def _claim_banks(sources: Ints, border: Border, capitals: list[Place], claimants: list[int]) -> None:
    """Gives each bank to the nearest realm on its side, preferring claimants, or else to one number more."""
    for side in SIDES:
        there = [n for n, each in enumerate(capitals, 1) if border.sides[each.cell[1], each.cell[0]] == side]
        ys, xs = np.nonzero((border.banks == side) & (sources == 0))
        if there := [number for number in there if number in claimants] or there:
            cells = np.array([capitals[number - 1].cell for number in there])
            squared = np.square(cells[:, :1] - xs) + np.square(cells[:, 1:] - ys)
            sources[ys, xs] = np.array(there)[squared.argmin(axis=0)]
        else:
            sources[ys, xs] = len(capitals) + 1


def _why_moved(
    wish: RealmWish, number: int, grid: Ints, capitals: list[Place], borders: Mapping[str, Border]
) -> str:
    x, y = capitals[number - 1].cell
    if wish.border:
        banks = borders[wish.border].banks
        if not any(np.mean(grid[banks == side] == number) > 0.9 for side in SIDES if (banks == side).any()):
            return f"Its capital does not have a side of {wish.border} to itself, so its border differs."
    if wish.at and not (wish.at.holds((x, y)) or (grid[wish.at.zone] == number).any()):
        return f"Its capital stands too far from {wish.at.words} to rule there."
    return ""


def _languages(wished: Sequence[RealmWish], world: Language | None, random: Stream) -> list[Language | None]:
    """Each realm's own language. In a mixed world, the built-in ones are dealt out to the others."""
    deck = random.shuffled(language_names())
    deck = [each for each in deck if all(each != wish.language for wish in wished)] or deck
    return [
        wish.language or (deck[number % len(deck)] if world == MIXED else None)
        for number, wish in enumerate(wished)
    ]


def _entries(
    grid: Ints, waters: Waters, wished: Sequence[RealmWish], namers: Sequence[Namer], random: Stream
) -> list[RealmEntry]:
    assert waters.ground.biomes is not None
    names, hue = ["water", *zones()], random.uniform()
    shape = len(wished) + 1, len(names)
    cover = np.bincount((grid * len(names) + waters.ground.biomes).ravel(), minlength=shape[0] * shape[1])
    cover, entries = cover.reshape(shape), [UNCLAIMED]
    coastal = set(np.flatnonzero(np.bincount(grid[dilated(waters.sea)])).tolist())
    for number, (wish, namer) in enumerate(zip(wished, namers, strict=True), 1):
        own = cover[number]
        form = wish.form or form_of_rule(
            random, int(own.sum()) * len(wished) / int(cover[1:].sum()), wish.name
        )
        chief = [names[at] for at in np.argsort(-own, kind="stable")[:3] if at and own[at] * 6 >= own.sum()]
        text = capitalised(with_article(form)) + (f" of {listed(chief)}" if chief else "")
        text += ", on the sea." if number in coastal else ", with no coast."
        color = wish.color or _color(hue + 0.381966 * number, number)
        entries.append(
            RealmEntry(wish.name or namer.world(), color, wish.capital, form, wish.description or text)
        )
    return entries


def _color(hue: float, number: int) -> str:
    """Hues a golden angle apart never repeat, and three depths of colour tell near ones apart."""
    channels = colorsys.hls_to_rgb(hue % 1, (0.52, 0.43, 0.62)[number % 3], 0.55)
    return "#" + "".join(f"{round(255 * each):02x}" for each in channels)
