"""The commands by which an agent reaches its world."""

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.environment import Command, SuppliedWorld
from botalk.runtime.bdi.events import Observer
from botalk.runtime.bdi.given_orders import GivenOrder
from botalk.runtime.bdi.places import current_place
from botalk.runtime.builtins.registry import builtin
from botalk.runtime.faults import Fault
from botalk.runtime.limits.bounds import OUTPUT_WORK
from botalk.runtime.limits.meter import meter, spend
from botalk.runtime.values.code import Module
from botalk.runtime.values.copying import private_copy
from botalk.runtime.values.freezing import freeze, freeze_from
from botalk.runtime.values.kinds import SCALARS, FrozenList, FrozenRecord, Key, Value
from botalk.runtime.values.text import text


def _output(me: Agent, message: Value, spoken: bool) -> str:
    meter.impure = True
    line = text(message)
    spend(OUTPUT_WORK + (len(line) >> 2))
    if me.society.observer is not None:
        me.society.observer.said(me, current_place(), line, spoken)
    return line


@builtin
def log(me: Agent, message: Value) -> None:
    me.society.world.log(me, _output(me, message, False))


@builtin
def speak(me: Agent, message: Value) -> None:
    me.society.world.speak(me, _output(me, message, True))


def gamestate(me: Agent, name: str) -> Value:
    meter.impure = True
    if name == "Turn":
        answer = me.society.turn
    else:
        answer = freeze_from(me.society.world.state(me, name), "!Gamestate:", name)
        if meter.account is not None:
            meter.work -= _answering(answer)
    if me.rules is not None:
        me.rules.note_answer(answer, gamestate, name)
    return answer


def _answering(answer: Value) -> int:
    """What a budget takes the world's work to be."""
    return 10 + (5 * len(answer) if type(answer) is FrozenList else 0)


def _command(
    me: Agent, name: str, arguments: dict[Key, Value], options: tuple[str, ...], is_order: bool
) -> Command:
    meter.impure = True
    if SCALARS.issuperset(map(type, arguments.values())):
        frozen = FrozenRecord(arguments)
    else:
        frozen = freeze(private_copy(arguments))
    return Command(me, name, options, frozen, is_order)  # type: ignore[arg-type]


def sense(me: Agent, name: str, arguments: dict[Key, Value]) -> Value:
    spend(OUTPUT_WORK)
    command = _command(me, name, arguments, (), False)
    answer = freeze_from(me.society.world.call(command), "the result of !", name)
    if meter.account is not None:
        meter.work -= _answering(answer)
    if me.rules is not None:
        me.rules.note_answer(answer, sense, name, command.arguments)
    return answer


def order(me: Agent, name: str, arguments: dict[Key, Value], *options: str) -> Value:
    spend(2 * OUTPUT_WORK)
    command = _command(me, name, arguments, options, True)
    society = me.society
    answer = society.world.call(command) if society.observer is None else _observed(command, society.observer)
    result = freeze_from(answer, "the result of !", name)
    society.orders.append(command)
    return result


def is_supplied(me: Agent, module: Module, name: str) -> bool:
    """Whether a helper answers this command of the module."""
    world = me.society.world
    return isinstance(world, SuppliedWorld) and bool(world.supplier and world.supplier.supplies(module, name))


def supplied(me: Agent, module: Module, name: str, arguments: tuple[Value, ...]) -> Value:
    world = me.society.world
    assert isinstance(world, SuppliedWorld) and world.supplier is not None
    meter.impure = True
    spend(OUTPUT_WORK)
    return world.supplier.call(me, module, name, arguments, world.is_for_looking)


def _observed(command: Command, observer: Observer) -> object:
    me = command.agent
    given = GivenOrder(me, command.name, command.options, command.arguments, True, current_place(), me.turn)
    observer.ordered(me, given.place, given)
    try:
        return me.society.world.call(given)
    except Fault as fault:
        given.refuse(str(fault))
        raise
