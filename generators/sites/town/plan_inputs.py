"""Decides what a settlement's plan is drawn up from, and offers the plans that are sound first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from generators.contract import Context, Kept
from generators.errors import CannotFit, InvalidOptions
from generators.seeds import derive_seed
from generators.sites.canvas import cells_of, pinned_tiles
from generators.sites.town import DEFAULT_SIZES, TownOptions
from generators.sites.town.overview import Overview
from generators.sites.town.wards import is_ward
from generators.sites.urban.planner import by_the_sea, draw_up, invent_surroundings
from generators.sites.urban.settlement_plan import PATCH, Charter, Plan
from generators.sites.urban.shared_outlines import framework
from generators.sites.urban.terrain import urban_legend
from generators.wfc import Pin, TileSet

_TRIES, _TRIES_A_LANDSCAPE = 48, 4
_SETTLED_SHARE = 0.32
_VILLAGE_SHARE = 0.22
_WALLED_FROM = 18


def size_of(options: TownOptions, context: Context) -> tuple[int, int]:
    return options.size or DEFAULT_SIZES.get(context.kind.lower(), DEFAULT_SIZES["town"])


def own_districts(context: Context) -> list[Kept]:
    """The kept districts that this generator laid out."""
    return [
        kept
        for kept in context.kept
        if "charter" in kept.brief.get("town", {})
        and kept.map_x is not None
        and not kept.key.startswith("kept:")
    ]


def plans_for(
    seed: int, options: TownOptions, context: Context, tiles: TileSet, pins: Sequence[Pin]
) -> Iterator[Plan]:
    """The plans to try. A kept district or a region allows only the one that the town has."""
    held = _held(context)
    if held is None:
        tries = (_charter(seed, n, options, context, tiles, pins) for n in range(_TRIES))
        yield from _soundest_first(map(draw_up, tries))
        return
    who, charter = held
    wanted = options.overriding(charter.around)
    width, height = size_of(options, context)
    changes = {
        "size": charter.squares != (width * PATCH, height * PATCH),
        "walls": options.walls not in (None, charter.walled),
        **{key: getattr(wanted, key) != getattr(charter.around, key) for key in ("roads", "river", "sea")},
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
    yield draw_up(charter)


def _soundest_first(plans: Iterable[Plan]) -> Iterator[Plan]:
    flawed = []
    for plan in plans:
        if flaws := Overview(plan, urban_legend(), framework(plan)).flaws():
            flawed.append((flaws, plan))
        else:
            yield plan
    yield from (plan for _, plan in sorted(flawed, key=lambda each: each[0]))


def _held(context: Context) -> tuple[str | None, Charter] | None:
    if context.region:
        stored = (context.previous or {}).get("extra", {}).get("charter")
        if stored is None:
            raise InvalidOptions("A region can only be re-rolled on a map that this generator made.")
        return None, Charter.read(stored)
    return next(
        ((kept.name, Charter.read(kept.brief["town"]["charter"])) for kept in own_districts(context)), None
    )


def _charter(
    seed: int, attempt: int, options: TownOptions, context: Context, tiles: TileSet, pins: Sequence[Pin]
) -> Charter:
    kind, (width, height) = context.kind.lower(), size_of(options, context)
    around = context.surroundings or invent_surroundings(
        derive_seed(seed, attempt // _TRIES_A_LANDSCAPE), wet=True
    )
    if kind == "port" and not (context.surroundings and around.river):
        around = by_the_sea(around)
    if context.surroundings is None and options.sea:
        around = replace(around, roads=tuple(side for side in around.roads if side not in options.sea))
    around = options.overriding(around)
    extent = max(4, round(width * height * (_VILLAGE_SHARE if kind == "village" else _SETTLED_SHARE)))
    if around.sea or around.lake:
        extent = max(4, extent * 7 // 8)
    walled = options.walls if options.walls is not None else kind != "village" and extent >= _WALLED_FROM
    wards = [
        pin
        for pin in pins
        if all(is_ward(tile) for tile, on in zip(tiles.tiles, tiles.mask(pin.tile), strict=True) if on)
    ]
    return Charter(
        seed=derive_seed(seed, "charter", attempt),
        squares=(width * PATCH, height * PATCH),
        around=around,
        extent=extent,
        walled=walled,
        rural=kind == "village",
        claimed=tuple(cells_of(pinned_tiles(wards, (height, width)))),
    )
