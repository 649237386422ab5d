"""Telling the author which changed starting values a reload applies."""

from collections.abc import Callable

from botalk.runtime.reloading.starting_values import ChangedValue
from botalk.runtime.values.text import brief

_MOST_VALUES_SHOWN = 10


class ValueNotes:
    """The policy of one reload. It speaks of each changed starting value once, however many hold it."""

    def __init__(self, applies: bool, note: Callable[[str], None]) -> None:
        self._applies, self._note = applies, note
        self._shown: set[str] = set()

    def __call__(self, change: ChangedValue) -> bool:
        if change.name not in self._shown and len(self._shown) <= _MOST_VALUES_SHOWN:
            self._shown.add(change.name)
            self._note(self._wording(change))
        return self._applies

    def _wording(self, change: ChangedValue) -> str:
        if len(self._shown) > _MOST_VALUES_SHOWN:
            return f"More starting values have changed, and were {'' if self._applies else 'not '}applied."
        value, held = f"starting value {change.name} = {brief(change.new)}", brief(change.held)
        if self._applies:
            return f"Applied the {value}; {change.agent} had {held}."
        return f"The {value} was not applied: {change.agent} keeps {held}. --reload-values would apply it."
