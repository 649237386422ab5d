"""The recording of one society. It only looks, between turns, so it cannot change what happens."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from botalk.report.bounded import Journal, Series, Timeline
from botalk.report.excerpts import MAX_NAME, MAX_VALUE, content, cut, title
from botalk.report.minds import MAX_AGENTS, Minds
from botalk.report.places import VERBS, Places
from botalk.runtime import Agent, Belief, FaultReport, Society
from botalk.runtime.mail import Reference
from botalk.runtime.values import Plan

_MAX_LINE = 1000
_MAX_TOPICS = 2000
_OPENERS = {f"_open_{verb.removeprefix('send_')}": word for verb, word in VERBS.items()}


class Recording:
    """`sources` are texts by path. `stride` is the number of turns between snapshots, until it thins.

    The sizes given here and in `MatchRecording` add up to a page of under 25 MB, even if little compresses.
    """

    def __init__(self, name: str, society: Society, sources: Mapping[str, str], stride: int = 1) -> None:
        self._name = name
        self._stage = society._stage
        self._places = Places(sources)
        self._minds = Minds(self._stage, self._places)
        self._snapshots = Timeline(stride, max_frames=600, max_bytes=7_000_000)
        self._mail, self._logs, self._faults = Journal(6_000_000), Journal(2_000_000), Journal(400_000)
        # By the sender's kind, the receiver's, the verb and the name.
        self._talk: Counter[tuple[int | None, int | None, str, str]] = Counter()
        self._series = {name: Series() for name in ("ms", "messages", "agents")}

    def line(self, player: int, agent: Agent, text: str, spoken: bool) -> None:
        if kind := self._logs.admit((player, agent.name, text[:4])):
            self._logs.keep(kind, (agent.turn, player, agent.id, agent.name, cut(text, _MAX_LINE), spoken))

    def fault(self, player: int, report: FaultReport) -> None:
        if kind := self._faults.admit((player, report.file, report.line)):
            said = report.turn, player, report.agent, report.module, cut(report.message, _MAX_LINE)
            self._faults.keep(kind, (*said, self._places.file(report.file), report.line))

    def after_turn(self, milliseconds: float) -> None:
        stage = self._stage
        self._minds.follow()
        before = self._mail.total
        for receiver, letters in stage.post.items():
            self._read_mail(receiver, letters)
        self._series["ms"].add(stage.turn, milliseconds)
        self._series["messages"].add(stage.turn, self._mail.total - before)
        self._series["agents"].add(stage.turn, len(stage.agents))
        if self._snapshots.is_due(stage.turn):
            self._snapshots.add(stage.turn, self._minds.snapshot())

    def _read_mail(self, receiver: int, letters: list[Any]) -> None:
        minds = self._minds
        to_kind = minds.kind_of(receiver)
        about: Belief | Reference | Plan | str
        for letter in letters:
            if type(letter) is Belief:
                verb, sender, about = "Tell", letter.source, letter
            else:
                verb, sender, about = _OPENERS[letter[0].__name__], letter[1], letter[2]
            name = cut(about if isinstance(about, str) else about.name, MAX_NAME)
            from_kind = minds.kind_of(sender)
            topic = from_kind, to_kind, verb, name
            if len(self._talk) >= _MAX_TOPICS and topic not in self._talk:
                topic = from_kind, to_kind, verb, "…"
            self._talk[topic] += 1
            if sender not in minds.followed and receiver not in minds.followed:
                self._mail.total += 1
            elif kind := self._mail.admit(topic):
                ends = sender, from_kind, receiver, to_kind
                self._mail.keep(kind, (self._stage.turn, *ends, verb, *_subject(about)))

    def finish(self) -> dict[str, object]:
        """Takes a last look, and gives the page's data."""
        self._minds.follow()
        self._snapshots.add(self._stage.turn, self._minds.snapshot())
        return {
            "name": self._name,
            "turns": self._stage.turn,
            "agents": self._minds.most_agents,
            "limits": {"agents": MAX_AGENTS, "value": MAX_VALUE, "line": _MAX_LINE},
            "kinds": self._places.kinds(),
            "files": self._places.files(),
            "series": {name: series.points() for name, series in self._series.items()},
            "talk": [(*topic, count) for topic, count in self._talk.most_common()],
            "minds": self._snapshots,
            "mail": self._mail,
            "logs": self._logs,
            "faults": self._faults,
        }


def _subject(about: Belief | Reference | Plan | str) -> tuple[str, str]:
    if isinstance(about, Belief):
        return title(about.name, about.key), content(about)
    if isinstance(about, Reference) and about.key is not None:
        return title(about.name, about.key), ""
    return cut(about if isinstance(about, str) else about.name, MAX_NAME), ""
