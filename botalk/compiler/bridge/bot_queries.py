"""The questions that Python asks of Prolog about a bot as a whole. queries.py says how a query works."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from botalk.compiler.bridge import answer_cache, engine
from botalk.compiler.bridge.terms import Compound, term


class EntitySort(NamedTuple):
    """The entities that have just these of the classes that were asked about, with an example."""

    classes: list[str]
    template: str
    is_foundation: bool


def entity_sorts(classes: Iterable[str]) -> list[EntitySort]:
    """Each combination of these classes that an entity of a player can have. Those of Athens come first."""
    return [EntitySort(*row) for row in _ask("entity_sorts", sorted(set(classes)))]


def _ask(name: str, *arguments: object) -> Any:
    query = term(Compound(name, *arguments))
    return answer_cache.cached(query, lambda: engine.ask("bridge/bots", query))
