"""Shows a draft as stored values would, so that it can be drawn without a database."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from locations.errors import NotFound
from locations.values import Location, Sheet

if TYPE_CHECKING:
    from generators import Draft


def preview_levels(draft: "Draft") -> list["Draft"]:
    """The draft itself if it has a map, and then each of its children that has one."""
    return [each for each in (draft, *draft.children) if each.representation_data is not None]


def preview_sheet(draft: "Draft", level: int = 0) -> Sheet:
    """One of the draft's `preview_levels`, with the children that stand on it. Ids are stand-ins."""
    levels = preview_levels(draft)
    if level >= len(levels):
        raise NotFound(f"{draft.name} has no {f'level {level}, counted from 0' if levels else 'map'}.")
    shown = levels[level]
    places = tuple(_location(child, number, 1) for number, child in enumerate(shown.children, 2))
    assert shown.representation_data is not None
    sheet = Sheet(_location(shown, 1, None), shown.representation_data, tuple(p for p in places if p.cell))
    return (
        replace(sheet, whole=_location(draft, 0, None))
        if shown is not draft and shown.kind == "level"
        else sheet
    )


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
