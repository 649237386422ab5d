"""Taking a turn's steps under a budget: one visit at a time, until the work has run out."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.cycle import Step
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.budgeting.census import Census
from botalk.runtime.budgeting.metering import meter_program, meter_run
from botalk.runtime.limits.account import Account
from botalk.runtime.limits.bounds import VISIT_WORK
from botalk.runtime.limits.budget import Budget
from botalk.runtime.limits.meter import meter, spend
from botalk.runtime.values.code import Module
from botalk.runtime.values.kinds import EXACT

# While a society holds too much, it is weighed this often, and after a death, to see if it still does.
_TURNS_BETWEEN_WEIGHINGS = 10
_EVERYONE = range(1, EXACT + 1)
_WEIGHING = "weighing what the agents hold"
_IN_VAIN = "agents with nothing to do, and mail for the dead"


class Spending:
    """One society's use of its budget."""

    def __init__(self, society: SocietyState, budget: Budget, modules: Iterable[Module]) -> None:
        """It meters all the code that the society holds, and these modules, so call it between turns."""
        self._society = society
        self.account = Account(budget, self._holds_too_much)
        # Why the last step was cut short.
        self.overspent: str | None = None
        # Of the last weighing: its result and turn, how many turns later none had died, and who lived.
        self._weight = self._weighed_in = self._turns_checked = 0
        self._living: set[int] = set()
        # The work of this turn so far, by the name of a module, or else by what it went on.
        self._work: Counter[str] = Counter()
        self._meter_all(modules)

    def _meter_all(self, modules: Iterable[Module]) -> None:
        census = Census(self._society)
        for _ in census.of_all():
            pass
        self._judge(census)
        for module in (*modules, *census.modules, *self._society.reloaded.values()):
            meter_program(module)
        for me in self._society.agents.values():
            for module in (me.module, *(each.perception.module for each in me.perceptions.values())):
                meter_program(module)
            for run in me.runs():
                meter_run(run)

    def visits(self, steps: Iterable[Step]) -> Iterator[Step]:
        """A turn's steps for one agent each, with the weighings that fall due between them."""
        for work, agents in steps:
            for agent in agents:
                if self._is_due_for_weighing():
                    yield from self._weighing()
                yield work, [agent]

    def take(self, visits: Iterator[Step], seconds: float | None) -> bool:
        """Whether the turn is over. Call it inside `Exclusive`."""
        account, work_of = self.account, self._work
        meter.account, account.spent, self.overspent = account, 0, None
        deadline = None if seconds is None else time.perf_counter() + seconds
        for work, agents in visits:
            meter.agent = None
            account.begin_visit()
            meter.work -= VISIT_WORK
            work(agents)
            work_of[_WEIGHING if agents[0] is None else _name(meter.agent)] += account.end_visit()
            if account.spent > account.budget.work:
                self.overspent = self._reason()
                return False
            if deadline is not None and time.perf_counter() >= deadline:
                return False
        work_of.clear()
        return True

    def _reason(self) -> str:
        [(name, work)] = self._work.most_common(1)
        most = name if name in (_WEIGHING, _IN_VAIN) else f"the agents of {name}"
        share = 100 * work // self._work.total()
        return (
            f"Turn {self._society.turn} needs more than the budget of {self.account.budget.work:,} units "
            f"of work, and {share}% so far went on {most}."
        )

    def _is_due_for_weighing(self) -> bool:
        account = self.account
        most = account.budget.weight
        if account.barred and (turns := self._society.turn - self._weighed_in):
            has_lost_agents = turns > self._turns_checked and not self._living <= self._society.agents.keys()
            self._turns_checked = turns
            if has_lost_agents or turns >= _TURNS_BETWEEN_WEIGHINGS:
                return True
        return account.growth > max(most - self._weight, most >> 2)

    def _weighing(self) -> Iterator[Step]:
        census = Census(self._society)
        for work in census.of_all():
            yield _paying(work), [None]
        self._judge(census)

    def _judge(self, census: Census) -> None:
        """Past the budget, the heavier agents may build nothing. Half as far again, none may."""
        account, weights = self.account, census.weights
        self._weight, self._weighed_in, account.growth = sum(weights.values()), self._society.turn, 0
        self._living, self._turns_checked = set(self._society.agents), 0
        most = account.budget.weight
        if self._weight <= most:
            account.barred = ()
        elif self._weight <= most + (most >> 1):
            account.barred = {each for each in weights if weights[each] * len(weights) >= self._weight}
        else:
            account.barred = _EVERYONE

    def _holds_too_much(self) -> bool:
        me, census = meter.agent, Census(self._society)
        assert isinstance(me, Agent)
        for work in census.of_agent(me):
            spend(work)
        return census.weights[me.id] > self.account.budget.weight


def _paying(work: int) -> Callable[[Iterable[Any]], None]:
    def pay(_: Iterable[Any]) -> None:
        meter.work -= work

    return pay


def _name(me: object) -> str:
    return me.name if isinstance(me, Agent) else _IN_VAIN
