"""The methods of `Tree` for dumps, copies and imports."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, Literal

from locations.api.base import XY, warn
from locations.api.reads import Reads
from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.files import whole_file
from locations.tree.fields import check_flag
from locations.values import Location, Ref

File = str | os.PathLike[str] | BinaryIO


class Files(Reads):
    def dump(self, ref: Ref, file: File) -> int:
        """Write the subtree with its maps and edges as JSON, and return how many locations it holds.

        A file at that path is replaced only once the new one is whole.
        """
        from locations.tree import dumps

        self._access.require_game_master()
        root = self.get(ref)
        with _opened(file, "wb") as stream:
            count, warnings = self._access.snapshot(dumps.dump, root, stream)
        return warn(count, warnings)

    def load(
        self, file: File, *, name: str | None = None, under: Ref | None = None, xy: XY | None = None
    ) -> Location:
        """Store a dump with new ids, whole or not at all, as a new root or `under` a location.

        On a map it stands at `xy`, or else on a cell that suits it, and joins that map's travel network.
        """
        from locations.importing import destinations, dump_storage
        from locations.tree import dumpfile

        self._access.require_game_master()
        with _opened(file, "rb") as stream:
            contents = dumpfile.parse(stream)
        destination = destinations.Destination(under=under, xy=xy, name=name)
        return warn(*self._access.change("load", dump_storage.load, contents, destination))

    def copy(
        self, ref: Ref, under: Ref | None = None, name: str | None = None, *, xy: XY | None = None
    ) -> Location:
        """Copy a subtree with its maps, inner edges and parties. `under` and `xy` are as in `load`."""
        from locations.importing import destinations, dump_storage
        from locations.tree import dumpfile, dumps

        def read(sql: Sql) -> tuple[dumpfile.Contents, list[str]]:
            with BytesIO() as buffer:
                warnings = dumps.dump(sql, ref, buffer, "copy")[1]
                buffer.seek(0)
                return dumpfile.parse(buffer), warnings

        self._access.require_game_master()
        contents, left_out = self._access.snapshot(read)
        for row in contents.locations:
            row.update(revision=1, created_at=None, updated_at=None)
        destination = destinations.Destination(under=under, xy=xy, name=name)
        copied, warnings = self._access.change("copy", dump_storage.load, contents, destination)
        return warn(copied, left_out + warnings)

    def import_file(
        self,
        file: File,
        under: Ref | None = None,
        name: str | None = None,
        *,
        kind: str | None = None,
        xy: XY | None = None,
        at: Ref | None = None,
        scale: str | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
        progress: Callable[[int, int], None] | None = None,
    ) -> Location:
        """Store an Azgaar world, a One Page Dungeon, a list of places or a picture, whole or not at all.

        Warnings say what was left out. `at` fills a location that has no map, or updates an earlier import.
        A dry run stores nothing, and returns a location with the id 0.
        """
        from locations.importing import destinations, importer, source

        self._access.require_game_master()
        with _opened(file, "rb") as stream:
            read = source.read_source(stream, scale, encoding)
        destination = destinations.Destination(under=under, xy=xy, name=name, kind=kind, at=at)
        return warn(
            *importer.import_source(self._access, read, destination, check_flag("dry_run", dry_run), progress)
        )


@contextmanager
def _opened(file: File, mode: Literal["rb", "wb"]) -> Iterator[BinaryIO]:
    if not isinstance(file, str | os.PathLike):
        yield file
        return
    try:
        path = Path(file)
        # A pipe or a device is written directly, and `open` gives the reason why a read-only file cannot be.
        replaceable = mode == "wb" and (not path.exists() or (path.is_file() and os.access(path, os.W_OK)))
        with whole_file(Path(os.path.realpath(path))) if replaceable else path.open(mode) as stream:
            yield stream
    except OSError as error:
        raise InvalidInput(
            f"Cannot {'read' if mode == 'rb' else 'write'} {file}: {error.strerror}."
        ) from None
