"""Types that have two names, because a release of 0 A.D. renamed them.

A bot may give either name. It is shown the one that its own code uses, so that comparisons and keys work.
The checker warns of one that compares with the older name and also has the newer.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from botalk.runtime import Module
from botalk.runtime.values.kinds import FrozenList, FrozenRecord, Value

# In generated code, a string's last part that could be a piece of a name. Shorter ones are too common.
_PIECE = re.compile(r"""["'](?:[\w/]*/)?(\w{6,})["']""")


class Renaming(NamedTuple):
    """Both names are last parts, such as 'support_civilian'."""

    old: str
    new: str
    # Whether the game that is being played has the new name.
    done: bool

    @property
    def own(self) -> str:
        return self.new if self.done else self.old

    @property
    def other(self) -> str:
        return self.old if self.done else self.new

    def used_in(self, strings: frozenset[str]) -> str | None:
        """The name that code with these strings expects: a whole one, else one that it has a piece of."""
        for name in self.new, self.old:
            if name in strings:
                return name
        for name, other in (self.old, self.new), (self.new, self.old):
            if any(each in name and each not in other for each in strings):
                return name
        return None


class Names:
    """Those of the game that is being played, for one player."""

    def __init__(self, renamings: Iterable[Renaming]) -> None:
        self.renamings = tuple(renamings)
        self._own = {each.other: each.own for each in self.renamings}

    def own(self, name: str) -> str:
        return _renamed(name, self._own)

    def other(self, name: str) -> str:
        return _renamed(name, {own: other for other, own in self._own.items()})


def _renamed(name: str, names: dict[str, str]) -> str:
    folder, slash, last = name.rpartition("/")
    return folder + slash + names[last] if last in names else name


class Translator:
    """Gives what the world shows the names that one bot expects."""

    def __init__(self, names: Names, modules: Iterable[Module], helpers: Iterable[str]) -> None:
        """`helpers` are the texts of its Python, which decide only where its modules have neither name."""
        code = "\n".join(module.python for module in modules)
        whole = (name for each in names.renamings for name in (each.old, each.new) if name in code)
        strings = frozenset([*whole, *_PIECE.findall(code)])
        in_python = frozenset(_PIECE.findall("\n".join(helpers)))
        self._names = {
            each.own: each.other
            for each in names.renamings
            if (each.used_in(strings) or each.used_in(in_python)) == each.other
        }
        # By id, since agents share records. Holding the original keeps its id from being used again.
        self._translated: dict[int, tuple[Value, Value]] = {}

    def show(self, value: Value) -> Value:
        return self._translate(value) if self._names and type(value) is not str else value

    def forget(self) -> None:
        self._translated = {}

    def _translate(self, value: Value) -> Value:
        kind = type(value)
        if kind is str:
            return _renamed(value, self._names)
        if kind is not FrozenList and kind is not FrozenRecord:
            return value
        if id(value) not in self._translated:
            parts = list(value.values()) if kind is FrozenRecord else value
            shown = [self._translate(part) for part in parts]
            items = zip(value, shown, strict=True) if kind is FrozenRecord else shown
            self._translated[id(value)] = value, value if shown == parts else kind(items)
        return self._translated[id(value)][1]
