"""A turn changes what a process has only one of: the meter, the collector and the recursion limit.

So one society steps at a time, and each puts those back as it found them.
"""

import gc
import os
import sys
import threading
from typing import Any

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.places import current_place
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.kinds import Value

# Python frames enough for the deepest calls and values that the limits allow.
_FRAMES = 50_000
_lock = threading.RLock()
# What each turn under way has to put back. A world may step another society from inside a turn.
_saved: list[tuple[Any, ...]] = []


class Exclusive:
    """Stands around a turn, or a slice of one."""

    __slots__ = ("_on_change",)

    def __init__(self, society: SocietyState) -> None:
        self._on_change = _tell_of_change if society.observer is not None or society.has_rules else None

    def __enter__(self) -> None:
        _lock.acquire()
        frames = sys.getrecursionlimit()
        counts = meter.agent, meter.passes, meter.work, meter.depth, meter.impure, meter.on_change
        _saved.append((threading.get_ident(), gc.isenabled(), frames, counts, meter.account))
        # Collections that find nothing make a turn's cost grow faster than the number of agents.
        gc.disable()
        sys.setrecursionlimit(frames + _FRAMES)
        meter.depth, meter.on_change, meter.account = 0, self._on_change, None

    def __exit__(self, *_: object) -> None:
        _put_back()
        _lock.release()


def _put_back() -> None:
    _, collecting, frames, counts, meter.account = _saved.pop()
    meter.agent, meter.passes, meter.work, meter.depth, meter.impure, meter.on_change = counts
    sys.setrecursionlimit(frames)
    if collecting:
        gc.enable()


def hear_of_changes(society: SocietyState) -> None:
    """An agent has got rules, which must know when a list or record changes. It is called during a turn."""
    society.has_rules = True
    meter.on_change = _tell_of_change


def _tell_of_change(holder: Value, at: Value, value: Value) -> None:
    me = meter.agent
    if not isinstance(me, Agent):
        return
    if me.rules is not None:
        me.rules.changed_inside(me, holder)
    if me.society.observer is not None:
        me.society.observer.changed(me, current_place(), holder, at, value)


def _after_fork() -> None:
    """The child has only the thread that forked, so another thread's turn will never end there."""
    global _lock
    if not _saved or _saved[0][0] != threading.get_ident():
        while _saved:
            _put_back()
        _lock = threading.RLock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
