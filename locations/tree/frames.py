"""Frames: which map a location's position refers to, and which locations stand on a map."""

from typing import Any

from locations.db.sql import Sql
from locations.tree.reads import lineage
from locations.values import Location, Ref

REGION = "region"

# Only a location that has children is opened. Where most rows share one parent, the planner scans the table
# for each `parent_id =`, whereas it always reads the first row in order from the index.
_STANDING = """
    WITH RECURSIVE below (id, open) AS (
        SELECT CAST(:id AS bigint), true
        UNION ALL
        SELECT child.id, child.open FROM below, LATERAL (
            SELECT id,
                representation_type IS NULL AND filled_at IS NULL AND lower(kind) <> ALL (:mapped)
                AND id = (SELECT parent_id FROM {locations} WHERE parent_id >= member.id
                          ORDER BY parent_id LIMIT 1) AS open
            FROM {locations} member WHERE parent_id = below.id OFFSET 0) child
        WHERE below.open)
    SELECT {location} FROM {locations} l
    WHERE l.id = ANY (ARRAY(SELECT id FROM below WHERE id <> :id)) AND {shown} ORDER BY l.path"""


def mapped_kinds() -> list[str]:
    """The kinds that an installed generator fills."""
    from generators.contract import Generator
    from generators.registry import list_generators

    return [kind for each in list_generators().values() if isinstance(each, Generator) for kind in each.fills]


def is_grouping(location: Location) -> bool:
    """Whether it neither has a map nor will get one, so that its children stand on the map above."""
    return not (location.representation_type or location.filled_at or location.kind.lower() in mapped_kinds())


def frame_below(sql: Sql, parent: Ref | None) -> Location | None:
    """The location on whose map the children of `parent` stand, whether or not that map is made yet."""
    line = [] if parent is None else lineage(sql, parent)
    return next((each for each in reversed(line) if not is_grouping(each)), None)


def members(sql: Sql, frame: Location) -> list[Location]:
    """The frame's children and, through groupings, theirs, depth first."""
    return sql.locations(_STANDING, id=frame.id, mapped=[*mapped_kinds(), ""])


def places(sql: Sql, frame: Location) -> list[Location]:
    """What has a position on the frame's map. Nothing below an unmade map has one, so kinds do not matter."""
    return [each for each in sql.locations(_STANDING, id=frame.id, mapped=[""]) if each.cell]


def stored_map(sql: Sql, location: Location) -> dict[str, Any] | None:
    """The map as it is stored, secrets and all."""
    data: dict[str, Any] | None = sql.value(
        "SELECT representation_data FROM {locations} WHERE id = :id", id=location.id
    )
    return data


def stored_generation(sql: Sql, location: Location) -> dict[str, Any]:
    return sql.value("SELECT generation FROM {locations} WHERE id = :id", id=location.id) or {}


def area_holds(area: dict[str, Any], cell: tuple[int, int] | None) -> bool:
    return cell is not None and any(
        x <= cell[0] < x + w and y <= cell[1] < y + h for x, y, w, h in area["rects"]
    )
