"""Writes a file so that a failure, such as a full disk, leaves the earlier file of that name as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes its name only once it is whole, with the permissions of the file that it replaces."""
    partial = path.parent / f".{token_hex(8)}.part"
    try:
        with partial.open("xb") as file:
            with suppress(OSError):  # There is no earlier file, or the file system has no permissions.
                shutil.copymode(path, partial)
            yield file
            flush_to_disk(file)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def flush_to_disk(file: BinaryIO) -> None:
    """Some file systems report a full disk only at this point."""
    file.flush()
    os.fsync(file.fileno())
