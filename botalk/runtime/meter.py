"""The limits that stop runaway clauses, and the meter that counts toward them.

They count passes, calls and sizes, never time, so that a simulation is the same on every machine.
"""

from botalk.runtime.faults import LimitFault

MAX_PASSES = 2_000_000
# A unit of work is about one item visited, or 32 bytes built.
MAX_WORK = 20_000_000
MAX_CALL_DEPTH = 500
MAX_NESTING = 500
MAX_ITEMS = 1_000_000
MAX_TEXT = 10_000_000

CALL_WORK = 4
# What leaves an agent is kept or printed, so a loop may do it less often than it may compute.
OUTPUT_WORK = 40


class Meter:
    """What the running clause may still spend. There is one, since only one society steps at a time."""

    __slots__ = ("depth", "passes", "restless", "work")

    def __init__(self) -> None:
        self.passes = MAX_PASSES
        self.work = MAX_WORK
        self.depth = 0
        # Set by whatever has an effect, or reads something outside the agent's own state. A condition
        # that leaves it unset gives the same answer until the agent next acts or gets mail.
        self.restless = False

    def refill(self) -> None:
        self.passes = MAX_PASSES
        self.work = MAX_WORK


meter = Meter()


def spend(work: int) -> None:
    meter.work -= work
    if meter.work < 0:
        raise LimitFault("too much work without a wait: is a loop or recursion endless, or a value huge?")


def next_pass() -> bool:
    """Counts one pass of a loop. Always true, so that it can stand in a loop's condition."""
    meter.passes -= 1
    if meter.passes < 0:
        raise LimitFault(f"more than {MAX_PASSES:,} loop passes without a wait: is this loop endless?")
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
