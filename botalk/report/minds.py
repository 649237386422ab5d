"""What the followed agents believe and intend, turn after turn. Looking runs none of their code.

All are looked at for a snapshot. Between two, one agent is looked at for a *moment*: when it is born, dies or
has a fault, which are the turns that a reader jumps to.
"""

from collections.abc import Callable, Hashable, Iterable
from itertools import islice

from botalk.report.beliefs import Beliefs
from botalk.report.excerpts import call
from botalk.report.explaining import Explainer
from botalk.report.journal import Journal
from botalk.report.places import Places
from botalk.report.plans import Plans
from botalk.report.population import Population
from botalk.report.runs import Runs
from botalk.report.timeline import Timeline
from botalk.runtime import Agent, Belief, FaultReport
from botalk.runtime.observer import Observer, Place, Plan, holds_of
from botalk.runtime.values.kinds import Value

_MAX_HOLDS = 10
# Of one snapshot, in bytes.
_ROOM_FOR_BELIEFS = 2_000_000
_ROOM_FOR_RUNS = _ROOM_FOR_REASONS = 1_000_000
_TABLES = ("beliefs", "rules", "plans", "runs")


class _Mind:
    def __init__(self, agent: Agent, places: Places, population: Population) -> None:
        self.beliefs = Beliefs(agent, places, population)
        self.plans = Plans(agent, places)
        # None if it is older than the report, or was not followed from its birth.
        self.born: int | None = None
        # For its beliefs, as of the last snapshot.
        self.room = _ROOM_FOR_BELIEFS // max(1, len(population.followed))


class Minds(Observer):
    """`telling_place` gives the sender's line for the message that is being opened."""

    def __init__(
        self, places: Places, population: Population, stride: int, telling_place: Callable[[], Place | None]
    ) -> None:
        self.explainer = Explainer(population)
        self.snapshots = Timeline(stride, max_frames=600, max_bytes=6_500_000)
        self.moments = Journal(("turn", "agent", "state", "about", "tables"), 1_200_000, long=True)
        self._places, self._population, self._telling_place = places, population, telling_place
        self._runs = Runs(places, population.kind_of)
        self._minds: dict[Agent, _Mind] = {}
        # Of this turn.
        self._newborn: set[Agent] = set()
        self._dead: list[Agent] = []
        # Those that get a moment, with its cause: a birth, or the line of a fault.
        self._notable: dict[Agent, Hashable] = {}

    def born(self, agent: Agent) -> None:
        self._population.add(agent)
        self._newborn.add(agent)

    def died(self, agent: Agent) -> None:
        # Now, since dying clears its plans.
        if agent in self._minds:
            self._keep_moment(agent, "death", "dead")
        self._population.remove(agent)
        self._dead.append(agent)

    def faulted(self, agent: Agent, report: FaultReport, plan: Plan | None, handled: bool) -> None:
        if not handled:
            self._notable.setdefault(agent, (report.file, report.line))

    def stored(self, agent: Agent, place: Place | None, belief: Belief) -> None:
        if mind := self._mind(agent):
            mind.beliefs.stored(belief, place or self._telling_place())

    def removed(self, agent: Agent, place: Place | None, belief: Belief) -> None:
        if mind := self._mind(agent):
            mind.beliefs.removed(belief)

    def changed(self, agent: Agent, place: Place | None, holder: Value, at: Value, value: Value) -> None:
        if mind := self._mind(agent):
            mind.beliefs.changed(holder, place)

    def _mind(self, agent: Agent) -> _Mind | None:
        if agent not in self._minds and self._population.followed.get(agent.id) is agent:
            return self._new_mind(agent)
        return self._minds.get(agent)

    def _new_mind(self, agent: Agent) -> _Mind:
        mind = self._minds[agent] = _Mind(agent, self._places, self._population)
        mind.born = agent.turn if agent in self._newborn else None
        return mind

    def begin(self, turn: int) -> None:
        """A new observer is told of those who live already as if they were born."""
        if self._newborn:
            self._newborn.clear()
            self.after_turn(turn)

    def after_turn(self, turn: int, *, is_last: bool = False) -> None:
        followed, is_due = self._population.followed, is_last or self.snapshots.is_due(turn)
        for agent in self._dead:
            if agent in self._notable:
                self._keep_moment(agent, self._notable.pop(agent), "dead")
            self._drop(agent)
        if self._newborn:
            for agent in followed.values():
                # The first snapshot is never thinned away, so those in it need no moment.
                if self._mind(agent) and agent in self._newborn and self.snapshots.frames:
                    self._notable.setdefault(agent, "birth")
        for agent, event in self._notable.items():
            self._keep_moment(agent, event, "alive" if agent.id in followed else "unfollowed")
        if self._newborn or self._dead or self._notable:
            for agent in [each for each in self._minds if followed.get(each.id) is not each]:
                self._drop(agent)
        self._newborn, self._dead, self._notable = set(), [], {}
        if is_due:
            self._look_at_all(followed.values())
            self.snapshots.snapshot(turn)

    def _keep_moment(self, agent: Agent, event: Hashable, state: str) -> None:
        if kind := self.moments.admit(event):
            mind = self._minds.get(agent) or self._new_mind(agent)
            self._look(agent, mind, _ROOM_FOR_RUNS // len(self._minds))
            about = self.snapshots.table("agents").rows[str(agent.id)]
            tables = {name: self.snapshots.table(f"{name} {agent.id}").rows for name in _TABLES}
            self.moments.keep(kind, (agent.turn, agent.id, state, about, tables))

    def _drop(self, agent: Agent) -> None:
        self.explainer.forget(agent)
        if self._minds.pop(agent, None):
            self.snapshots.table("agents").put(str(agent.id), None)
            for name in _TABLES:
                self.snapshots.table(f"{name} {agent.id}").replace({})

    def _look_at_all(self, agents: Iterable[Agent]) -> None:
        minds = [(agent, self._minds.get(agent) or self._new_mind(agent)) for agent in agents]
        # The smallest first, so that the room they leave goes to the larger.
        minds.sort(key=lambda each: each[1].beliefs.count())
        for_beliefs, for_runs = _ROOM_FOR_BELIEFS, _ROOM_FOR_RUNS
        for done, (agent, mind) in enumerate(minds):
            mind.room = for_beliefs // (len(minds) - done)
            for_runs -= self._look(agent, mind, for_runs // (len(minds) - done))
            for_beliefs -= mind.beliefs.size

    def _look(self, agent: Agent, mind: _Mind, room_for_runs: int) -> int:
        """Brings its tables up to date, and gives the room that its runs take."""
        table, runs = self.snapshots.table, self._runs.of(agent, room_for_runs)
        table(f"rules {agent.id}").replace(mind.beliefs.rules())
        mind.beliefs.write(table(f"beliefs {agent.id}"), mind.room)
        table(f"runs {agent.id}").replace(runs.rows)
        reasons, room = self.explainer.reasons_of(agent), _ROOM_FOR_REASONS // len(self._minds)
        table(f"plans {agent.id}").replace(mind.plans.rows(reasons, runs.called, room))
        left_out = mind.beliefs.left_out(), mind.plans.left_out, runs.left_out
        table("agents").put(
            str(agent.id), (self._places.kind(agent.module), mind.born, left_out, _holds(agent))
        )
        return runs.size


def _holds(agent: Agent) -> str:
    holds = holds_of(agent)
    shown = [
        call(each) if isinstance(each, str) else f"intention {each}" for each in islice(holds, _MAX_HOLDS)
    ]
    return ", ".join(shown) + f" and {len(holds) - len(shown):,} more" * (len(holds) > len(shown))
