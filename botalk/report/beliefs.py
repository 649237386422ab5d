"""One agent's beliefs as rows. Only those that an event has touched are written anew."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice, zip_longest
from typing import NamedTuple, TypeAlias

from botalk.report.excerpts import MAX_NAME, content, cut, title
from botalk.report.places import Link, Places
from botalk.report.population import Population
from botalk.report.timeline import Table
from botalk.runtime import Agent, Belief
from botalk.runtime.observer import Place, RuleStatus, beliefs_of, rules_of
from botalk.runtime.values.kinds import Key, Value

_MAX_RULES = 100
_MAX_LINKS = 10
# What a row takes beside its text, in bytes.
_ROW_SIZE = 40
# A name with more beliefs than this may fill only three quarters of the room, so it cannot crowd out others.
_FEW = 8

_Id: TypeAlias = tuple[str, Key]


class _History(NamedTuple):
    # When it last changed, the line that stored or told it, and the last to change a part of it.
    turn: int | None = None
    stored_at: Place | None = None
    changed_at: Place | None = None


class _Row(NamedTuple):
    text: str
    source: int
    source_kind: int | None
    stored_at: Link
    changed_at: Link
    # The name of the rules that derive it, if any do.
    rule: str | None
    turn: int | None


class _Shown(NamedTuple):
    title: str
    size: int
    history: _History
    # The ids of the lists and records that its text shows.
    parts: list[int]


class Beliefs:
    def __init__(self, agent: Agent, places: Places, population: Population) -> None:
        # Of the rows, in bytes.
        self.size = 0
        self._agent, self._places, self._population = agent, places, population
        self._stored = beliefs_of(agent)
        self._derived: dict[str, dict[Key, Belief]] = {}
        self._shown: dict[_Id, _Shown] = {}
        self._touched: dict[_Id, _History] = {}
        self._showing_part: dict[int, set[_Id]] = {}

    # Events

    def stored(self, belief: Belief, place: Place | None) -> None:
        self._touched[belief.name, belief.key] = _History(self._agent.turn, place)

    def removed(self, belief: Belief) -> None:
        if (belief.name, belief.key) in self._shown:
            self.stored(belief, None)
        else:
            self._touched.pop((belief.name, belief.key), None)

    def changed(self, holder: Value, place: Place | None) -> None:
        if type(holder) is Belief:
            if self._stored.get(holder.name, {}).get(holder.key) is holder:
                self._touch((holder.name, holder.key), place)
            holder = holder.data
        for each in self._showing_part.get(id(holder), ()):
            self._touch(each, place)

    def _touch(self, which: _Id, place: Place | None) -> None:
        self._touched[which] = _History(self._agent.turn, self._history(which).stored_at, place)

    def _history(self, which: _Id) -> _History:
        return self._touched.get(which) or (
            self._shown[which].history if which in self._shown else _History()
        )

    # Looking

    def count(self) -> int:
        return sum(map(len, self._stored.values())) + sum(map(len, self._derived.values()))

    def left_out(self) -> int:
        return self.count() - len(self._shown)

    def rules(self) -> dict[str, object]:
        """A row for each name that has rules. It also takes in what they have derived since the last look."""
        rows: dict[str, object] = {}
        for status in islice(rules_of(self._agent), _MAX_RULES):
            self._take_derived(status)
            links = [*map(self._places.link, status.places[:_MAX_LINKS])]
            rows[cut(status.name, MAX_NAME)] = _remark(status), links
        return rows

    def _take_derived(self, status: RuleStatus) -> None:
        old, new = self._derived.get(status.name, {}), iter(status.derived)
        first = next(new, None)
        # Deriving anew makes new beliefs, and a derived belief cannot be changed.
        if first is not next(iter(old.values()), None):
            self._derived[status.name] = {each.key: each for each in ([first, *new] if first else ())}
            for belief in old.values():
                if belief.key not in self._stored.get(status.name, ()):
                    self.removed(belief)
            for belief in self._derived[status.name].values():
                self.stored(belief, None)

    def write(self, table: Table, room: int) -> None:
        """Brings the table up to date, within `room` bytes."""
        most_for_many = room * 3 // 4
        for (name, key), history in self._touched.items():
            group = self._group(name, key)
            if key not in group:
                self._hide(table, (name, key))
            elif (name, key) in self._shown or self.size < (room if len(group) <= _FEW else most_for_many):
                self._show(table, group[key], history)
        self._touched = {}
        if self.size > room or (self.size < room // 2 and self.left_out()):
            self._choose_anew(table, most_for_many)

    def _group(self, name: str, key: Key) -> Mapping[Key, Belief]:
        stored = self._stored.get(name, {})
        return stored if key in stored else self._derived.get(name, stored)

    def _choose_anew(self, table: Table, room: int) -> None:
        kept, size = set(), 0
        for belief in self._names_in_turn():
            which = belief.name, belief.key
            if which not in self._shown:
                self._show(table, belief, _History())
            size += self._shown[which].size
            if size > room:
                break
            kept.add(which)
        for which in self._shown.keys() - kept:
            self._hide(table, which)

    def _names_in_turn(self) -> Iterator[Belief]:
        groups = [group.values() for group in (*self._stored.values(), *self._derived.values())]
        return (each for each in chain.from_iterable(zip_longest(*groups)) if each is not None)

    def _show(self, table: Table, belief: Belief, history: _History) -> None:
        which, name, link = (belief.name, belief.key), title(belief.name, belief.key), self._places.link
        parts: list[int] = []
        text = content(belief, parts)
        rule = None if belief.key in self._stored.get(belief.name, ()) else cut(belief.name, MAX_NAME)
        source = belief.source, self._population.kind_of(belief.source)
        row = _Row(text, *source, link(history.stored_at), link(history.changed_at), rule, history.turn)
        old = table.rows.get(name)
        self._hide(table, which)
        # Storing the same again is no change.
        table.put(name, old if old and old[:-1] == row[:-1] else row)
        shown = self._shown[which] = _Shown(name, _ROW_SIZE + len(ascii(name + text)), history, parts)
        self.size += shown.size
        for part in parts:
            self._showing_part.setdefault(part, set()).add(which)

    def _hide(self, table: Table, which: _Id) -> None:
        if shown := self._shown.pop(which, None):
            table.put(shown.title, None)
            self.size -= shown.size
            for part in shown.parts:
                showing = self._showing_part.get(part, set())
                showing.discard(which)
                if not showing:
                    self._showing_part.pop(part, None)


def _remark(status: RuleStatus) -> str:
    if status.size is not None:
        return f"{status.size:,} derived"
    return "not shown: it asks the world" if status.asks_outside else "not shown until the agent reads it"
