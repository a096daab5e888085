"""Writes a command's output files: all of them or none, and over existing ones only with --force."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from locations import Conflict, InvalidInput
from locations.files import flush_to_disk, whole_file


def refuse_existing(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if path.is_dir():
            raise InvalidInput(f"{path} is a folder. Name a file.")
        if not force and (path.exists() or path.is_symlink()):
            raise Conflict(f"{path} exists already. Use --force to overwrite it.")


@contextmanager
def new_file(path: Path, force: bool) -> Iterator[BinaryIO]:
    """Open a temporary file, which is renamed to `path` once it is completely written."""
    try:
        refuse_existing([path], force)
        if path.exists() and not path.is_file():
            raise InvalidInput(f"{path} is a device or a pipe. Name a file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as file:
            yield file
    except OSError as error:
        raise InvalidInput(f"Cannot write {path}: {error.strerror}.") from None


def write_files(files: Mapping[Path, bytes], force: bool) -> None:
    with ExitStack() as stack:
        for path, content in files.items():
            file = stack.enter_context(new_file(path, force))
            file.write(content)
            flush_to_disk(file)  # Any failure must come before the first file is renamed.
