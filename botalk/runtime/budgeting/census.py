"""Weighing a whole society. That can take longer than a step may, so it is done a slice at a time."""

from collections.abc import Iterable, Iterator

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.messages import Mail, Message, Reference, Request
from botalk.runtime.bdi.runs import Answer
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.limits.bounds import CALL_WEIGHT, INTENTION_WEIGHT
from botalk.runtime.values.code import Module, Plan
from botalk.runtime.values.kinds import LISTS, NUMBERS, RECORDS, Belief, Value
from botalk.runtime.values.weight import SHORT_TEXT, text_weight, unfinished

_AGENT_WEIGHT = 32
_PLAN_WEIGHT = 4
_CAPTURING_WEIGHT = 16
# Of an event in a queue, or a message in a mailbox, apart from what it holds.
_ITEM_WEIGHT = 3
_VALUE_WORK = 3
_SLICE = 2000
_PLAIN = NUMBERS | {type(None)}


class Census:
    """What several agents share is counted for the first of them."""

    def __init__(self, society: SocietyState) -> None:
        self._society = society
        # By id, which stays a value's own only while the value is kept.
        self._seen: dict[int, Value] = {}
        # By id. Mail counts for its receiver.
        self.weights: dict[int, int] = {}
        # Those whose plans were come across.
        self.modules: set[Module] = set()

    def of_all(self) -> Iterator[int]:
        """Gives the work of each slice. No agent may run until it is over."""
        society = self._society
        for me in list(society.agents.values()):
            yield from self.of_agent(me)
        for boxes in society.inbox, society.outbox:
            for receiver, mailbox in list(boxes.items()):
                yield from self._weigh(receiver, _ITEM_WEIGHT * len(mailbox), map(_content, mailbox))
        for order in society.orders:
            yield from self._weigh(order.agent.id, _ITEM_WEIGHT, [order.arguments])

    def of_agent(self, me: Agent) -> Iterator[int]:
        weight = _AGENT_WEIGHT + _PLAN_WEIGHT * (len(me.plans) + len(me.perceptions))
        weight += _ITEM_WEIGHT * sum(len(state.queue) for state in me.plans.values() if state.queue)
        weight += sum(INTENTION_WEIGHT + CALL_WEIGHT * len(run.calls) for run in me.runs())
        yield len(me.plans) + (0 if me.agenda is None else 20 * len(me.agenda.intentions))
        yield from self._weigh(me.id, weight, me.holdings(), unfinished, _kept_for(me))

    def _weigh(self, owner: int, weight: int, *roots: Iterable[Value]) -> Iterator[int]:
        seen, work = self._seen, 10 * _VALUE_WORK
        pending = [iter(each) for each in roots]
        while pending:
            for value in pending[-1]:
                kind = type(value)
                work += 1
                if work > _SLICE:
                    yield work
                    work = 0
                if kind in _PLAIN:
                    continue
                if kind is str and len(value) <= SHORT_TEXT:
                    weight += 1
                    continue
                work += _VALUE_WORK
                if id(value) in seen:
                    continue
                seen[id(value)] = value
                if kind is str:
                    weight += 2 + text_weight(value)
                    continue
                if kind is Belief:
                    weight += 3
                    parts = value.data, value.key
                elif kind in LISTS or kind is tuple:
                    weight += 2 + len(value)
                    parts = value
                elif kind in RECORDS:
                    weight += 6 + 2 * len(value)
                    pending.append(iter(value))
                    parts = value.values()
                elif kind is Plan:
                    self.modules.add(value.module)
                    weight += _CAPTURING_WEIGHT if value.captured else 0
                    parts = value.captured
                else:
                    continue
                work += _VALUE_WORK
                pending.append(iter(parts))
                break
            else:
                pending.pop()
        self.weights[owner] = self.weights.get(owner, 0) + weight
        yield work


def _kept_for(me: Agent) -> Iterator[Value]:
    """What the runtime keeps on its behalf, and a program could fill."""
    if me.agenda is not None:
        yield me.agenda.held
    if me.id in me.society.key_indexes:
        yield me.society.key_indexes[me.id][0]
    for _, derivation in me.rules.known() if me.rules else ():
        if derivation is not None:
            yield from (list(keys) for keys in derivation.reads.values() if keys)
            yield from ((probe.arguments, probe.answer) for probe in derivation.probes.values())
    for run in me.runs():
        for call in run.calls:
            yield call.goal
            if call.failure is not None:
                yield call.failure.args


def _content(mail: Mail) -> Value:
    content = mail.content if isinstance(mail, Message) else mail
    if isinstance(content, Request):
        return content.arguments
    if isinstance(content, Answer):
        return content.result
    return content.key if isinstance(content, Reference) else content
