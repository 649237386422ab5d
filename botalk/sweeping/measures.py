"""What `--measure` says, and reading it from the agents when a run has ended."""

import re
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from botalk.project import did_you_mean
from botalk.runtime import Agent, Belief, Fault
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.values.access import length
from botalk.runtime.values.kinds import NUMBERS, SCALARS, Value
from botalk.runtime.values.text import brief, quoted
from botalk.sweeping.entries import ABSENT, Entry, runs
from botalk.sweeping.variables import Scalar

# Each is given one number or more.
_STATISTICS: dict[str, Callable[[list[float]], float | None]] = {
    "mean": statistics.fmean,
    "median": statistics.median,
    "sd": lambda numbers: statistics.stdev(numbers) if len(numbers) > 1 else None,
    "min": min,
    "max": max,
    "sum": sum,
}
_COUNT = "count"
_LENGTH = ".length"
# Excel's cells hold 32,767 characters, and it spills the rest into other rows.
_LONGEST_TEXT = 32_000


@dataclass(frozen=True)
class Population:
    """How many living agents run a module."""

    module: str

    def __str__(self) -> str:
        return f"{_COUNT}({self.module})"

    def read(self, society: ObservableSociety) -> int:
        return sum(runs(agent.module, self.module) for agent in _survivors(society))


@dataclass(frozen=True)
class BeliefMeasure:
    entry: Entry
    is_length: bool
    statistic: str | None

    def __str__(self) -> str:
        each = f"{self.entry}{_LENGTH * self.is_length}"
        return f"{self.statistic}({each})" if self.statistic else each

    @property
    def is_truth(self) -> bool:
        """Whether it asks if a belief is held."""
        return len(self.entry.steps) == 1 and not self.is_length

    def read(self, society: ObservableSociety) -> Scalar | None:
        """Raises Fault."""
        agents = [agent.id for agent in _survivors(society) if self.entry.is_for(agent.module)]
        found = (self._value(society, agent_id) for agent_id in sorted(agents))
        values = [value for value in found if value is not None]
        if self.statistic == _COUNT:
            return sum(value is not False for value in values)
        others = [value for value in values if type(value) not in NUMBERS]
        if not values:
            return 0 if self.statistic == "sum" else None
        if self.statistic is None and (others or len(values) == 1):
            return _cell(values[0] if len(values) == 1 else values)
        if others:
            raise Fault(f"an agent has {brief(others[0])} there, which is not a number")
        # The plus makes a number of a boolean.
        return _STATISTICS[self.statistic or "mean"]([+value for value in values])

    def _value(self, society: ObservableSociety, agent_id: int) -> Value:
        value = self.entry.find(society.beliefs(agent_id, self.entry.name))
        if value is ABSENT:
            return False if self.is_truth else None
        if self.is_length:
            return length(value)
        return value.believe_true if isinstance(value, Belief) else value


Measure: TypeAlias = Population | BeliefMeasure


def parse_measure(text: str) -> Measure:
    """Raises ValueError."""
    statistic, inner = None, text.strip()
    if found := re.fullmatch(r"(\w+)\((.*)\)", inner):
        statistic, inner = found[1], found[2].strip()
        if statistic not in (known := [*_STATISTICS, _COUNT]):
            hint = did_you_mean(statistic, known) or f"there are {', '.join(known)}"
            raise ValueError(f"there is no statistic `{statistic}`; {hint}")
    if statistic == _COUNT and inner.isidentifier():
        return Population(inner)
    entry = Entry.parse(inner.removesuffix(_LENGTH))
    if not (entry.steps or inner.endswith(_LENGTH)):
        raise ValueError(
            f"`{inner}` is not a value; write {inner}|KEY|ENTRY, or {inner}{_LENGTH} to count such beliefs. "
            "A world's figures need no --measure"
        )
    return BeliefMeasure(entry, inner.endswith(_LENGTH), statistic)


def _survivors(society: ObservableSociety) -> list[Agent]:
    dying = society.dying
    return [agent for agent in society.living.values() if agent.id not in dying]


def _cell(value: Value) -> Scalar:
    cell: Scalar = value if type(value) in SCALARS else quoted(value)
    return f"{cell[:_LONGEST_TEXT]}…" if isinstance(cell, str) and len(cell) > _LONGEST_TEXT else cell
