"""The Mail step, in which agents open what was posted in the turn before."""

from collections.abc import Callable, Iterable
from typing import Any

from botalk.runtime.bdi.agent import SEVERAL, Agent
from botalk.runtime.bdi.beliefs import belief, beliefs, forget, forget_all, store
from botalk.runtime.bdi.messages import Content, Mail, Message, MessageType, Reference, as_message
from botalk.runtime.bdi.plans import add_plan, detrigger, named, remove_plan, trigger_all, trigger_plan
from botalk.runtime.bdi.posting import prepaid_copy, return_requests, send_beliefs
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.requests import open_answer, open_request, open_withdrawal
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.bounds import MAX_ITEMS, MAX_PASSES, MAX_WORK
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.code import Plan
from botalk.runtime.values.kinds import Belief, blank
from botalk.runtime.values.weight import comparing

# Of taking in a plan, which only a budget counts.
_PLAN_WORK = 40


def open_mail(society: SocietyState, inbox: dict[int, list[Mail]], receivers: Iterable[int]) -> None:
    agents, awake, observer = society.agents, society.awake, society.observer
    # Their types are tested with `type`, which is quick, but which mypy cannot follow.
    mail: Any
    told: Any
    for receiver in receivers:
        me, mailbox = agents.get(receiver), inbox[receiver]
        if me is None:
            return_requests(society, receiver, mailbox)
            continue
        # The commonest case: one Tell, for an agent that has nothing else to do. This is what `store` comes
        # to then, except that the event needs no queue. It goes to Act as all that is pending.
        if not (
            me.needs_think or len(mailbox) != 1 or me.pending is not None or me.rules or observer is not None
        ):
            told = mailbox[0]
            if type(told) is not Belief:
                told = _own_copy(told) if told.is_flat else None
            if told is not None:
                name = told.name
                group = me.beliefs[name] if name in me.beliefs else me.beliefs.setdefault(name, {})
                if len(group) < MAX_ITEMS:
                    group[told.key] = told
                    if name in me.handlers:
                        me.pending = told
                        awake.add(receiver)
                    continue
        if me.blocked:
            awake.add(receiver)
        for mail in mailbox:
            if observer is not None:
                observer.opened(me, as_message(mail))
            try:
                if type(mail) is Belief:
                    store(me, mail)
                elif type(mail.content) is Belief:
                    store(me, _own_copy(mail))
                else:
                    # As `meter.refill`, whose call would make a broadcast 3% slower.
                    meter.agent, meter.passes, meter.restarted = me, MAX_PASSES, False
                    if meter.account is None:
                        meter.work = MAX_WORK
                    _OPENERS[mail.type](me, mail.sender, mail.content)
            except Fault as fault:
                report(me, fault)


def open_on_budget(society: SocietyState, receiver: int, mailbox: Iterable[Mail]) -> None:
    """A few messages at a time, since a turn must be able to pause in a mailbox that others have filled."""
    meter.agent = me = society.agents.get(receiver)
    if me is not None:
        # It turns off the short cut for a single message.
        me.pending = SEVERAL
    for mail in mailbox:
        if me is None or _has_room(me, mail if isinstance(mail, Belief) else mail.content):
            open_mail(society, {receiver: [mail]}, (receiver,))
    meter.agent = me


def _has_room(me: Agent, content: Content) -> bool:
    """Counts what a message would add to its receiver."""
    assert meter.account is not None
    meter.agent = me
    try:
        if isinstance(content, Belief):
            meter.work -= comparing(content.key) + (len(content.data) >> 3)
            meter.account.grow(9 + 2 * len(content.data))
        elif isinstance(content, Plan):
            meter.work -= _PLAN_WORK
            meter.account.grow(4)
        elif isinstance(content, Reference):
            meter.work -= comparing(content.key)
    except Fault as fault:
        report(me, LimitFault(f"a message was thrown away, since {fault}"))
        return False
    return True


def _own_copy(tell: Message) -> Belief:
    """Of a belief that several were told."""
    shared: Belief = tell.content  # type: ignore[assignment]
    told = blank(Belief)
    told.name = shared.name
    told.key = shared.key
    told.data = shared.data.copy() if tell.is_flat else prepaid_copy(shared.data)
    told.believe_true = shared.believe_true
    told.source = shared.source
    return told


def _open_forget(me: Agent, _sender: int, about: Reference) -> None:
    if about.key is None:
        forget_all(me, about.name)
    else:
        forget(me, about.name, about.key)


def _open_ask(me: Agent, sender: int, about: Reference) -> None:
    ids = [sender] if sender in me.society.living else []
    for held in beliefs(me, about.name) if about.key is None else [belief(me, about.name, about.key)]:
        if held is not None:
            send_beliefs(me, sender, held, ids, [held])


def _open_achieve(me: Agent, sender: int, name: str) -> None:
    if name in me.plans and name not in me.goals:
        me.plans[name].requester = sender
        trigger_plan(me, me.plans[name], sender)
        return
    states = named(me, name)
    for state in states:
        state.requester = sender
    trigger_all(me, states, sender)


def _open_tell_how(me: Agent, _sender: int, plan: Plan) -> None:
    add_plan(me, prepaid_copy(plan))


_OPENERS: dict[MessageType, Callable[[Agent, int, Any], None]] = {
    "Forget": _open_forget,
    "Ask": _open_ask,
    "Achieve": _open_achieve,
    "Abandon": lambda me, _sender, name: detrigger(me, name),
    "TellHow": _open_tell_how,
    "ForgetHow": lambda me, _sender, name: remove_plan(me, name),
    "Intend": open_request,
    "Answer": open_answer,
    "Withdraw": open_withdrawal,
}
