"""Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects and little garbage, where looking for cycles can double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def collect_seldom() -> None:
    """For a process that plays turns until it ends.

    Each turn makes and frees many thousands of objects. By default, Python looks for cycles after every 700.
    """
    gc.freeze()
    gc.set_threshold(50_000)
