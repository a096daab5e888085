"""Finds frames. A location's frame is the ancestor on whose map its position lies."""

from typing import TYPE_CHECKING, Any

from generators.catalog.kinds import KINDS
from locations.db.sql import Sql, compose
from locations.tree.reads import lineage
from locations.values import Location, Ref

if TYPE_CHECKING:
    from generators.contract import Generator

REGION = "region"

# Only a location that has children is opened. Where most rows share one parent, the planner scans the table
# for each `parent_id =`, whereas it always reads the first row in order from the index. The upper
# bound keeps that read from gathering the rest of the index's page.
_MEMBER_IDS = """ARRAY(
    WITH RECURSIVE below (id, open, wanted) AS (
        SELECT {frame}, true, false
        UNION ALL
        SELECT child.id, child.open, child.wanted FROM below, LATERAL (
            SELECT id, {wanted} AS wanted,
                representation_type IS NULL AND filled_at IS NULL AND lower(kind) <> ALL (:mapped)
                AND id = (SELECT parent_id FROM {locations} WHERE parent_id BETWEEN member.id AND member.id
                          ORDER BY parent_id LIMIT 1) AS open
            FROM {locations} member WHERE parent_id = below.id OFFSET 0) child
        WHERE below.open AND (child.open OR child.wanted))
    SELECT id FROM below WHERE wanted)"""


def member_ids(frame: str, wanted: str = "true") -> str:
    """SQL for the array of the `members` of the frame with this id, for whose row `wanted` holds.

    The bound value `mapped` lists kinds that never merely group places.
    """
    return compose(_MEMBER_IDS, frame=frame, wanted=wanted)


_MEMBERS = compose(
    "SELECT {location} FROM {locations} l WHERE l.id = ANY ({members}) AND {shown} ORDER BY l.path",
    members=member_ids("CAST(:id AS bigint)"),
)


def kinds_filled_by(generator: "Generator[Any]") -> list[str]:
    """The kinds that the generator declares, and those that the catalog gives to it."""
    return [*generator.fills, *(kind.name for kind in KINDS.values() if kind.filled_by == generator.name)]


def grouping_kinds() -> list[str]:
    """The kinds that a generator can fill, but that only group their children until it has."""
    return [kind.name for kind in KINDS.values() if kind.may_group]


def mapped_kinds() -> list[str]:
    """The kinds that an installed generator fills, and whose children stand on that map even before."""
    from generators.contract import Generator
    from generators.registry import list_generators

    working = (each for each in list_generators().values() if isinstance(each, Generator))
    return [kind for each in working for kind in kinds_filled_by(each) if kind not in grouping_kinds()]


def is_grouping(location: Location) -> bool:
    """Whether it neither has a map nor will get one, so that its children stand on the map above."""
    return not (location.representation_type or location.filled_at or location.kind.lower() in mapped_kinds())


def frame_below(sql: Sql, parent: Ref | None) -> Location | None:
    """The location on whose map the children of `parent` stand, whether or not that map is made yet."""
    line = [] if parent is None else lineage(sql, parent)
    return next((each for each in reversed(line) if not is_grouping(each)), None)


def members(sql: Sql, frame: Location) -> list[Location]:
    """The frame's children, and the descendants of those that only group places, depth first."""
    return sql.locations(_MEMBERS, id=frame.id, mapped=[*mapped_kinds(), ""])


def places(sql: Sql, frame: Location) -> list[Location]:
    """The locations that have a position on the frame's map."""
    return [each for each in sql.locations(_MEMBERS, id=frame.id, mapped=[""]) if each.cell]


def stored_map(sql: Sql, location: Location) -> dict[str, Any] | None:
    """The map as it is stored, secrets and all."""
    data: dict[str, Any] | None = sql.value(
        "SELECT representation_data FROM {locations} WHERE id = :id", id=location.id
    )
    return data


def stored_generation(sql: Sql, location: Location) -> dict[str, Any]:
    return sql.value("SELECT generation FROM {locations} WHERE id = :id", id=location.id) or {}
