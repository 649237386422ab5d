"""Which stored belief a list or record is part of, so that a change inside an entry can be shown."""

from collections.abc import Iterator

from botalk.runtime.observer import Agent, beliefs_of
from botalk.runtime.values.kinds import Belief, Key, Value, as_key

_FIRST_SWEEP = 10_000


def _is_stored(me: Agent, belief: Belief) -> bool:
    return beliefs_of(me).get(belief.name, {}).get(belief.key) is belief


def _changeable_parts(value: Value) -> Iterator[Value]:
    pending, met = [value], set()
    while pending:
        part = pending.pop()
        if type(part) in (list, dict, Belief) and id(part) not in met:
            met.add(id(part))
            yield part
            inside = part.data if type(part) is Belief else part
            pending += inside.values() if type(inside) is dict else inside


class Holdings:
    def __init__(self) -> None:
        # By the part's id. An item may be out of date: the part may have left its entry, or be gone.
        self._owners: dict[int, tuple[Agent, Belief, Key]] = {}
        self._sweep_at = _FIRST_SWEEP

    def add(self, me: Agent, belief: Belief, entry: Key, value: Value) -> None:
        for part in _changeable_parts(value):
            self._owners[id(part)] = me, belief, entry
        if len(self._owners) > self._sweep_at:
            self._owners = {part: owner for part, owner in self._owners.items() if _is_stored(*owner[:2])}
            self._sweep_at = _FIRST_SWEEP + 2 * len(self._owners)

    def owner(self, me: Agent, part: Value, at: Value) -> tuple[Belief, Key] | None:
        """The stored belief and its entry that change when `part[at]` does."""
        if type(part) is Belief and _is_stored(me, part):
            return part, as_key(at)
        if noted := self._owners.get(id(part)):
            me, belief, entry = noted
            if _is_stored(me, belief) and any(
                each is part for each in _changeable_parts(belief.data.get(entry))
            ):
                return belief, entry
        return None
