"""Plays a program on a thread of its own. To halt is to block that thread, however deep in a turn it is."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import NamedTuple, TypeVar

from botalk.debugging.debuggees import Debuggee
from botalk.debugging.replay.detecting import Detector, counted, need_observer
from botalk.debugging.replay.goals import Goal
from botalk.debugging.replay.hearing import Hearing
from botalk.debugging.replay.points import Hit, Point
from botalk.debugging.replay.timeline import Checkpoint, Spacing, Timeline
from botalk.debugging.replay.traps import Trap
from botalk.debugging.stops import Cause, Moment

Result = TypeVar("Result")
END = Cause("end")
INTERRUPTED = Cause("pause")
# Some systems give a new thread too little for the deepest calls that the limits allow.
_STACK_BYTES = 64 << 20


class Halt(NamedTuple):
    point: Point
    # None if it has come to the moment that it was to play until.
    cause: Cause | None


@dataclass
class _Stretch:
    """Of play."""

    goal: Goal
    traps: Sequence[Trap]
    until: Moment | None = None
    start: Checkpoint | None = None
    halt: Future[Halt] = field(default_factory=Future)


class _Unwind(BaseException):
    """Leaves the turn under way, whose society is then of no more use. No fault handler catches it."""


class Runner:
    def __init__(self, debuggee: Debuggee, spacing: Spacing) -> None:
        self.timeline = Timeline(debuggee, spacing)
        # Where it has halted.
        self.point = Point(Moment(0))
        self._debuggee = debuggee
        self._hearing = Hearing(debuggee, self._visit)
        self._jobs: SimpleQueue[_Stretch | Callable[[], None] | None] = SimpleQueue()
        # None once it is closed.
        self._stretch: _Stretch | None = _Stretch(Goal(), (), Moment(0))
        self._has_waited = False
        self._thread = threading.Thread(target=self._serve, name="program", daemon=True)
        usual = threading.stack_size(_STACK_BYTES)
        self._thread.start()
        threading.stack_size(usual)
        self._stretch.halt.result()

    def play(
        self, goal: Goal, traps: Sequence[Trap], until: Moment | None = None, start: Checkpoint | None = None
    ) -> Halt:
        """From a checkpoint, or else on from here. The goal does not visit the moment `until`."""
        stretch = _Stretch(goal, traps, until, start)
        self._jobs.put(stretch)
        return stretch.halt.result()

    def can_go_on_with(self, traps: Sequence[Trap]) -> bool:
        """False if these need counts, or an observer, that only a replay up to here can give them."""
        hearing, moment = self._hearing, self.point.moment
        has_counts = moment == Moment(0) or all(each in hearing.detector.counts for each in counted(traps))
        return has_counts and (moment.is_between_turns or hearing.is_observing or not need_observer(traps))

    def call(self, function: Callable[[], Result]) -> Result:
        """On the program's thread, where it has halted."""
        if threading.current_thread() is self._thread:
            return function()
        done: Future[Result] = Future()

        def job() -> None:
            try:
                done.set_result(function())
            except Exception as error:
                done.set_exception(error)

        self._jobs.put(job)
        return done.result()

    def interrupt(self) -> None:
        """From any thread. It halts soon, in this stretch of play or else in the next."""
        self._hearing.interrupt()

    def close(self) -> None:
        """While it has halted."""
        self._jobs.put(None)
        self._thread.join()
        # The modules may be run again.
        self._hearing.counter.heed_all()

    # The rest runs on the program's thread.

    def _serve(self) -> None:
        while self._stretch is not None:
            try:
                try:
                    self._play_from(self._stretch.start)
                except Exception as error:
                    # Such as a game that has died. The turn is lost, but the past can still be played.
                    while True:
                        self._stretch.halt.set_exception(error)
                        self._wait()
            except _Unwind:
                continue

    def _play_from(self, start: Checkpoint | None) -> None:
        assert self._stretch is not None
        hearing = self._hearing
        if start is not None:
            self.timeline.restore(start)
            hearing.turns = start.turns
            hearing.detector = Detector(self._debuggee, self._stretch.traps, start.counts)
        hearing.aim(self._stretch.goal, self._stretch.until)
        while True:
            self.timeline.between_turns(hearing.turns, hearing.detector.counts)
            hearing.counter.note_in(self.timeline.recent)
            point = Point(Moment(hearing.turns))
            self._visit(point, ())
            while self._debuggee.over:
                self._halt(point, END)
            hearing.play_turn()

    def _visit(self, point: Point, hits: Sequence[Hit]) -> None:
        assert self._stretch is not None
        until = self._stretch.until
        if until is not None and point.moment >= until:
            self._halt(point, None)
        elif cause := self._stretch.goal.visit(point, hits):
            self._halt(point, cause)
        elif self._hearing.is_interrupted:
            # A statement says more than the end of a turn, so one more turn is played in the hope of one.
            if point.agent is not None or self._has_waited:
                self._hearing.is_interrupted = self._has_waited = False
                self._halt(point, INTERRUPTED)
            else:
                self._has_waited = True

    def _halt(self, point: Point, cause: Cause | None) -> None:
        assert self._stretch is not None
        self.point = point
        self._stretch.halt.set_result(Halt(point, cause))
        stretch, hearing = self._wait(), self._hearing
        if stretch.traps is not hearing.detector.traps:
            hearing.detector = Detector(self._debuggee, stretch.traps, hearing.detector.counts)
        hearing.aim(stretch.goal, stretch.until)

    def _wait(self) -> _Stretch:
        """Gives the stretch that goes on from here."""
        while callable(job := self._jobs.get()):
            job()
        self._stretch = job
        if job is None or job.start is not None:
            raise _Unwind
        return job
