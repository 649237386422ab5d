"""Telling when a watched belief has changed, from the observer's events."""

from typing import Any

from botalk.debugging.breakpoints import BeliefBreakpoint
from botalk.runtime import Agent
from botalk.runtime.observer import beliefs_of
from botalk.runtime.values.kinds import LISTS, RECORDS, Belief, Key, Value, as_key
from botalk.runtime.values.parts import indistinguishable
from botalk.runtime.values.text import brief

_ABSENT = object()


class _Seen:
    """The watched part of one belief, as it was last seen."""

    def __init__(self, belief: Belief | None, path: tuple[Key, ...]) -> None:
        self.value: Value = _ABSENT if belief is None else belief
        # The lists and records on the way to it, by id.
        self.outer: dict[int, Value] = {}
        for step in path:
            holder = _inside(self.value)
            self.outer[id(holder)] = holder
            self.value = _part(holder, step)
        # Each list and record in it that can change, by id, with a shallow copy.
        self.inner: dict[int, tuple[Any, Any]] = {}
        self.take_in(self.value)

    def take_in(self, value: Value) -> list[int]:
        """Gives the ids that are new."""
        pending, new = [value], []
        while pending:
            holder = _inside(pending.pop())
            if type(holder) in (list, dict) and id(holder) not in self.inner:
                self.inner[id(holder)] = holder, holder.copy()
                new.append(id(holder))
                pending += holder.values() if type(holder) is dict else holder
        return new


class Watch:
    """Of one breakpoint, in one agent. Each method gives what has changed, in words, or else None."""

    def __init__(self, wanted: BeliefBreakpoint, agent: Agent) -> None:
        self._wanted, self._agent = wanted, agent
        self._seen: dict[Key, _Seen] = {}
        # The keys of the beliefs that have a list or record, by its id. An alias leads to the same one.
        self._holders: dict[int, dict[Key, None]] = {}
        for key in self._group():
            if wanted.key in (None, key):
                self._look_again(key)

    def _group(self) -> Any:
        return beliefs_of(self._agent).get(self._wanted.name, {})

    def stored_or_removed(self, belief: Belief) -> str | None:
        if belief.name != self._wanted.name:
            return None
        # Removing a whole name is one change, though each of its beliefs has an event.
        keys = [belief.key] if self._group() else list(self._seen)
        return self._described(
            [key for key in keys if self._wanted.key in (None, key) and self._differs(key)]
        )

    def changed(self, holder: Value, at: Value) -> str | None:
        holder = _inside(holder)
        keys = list(self._holders.get(id(holder), ()))
        return self._described([key for key in keys if self._differs_in(key, holder, at)])

    def _differs(self, key: Key) -> bool:
        before = self._seen[key].value if key in self._seen else _ABSENT
        return not _same(before, self._look_again(key))

    def _differs_in(self, key: Key, holder: Value, at: Value) -> bool:
        seen = self._seen[key]
        if id(holder) not in seen.inner:
            return self._differs(key)
        before, at = seen.inner[id(holder)][1], as_key(at)
        lost, got = _part(before, at), _part(holder, at)
        if id(holder) in seen.outer or type(_inside(lost)) in (list, dict):
            self._look_again(key)
        else:
            seen.inner[id(holder)] = holder, holder.copy()
            self._index(key, seen.take_in(got))
        return len(before) != len(holder) or not _same(lost, got)

    def _look_again(self, key: Key) -> Value:
        if (old := self._seen.pop(key, None)) is not None:
            for number in old.outer.keys() | old.inner.keys():
                del self._holders[number][key]
                if not self._holders[number]:
                    del self._holders[number]
        if key not in self._group():
            return _ABSENT
        seen = self._seen[key] = _Seen(self._group()[key], self._wanted.path)
        self._index(key, [*seen.outer, *seen.inner])
        return seen.value

    def _index(self, key: Key, numbers: list[int]) -> None:
        for number in numbers:
            self._holders.setdefault(number, {})[key] = None

    def _described(self, keys: list[Key]) -> str | None:
        if not keys:
            return None
        value = self._seen[keys[0]].value if keys[0] in self._seen else _ABSENT
        subject = self._wanted.subject(keys[0])
        if isinstance(value, Belief) and not self._wanted.path:
            state = f"is now {brief(value.data)}" + ", believed false" * (not value.believe_true)
        else:
            state = "is gone" if value is _ABSENT else f"is now {brief(value)}"
        return f"{self._agent}'s {subject} {state}" + f", and {len(keys) - 1:,} more changed" * (
            len(keys) > 1
        )


def _inside(value: Value) -> Value:
    return value.data if type(value) is Belief else value


def _part(holder: Value, at: Key) -> Value:
    if type(holder) in RECORDS:
        return holder.get(at, _ABSENT)
    if type(holder) in LISTS and not isinstance(at, str) and 0 <= at < len(holder):
        return holder[int(at)]
    return _ABSENT


def _same(old: Value, new: Value) -> bool:
    if old is new or old is _ABSENT or new is _ABSENT:
        return old is new
    if type(old) is type(new) is Belief:
        # Hearing the same from somebody else is no change.
        old, new = ([each.name, each.key, each.believe_true, each.data] for each in (old, new))
    return indistinguishable(old, new)
