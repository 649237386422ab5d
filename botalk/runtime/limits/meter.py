"""The meter, which counts what the running clause does."""

from collections.abc import Callable, Container
from typing import Any, Protocol

from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.bounds import CALL_WORK, MAX_CALL_DEPTH, MAX_PASSES, MAX_WORK, START_WORK
from botalk.runtime.limits.budget import Budget

# Weighing an agent visits all that it holds, so it is done only after the agent has built this much.
_WEIGH_AFTER = 6_000_000
# Literals are not metered, so each pass of a long loop is taken to build this much.
_PASS_WEIGHT = 16
# A pass does more than count only when these bits of the passes left are 0.
_BETWEEN_CHECKS = 1023


class Metered(Protocol):
    """An agent, as the meter knows it."""

    id: int
    # The weight of what it has made since it was last weighed.
    built: int

    def check_weight(self) -> None: ...


class Accounting(Protocol):
    """An `Account`, as the meter knows it."""

    budget: Budget
    barred: Container[int]
    reports: int

    @property
    def has_run_out(self) -> bool: ...
    def out_of_work(self, refused: int) -> LimitFault: ...
    def give_grace(self) -> None: ...
    def renew(self) -> None: ...
    def is_worth_reporting(self, fault: Fault) -> bool: ...
    def grow(self, weight: int) -> None: ...


class Meter:
    """There is one, since only one society steps at a time. Operations on values find their agent here."""

    __slots__ = ("account", "agent", "depth", "impure", "on_change", "passes", "restarted", "work")

    def __init__(self) -> None:
        self.agent: Metered | None = None
        # Only while a society with a budget steps. Then `work` is what is left for the whole visit.
        self.account: Accounting | None = None
        # What the clause may still spend, and how many calls it is inside.
        self.passes = MAX_PASSES
        self.work = MAX_WORK
        self.depth = 0
        # The count has started again since it was last refilled.
        self.restarted = False
        # Set by whatever has an effect, or reads something outside the agent. A condition that leaves it
        # unset gives the same answer until the agent next acts or gets mail, so the agent can sleep.
        self.impure = False
        # For observers and rules: called with a list, record or belief, the key that changed, and its value.
        self.on_change: Callable[[Any, Any, Any], None] | None = None

    def refill(self, agent: Metered | None) -> None:
        self.agent = agent
        self.passes = MAX_PASSES
        self.work = MAX_WORK if self.account is None else self.work - START_WORK
        self.restarted = False

    def start_again(self) -> None:
        """Lets Finally clauses run after a passed limit. It works once, since they may be endless too."""
        if self.account is not None:
            self.account.give_grace()
        if not self.restarted:
            self.refill(self.agent)
            self.restarted = True


meter = Meter()


def spend(work: int) -> None:
    meter.work -= work
    if meter.work < 0:
        if meter.account is not None:
            raise meter.account.out_of_work(work)
        raise LimitFault("too much work without a wait: is a loop or recursion endless, or a value huge?")


def charge(work: int) -> None:
    """Counts work that only a budget counts. It raises nothing: the next statement will."""
    if meter.account is not None:
        meter.work -= work


def prepay(work: int) -> None:
    """As `charge`, for what could take too long to be paid for afterwards."""
    if meter.account is not None:
        spend(work)


def build(weight: int, work: int) -> None:
    """Counts a new value toward what the running agent may hold, and the work of making it."""
    spend(work)
    if meter.account is not None:
        meter.work -= weight >> 3
        meter.account.grow(weight)
        return
    me = meter.agent
    if me is not None:
        me.built += weight
        if me.built > _WEIGH_AFTER:
            me.built = 0
            me.check_weight()


def next_pass() -> bool:
    """Counts one pass of a loop. Always true, so that it can stand in a loop's condition."""
    if not meter.passes & _BETWEEN_CHECKS and meter.passes != MAX_PASSES:
        if not meter.passes:
            raise LimitFault(f"more than {MAX_PASSES:,} loop passes without a wait: is this loop endless?")
        if meter.account is None:
            build((_BETWEEN_CHECKS + 1) * _PASS_WEIGHT, 0)
    meter.passes -= 1
    return True


def count_passes(count: int) -> None:
    """As so many calls of `next_pass`."""
    if meter.account is not None:
        # For listing the items, since a query may end before it has paid for their passes.
        spend(count >> 3)
    while count > (unchecked := meter.passes & _BETWEEN_CHECKS):
        meter.passes -= unchecked
        next_pass()
        count -= unchecked + 1
    meter.passes -= count


def enter_call() -> None:
    """Counts one call; the caller lowers `meter.depth` when it is over."""
    if meter.depth >= MAX_CALL_DEPTH:
        raise LimitFault(f"more than {MAX_CALL_DEPTH} nested calls: is this recursion endless?")
    spend(CALL_WORK)
    meter.depth += 1
