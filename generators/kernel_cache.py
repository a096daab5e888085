"""The disk cache for the machine code of kernels. It extends numba's, which is no public interface."""

import logging
import os
import stat
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from numba.core import caching
from numba.core.dispatcher import Dispatcher
from numba.core.runtime.nrt import rtsys

before_compiling: list[Callable[[], None]] = []
"""These are called when this process first has to compile a kernel."""


@cache
def _announce() -> None:
    logging.getLogger("generators").info(
        "Compiling the map generators for this machine. It takes some seconds, and is kept for next time."
    )
    for callback in before_compiling:
        callback()


def _sources(function: Any, seen: set[Any]) -> set[str]:
    """The files of a function and of every kernel that it reaches."""
    seen.add(function)
    files = {function.__code__.co_filename}
    for name in function.__code__.co_names:
        callee = function.__globals__.get(name)
        if isinstance(callee, Dispatcher) and callee.py_func not in seen:
            files |= _sources(callee.py_func, seen)
    return files


@cache
def _digest(file: str) -> str:
    return blake2b(Path(file).read_bytes(), digest_size=8).hexdigest()


class _TemporaryLocator(caching.UserWideCacheLocator):
    """The last resort where neither the install nor the home can be written: a private temporary folder."""

    def get_cache_path(self) -> str:
        user = os.getuid() if hasattr(os, "getuid") else 0
        folder = Path(tempfile.gettempdir(), f"locations-tree-kernels-{user}")
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
        # The cache holds machine code, so no other user may be able to write to it.
        if not stat.S_ISDIR(found.st_mode) or found.st_uid != user or found.st_mode & 0o022:
            raise PermissionError(f"{folder} is not private")
        return str(folder / Path(super().get_cache_path()).name)  # type: ignore[no-untyped-call]


class _Storage(caching.CompileResultCacheImpl):
    _locator_classes = [*caching.CompileResultCacheImpl._locator_classes, _TemporaryLocator]  # noqa: RUF012


class KernelCache(caching.FunctionCache):
    """numba's cache, extended to notice a change to a called kernel in another file."""

    _impl_class = _Storage

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        sources = sorted(map(_digest, _sources(self._py_func, set())))
        return super()._index_key(sig, codegen), tuple(sources)  # type: ignore[no-untyped-call]

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """numba's own method first imports all that compiling needs. Running needs only its allocator."""
        compiled = None
        rtsys.initialize(target_context)
        with suppress(Exception):  # A damaged or outdated entry is a miss.
            compiled = self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        if compiled is None:
            _announce()
            logging.getLogger(__name__).debug("Compiling %s.", self._py_func.__name__)
        return compiled

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # A full disk costs only the next compile.
            try:
                super().save_overload(sig, data)  # type: ignore[no-untyped-call]
            except Exception:  # The index cannot be read: start a new one.
                self.flush()  # type: ignore[no-untyped-call]
                super().save_overload(sig, data)  # type: ignore[no-untyped-call]


class NoCache(caching.NullCache):
    def load_overload(self, sig: Any, target_context: Any) -> None:
        _announce()
