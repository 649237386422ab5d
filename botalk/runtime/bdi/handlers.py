"""Which of an agent's plans handle which events.

`Agent.handlers` gives the positions in `Agent.handler_states` of the plans for a name. Unlike those plans'
states, that table can be shared by all agents with the same handlers. Each belief stored looks in it, and
in a large society one shared table stays in the processor's cache where thousands would not.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from botalk.runtime.bdi.agent import Agent, PlanState
from botalk.runtime.limits.meter import charge

_Table: TypeAlias = Mapping[str, tuple[int, ...]]
# Finding a table's twin takes time for each of its names.
_MOST_NAMES_SHARED = 64


def subscribe(me: Agent, name: str, state: PlanState) -> None:
    """Makes it the last of the handlers for that name."""
    charge(10 + len(me.handlers) + (len(me.handler_states) >> 2))
    me.handlers = _shared({**me.handlers, name: (*me.handlers.get(name, ()), len(me.handler_states))})
    me.handler_states += (state,)


def unsubscribe(me: Agent, name: str, state: PlanState) -> None:
    states = me.handler_states
    charge(10 + 8 * len(me.handlers) + len(states))
    gone = next(at for at in me.handlers[name] if states[at] is state)
    me.handler_states = states[:gone] + states[gone + 1 :]
    me.handlers = _shared(
        {
            other: tuple(at - 1 if at > gone else at for at in positions if at != gone)
            for other, positions in me.handlers.items()
            if positions != (gone,)
        }
    )


def _shared(table: _Table) -> _Table:
    return _twin(tuple(table.items())) if len(table) <= _MOST_NAMES_SHARED else table


@lru_cache(maxsize=1024)
def _twin(rows: tuple[tuple[str, tuple[int, ...]], ...]) -> _Table:
    return dict(rows)
