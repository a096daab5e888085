"""The character of each ward: how it weighs a district's tiles, and which buildings it wants."""

from typing import NamedTuple


class Character(NamedTuple):
    weights: dict[str, float]
    """Multipliers of the tile set's weights. The tiles that no ward names keep theirs."""
    needs: tuple[str, ...] = ()
    offers: str = ""
    """The notable buildings that it may have besides."""
    heart: str = ""
    """What stands in the middle of each of its parcels, and with `share` over how much of it."""
    share: float = 0


WARDS = {
    "market": Character(
        {"shops": 1, "houses": 0.1}, ("hall", "inn"), "tavern shop bakery apothecary guildhall", "market", 0.8
    ),
    "merchants": Character(
        {"shops": 1, "houses": 0.45, "square": 0.6, "garden": 0.3},
        ("shop",),
        "inn tavern guildhall apothecary bakery library bathhouse shop stable",
    ),
    "craftsmen": Character(
        {"workshops": 1, "houses": 0.9, "yard": 0.5, "square": 0.5, "garden": 0.3},
        ("smithy",),
        "tavern bakery brewery guildhall tannery stable shrine shop mill",
    ),
    "noble": Character(
        {"villas": 1, "garden": 1.2, "square": 0.3}, ("manor",), "library bathhouse shrine manor inn"
    ),
    "keep": Character({"barracks": 1}, ("guardhouse",), "stable smithy shrine", "keep", 1),
    "temple": Character(
        {"houses": 0.3, "graveyard": 14, "garden": 3}, (), "library apothecary shrine inn", "temple", 0.55
    ),
    "garrison": Character({"barracks": 1, "yard": 1.5, "square": 1}, ("guardhouse",), "smithy stable tavern"),
    "park": Character({"green": 1}, (), "shrine", "green", 1),
    "slum": Character(
        {"hovels": 1, "houses": 0.04, "yard": 0.5}, ("den",), "tavern tannery shrine apothecary tavern"
    ),
    "docks": Character(
        {"warehouses": 1, "houses": 0.25, "hovels": 0.15, "yard": 0.7},
        ("warehouse", "tavern"),
        "inn shop guardhouse shrine den brewery",
    ),
    "village": Character({"cottages": 1, "garden": 2, "orchard": 2}, (), "smithy mill bakery stable shop"),
    "suburb": Character({"houses": 1, "workshops": 0.6, "cottages": 0.5, "garden": 1, "orchard": 1}),
    "green": Character({"cottages": 1, "green": 8}, (), "", "green", 0.6),
}


def outskirts(ward: str) -> str:
    """The ward of the parcels around one whose heart is a market, temple, keep or park."""
    return {"market": "merchants", "temple": "merchants", "keep": "garrison", "park": "noble"}.get(ward, ward)
