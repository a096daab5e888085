"""Decides which scene a battle map shows, and has it built."""

from collections.abc import Mapping
from typing import Any

from generators.catalog.uses import find_use
from generators.contract import Context, Draft
from generators.errors import InvalidOptions
from generators.sites.battle import BattleOptions
from generators.sites.battle.interior import build_interior
from generators.sites.battle.outdoors import build_outdoors

_OUTDOOR_KINDS = ("bridge", "ford", "ruin")


def build_battle(seed: int, options: BattleOptions, context: Context) -> Draft:
    """A region is re-rolled on the old map's lie: the same walls of the house, river and roads."""
    before: Mapping[str, Any] = (context.previous or {}).get("extra", {}) if context.region else {}
    scene = options.scene or _scene(options, context)
    if before and before.get("scene") != scene:
        raise InvalidOptions("Re-rolling a region keeps the scene. To change it, re-roll the whole map.")
    if scene != "interior" and (options.use or options.door):
        raise InvalidOptions(f"The options use and door are for an interior, and this scene is {scene!r}.")
    lie = before.get("lie", seed)
    if scene == "interior":
        return build_interior(seed, lie, options, context)
    return build_outdoors(seed, lie, scene, options, context)


def _scene(options: BattleOptions, context: Context) -> str:
    """`within` is the kind of a parent that has no map, of which this one is then the picture."""
    for kind in (context.kind.lower(), str(context.brief.get("within", "")).lower()):
        if kind in _OUTDOOR_KINDS:
            return kind
        if kind == "building" or find_use(kind):
            return "interior"
    indoors = context.surroundings and context.surroundings.terrain in ("building", "floor")
    return "interior" if options.use or options.door or "use" in context.brief or indoors else "wilds"
