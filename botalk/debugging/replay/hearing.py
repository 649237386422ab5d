"""Turning what a society tells into points, each with its moment and its hits."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from botalk.debugging.debuggees import Debuggee
from botalk.debugging.replay.detecting import Detector, need_observer
from botalk.debugging.replay.goals import ANY_AGENT, Goal
from botalk.debugging.replay.points import ABOUT_BELIEFS, Hit, Letter, Point
from botalk.debugging.replay.watching import Watch
from botalk.debugging.stops import Moment
from botalk.runtime import Agent, Fault
from botalk.runtime.faults import Failure
from botalk.runtime.hooks import ObservableSociety, SiteCounter
from botalk.runtime.observer import Message, Observer, Place, Plan, Sending, Site, Stop
from botalk.runtime.values.kinds import Belief, Value


class Hearing(Observer):
    """It gives `visit` the points that may matter to the goal, and lets all others pass at little cost."""

    def __init__(self, debuggee: Debuggee, visit: Callable[[Point, Sequence[Hit]], None]) -> None:
        self.counter = SiteCounter(self._at_site)
        self.detector = Detector(debuggee, (), {})
        self.turns = 0
        self.is_interrupted = False
        self._debuggee, self._visit = debuggee, visit
        self._goal = Goal()
        self._until: Moment | None = None
        # The count of sites from which `_until` is near, if it is in this turn.
        self._alarm: int | None = None
        # The observer's events since the count of sites was last this.
        self._events = self._events_at = 0
        self._opened: Counter[tuple[int, int, int]] = Counter()
        self._letter: Letter | None = None
        self._observed: list[ObservableSociety] = []

    @property
    def is_observing(self) -> bool:
        return self._observed == self._debuggee.societies

    def aim(self, goal: Goal, until: Moment | None) -> None:
        self._goal, self._until = goal, until
        self.detector.only_counts = not goal.wants_hits
        self._set_alarm()
        self.counter.heed_all()

    def interrupt(self) -> None:
        """From any thread."""
        self.is_interrupted = True
        self.counter.heed_all()

    def _set_alarm(self) -> None:
        self._alarm = self._until.sites if self._until and self._until.turns == self.turns else None

    def play_turn(self) -> None:
        self._debuggee.begin_turn(self.turns)
        counter = self.counter
        for society in self._debuggee.societies:
            society.hear_sites(counter.hear)
            society.hear_faults(self._at_fault)
        self._observe_if_needed()
        counter.count = self._events = self._events_at = 0
        self._letter = self.detector.last_fault = None
        self._opened.clear()
        self._set_alarm()
        if self._alarm is not None or self.detector.stops_in(self._debuggee.society.turn + 1):
            counter.heed_all()
        self._debuggee.step()
        if not counter.count:
            # Its end stands for its first statement.
            self._visit(Point(Moment(self.turns, 1)), self.detector.at_turn())
        self.turns += 1

    def _observe_if_needed(self) -> None:
        """An observer turns off the runtime's shortcuts."""
        until = self._until
        is_needed = need_observer(self.detector.traps) or self._goal.wants_sendings
        if is_needed or (until and until.turns == self.turns and until.events):
            if not self.is_observing:
                self._observed = self._debuggee.societies
                for society in self._observed:
                    society.observe(self)
        else:
            while self._observed:
                self._observed.pop().stop_observing(self)

    def _at_site(self, agent: Agent, site: Site) -> None:
        count, follows, alarm = self.counter.count, self._goal.follows, self._alarm
        traps = self.detector.traps_at(site)
        if not traps and follows is None and alarm is None:
            # Before `is_interrupted` is read, so that no interruption is lost.
            self.counter.pass_over(site)
        is_near = alarm is not None and count >= alarm
        if traps or is_near or count == 1 or follows in (agent.id, ANY_AGENT) or self.is_interrupted:
            hits = ([] if site.is_minor else self._at_first()) + self.detector.at_site(agent, site)
            moment = Moment(self.turns, count, site.offset if site.is_minor else 0)
            self._visit(Point(moment, agent, self._debuggee.side_of(agent), site), hits)

    def _at_fault(self, agent: Agent, fault: Fault, handled: bool) -> None:
        self.counter.count += 1
        hits = self.detector.at_fault(fault, handled) + self._at_first()
        moment = Moment(self.turns, self.counter.count)
        self._visit(Point(moment, agent, self._debuggee.side_of(agent), fault=fault), hits)

    def _at_first(self) -> list[Hit]:
        return self.detector.at_turn() if self.counter.count == 1 else []

    def _at_event(
        self,
        agent: Agent,
        hits: Sequence[Hit],
        by_mail: bool = False,
        fault: Fault | None = None,
        sending: Sending | None = None,
    ) -> None:
        count = self.counter.count
        self._events, self._events_at = self._events + 1 if self._events_at == count else 1, count
        if hits or self._alarm is not None or (sending and self._goal.wants_sendings):
            moment, letter = (
                Moment(self.turns, count, math.inf, self._events),
                self._letter if by_mail else None,
            )
            self._visit(
                Point(moment, agent, self._debuggee.side_of(agent), None, fault, sending, letter), hits
            )

    def _at_change(self, agent: Agent, place: Place | None, change: Callable[[Watch], str | None]) -> None:
        self._at_event(agent, self.detector.at_change(agent, change), by_mail=place is None)

    def _at_failure(self, agent: Agent, outcome: Value | Fault) -> None:
        """Any other fault ends its run, and is reported then."""
        if isinstance(outcome, Failure) and not (isinstance(outcome, Stop) and outcome.is_quiet):
            self._at_event(agent, self.detector.at_fault(outcome, handled=True), fault=outcome)

    def born(self, agent: Agent) -> None:
        self.detector.watch(agent)

    def opened(self, agent: Agent, message: Message) -> None:
        self._letter = None
        if message.type in ABOUT_BELIEFS:
            route = self._debuggee.side_of(agent), message.sender, agent.id
            self._opened[route] += 1
            self._letter = Letter(self.turns, *route, self._opened[route])

    def before_think(self) -> None:
        self._letter = None

    def sent(self, agent: Agent, place: Place | None, sending: Sending) -> None:
        self._at_event(agent, (), by_mail=place is None, sending=sending)

    def stored(self, agent: Agent, place: Place | None, belief: Belief) -> None:
        self._at_change(agent, place, lambda watch: watch.stored_or_removed(belief))

    removed = stored

    def changed(self, agent: Agent, place: Place | None, holder: Value, at: Value, value: Value) -> None:
        self._at_change(agent, place, lambda watch: watch.changed(holder, at))

    def left(self, agent: Agent, place: Place | None, plan: Plan, outcome: Value | Fault) -> None:
        self._at_failure(agent, outcome)

    recovered = left

    def stopped(
        self, agent: Agent, place: Place, what: Plan | str, stop: Stop, inside: Sequence[Plan]
    ) -> None:
        """Only now are the plans that it stops still at their waits."""
        self._at_failure(agent, stop)

    def call_failed(self, agent: Agent, place: Place, goal: str, fault: Fault) -> None:
        self._at_failure(agent, fault)
