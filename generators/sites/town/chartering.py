"""Decides what a settlement's plan is drawn up from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from generators.contract import Context, Kept
from generators.errors import CannotFit, InvalidOptions
from generators.seeds import derive_seed
from generators.sites.canvas import cells_of, pinned_tiles
from generators.sites.town import DEFAULT_SIZES, TownOptions
from generators.sites.town.warding import is_ward
from generators.sites.urban.planning import by_the_sea, invent_surroundings
from generators.sites.urban.plans import PATCH, Charter
from generators.wfc import Pin, TileSet

_TRIES = 24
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


def charters(
    seed: int, options: TownOptions, context: Context, tiles: TileSet, pins: Sequence[Pin]
) -> Iterator[Charter]:
    """The charters to try. A kept district or a region allows only the one that the town has."""
    held = _held(context)
    if held is None:
        for attempt in range(_TRIES):
            yield _charter(derive_seed(seed, "charter", attempt), options, context, tiles, pins)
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
    yield charter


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
    seed: int, options: TownOptions, context: Context, tiles: TileSet, pins: Sequence[Pin]
) -> Charter:
    kind, (width, height) = context.kind.lower(), size_of(options, context)
    around = context.surroundings or invent_surroundings(seed, wet=True)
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
        seed=seed,
        squares=(width * PATCH, height * PATCH),
        around=around,
        extent=extent,
        walled=walled,
        rural=kind == "village",
        claimed=tuple(cells_of(pinned_tiles(wards, (height, width)))),
    )
