"""The commands on an agent's society."""

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.builtins.registry import builtin
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.bounds import MAX_AGENTS, OUTPUT_WORK, TOO_MANY_AGENTS
from botalk.runtime.limits.budget import too_many_agents
from botalk.runtime.limits.meter import meter, spend
from botalk.runtime.values.code import Module
from botalk.runtime.values.kinds import Value, wrong_kind
from botalk.runtime.values.text import brief


@builtin
def agents(me: Agent, module: Value) -> list[int]:
    if type(module) is not str:
        raise wrong_kind("`!Agents`", "a module's name", module)
    meter.impure = True
    ids = me.society.members.get(module, ())
    spend(len(ids) >> 1)
    answer = sorted(ids)
    if me.rules is not None:
        me.rules.note_answer(answer, agents, module)
    return answer


@builtin
def die(me: Agent) -> None:
    meter.impure = True
    if me.id in me.society.agents:
        me.society.dead.add(me.id)


@builtin
def stop(me: Agent) -> None:
    meter.impure = True
    me.society.stopped = True


def spawn(caller: Module, me: Agent, name: Value) -> None:
    if type(name) is not str:
        raise wrong_kind("`!Spawn`", "a module's name", name)
    meter.impure = True
    spend(OUTPUT_WORK)
    society = me.society
    population = len(society.living) + len(society.births)
    if meter.account is not None and population >= meter.account.budget.agents:
        raise too_many_agents(meter.account.budget)
    if population >= MAX_AGENTS:
        society.limit_passed = TOO_MANY_AGENTS
        raise LimitFault(f"{TOO_MANY_AGENTS}: do they spawn without end?")
    society.births.append((me.id, _module_named(name, (caller, *reversed(me.module.lineage)))))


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
