"""The moves of a session, each made of stretches of play. A move gives the cause of its stop."""

from collections.abc import Callable, Sequence

from botalk.debugging.breakpoints import BeliefBreakpoint
from botalk.debugging.replay.detecting import counted
from botalk.debugging.replay.goals import (
    FirstStatement,
    Found,
    Goal,
    LastHit,
    LastStatement,
    Position,
    SendingOf,
)
from botalk.debugging.replay.points import Point
from botalk.debugging.replay.runner import INTERRUPTED, Halt, Runner
from botalk.debugging.replay.traps import Trap
from botalk.debugging.stops import Cause, Moment
from botalk.runtime.observer import beliefs_of
from botalk.runtime.values.kinds import Belief

_START = Moment(0)


class _Paused(Exception):
    pass


class Traveller:
    def __init__(self, runner: Runner) -> None:
        # Another thread may replace these two, and must then interrupt the runner.
        self.traps: Sequence[Trap] = ()
        self.is_pausing = False
        self._runner = runner
        # Where the next search for a breakpoint begins, if that is later than here. It is so at the line
        # that sent a belief, and where a search was paused.
        self._searched_to: Moment | None = None
        # The stop, if it is at a belief that has just come by mail.
        self._delivery: Found | None = None

    def forward(self, goal: Goal) -> Cause:
        self._searched_to = self._delivery = None
        return self._pausable(lambda: self._forward(goal))

    def step_back(self, start: Position) -> Cause:
        self._searched_to = self._delivery = None
        return self._pausable(lambda: self._step_back(start))

    def reverse(self) -> Cause:
        return self._pausable(self._reverse)

    def finish_turn(self) -> Cause:
        self._searched_to = self._delivery = None
        if not (now := self._runner.point.moment).is_between_turns:
            self._go_to(Moment(now.turns + 1), ())
        return INTERRUPTED

    def _pausable(self, move: Callable[[], Cause]) -> Cause:
        try:
            return move()
        except _Paused:
            return INTERRUPTED

    def _forward(self, goal: Goal) -> Cause:
        while True:
            traps = self.traps
            if not self._runner.can_go_on_with(traps):
                self._go_to(self._runner.point.moment, traps)
            point, cause = self._runner.play(goal, traps)
            assert cause is not None
            if cause is not INTERRUPTED or self.is_pausing:
                break
        if cause.reason == "belief" and point.letter is not None:
            self._delivery = Found(point.moment, cause, point.letter)
            return cause._replace(
                description=f"{cause.description}, by mail from agent {point.letter.sender}"
            )
        return cause

    def _step_back(self, start: Position) -> Cause:
        now = self._runner.point.moment
        # A step passes breakpoints, so its search is spared their conditions and their observer.
        found = self._search(LastStatement(start), now, ())
        # Before an agent's first statement comes somebody else's.
        found = found or self._search(LastStatement(Position()), now, ())
        self._searched_to = None
        if found is None:
            return self._to_start(now)
        self._go_to(found.moment, self._affordable(found.moment))
        return found.cause

    def _reverse(self) -> Cause:
        now, traps = self._runner.point.moment, self.traps
        found, self._delivery = self._delivery, None
        if found is None or not any(trap.breakpoint in found.cause.breakpoints for trap in traps):
            found = self._search(LastHit(), self._searched_to or now, traps) if traps else None
        if found is None:
            self._searched_to = None
            return self._to_start(now)
        try:
            if (cause := self._to_origin(found, traps)) is None:
                self._go_to(found.moment, traps)
        except _Paused:
            # So that the next search finds it again.
            self._searched_to = found.moment._replace(events=found.moment.events + 1)
            raise
        self._searched_to = found.moment
        return cause or found.cause

    def _search(self, goal: LastHit, before: Moment, traps: Sequence[Trap]) -> Found | None:
        """Plays from each checkpoint to the next, latest first, until the goal has found something."""
        timeline = self._runner.timeline
        while before > _START and goal.found is None:
            self._searched_to = before
            start = timeline.latest(before.turns - before.is_between_turns, counted(traps))
            if goal.could_be_in(timeline.visited(start)):
                self._replay(goal, traps, before, start.turns)
            before = Moment(start.turns)
        return goal.found

    def _to_origin(self, found: Found, traps: Sequence[Trap]) -> Cause | None:
        """To the line that sent a belief, if there is one.

        No line sends the answer to an Ask. So it goes on to where the agent that answered got the value, or
        if nothing wrote that, to the line that asked.
        """

        def explained(how: str) -> Cause:
            return found.cause._replace(description=f"{how} why {found.cause.description}")

        letter, how = found.letter, "This line's message is"
        while letter is not None and letter.turns:
            point, arrived = self._replay(SendingOf(letter), traps, Moment(letter.turns), letter.turns - 1)
            if arrived is None:
                return None
            if point.letter is None:
                return explained(how)
            answerer = str(point.agent)
            if (written := self._last_write(point, found.cause)) is None:
                letter, how = point.letter, f"{answerer}'s answer to this line's Ask is"
            elif written.letter is not None:
                letter, how = written.letter, f"This line's message, passed on in {answerer}'s answer, is"
            else:
                self._go_to(written.moment, traps)
                return explained(f"This line's change, passed on in {answerer}'s answer, is")
        return None

    def _last_write(self, answer: Point, cause: Cause) -> Found | None:
        """Of the watched part of the belief that an agent is sending. None if it is derived."""
        assert answer.agent is not None and answer.sending is not None
        held: Belief = answer.sending.argument
        if beliefs_of(answer.agent).get(held.name, {}).get(held.key) is not held:
            return None
        path = next(each.path for each in cause.breakpoints if isinstance(each, BeliefBreakpoint))
        wanted = BeliefBreakpoint(answer.agent.id, held.name, held.key, path, answer.side)
        return self._search(LastHit(), answer.moment, [Trap(wanted)])

    def _to_start(self, now: Moment) -> Cause:
        self._replay(FirstStatement(), self.traps, now, 0)
        return Cause("start")

    def _affordable(self, moment: Moment) -> Sequence[Trap]:
        """All the breakpoints, unless some have yet to be counted up to there."""
        traps, timeline = self.traps, self._runner.timeline
        return traps if timeline.latest(moment.turns, counted(traps)) is timeline.latest(moment.turns) else ()

    def _go_to(self, moment: Moment, traps: Sequence[Trap]) -> None:
        self._replay(Goal(), traps, moment, moment.turns)

    def _replay(self, goal: Goal, traps: Sequence[Trap], until: Moment, since: int) -> Halt:
        """From a checkpoint that is not after `since` turns. A change of breakpoints can wait."""
        halt = self._runner.play(goal, traps, until, self._runner.timeline.latest(since, counted(traps)))
        while halt.cause is INTERRUPTED:
            if self.is_pausing:
                raise _Paused
            halt = self._runner.play(goal, traps, until)
        return halt
