"""Counts the kernels that worker processes compile, so that a client can say why a first map is slow."""

import logging
import multiprocessing


class CompileProgress:
    """A count in shared memory, which the server hands to each worker process as it starts."""

    def __init__(self) -> None:
        self._count = multiprocessing.get_context("spawn").RawValue("i")

    @property
    def count(self) -> int:
        """The kernels that the work now running has begun to compile."""
        return int(self._count.value)

    def reset(self) -> None:
        self._count.value = 0

    def watch(self) -> None:
        """In a worker process: count each kernel that `generators.kernel_cache` reports."""
        logger = logging.getLogger("generators.kernel_cache")
        logger.setLevel(logging.DEBUG)
        logger.addFilter(self._count_and_drop)

    def _count_and_drop(self, _: logging.LogRecord) -> bool:
        self._count.value += 1
        return False
