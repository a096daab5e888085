"""Applies the catalog's building styles, which change walls, floors and furniture by wealth and climate."""

from generators.catalog.props import PROPS
from generators.catalog.uses import BUILDING_STYLES
from generators.sites.building.shell import CELLAR, GROUND, Shell


def swaps_for(shell: Shell, number: int) -> dict[str, str]:
    """What stands in for each look, floor and prop on one floor. Later styles build on earlier ones."""
    place = "cellar" if number == CELLAR else "ground" if number == GROUND else "upstairs"
    swaps: dict[str, str] = {}
    for style in BUILDING_STYLES.values():
        tests = (shell.wealth, style.wealth), (shell.climate, style.climates), (place, style.floors)
        if all(not listed or value in listed for value, listed in tests) and shell.ruined >= style.ruined:
            own = style.swaps
            if "*" in own:
                own = {name: own["*"] for name, prop in PROPS.items() if prop.speed < 1 or prop.merges} | own
            swaps = own | {old: own.get(new, new) for old, new in swaps.items()}
    return swaps
