"""What loops, waits and the failing commands need at run time."""

import math
from collections.abc import Callable, Iterator
from typing import NoReturn, TypeAlias

from botalk.runtime.faults import Fault
from botalk.runtime.meter import next_pass, spend
from botalk.runtime.text import text
from botalk.runtime.values import LISTS, NUMBERS, RECORDS, Value, wrong_kind

# What an Execute yields at a wait: the turns to sleep (0 for none), and a condition that ends it early.
Wait: TypeAlias = tuple[float, Callable[[], Value] | None]

_GO_ON: Wait = (0, None)


def bound(value: Value) -> Value:
    if type(value) in NUMBERS:
        return +value
    raise wrong_kind("a `for` bound", "a number", value)


def each(value: Value) -> Iterator[Value]:
    if value is None:
        return
    if type(value) not in LISTS and type(value) not in RECORDS:
        raise wrong_kind("`foreach`", "a list or a record", value)
    spend(len(value) >> 3)
    for member in tuple(value):
        next_pass()
        yield member


def turns(count: Value) -> Wait:
    if type(count) not in NUMBERS:
        raise wrong_kind("`wait`", "a number of turns", count)
    return max(0, math.ceil(count)), None


def until(condition: Callable[[], Value], patience: Callable[[], Value] | None = None) -> Wait:
    holds = bool(condition())
    longest = math.inf if patience is None else turns(patience())[0]
    return _GO_ON if holds else (longest, condition)


def fail(message: Value) -> NoReturn:
    raise Fault(text(message))
