"""The moves of a session, each made of stretches of play. A move gives the cause of its stop."""

from collections.abc import Callable, Sequence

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
from botalk.debugging.replay.runner import INTERRUPTED, Halt, Runner
from botalk.debugging.replay.traps import Trap
from botalk.debugging.stops import Cause, Moment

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
        cause = self._to_sender(found, traps)
        if cause is None:
            self._go_to(found.moment, traps)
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

    def _to_sender(self, found: Found, traps: Sequence[Trap]) -> Cause | None:
        """An answer to an Ask is sent by no line, so for one it goes on to the line that asked."""
        letter = found.letter
        cause = found.cause._replace(description=f"This line's message is why {found.cause.description}")
        while letter is not None and letter.turns:
            point, arrived = self._replay(
                SendingOf(letter, cause), traps, Moment(letter.turns), letter.turns - 1
            )
            if arrived is not cause:
                break
            if (letter := point.letter) is None:
                return cause
        return None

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
