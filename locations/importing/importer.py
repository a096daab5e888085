"""Imports a file: recognises it, reads it with no lock held, and stores it as one change."""

import logging
from collections.abc import Callable
from importlib import import_module

from locations.db.access import Access
from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.importing.destinations import Destination
from locations.importing.readings import ImportedMap, Reading
from locations.importing.registry import reader_for
from locations.importing.source import Source
from locations.values import Location

_log = logging.getLogger(__name__)

Result = tuple[Location, list[str]]
"""The location that was made or filled, and the warnings."""


class _DryRun(Exception):
    """Rolls back an import that has succeeded. Its argument is the result."""


def import_source(
    access: Access,
    source: Source,
    destination: Destination,
    dry_run: bool,
    progress: Callable[[int, int], None] | None,
) -> Result:
    """A dry run does all the work and rolls it back, so it meets the same refusals."""
    if destination.at is not None and destination != Destination(at=destination.at):
        raise InvalidInput(
            "`at` fills a location that exists, so it goes with none of under, xy, name and kind."
        )
    reader = reader_for(source)
    _log.info("Reading %s.", reader.title)
    reading: Reading = import_module(f"locations.importing.readers.{reader.name}").read(source)
    count = len(reading.draft.children if isinstance(reading, ImportedMap) else reading.places)
    _log.info("Storing %s.", f"{count:,} place{'s' * (count > 1)}" if count else "it")
    if progress and count and isinstance(reading, ImportedMap):  # A list reports its own steps.
        progress(0, count)

    def store(sql: Sql) -> Result:
        if isinstance(reading, ImportedMap):
            from locations.importing.map_storage import store_imported_map

            result = store_imported_map(sql, reading, reader.name, destination)
            if progress and count:
                progress(count, count)
        else:
            from locations.importing.list_storage import store_list

            result = store_list(sql, reading, destination, progress)
        if dry_run:
            raise _DryRun(result)
        return result

    try:
        return access.change("import", store)
    except _DryRun as rolled_back:
        location, warnings = rolled_back.args[0]
        return location._replace(id=0), warnings
