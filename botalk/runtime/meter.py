"""The limits that stop runaway clauses, and the meter that counts toward them.

They count passes, calls and sizes, never time, so that a simulation is the same on every machine.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from botalk.runtime.faults import LimitFault
from botalk.runtime.weight import weigh

if TYPE_CHECKING:
    from botalk.runtime.agent import Agent

MAX_PASSES = 2_048_000
# A unit of work takes about as long as visiting one item.
MAX_WORK = 20_000_000
MAX_CALL_DEPTH = 500
MAX_NESTING = 500
MAX_ITEMS = 1_000_000
MAX_TEXT = 10_000_000
MAX_WEIGHT = 12_000_000
MAX_MAIL = 4_000_000
MAX_AGENTS = 1_000_000

# How much an agent may build before it is weighed again.
_WEIGH_AFTER = 6_000_000
# Literals are not metered, so each pass of a long loop is taken to build this much.
_PASS_WEIGHT = 16

CALL_WORK = 2
# What leaves an agent is kept or printed, so a loop may do it less often than it may compute.
OUTPUT_WORK = 40


class Meter:
    """What the running clause may still spend. There is one, since only one society steps at a time."""

    __slots__ = ("agent", "depth", "passes", "restless", "work")

    def __init__(self) -> None:
        self.agent: Agent | None = None
        self.passes = MAX_PASSES
        self.work = MAX_WORK
        self.depth = 0
        # Set by whatever has an effect, or reads something outside the agent's own state. A condition
        # that leaves it unset gives the same answer until the agent next acts or gets mail.
        self.restless = False

    def refill(self, agent: Agent) -> None:
        self.agent = agent
        self.passes = MAX_PASSES
        self.work = MAX_WORK


meter = Meter()


def spend(work: int) -> None:
    meter.work -= work
    if meter.work < 0:
        raise LimitFault("too much work without a wait: is a loop or recursion endless, or a value huge?")


def build(weight: int, work: int) -> None:
    """Counts a new value toward what the running agent may hold, and the work of making it."""
    spend(work)
    me = meter.agent
    if me is None:
        return
    me.built += weight
    if me.built > _WEIGH_AFTER:
        me.built = 0
        held, visited = weigh(me, MAX_WEIGHT)
        if held > MAX_WEIGHT:
            # A text that comes from another part is a copy, where one process may have shared it.
            if me.stage.is_a_part and weigh(me, MAX_WEIGHT, equal_texts_once=True)[0] <= MAX_WEIGHT:
                me.stage.doubt = f"{me} holds too many copies of long texts"
            raise LimitFault("this agent holds too much: does a value grow without end?")
        spend(visited >> 1)


def next_pass() -> bool:
    """Counts one pass of a loop. Always true, so that it can stand in a loop's condition."""
    if not meter.passes & 1023 and meter.passes != MAX_PASSES:
        if not meter.passes:
            raise LimitFault(f"more than {MAX_PASSES:,} loop passes without a wait: is this loop endless?")
        build(1024 * _PASS_WEIGHT, 0)
    meter.passes -= 1
    return True


def enter_call() -> None:
    """Counts one call; the caller lowers `meter.depth` when it is over."""
    if meter.depth >= MAX_CALL_DEPTH:
        raise LimitFault(f"more than {MAX_CALL_DEPTH} nested calls: is this recursion endless?")
    spend(CALL_WORK)
    meter.depth += 1


def too_many(what: str) -> LimitFault:
    return LimitFault(f"more than {MAX_ITEMS:,} {what}")


def too_long() -> LimitFault:
    return LimitFault(f"a text of more than {MAX_TEXT:,} characters")


def too_deep() -> LimitFault:
    return LimitFault(f"a value nested more than {MAX_NESTING} deep")
