"""Spawned agents. A child gets its id when the turn ends, so the id cannot depend on who ran first."""

from collections.abc import Iterable
from operator import itemgetter
from typing import TypeVar

from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.values.code import Module
from botalk.runtime.values.kinds import Belief

# A module, or its number in a split society.
Child = TypeVar("Child")


def numbered(births: Iterable[tuple[int, Child]], first_id: int) -> list[tuple[int, int, Child]]:
    """The child's id, the parent's id and the module: by parent, then by call."""
    return [(child, *birth) for child, birth in enumerate(sorted(births, key=itemgetter(0)), first_id)]


def tell_parent(society: SocietyState, parent: int, child: int, module: Module) -> None:
    news = Belief("Spawned", child, {"Module": module.name}, True, child)
    society.outbox.setdefault(parent, []).append(news)
    if society.observer is not None:
        society.observer.spawned(parent, news)
