"""What one player's agents log and say, and their unhandled faults."""

from botalk.report.excerpts import MAX_LINE, cut
from botalk.report.journal import Journal
from botalk.report.places import Places
from botalk.runtime import Agent, FaultReport
from botalk.runtime.observer import Observer, Place, Plan

FIELDS = ("turn", "player", "agent", "name", "text", "place", "spoken")


class Transcript(Observer):
    """Players share the journals."""

    def __init__(self, player: int, logs: Journal, faults: Journal, places: Places) -> None:
        self._player, self._logs, self._faults, self._places = player, logs, faults, places

    def said(self, agent: Agent, place: Place | None, text: str, spoken: bool) -> None:
        if kind := self._logs.admit((self._player, agent.name, text[:4])):
            self._logs.keep(kind, (*self._row(agent, text, place), spoken))

    def faulted(self, agent: Agent, report: FaultReport, plan: Plan | None, handled: bool) -> None:
        place = Place(report.file, report.line)
        if not handled and (kind := self._faults.admit((self._player, place))):
            self._faults.keep(kind, self._row(agent, report.message, place))

    def _row(self, agent: Agent, text: str, place: Place | None) -> tuple[object, ...]:
        return agent.turn, self._player, agent.id, agent.name, cut(text, MAX_LINE), self._places.link(place)
