"""Decides which scene a battle map shows, and calls that scene's builder."""

from generators.catalog.kinds import kind_of
from generators.catalog.uses import find_use
from generators.contract import Context, Draft
from generators.errors import InvalidOptions
from generators.sites.battle import BattleOptions
from generators.sites.battle.outdoors import build_outdoors
from generators.sites.briefs import BuildingBrief
from generators.sites.building import BuildingOptions
from generators.sites.building.generator import build_interior
from generators.sites.rerolls import previous_map


def build_battle(seed: int, options: BattleOptions, context: Context) -> Draft:
    """A region is re-rolled with the old map's layout seed, so its outer walls, river and roads match."""
    old, brief = previous_map(context), BuildingBrief.read(context.brief)
    before = old.extra if old and context.region else {}
    scene = options.scene or _scene(options, context, brief)
    if before and before.get("scene") != scene:
        raise InvalidOptions("Re-rolling a region keeps the scene. To change it, re-roll the whole map.")
    if scene != "interior" and (options.use or options.door):
        raise InvalidOptions(f"The options use and door are for an interior, and this scene is {scene!r}.")
    if scene == "interior":
        shared = {name: value for name, value in options if name in BuildingOptions.model_fields}
        return build_interior(seed, BuildingOptions.model_construct(**shared), context)
    layout_seed = before.get("lie", seed)  # "lie" is the stored key of the layout's seed.
    return build_outdoors(seed, layout_seed, scene, options, context)


def _scene(options: BattleOptions, context: Context, brief: BuildingBrief) -> str:
    for kind in (context.kind.lower(), str(brief.within or "").lower()):
        if scene := kind_of(kind).battle_scene:
            return scene
        if kind == "building" or find_use(kind):
            return "interior"
    indoors = context.surroundings and context.surroundings.terrain in ("building", "floor")
    return "interior" if options.use or options.door or brief.use is not None or indoors else "wilds"
