"""Builds a `PlanSpec` from a town's options and context, and yields candidate plans, the faultless first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from generators.catalog.kinds import KINDS, kind_of
from generators.compass import Side
from generators.contract import Context, Surroundings
from generators.errors import CannotFit, InvalidOptions
from generators.seeds import Stream, derive_seed
from generators.sites.canvas import cells_of, pinned_tiles
from generators.sites.rerolls import previous_map
from generators.sites.town import LEAST_SIDE, MOST_SIDE, TownOptions
from generators.sites.town.overview import Overview
from generators.sites.town.wards import is_ward
from generators.sites.urban.district_brief import DistrictBrief, TownBrief, read_district_brief
from generators.sites.urban.planner import by_the_sea, invent_surroundings, make_plan
from generators.sites.urban.settlement_plan import PATCH, PlanSpec, TownPlan
from generators.sites.urban.shared_outlines import shared_shapes
from generators.sites.urban.terrain import urban_legend
from generators.wfc import Pin, TileSet

_TRIES, _TRIES_PER_LANDSCAPE = 48, 4
_SETTLED_SHARE = 0.32
_VILLAGE_SHARE = 0.22
_FULLEST = 1.25
"""How far a large population can raise the share of a map that is settled."""
_TILES_PER_DEMAND = 3
_WALLED_FROM = 18
_WALL_CHANCE, _TILES_TO_CERTAINTY = 0.3, 110
"""The chance of a wall is `_WALL_CHANCE` plus the number of settled tiles over `_TILES_TO_CERTAINTY`."""
_BAY_CHANCE = 0.5
_FORMS = {"grown": 3, "planned": 1, "long": 1}
"""How often a settlement is round with crooked streets, has a grid of them, or is strung out."""
_LONG = 1.45


class KeptDistrict(NamedTuple):
    name: str
    brief: DistrictBrief
    town: TownBrief


def size_of(options: TownOptions, context: Context) -> tuple[int, int]:
    """The option `size`, else the size that a re-roll must keep, else the population's or the kind's."""
    if options.size:
        return options.size
    if held := _kept_spec(context):
        return held[1].squares[0] // PATCH, held[1].squares[1] // PATCH
    if options.population:
        side = min(MOST_SIDE, max(LEAST_SIDE, round(sqrt(_tiles_for(options.population)))))
        return side, side
    size = kind_of(context.kind.lower()).town_size or KINDS["town"].town_size
    assert size is not None
    return size


def population_of(options: TownOptions, context: Context) -> int | None:
    """The option `population`, or else the one that the map above has given."""
    given = context.brief.get("population")
    return options.population or (given if isinstance(given, int) and given > 0 else None)


def _tiles_for(population: int) -> float:
    """The area of a map for so many people. Larger places are more crowded, as they are on a world."""
    return sqrt(5 * population)


def own_districts(context: Context) -> dict[str, KeptDistrict]:
    """The kept districts that this generator laid out, by key."""
    placed = (kept for kept in context.kept if kept.map_x is not None and not kept.key.startswith("kept:"))
    briefs = ((kept, read_district_brief(kept.brief)) for kept in placed)
    return {
        kept.key: KeptDistrict(kept.name, brief, brief.town) for kept, brief in briefs if brief and brief.town
    }


def plans_for(
    seed: int, options: TownOptions, context: Context, tiles: TileSet, pins: Sequence[Pin]
) -> Iterator[TownPlan]:
    """The plans to try. With a kept district or a region, that is only the town's existing plan."""
    held = _kept_spec(context)
    if held is None:
        tries = (_plan_spec(seed, n, options, context, tiles, pins) for n in range(_TRIES))
        yield from _fewest_faults_first(map(make_plan, tries))
        return
    who, spec = held
    wanted = options.overriding(spec.around)
    width, height = size_of(options, context)
    changes = {
        "size": spec.squares != (width * PATCH, height * PATCH),
        "walls": options.walls not in (None, spec.walled),
        "bay": options.bay not in (None, bool(spec.bay)),
        **{key: getattr(wanted, key) != getattr(spec.around, key) for key in ("roads", "river", "sea")},
    }
    if changed := [key for key, differs in changes.items() if differs]:
        if who is None:
            raise InvalidOptions(
                f"Re-rolling a region keeps the town's {changed[0]}. Re-roll the whole town."
            )
        raise CannotFit(
            f"{who} must be kept, and would no longer meet the town's streets if its {changed[0]} changed."
            " Leave that as it is, or delete the district first.",
            kept=who,
        )
    yield make_plan(spec)


