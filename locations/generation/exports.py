"""Reads what an export needs, and names its files."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.export.formats import Progress, check_request, export_floors, plain_stem
from locations.export.markdown import markdown_key
from locations.export.pdf.options import PrintOptions, check_pages
from locations.tree.frames import is_grouping
from locations.tree.reads import by_ids, children, descendants, edges_from_subtree
from locations.tree.refs import get
from locations.tree.sheets import missing_map, sheet
from locations.tree.slugs import numbered
from locations.values import Edge, Location, Ref, Sheet

_LONGEST_STEM = 60


def prepare(
    sql: Sql,
    ref: Ref,
    format: str,
    stem: str | None,
    square: bool,
    style: str | None,
    degrees: bool = False,
    paper: str | None = None,
    layout: str | None = None,
) -> Callable[[Progress | None], dict[str, bytes]]:
    """Reads what the export needs. The returned function makes the files, after the transaction ends."""
    format = check_request(format, square, style, degrees=degrees)
    if format != "pdf" and (paper or layout):
        raise InvalidInput(f"Only pdf has a paper and a layout, and this is {format}.")
    location = get(sql, ref)
    stem = _file_stem(location) if stem is None else plain_stem(stem)
    if format == "markdown":
        key = markdown_key(*_subtree(sql, [location, *descendants(sql, location)]))
        return lambda _: {f"{stem}.md": key.encode()}
    if format == "pdf":
        write = _pdf(sql, location, PrintOptions.checked(paper, layout, style, handout=sql.players))
        return lambda progress: {f"{stem}.pdf": write(progress)}
    sheets = {name: sheet(sql, floor) for name, floor in _floors(sql, location, stem).items()}
    return lambda progress: export_floors(sheets, format, square, style, progress, degrees=degrees)


def _floors(sql: Sql, location: Location, stem: str) -> dict[str, Location]:
    """The maps to export, by stem: the location's own and a building's floors, or a dungeon's levels."""
    if location.representation_type:
        found = {stem: location}
        for each in children(sql, location) if location.representation_type == "battle_map" else ():
            if each.kind == "level" and each.owner_id == location.id and each.representation_type:
                found[numbered(f"{stem[:_LONGEST_STEM]}-{plain_stem(each.key or 'floor')}", found)] = each
        return found
    mapped = [each for each in children(sql, location) if each.representation_type]
    # A party is not told what has been filled, so for it the kind decides.
    if not (mapped and (not is_grouping(location) if sql.audience.party else location.filled_at)):
        raise missing_map(sql, location)
    mapped.sort(key=lambda each: (each.number is None, each.number or 0, each.key or "", each.id))
    floors: dict[str, Location] = {}
    for place, floor in enumerate(mapped, 1):
        floors[numbered(f"{stem[:_LONGEST_STEM]}-{abs(floor.number or place)}", floors)] = floor
    return floors


def _file_stem(location: Location) -> str:
    """Plain ASCII with no dot or slash, whatever the slug is."""
    letters = unicodedata.normalize("NFKD", location.slug).encode("ascii", "ignore").decode()
    words = "-".join(re.findall("[a-z0-9]+", letters.lower()))
    return plain_stem(words[:_LONGEST_STEM] or f"location-{location.id}")


def _pdf(sql: Sql, location: Location, options: PrintOptions) -> Callable[[Progress | None], bytes]:
    from locations.export.pdf.booklet import booklet
    from locations.export.pdf.poster import is_poster_by_default, poster

    if options.layout == "poster" or (
        not options.layout and location.representation_type and is_poster_by_default(sheet(sql, location))
    ):
        return partial(poster, [sheet(sql, each) for each in _floors(sql, location, "").values()], options)
    inside = [location, *descendants(sql, location)]
    check_pages(location, sum(bool(each.representation_type) for each in inside), exact=False)
    return partial(booklet, *_subtree(sql, inside), options)


def _subtree(
    sql: Sql, inside: list[Location]
) -> tuple[list[Location], list[Edge], dict[int, Location], dict[int, Sheet]]:
    """What a key is made from: the locations (root first), their edges, the edges' far ends and the maps."""
    edges = edges_from_subtree(sql, inside[0])
    outside = by_ids(sql, list({edge.to_location_id for edge in edges} - {each.id for each in inside}))
    return inside, edges, outside, {each.id: sheet(sql, each) for each in inside if each.representation_type}
