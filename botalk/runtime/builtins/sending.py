"""`!SendMessage`: a function for each type of message."""

from collections.abc import Iterable, Sequence

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.beliefs import belief, new_belief
from botalk.runtime.bdi.messages import BROADCAST, Content, Message, MessageType, Reference, Sending
from botalk.runtime.bdi.plans import named, plan_name
from botalk.runtime.bdi.posting import FEW_ENTRIES, charged_copy, post, send_beliefs
from botalk.runtime.builtins.registry import builtin
from botalk.runtime.faults import Fault
from botalk.runtime.limits.bounds import MAX_MAIL, MESSAGE_WORK
from botalk.runtime.limits.meter import meter, spend
from botalk.runtime.values.code import Plan
from botalk.runtime.values.kinds import (
    IMMUTABLE,
    LISTS,
    NUMBERS,
    Belief,
    Key,
    Value,
    as_key,
    blank,
    wrong_kind,
)
from botalk.runtime.values.text import text
from botalk.runtime.values.weight import LONG_TEXT

_WEIGHTLESS = IMMUTABLE - {str}


def living_receivers(me: Agent, address: Value) -> Sequence[int]:
    """The living agents among those named."""
    meter.impure = True
    living = me.society.living
    if type(address) is int:
        return (address,) if address in living else ()
    if address is BROADCAST:
        spend(len(living))
        return [other for other in living if other != me.id]
    ids = address if type(address) in LISTS else [address]
    spend(len(ids))
    for other in ids:
        if type(other) not in NUMBERS:
            raise wrong_kind("a message's receiver", "an id or a list of ids", other)
    return [int(other) for other in ids if other in living]


def _send(me: Agent, kind: MessageType, address: Value, argument: Value, contents: Sequence[Content]) -> None:
    ids = living_receivers(me, address)
    spend(MESSAGE_WORK * len(ids) * len(contents))
    if kind == "TellHow" and ids:
        contents = [charged_copy(me, plan, len(ids)) for plan in contents]
    post(me, Sending(kind, address, argument, ids, [Message(kind, me.id, each) for each in contents]))


def _belief_list(argument: Value) -> list[Belief]:
    found = argument if type(argument) in LISTS else [argument]
    spend(len(found))
    for member in found:
        if type(member) is not Belief:
            raise wrong_kind("'Belief'", "a belief or a list of beliefs", member)
    return found


def _references(argument: Value) -> list[Reference]:
    if type(argument) is Reference:
        return [argument]
    return [Reference(member.name, member.key) for member in _belief_list(argument)]


def held(me: Agent, name: str, key: Value) -> Belief:
    """`Belief:Name|Key` in a Tell."""
    found = belief(me, name, key)
    if found is None:
        raise Fault(f"cannot tell {name}|{text(key)}, which this agent does not believe")
    return found


def only(whole: Belief, name: str) -> Belief:
    """`Belief:Name|Key|Entry` in a Tell."""
    return Belief(whole.name, whole.key, {name: whole.data.get(name)}, whole.believe_true, whole.source)


@builtin
def tell(me: Agent, address: Value, argument: Value) -> None:
    ids = living_receivers(me, address)
    send_beliefs(
        me, address, argument, ids, [argument] if type(argument) is Belief else _belief_list(argument)
    )


def tell_new(
    me: Agent, address: Value, name: str, key: Value, data: dict[Key, Value], truth: Value = True
) -> None:
    """Tells a belief made in place."""
    if truth is True:
        tell_true(me, address, name, key, data, data)
    else:
        tell(me, address, new_belief(me, name, key, data, truth))


def tell_true(
    me: Agent, address: Value, name: str, key: Value, data: dict[Key, Value], unproved: Iterable[Key] = ()
) -> None:
    """Tells a true belief made in place. Nobody else has it, so a small one for one receiver needs no copy.

    All of its entries but the `unproved` are numbers or booleans.
    """
    society = me.society
    size = len(data)
    work_left = meter.work - (MESSAGE_WORK + size)
    if not (
        type(address) is int
        and address in society.living
        and name != "KnownAgents"
        and size <= FEW_ENTRIES
        and work_left >= 0
        and society.mail_count < MAX_MAIL
        and society.observer is None
    ):
        return tell(me, address, new_belief(me, name, key, data))
    for entry in unproved:
        value = data[entry]
        if type(value) not in _WEIGHTLESS and (type(value) is not str or len(value) >= LONG_TEXT):
            return tell(me, address, new_belief(me, name, key, data))
    told = blank(Belief)
    told.key = key if type(key) is str or type(key) is int else as_key(key)
    told.name = name
    told.data = data
    told.believe_true = True
    told.source = me.id
    meter.impure = True
    meter.work = work_left
    society.mail_count += 1
    if address in society.outbox:
        society.outbox[address].append(told)
    else:
        society.outbox[address] = [told]
    return None


@builtin
def send_forget(me: Agent, address: Value, argument: Value) -> None:
    _send(me, "Forget", address, argument, _references(argument))


@builtin
def ask(me: Agent, address: Value, argument: Value) -> None:
    _send(me, "Ask", address, argument, _references(argument))


@builtin
def achieve(me: Agent, address: Value, name: Value) -> None:
    _send(me, "Achieve", address, name, [plan_name(name)])


@builtin
def abandon(me: Agent, address: Value, name: Value) -> None:
    _send(me, "Abandon", address, name, [plan_name(name)])


@builtin
def forget_how(me: Agent, address: Value, name: Value) -> None:
    _send(me, "ForgetHow", address, name, [plan_name(name)])


@builtin
def tell_how(me: Agent, address: Value, argument: Value) -> None:
    if type(argument) is Plan:
        plans = [argument]
    elif type(argument) is str:
        plans = [state.plan for state in named(me, argument)]
        if not plans:
            raise Fault(f"this agent has no plan named {argument}")
    else:
        raise wrong_kind("'Plan'", "a plan", argument)
    _send(me, "TellHow", address, argument, plans)
