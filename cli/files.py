"""Writes a command's output files: all of them or none, and over nothing unless forced."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from locations import Conflict, InvalidInput


def refuse_existing(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if path.is_dir():
            raise InvalidInput(f"{path} is a folder. Name a file.")
        if not force and (path.exists() or path.is_symlink()):
            raise Conflict(f"{path} exists already. Use --force to overwrite it.")


@contextmanager
def new_file(path: Path, force: bool) -> Iterator[BinaryIO]:
    """A file that takes its name only once it is whole."""
    partial = path.parent / f".{token_hex(8)}.part"
    try:
        refuse_existing([path], force)
        if path.exists() and not path.is_file():
            raise InvalidInput(f"{path} is a device or a pipe. Name a file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as file:
                yield file
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidInput(f"Cannot write {path}: {error.strerror}.") from None


def write_files(files: Mapping[Path, bytes], force: bool) -> None:
    with ExitStack() as stack:
        for path, content in files.items():
            stack.enter_context(new_file(path, force)).write(content)
