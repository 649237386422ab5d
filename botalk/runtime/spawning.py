"""`!Spawn`. A child gets its id when the turn ends, so the id cannot depend on who ran first."""

from __future__ import annotations

from collections.abc import Iterable
from operator import itemgetter
from typing import TYPE_CHECKING, TypeVar

from botalk.runtime.agent import Agent
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.meter import MAX_AGENTS, OUTPUT_WORK, meter, spend
from botalk.runtime.stage import Stage
from botalk.runtime.text import brief
from botalk.runtime.values import Belief, Value, wrong_kind

if TYPE_CHECKING:
    from botalk.runtime.module import Module

Kind = TypeVar("Kind")
TOO_MANY_AGENTS = f"more than {MAX_AGENTS:,} agents"


def spawn(caller: Module, me: Agent, name: Value) -> None:
    if type(name) is not str:
        raise wrong_kind("`!Spawn`", "a module's name", name)
    meter.restless = True
    spend(OUTPUT_WORK)
    stage = me.stage
    if len(stage.living) + len(stage.births) >= MAX_AGENTS:
        stage.doubt = TOO_MANY_AGENTS
        raise LimitFault(f"{TOO_MANY_AGENTS}: do they spawn without end?")
    stage.births.append((me.id, _module_named(name, (caller, *reversed(me.module.lineage)))))


def _module_named(name: str, known: tuple[Module, ...]) -> Module:
    for module in known:
        if name in module.children:
            return module.child(name)
    for module in known:
        if module.name == name and module.file:
            return module
    raise Fault(
        f"cannot spawn {brief(name)}: a computed name must be one of this agent's modules, "
        "or one that they spell out in a `!Spawn`"
    )


def numbered(births: Iterable[tuple[int, Kind]], first_id: int) -> list[tuple[int, int, Kind]]:
    """The child's id, the parent's id and the module: by parent, then by call."""
    return [(child, *birth) for child, birth in enumerate(sorted(births, key=itemgetter(0)), first_id)]


def tell_parent(stage: Stage, parent: int, child: int, module: Module) -> None:
    stage.post.setdefault(parent, []).append(Belief("Spawned", child, {"Module": module.name}, True, child))
