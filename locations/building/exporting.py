"""Reads what an export needs, and names its files."""

import re
import unicodedata

from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.export import export_map, markdown_key
from locations.tree.reads import by_ids, children, descendants, edges_from_subtree, no_map
from locations.tree.refs import get
from locations.tree.sheets import sheet
from locations.tree.slugs import numbered
from locations.values import Location, Ref

FORMATS = ("uvtt", "tiled", "geojson", "markdown")


def export(sql: Sql, ref: Ref, format: str, stem: str | None, square: bool) -> dict[str, bytes]:
    """File names and their contents. A location whose maps are on its children gives one map for each."""
    format = format.strip().lower()
    if format not in FORMATS:
        raise InvalidInput(f"There is no export format {format!r}. There are: {', '.join(FORMATS)}.")
    location = get(sql, ref)
    stem = _file_stem(location) if stem is None else stem
    if format == "markdown":
        return {f"{stem}.md": _key(sql, location).encode()}
    if location.representation_type:
        floors = {stem: location}
    else:
        mapped = (
            [each for each in children(sql, location) if each.representation_type]
            if location.filled_at
            else []
        )
        floors = {}
        for place, floor in enumerate(
            sorted(mapped, key=lambda each: (each.number or 0, each.key or "", each.id)), 1
        ):
            floors[numbered(f"{stem}-{floor.number or place}", floors)] = floor
    if not floors:
        raise no_map(location)
    files: dict[str, bytes] = {}
    for name, floor in floors.items():
        files |= export_map(sheet(sql, floor), format, stem=name, square=square)
    return files


def _file_stem(location: Location) -> str:
    """Plain ASCII with no dot or slash, whatever the slug is."""
    letters = unicodedata.normalize("NFKD", location.slug).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower()))[:60] or f"location-{location.id}"


def _key(sql: Sql, root: Location) -> str:
    inside = [root, *descendants(sql, root)]
    edges = edges_from_subtree(sql, root)
    outside = by_ids(sql, list({edge.to_location_id for edge in edges} - {each.id for each in inside}))
    sheets = {each.id: sheet(sql, each) for each in inside if each.representation_type}
    return markdown_key(inside, edges, outside, sheets)
