"""Locks that are safe across `fork`."""

# It has a lock of this kind too, which must be made before ours: Lark takes it while we hold one.
import logging  # noqa: F401
import os
import sys
import threading
from contextlib import AbstractContextManager


def fork_safe_lock() -> AbstractContextManager[bool]:
    """A lock that `fork` waits for, so a child finds it free, and what it guards in one piece.

    `fork` takes these in the reverse order of their making. Code that holds two must take them in that order.
    """
    lock = threading.RLock()
    if sys.platform != "win32":
        os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)
    return lock