def _fewest_faults_first(plans: Iterable[TownPlan]) -> Iterator[TownPlan]:
    flawed = []
    for plan in plans:
        if faults := Overview(plan, urban_legend(), shared_shapes(plan)).count_faults():
            flawed.append((faults, plan))
        else:
            yield plan
    yield from (plan for _, plan in sorted(flawed, key=lambda each: each[0]))


def _kept_spec(context: Context) -> tuple[str | None, PlanSpec] | None:
    if context.region:
        old = previous_map(context)
        if old is None or "charter" not in old.extra:
            raise InvalidOptions("A region can only be re-rolled on a map that this generator made.")
        return None, PlanSpec.read(old.extra["charter"])
    return next(((kept.name, kept.town.spec) for kept in own_districts(context).values()), None)


def _plan_spec(
    seed: int, attempt: int, options: TownOptions, context: Context, tiles: TileSet, pins: Sequence[Pin]
) -> PlanSpec:
    kind, (width, height) = kind_of(context.kind.lower()), size_of(options, context)
    landscape_seed = derive_seed(seed, attempt // _TRIES_PER_LANDSCAPE)
    around = context.surroundings or invent_surroundings(landscape_seed, wet=True)
    if options.bay or (kind.harbour and not (context.surroundings and around.river)):
        around = by_the_sea(around)
    if context.surroundings is None and options.sea:
        around = replace(around, roads=tuple(side for side in around.roads if side not in options.sea))
    around = options.overriding(around)
    people = population_of(options, context)
    ground = min(_tiles_for(people), _FULLEST * width * height) if people else width * height
    extent = max(4, round(ground * (_VILLAGE_SHARE if kind.rural else _SETTLED_SHARE)))
    if around.sea or around.lake:
        extent = max(4, extent * 7 // 8)
    extent = max(extent, _TILES_PER_DEMAND * sum(each.wanted for each in options.demands.values()))
    luck = Stream(seed, "character")
    fortified = luck.chance(_WALL_CHANCE + extent / _TILES_TO_CERTAINTY)
    walled = (
        not kind.rural and extent >= _WALLED_FROM and fortified if options.walls is None else options.walls
    )
    sheltered = luck.chance(_BAY_CHANCE) and kind.harbour and len(around.sea) == 1
    bay = (
        _bay_side(around, options)
        if options.bay or (options.bay is None and (around.bay or sheltered))
        else None
    )
    form = luck.choice(*zip(*_FORMS.items(), strict=True))
    country = [not is_ward(tile) for tile in tiles.tiles]
    wards = [pin for pin in pins if not tiles.mask(pin.tile)[country].any()]
    return PlanSpec(
        seed=derive_seed(seed, "charter", attempt),
        squares=(width * PATCH, height * PATCH),
        around=around,
        extent=extent,
        walled=walled,
        rural=kind.rural,
        tracks=True,
        bay=bay,
        planned=form == "planned" and not kind.rural,
        stretch=_stretch(around) if form == "long" and not bay else 1,
        claimed=tuple(cells_of(pinned_tiles(wards, (height, width)))),
    )


def _bay_side(around: Surroundings, options: TownOptions) -> Side | None:
    """The first shore that has no road on it."""
    side = next((each for each in (*around.sea, *around.lake) if each not in around.roads), None)
    if options.bay and side is None:
        raise InvalidOptions("The option bay=true needs a side that has the sea and no road.")
    return side


def _stretch(around: Surroundings) -> float:
    """Makes a settlement long along its shore, or else its river, or else its first road."""
    if shores := around.sea + around.lake:
        north_south = shores[0] in ("east", "west")
    else:
        north_south = (*around.river, *around.roads, "east")[0] in ("north", "south")
    return _LONG if north_south else 1 / _LONG
