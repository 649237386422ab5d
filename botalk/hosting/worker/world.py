"""The grid as one member's agents meet it: a copy of the host's last turn, and a place for their orders."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

from msgspec.msgpack import Decoder

from botalk.hosting.limits import MOST_LINE, MOST_LINES_A_TURN, MOST_MODULE
from botalk.hosting.messages import Line, Piles, Play
from botalk.runtime import Agent, Command, FaultReport
from botalk.runtime.faults import indented_calls
from botalk.worlds.grid.model import Act, Body, Utterance
from botalk.worlds.grid.senses import SensingWorld, act_of, has_body
from botalk.worlds.grid.terrain import Terrain

_SHOWN_REPEATS = 3
_MOST_FAULTS_COUNTED = 1000
_PILES = Decoder(Piles)
_CROWD = Decoder(dict[int, list[Body]])
_SPEECH = Decoder(dict[int, list[Utterance]])


def _label(agent: Agent) -> str:
    return f"{agent.name[:MOST_MODULE]}#{agent.id}"


class _SentView:
    def __init__(self, play: Play) -> None:
        self._play, self.scores = play, play.scores

    @cached_property
    def things(self) -> dict[int, dict[str, int]]:
        return {cell: pile for pile, cells in _PILES.decode(self._play.piles) for cell in cells}

    @cached_property
    def crowd(self) -> dict[int, list[Body]]:
        return _CROWD.decode(self._play.crowd)

    @cached_property
    def speech(self) -> dict[int, list[Utterance]]:
        return _SPEECH.decode(self._play.speech)


class MemberWorld(SensingWorld):
    """Its lines have the world's turn, which is ahead of the society's own."""

    def __init__(self, terrain: Terrain, team: str) -> None:
        super().__init__(terrain)
        self.acts: dict[int, Act] = {}
        self._team = team
        self._lines: list[Line] = []
        self._lines_left_out = 0
        self._faults = Counter[tuple[str, int, str]]()

    def begin_turn(self, play: Play) -> None:
        self._turn, self._view = play.turn, _SentView(play)
        self._bodies = {body.id: body for body in play.own}

    @property
    def view(self) -> _SentView:
        return self._view

    def body_of(self, agent: Agent) -> Body | None:
        """A newcomer's stands where the host will put it."""
        body = self._bodies.get(agent.id)
        if body is None and has_body(agent):
            start = self.terrain.start_of(self._team, agent.id)
            assert start is not None
            body = self._bodies[agent.id] = Body(self._team, agent.id, start)
        return body

    def end_turn(self, orders: list[Command]) -> None:
        self.acts = {order.agent.id: act_of(order) for order in orders}

    def log(self, agent: Agent, text: str) -> None:
        self._add(Line("log", f"[{self._turn}] {_label(agent)}: {text[:MOST_LINE]}"))

    def speak(self, agent: Agent, text: str) -> None:
        super().speak(agent, text)
        self._add(Line("log", f"[{self._turn}] {_label(agent)} says: {self.said[agent.id]}"))

    def fault(self, report: FaultReport) -> None:
        if len(self._faults) > _MOST_FAULTS_COUNTED:
            self.forget_faults()
        module, message = report.module[:MOST_MODULE], report.message[:MOST_LINE]
        report = replace(report, turn=self._turn, module=module, message=message)
        self._faults[same := (report.file, report.line, report.message)] += 1
        if self._faults[same] <= _SHOWN_REPEATS:
            remark = " (repeats of this are not shown)" if self._faults[same] == _SHOWN_REPEATS else ""
            calls = "".join(f"\n{line}" for line in indented_calls(report))
            self._add(Line("fault", f"{report}{remark}{calls}"))

    def forget_faults(self) -> None:
        self._faults.clear()

    def notice(self, text: str) -> None:
        self._add(Line("notice", text))

    def take_lines(self) -> list[Line]:
        lines, self._lines = self._lines, []
        if self._lines_left_out:
            left_out = f"{self._lines_left_out:,} more lines are left out: a turn keeps {MOST_LINES_A_TURN}."
            lines.append(Line("log", f"[{self._turn}] {left_out}"))
            self._lines_left_out = 0
        return lines

    def _add(self, line: Line) -> None:
        # Faults have room of their own, so that a flood of logs cannot hide them.
        if len(self._lines) < MOST_LINES_A_TURN * (1 if line.kind == "log" else 2):
            self._lines.append(Line(line.kind, line.text[:MOST_LINE]))
        else:
            self._lines_left_out += 1
