"""One evaluation of the rules of one name: what they derive, and what they read to do so.

Rules that read their own name run in rounds, until one adds no key. Beliefs are only added meanwhile, so a
pass that has read nothing *provisional* (the whole group, or a key not yet there) would derive the same keys
again. Such passes are not repeated. That is semi-naive evaluation, and it keeps the naive order.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from botalk.runtime.faults import LimitFault
from botalk.runtime.limits.bounds import CALL_WORK, ROUND_WORK
from botalk.runtime.limits.meter import count_passes, meter, spend
from botalk.runtime.values.code import Clause, Module
from botalk.runtime.values.kinds import SCALARS, Belief, Key, Value
from botalk.runtime.values.weight import comparing

# Stands in an index for every list, record, belief and plan.
_COMPOUND = object()


class Believer(Protocol):
    """An agent, as its rules know it."""

    beliefs: dict[str, dict[Key, Belief]]


class Rule(NamedTuple):
    module: Module
    name: str
    run: Clause


class Probe(NamedTuple):
    """A question that a rule put to the world or the society, as `ask(me, *arguments)`."""

    ask: Callable[..., Value]
    arguments: tuple[Value, ...]
    answer: Value


@dataclass(slots=True)
class _Cursor:
    """How far one loop over the rule's own name has got, and which of its passes were provisional."""

    seen: int = 0
    again: list[Belief] = field(default_factory=list)


class _Progress(NamedTuple):
    """What one rule carries from a round to the next."""

    rule: Rule
    # One for each time that it reaches its first loop over its own name.
    cursors: list[_Cursor]
    # It reaches that loop once, and reads nothing provisional outside it.
    is_one_loop: bool


class _Index:
    """Beliefs by one entry, or by key. Their list may grow."""

    __slots__ = ("_beliefs", "_buckets", "_entry", "_size")

    def __init__(self, beliefs: list[Belief], entry: str | None) -> None:
        self._beliefs, self._entry, self._size = beliefs, entry, 0
        self._buckets: defaultdict[Hashable, list[Belief]] = defaultdict(list)

    def candidates(self, wanted: Value) -> list[Belief]:
        if self._size < len(self._beliefs):
            spend(len(self._beliefs) - self._size)
            for each in self._beliefs[self._size :]:
                value = each.key if self._entry is None else each.data.get(self._entry)
                if meter.account is not None:
                    spend(1 + comparing(value))
                self._buckets[value if type(value) in SCALARS else _COMPOUND].append(each)
            self._size = len(self._beliefs)
        return self._buckets[wanted if type(wanted) in SCALARS else _COMPOUND]


class Derivation:
    __slots__ = (
        "_cursors",
        "_indexes",
        "_loops",
        "_one_loop_left",
        "beliefs",
        "checked",
        "cost",
        "name",
        "order",
        "probes",
        "provisional",
        "reads",
        "watched",
    )

    def __init__(self, name: str, stored: dict[Key, Belief]) -> None:
        self.name = name
        # The stored beliefs and then the derived ones: by key, and while the rules run as a list too.
        self.beliefs = dict(stored)
        self.order = list(stored.values())
        # By name, the keys that were read, or None for the whole group.
        self.reads: dict[str, set[Key] | None] = {}
        # Its questions to the world, with those of the other derivations that it read.
        self.probes: dict[Hashable, Probe] = {}
        # The number of the read in which the probes were last known to hold.
        self.checked = 0
        # The passes and the work that it took.
        self.cost = 0
        # The ids of the lists and records in the stored beliefs that were read, once they are needed.
        self.watched: set[int] | None = None
        # The running rule, or the current pass of its loop in `unseen`, has read something provisional.
        self.provisional = False
        # The running rule's cursors, and how many of them it has reached in this round.
        self._cursors: list[_Cursor] = []
        self._loops = 0
        # All that is left to repeat is one loop, so `unseen` makes the remaining rounds without leaving it.
        self._one_loop_left = False
        self._indexes: dict[tuple[str, str | None], _Index] = {}

    def settle(self, me: Believer, rules: Sequence[Rule]) -> None:
        size = len(self.order)
        unsettled = self._round(me, [_Progress(rule, [], False) for rule in rules])
        try:
            while unsettled and size < len(self.order):
                size = len(self.order)
                spend(ROUND_WORK)
                self._one_loop_left = len(unsettled) == 1 and unsettled[0].is_one_loop
                unsettled = self._round(me, unsettled)
        except LimitFault as fault:
            fault.args = (f"the rules for `{self.name}` have not settled: {fault}",)
            raise
        self.order, self._cursors, self._indexes = [], [], {}

    def _round(self, me: Believer, rules: list[_Progress]) -> list[_Progress]:
        """Runs each rule once, and gives those that may derive more in another round."""
        spend(CALL_WORK * len(rules))
        unsettled = []
        for rule, cursors, _ in rules:
            self._cursors, self._loops, self.provisional = cursors, 0, False
            rule.run(me)
            if self.provisional or cursors:
                unsettled.append(_Progress(rule, cursors, len(cursors) == 1 and not self.provisional))
        return unsettled

    def unseen(self, members: list[Belief]) -> Iterator[Belief]:
        """For the rule's first loop over its own name: the members whose passes may derive something new."""
        if self.provisional:
            # The steps before this one may go another way in each round.
            count_passes(len(members))
            yield from members.copy()
            return
        if self._loops == len(self._cursors):
            self._cursors.append(_Cursor())
        cursor = self._cursors[self._loops]
        self._loops += 1
        while True:
            visited = cursor.again + members[cursor.seen :]
            cursor.seen, cursor.again = len(members), []
            count_passes(len(visited))
            for member in visited:
                yield member
                if self.provisional:
                    self.provisional = False
                    cursor.again.append(member)
            if not (self._one_loop_left and members is self.order and cursor.seen < len(members)):
                return
            spend(ROUND_WORK)

    def candidates(
        self, name: str, group: dict[Key, Belief], entry: str | None, wanted: Value
    ) -> list[Belief]:
        """Those of the group whose entry, or key, may equal a value."""
        index = self._indexes.get((name, entry))
        if index is None:
            members = self.order if name == self.name else list(group.values())
            index = self._indexes[name, entry] = _Index(members, entry)
        return index.candidates(wanted)

    def has_read(self, name: str, key: Key | None) -> bool:
        """With no key: any belief of that name."""
        keys = self.reads.get(name, ())
        return name in self.reads and (keys is None or key is None or key in keys)
