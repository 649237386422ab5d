"""What a society has used of its budget.

Under a budget, the meter's work is not refilled for each clause. It is filled once for a *visit*: all that
one agent does in one step of the cycle, one perception, or the opening of one message. A turn can pause only
between visits, so a visit that uses a whole budget is ended by a fault.
"""

from collections.abc import Callable, Container

from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.budget import Budget, OutOfWork, too_heavy
from botalk.runtime.limits.meter import meter

# One for the clause that ran out, and one for an OnFail or a Finally. The rest would only repeat them.
_MOST_REPORTS = 2


class Account:
    __slots__ = (
        "_allowed",
        "_growth_before",
        "_had_grace",
        "_holds_too_much",
        "_ran_out",
        "barred",
        "budget",
        "growth",
        "reports",
        "spent",
    )

    def __init__(self, budget: Budget, holds_too_much: Callable[[], bool]) -> None:
        """`holds_too_much` weighs the running agent against the whole budget."""
        self.budget = budget
        self._holds_too_much = holds_too_much
        # The work of the finished visits of this step.
        self.spent = 0
        # The most weight that the society can have gained since it was last weighed.
        self.growth = self._growth_before = 0
        # The ids of the agents that may build nothing, since the society holds too much.
        self.barred: Container[int] = ()
        # Of this visit: what the meter was filled with, and how often running out has been reported.
        self._allowed = self.reports = 0
        self._ran_out = self._had_grace = False

    def begin_visit(self) -> None:
        meter.work = self._allowed = self.budget.work
        self._growth_before = self.growth
        self._ran_out = self._had_grace = False
        self.reports = 0

    def end_visit(self) -> int:
        """Gives its work."""
        work = self._allowed - meter.work
        self.spent += work
        # For the small things that nothing weighs as they are made, such as events and numbers.
        self.growth += work >> 2
        return work

    def renew(self) -> None:
        """Goes on with the visit as if it were another."""
        self.end_visit()
        self.begin_visit()

    @property
    def has_run_out(self) -> bool:
        """The agent starts nothing more in this visit."""
        return self._ran_out or meter.work < 0

    def out_of_work(self, refused: int) -> LimitFault:
        """`refused` is the work that the meter could not pay for. Most is paid for before it is done."""
        meter.work = min(-1, meter.work + refused)
        self._ran_out = True
        return OutOfWork(self.budget)

    def give_grace(self) -> None:
        """Lets OnFail and Finally clauses run after the work has run out, once in a visit."""
        if meter.work < 0 and not self._had_grace:
            self._ran_out = self._had_grace = True
            grace = self.budget.work >> 2
            self._allowed += grace - meter.work
            meter.work = grace

    def is_worth_reporting(self, fault: Fault) -> bool:
        if not isinstance(fault, OutOfWork):
            return True
        self.reports += 1
        return self.reports <= _MOST_REPORTS

    def grow(self, weight: int) -> None:
        """The running agent builds something."""
        self.growth += weight
        me = meter.agent
        if me is None or not weight:
            return
        if me.id in self.barred:
            raise too_heavy(self.budget)
        # The society is weighed only between visits, which would be too late for this one.
        if self.growth - self._growth_before > self.budget.weight:
            self._growth_before = self.growth
            if self._holds_too_much():
                raise too_heavy(self.budget)
