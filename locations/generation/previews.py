"""Shows a draft as stored values would, so that it can be drawn without a database."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from locations.errors import NotFound
from locations.values import Location, Sheet

if TYPE_CHECKING:
    from generators import Draft


def preview_sheet(draft: "Draft") -> Sheet:
    """The draft's map and children, or the first map below it if it has none. Ids are stand-ins."""
    if draft.representation_data is None:
        floor = next((child for child in draft.children if child.representation_data), None)
        if floor is None:
            raise NotFound(f"{draft.name} has no map.")
        return replace(
            preview_sheet(floor), whole=_location(draft, 0, None) if floor.kind == "level" else None
        )
    places = tuple(_location(child, number, 1) for number, child in enumerate(draft.children, 2))
    return Sheet(_location(draft, 1, None), draft.representation_data, tuple(p for p in places if p.cell))


def draft_json(draft: "Draft") -> dict[str, Any]:
    """What a draft would store, without its maps and edges."""
    generation = draft.generation or {}
    fields = (
        "key",
        "name",
        "kind",
        "description",
        "number",
        "map_x",
        "map_y",
        "secret",
        "representation_type",
    )
    return {field: getattr(draft, field) for field in fields} | {
        "seed": generation.get("seed"),
        "outcomes": generation.get("outcomes", []),
        "children": [draft_json(child) for child in draft.children],
    }


def _location(draft: "Draft", stand_in: int, parent: int | None) -> Location:
    return Location(
        stand_in,
        parent,
        slug=draft.key,
        address=draft.key,
        name=draft.name,
        kind=draft.kind,
        description=draft.description,
        number=draft.number,
        map_x=draft.map_x,
        map_y=draft.map_y,
        representation_type=draft.representation_type,
        key=draft.key,
        secret=draft.secret,
    )
