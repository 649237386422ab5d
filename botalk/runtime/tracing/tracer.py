"""The observer behind a trace. It writes the events of the agents that it follows, and informs `Why`."""

from collections.abc import Callable, Collection, Sequence

from botalk.runtime.faults import Fault, FaultReport
from botalk.runtime.observer import BROADCAST, Agent, Message, Observer, Place, Plan, Reference, Sending
from botalk.runtime.tracing.events import Event
from botalk.runtime.tracing.holdings import Holdings
from botalk.runtime.tracing.why import Why
from botalk.runtime.values.code import Module
from botalk.runtime.values.kinds import Belief, Value
from botalk.runtime.values.text import LONGEST_VALUE, brief, reference


class Tracer(Observer):
    def __init__(
        self, output: Callable[[Event], None], why: Why, *, events: bool, only: Collection[int | str]
    ) -> None:
        """Without `events`, `why` alone speaks. `only` has ids and module names, or is empty for all."""
        self._output = output
        self._why = why
        self._events = events
        self._only = frozenset(only)
        self._holdings = Holdings()
        # Plans that Think has passed over. Each is shown when the plan that was chosen in its place starts.
        self._passed_over: dict[Agent, list[Plan]] = {}

    def _follows(self, me: Agent) -> bool:
        only = self._only
        return not only or me.id in only or any(each.name in only for each in me.module.lineage)

    def _shows(self, me: Agent) -> bool:
        return self._events and self._follows(me)

    def _write(self, me: Agent, kind: str, text: str, place: Place | None, /, **fields: object) -> None:
        if self._shows(me):
            self._output(Event(me, kind, text, place, fields))

    def reloaded(self, modules: Sequence[Module]) -> None:
        self._why.loaded(modules)

    def before_think(self) -> None:
        self._passed_over.clear()
        self._why.before_think()

    # Plans

    def plan_added(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        if self._follows(agent):
            self._why.added(plan)

    def triggered(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        if self._follows(agent):
            self._write(agent, "trigger", plan.name, place or plan.place, plan=plan.name)
            self._why.wanted(agent, plan)
            if plan in self._passed_over.get(agent, ()):
                self._passed_over[agent].remove(plan)

    def detriggered(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        if self._follows(agent):
            self._write(agent, "detrigger", plan.name, place, plan=plan.name)
            self._why.detriggered(agent, place, plan)

    def passed_over(self, agent: Agent, place: Place, plan: Plan) -> None:
        self._passed_over.setdefault(agent, []).append(plan)

    def started(self, agent: Agent, place: Place, plan: Plan, event: Belief | None) -> None:
        if not self._follows(agent):
            return
        for rival in self._passed_over.get(agent, ()):
            if rival.achieves == plan.achieves:
                self._write(
                    agent, "detrigger", f"{rival.name}, as {plan.name} was chosen", None, plan=rival.name
                )
                self._why.passed_over(agent, rival, plan)
        on = None if event is None else brief(event)
        self._write(agent, "start", f"{plan.name} on {on}" if on else plan.name, place, plan=plan.name, on=on)
        self._why.started(agent, plan)

    def suspended(self, agent: Agent, place: Place, plan: Plan) -> None:
        self._write(agent, "wait", plan.name, place, plan=plan.name)

    def resumed(self, agent: Agent, place: Place, plan: Plan) -> None:
        self._write(agent, "resume", plan.name, place, plan=plan.name)

    def ended(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        self._write(agent, "end", plan.name, place, plan=plan.name)

    def faulted(self, agent: Agent, report: FaultReport, plan: Plan | None, handled: bool) -> None:
        message = report.message[: 5 * LONGEST_VALUE]
        name = None if plan is None else plan.name
        shown = message if name is None else f"{name}{', handled by OnFail' if handled else ''}: {message}"
        place = Place(report.file, report.line)
        self._write(agent, "fault", shown, place, plan=name, message=message, handled=handled)

    # Conditions

    def checking(self, agent: Agent, place: Place, plan: Plan) -> None:
        if self._follows(agent):
            self._why.checking(agent, plan)

    def evaluated(self, agent: Agent, text: str, value: Value) -> None:
        self._why.evaluated(text, value)

    def evaluated_operand(self, agent: Agent, place: Place, text: str, value: Value) -> None:
        self._why.evaluated_operand(place, text, value)

    def checked(
        self, agent: Agent, place: Place, plan: Plan, event: Belief | None, outcome: bool | Fault
    ) -> None:
        self._why.checked(agent, plan, event, outcome)

    # Beliefs

    def stored(self, agent: Agent, place: Place | None, belief: Belief) -> None:
        if self._shows(agent):
            for entry, value in belief.data.items():
                self._holdings.add(agent, belief, entry, value)
            shown = brief(belief)
            self._write(agent, "store", shown, place, belief=belief.name, key=belief.key, value=shown)

    def removed(self, agent: Agent, place: Place | None, belief: Belief) -> None:
        shown = reference(belief.name, belief.key)
        self._write(agent, "remove", shown, place, belief=belief.name, key=belief.key)

    def changed(self, agent: Agent, place: Place | None, holder: Value, at: Value, value: Value) -> None:
        if self._shows(agent) and (owner := self._holdings.owner(agent, holder, at)):
            belief, entry = owner
            self._holdings.add(agent, belief, entry, value)
            now = brief(belief.data.get(entry))
            shown = f"{reference(reference(belief.name, belief.key), entry)} = {now}"
            self._write(
                agent, "assign", shown, place, belief=belief.name, key=belief.key, entry=entry, value=now
            )

    # Mail

    def sent(self, agent: Agent, place: Place | None, sending: Sending) -> None:
        if self._shows(agent):
            kind, ids, content = sending.type, list(sending.receivers), _described(sending.argument)
            whom = "all" if sending.address is BROADCAST else brief(sending.address)
            shown = f"{kind} to {whom}{'' if ids else ', which reaches nobody'}: {content}"
            self._write(agent, "send", shown, place, type=kind, to=ids, content=content)

    def opened(self, agent: Agent, message: Message) -> None:
        if self._shows(agent):
            kind, sender, content = message.type, message.sender, _described(message.content)
            shown = f"{kind} from {sender}: {content}"
            self._write(agent, "open", shown, None, type=kind, sender=sender, content=content)


def _described(content: Value) -> str:
    if type(content) is Reference:
        return content.name if content.key is None else reference(content.name, content.key)
    return content if type(content) is str else brief(content)
