"""The messages of a society, in the order that they were sent, and who talks to whom."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from botalk.report.excerpts import MAX_NAME, MAX_VALUE, content, cut, excerpt, title
from botalk.report.journal import Journal, Kind
from botalk.report.places import Places
from botalk.report.population import Population
from botalk.runtime import Agent, Belief
from botalk.runtime.observer import (
    Answer,
    Content,
    Message,
    Observer,
    Place,
    Plan,
    Reference,
    Request,
    Sending,
)

_MAX_TOPICS = 2000
_MAX_LINKS = 10
_FIELDS = (
    "turn",
    "sender",
    "senderKind",
    "receiver",
    "receiverKind",
    "verb",
    "subject",
    "text",
    "place",
    "opened",
)

# The sender's kind, the receiver's, the type of message and the name in it.
_Topic: TypeAlias = tuple[int | None, int | None, str, str]


class Mail(Observer):
    def __init__(self, places: Places, population: Population) -> None:
        self.journal = Journal(_FIELDS, 3_600_000)
        self._places, self._population = places, population
        self._counts: Counter[_Topic] = Counter()
        self._lines: dict[_Topic, dict[Place, None]] = {}
        # This turn's messages and the last's, with their receivers. They are written after their turn, so as
        # not to add to its time.
        self._sent: list[tuple[Sequence[Message], Sequence[int], Place | None]] = []
        self._in_flight = self._sent
        # Of those in flight, by `_identity`: the lines that sent them, and the rows that wait to be opened.
        self._sent_at: dict[int, Place | None] = {}
        self._rows: list[tuple[Kind, tuple[int, int], tuple[object, ...]]] = []
        self._opened: set[tuple[int, int]] = set()
        self._opening: int | None = None

    def sent(self, agent: Agent, place: Place | None, sending: Sending) -> None:
        about = sending.argument
        self._sent.append(
            (sending.messages, sending.receivers, about.place if type(about) is Request else place)
        )

    def bounced(self, caller: int, answer: Message) -> None:
        self._sent.append(([answer], [caller], None))

    def spawned(self, parent: int, news: Belief) -> None:
        self._population.expect(news.source, news.data["Module"])
        self._sent.append(([Message("Tell", news.source, news)], [parent], None))

    def opened(self, agent: Agent, message: Message) -> None:
        self._opening = _identity(message)
        self._opened.add((agent.id, self._opening))

    def before_think(self) -> None:
        self._opening = None

    def telling_place(self) -> Place | None:
        """The sender's line, while a message is being opened."""
        return None if self._opening is None else self._sent_at.get(self._opening)

    def after_turn(self, turn: int) -> int:
        """Gives the number of messages that were sent in it."""
        self.keep_rows()
        before, self._in_flight, self._sent, self._sent_at = self.journal.total, self._sent, [], {}
        for messages, receivers, place in self._in_flight:
            for message in messages:
                self._sent_at[_identity(message)] = place
                self._write(turn, message, receivers, place)
        return self.journal.total - before

    def keep_rows(self) -> None:
        rows, opened, self._rows, self._opened = self._rows, self._opened, [], set()
        for kind, delivery, row in rows:
            self.journal.keep(kind, (*row, delivery in opened))

    def _write(self, turn: int, message: Message, receivers: Sequence[int], place: Place | None) -> None:
        kind_of, followed = self._population.kind_of, self._population.followed
        sender, name = message.sender, _name(message.content)
        from_kind, said = kind_of(sender), None
        for receiver in receivers:
            to_kind = kind_of(receiver)
            topic = from_kind, to_kind, message.type, name
            if len(self._counts) >= _MAX_TOPICS and topic not in self._counts:
                topic = from_kind, to_kind, message.type, "…"
            self._counts[topic] += 1
            if place and len(lines := self._lines.setdefault(topic, {})) < _MAX_LINKS:
                lines[place] = None
            if sender not in followed and receiver not in followed:
                self.journal.total += 1
            elif kind := self.journal.admit(topic):
                said = said or (message.type, *_subject(message.content), self._places.link(place))
                row = turn, sender, from_kind, receiver, to_kind, *said
                self._rows.append((kind, (receiver, _identity(message)), row))

    def topics(self) -> list[tuple[object, ...]]:
        return [
            (*topic, count, [*map(self._places.link, sorted(self._lines.get(topic, ())))])
            for topic, count in self._counts.most_common()
        ]


def _identity(message: Message) -> int:
    """The same when it is sent and when it is opened. A Tell may travel as its bare belief."""
    return id(message.content if type(message.content) is Belief else message)


def _name(about: Content) -> str:
    if isinstance(about, Belief | Reference | Plan):
        return cut(about.name, MAX_NAME)
    return cut(about if isinstance(about, str) else about.goal, MAX_NAME)


def _subject(about: Content) -> tuple[str, str]:
    if isinstance(about, Belief):
        return title(about.name, about.key), content(about)
    if isinstance(about, Reference) and about.key is not None:
        return title(about.name, about.key), ""
    if isinstance(about, Request) and about.arguments:
        return _name(about), excerpt(about.arguments)
    if isinstance(about, Answer):
        failed = None if about.error is None else f"failed: {cut(about.error, MAX_VALUE)}"
        return _name(about), failed or f"= {excerpt(about.result)}"
    return _name(about), ""
