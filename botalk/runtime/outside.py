"""The commands by which an agent reaches its world and its society."""

from botalk.runtime.agent import Agent
from botalk.runtime.copying import freeze, private_copy
from botalk.runtime.meter import OUTPUT_WORK, meter, spend
from botalk.runtime.text import text
from botalk.runtime.values import SCALARS, FrozenRecord, Key, Value, wrong_kind
from botalk.runtime.world import Command


def _output(message: Value) -> str:
    meter.restless = True
    line = text(message)
    spend(OUTPUT_WORK + (len(line) >> 2))
    return line


def log(me: Agent, message: Value) -> None:
    me.stage.world.log(me, _output(message))


def speak(me: Agent, message: Value) -> None:
    me.stage.world.speak(me, _output(message))


def gamestate(me: Agent, name: str) -> Value:
    meter.restless = True
    stage = me.stage
    return stage.turn if name == "Turn" else freeze(stage.world.state(me, name))


def _command(
    me: Agent, name: str, arguments: dict[Key, Value], options: tuple[str, ...], is_order: bool
) -> Command:
    meter.restless = True
    if SCALARS.issuperset(map(type, arguments.values())):
        frozen = FrozenRecord(arguments)
    else:
        frozen = freeze(private_copy(arguments))
    return Command(me, name, options, frozen, is_order)  # type: ignore[arg-type]


def sense(me: Agent, name: str, arguments: dict[Key, Value]) -> Value:
    spend(OUTPUT_WORK)
    return freeze(me.stage.world.call(_command(me, name, arguments, (), False)))


def order(me: Agent, name: str, arguments: dict[Key, Value], *options: str) -> Value:
    spend(2 * OUTPUT_WORK)
    command = _command(me, name, arguments, options, True)
    result = freeze(me.stage.world.call(command))
    me.stage.orders.append(command)
    return result


def agents(me: Agent, module: Value) -> list[int]:
    if type(module) is not str:
        raise wrong_kind("`!Agents`", "a module's name", module)
    meter.restless = True
    ids = me.stage.members.get(module, ())
    spend(len(ids) >> 1)
    return sorted(ids)


def die(me: Agent) -> None:
    meter.restless = True
    if me.id in me.stage.agents:
        me.stage.dead.add(me.id)


def stop(me: Agent) -> None:
    meter.restless = True
    me.stage.stopped = True
