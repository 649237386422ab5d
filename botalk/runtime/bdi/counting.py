"""Counting the sites that agents come to, and telling whose run each is in. It is for the debugger."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from botalk.runtime.bdi.agent import Agent, PlanState
from botalk.runtime.bdi.runs import Intention, PlanRun
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.sites import Site

# Within one agent, and the same in a restored society: a plan's name or an intention's id. None outside any
# run, as in an Init section, a perception or a condition that Think checks.
RunName: TypeAlias = str | int | None


def running_name(agent: Agent) -> RunName:
    """Of the run whose site or event is being heard."""
    return _name(agent.society.running)


def _name(run: object) -> RunName:
    if isinstance(run, PlanRun | PlanState):
        return run.plan.name
    return run.id if isinstance(run, Intention) else None


def running_can_wait(agent: Agent) -> bool:
    return isinstance(agent.society.running, PlanRun | Intention)


def running_level(agent: Agent) -> int:
    """How many goals and commands deep that run is. An intention's own goal does not count."""
    return max(0, meter.depth - isinstance(agent.society.running, Intention))


class Caller(NamedTuple):
    agent: Agent
    run: RunName
    level: int


def running_caller(agent: Agent) -> Caller | None:
    """The run of another agent that waits for the result of that run."""
    run = agent.society.running
    if not isinstance(run, Intention) or run.sender == agent.id:
        return None
    other = agent.society.agents.get(run.sender)
    if other is None or other.agenda is None or (waiting := other.agenda.asked.get(run.ticket)) is None:
        return None
    # Its last call is the one to this agent.
    return Caller(other, _name(waiting), len(waiting.calls) - 1 - isinstance(waiting, Intention))


def is_under_way(agent: Agent, run: RunName) -> bool:
    if isinstance(run, str):
        return run in agent.plans and agent.plans[run].run is not None
    return agent.agenda is not None and run in agent.agenda.intentions


@dataclass(slots=True)
class Visited:
    """Who has come to a site in some stretch of time."""

    # By agent and name, the least level of each run that can wait.
    runs: dict[tuple[int, RunName], int] = field(default_factory=dict)
    # The ids of the agents, but for those that were only deep inside such a run.
    agents: set[int] = field(default_factory=set)

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        return 120 * len(self.runs) + 60 * len(self.agents)

    def merge(self, other: "Visited") -> None:
        self.agents |= other.agents
        for run, level in other.runs.items():
            self.runs[run] = min(level, self.runs.get(run, level))


class SiteCounter:
    """`hear` is called before every statement, so all that it can leave to `heed` it does.

    Minor sites are not counted, so those that are not heeded can be switched off.
    """

    __slots__ = (
        "_agent",
        "_depth",
        "_heed",
        "_only_counted",
        "_only_noted",
        "_run",
        "_switched_off",
        "_visited",
        "count",
    )

    def __init__(self, heed: Callable[[Agent, Site], None]) -> None:
        self.count = 0
        # The sites that are not heeded. Only where a function begins or goes on can there be news to note.
        self._only_counted: set[Site] = set()
        self._only_noted: set[Site] = set()
        self._switched_off: list[Site] = []
        self._heed = heed
        self.note_in(Visited())

    def pass_over(self, site: Site) -> None:
        """Does not call `heed` there, until `heed_all`."""
        if site.is_minor:
            site.is_on = False
            self._switched_off.append(site)
        else:
            (self._only_noted if site.is_first or site.follows_wait else self._only_counted).add(site)

    def heed_all(self) -> None:
        """From any thread."""
        self._only_counted.clear()
        self._only_noted.clear()
        with suppress(IndexError):
            while True:
                self._switched_off.pop().is_on = True

    def note_in(self, visited: Visited) -> None:
        self._visited = visited
        # What was last noted.
        self._agent: Agent | None = None
        self._run: object = None
        self._depth = 0

    def hear(self, me: Agent, site: Site) -> None:
        if site in self._only_counted:
            self.count += 1
            return
        if not site.is_minor:
            self.count += 1
        if site not in self._only_noted:
            self._heed(me, site)
        # Only now, so that while `heed` halts, all that has been noted is in the past.
        run = me.society.running
        if run is None or type(run) is PlanState:
            if me is not self._agent:
                self._agent = me
                self._visited.agents.add(me.id)
        elif run is not self._run or meter.depth < self._depth:
            self._run, self._depth = run, meter.depth
            if type(run) is PlanRun:
                name, level = (me.id, run.plan.name), meter.depth
            else:
                name, level = (me.id, running_name(me)), running_level(me)  # type: ignore[assignment]
            runs = self._visited.runs
            if name not in runs or level < runs[name]:
                runs[name] = level
                if not level:
                    self._visited.agents.add(me.id)
