"""The methods of `Tree` for dumps."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal

from locations.api.base import warn
from locations.api.reads import Reads
from locations.errors import InvalidInput
from locations.files import whole_file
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

    def load(self, file: File, *, name: str | None = None) -> Location:
        """Store a dump as a new root with new ids, whole or not at all."""
        from locations.tree import dumpfile, dumps

        with _opened(file, "rb") as stream:
            contents = dumpfile.parse(stream)
        return self._access.change("load", dumps.load, contents, name)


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
