"""Stores and reads the picture of a map. The map names it by its hash, under `extra.image`.

A row is never updated, so the history holds a picture's bytes only once it has been deleted.
"""

from generators.map_view import MapView
from locations.db.sql import Sql
from locations.map_images import MapImage
from locations.tree.seen_cells import SeenCells
from locations.values import Location

_ROW = """SELECT sha256, pixels_per_cell, content FROM {images}
    WHERE location_id = :id AND sha256 = :sha256 LIMIT 1"""
_DELETE_OTHERS = """DELETE FROM {images}
    WHERE location_id = :id AND (sha256, pixels_per_cell) <> (:sha256, :pixels)"""
_INSERT = """INSERT INTO {images} (location_id, sha256, pixels_per_cell, content)
    SELECT :id, :sha256, :pixels, :content WHERE NOT EXISTS (SELECT FROM {images} WHERE location_id = :id)"""


def stored_image(sql: Sql, location: Location, view: MapView, seen: SeenCells | None) -> MapImage | None:
    """The picture that the location's stored map names, if any. `seen` is None except for a party."""
    sha256 = view.extra.get("image")
    rows = sql.rows(_ROW, id=location.id, sha256=sha256) if isinstance(sha256, str) else ()
    if not rows:
        return None
    return MapImage(rows[0][0], rows[0][1], bytes(rows[0][2]), None if seen is None else seen.rows)


def store_image(sql: Sql, location_id: int, image: MapImage) -> None:
    """Make this the location's only picture."""
    values = {"id": location_id, "sha256": image.sha256, "pixels": image.pixels_per_cell}
    sql.run(_DELETE_OTHERS, **values)
    sql.run(_INSERT, content=image.whole_file(), **values)
