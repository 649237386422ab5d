"""The part of a trace that tells of plans, beliefs and mail."""

from botalk.runtime.faults import FaultReport
from botalk.runtime.observer import (
    BROADCAST,
    Agent,
    Message,
    Observer,
    Place,
    Plan,
    Sending,
    beliefs_of,
    run_in_hand,
)
from botalk.runtime.tracing.events import Log
from botalk.runtime.tracing.holdings import Holdings
from botalk.runtime.tracing.wording import content_text, event_text, message_text, ticket_of
from botalk.runtime.values.kinds import Belief, Value
from botalk.runtime.values.text import brief, reference


class Tracer(Observer):
    def __init__(self, log: Log) -> None:
        self._write = log.write
        self._follows = log.follows
        self._holdings = Holdings()

    # Plans

    def triggered(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        self._write(agent, "trigger", plan.name, place or plan.place, plan=plan.name)

    def detriggered(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        self._write(agent, "detrigger", plan.name, place, plan=plan.name)

    def lost_to(self, me: Agent, plan: Plan, chosen: Plan) -> None:
        self._write(me, "detrigger", f"{plan.name}, as {chosen.name} was chosen", None, plan=plan.name)

    def started(self, agent: Agent, place: Place, plan: Plan, event: Belief | None) -> None:
        name = plan.name
        if event is None:
            self._write(agent, "start", name, place, plan=name, on=None)
        elif self._follows(agent):
            removed = {"removed": True} if event.removed else {}
            text = f"{name} on {event_text(event)}"
            self._write(agent, "start", text, place, plan=name, on=brief(event), **removed)

    def suspended(self, agent: Agent, place: Place, plan: Plan) -> None:
        self._write_wait(agent, "wait", place, plan)

    def resumed(self, agent: Agent, place: Place, plan: Plan) -> None:
        self._write_wait(agent, "resume", place, plan)

    def _write_wait(self, agent: Agent, kind: str, place: Place, outermost: Plan) -> None:
        run, name = run_in_hand(agent), outermost.name
        if run is None or not run.stack.depth:
            self._write(agent, kind, name, place, plan=name)
        else:
            # The line of an intention names its run already.
            inner = run.stack[-1].plan.name
            self._write(
                agent, kind, inner if run.id else f"{inner}, in {name}", place, plan=name, inside=inner
            )

    def ended(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        self._write(agent, "end", plan.name, place, plan=plan.name)

    def faulted(self, agent: Agent, report: FaultReport, plan: Plan | None, handled: bool) -> None:
        message = message_text(report.message)
        name = None if plan is None else plan.name
        shown = message if name is None else f"{name}{', handled by OnFail' if handled else ''}: {message}"
        place = Place(report.file, report.line)
        self._write(agent, "fault", shown, place, plan=name, message=message, handled=handled)

    # Beliefs

    def born(self, agent: Agent) -> None:
        for group in beliefs_of(agent).values() if self._follows(agent) else ():
            for belief in group.values():
                self._hold(agent, belief)

    def _hold(self, me: Agent, belief: Belief) -> None:
        for entry, value in belief.data.items():
            self._holdings.add(me, belief, entry, value)

    def stored(self, agent: Agent, place: Place | None, belief: Belief) -> None:
        if self._follows(agent):
            self._hold(agent, belief)
            shown = brief(belief)
            self._write(agent, "store", shown, place, belief=belief.name, key=belief.key, value=shown)

    def removed(self, agent: Agent, place: Place | None, belief: Belief) -> None:
        shown = reference(belief.name, belief.key)
        self._write(agent, "remove", shown, place, belief=belief.name, key=belief.key)

    def changed(self, agent: Agent, place: Place | None, holder: Value, at: Value, value: Value) -> None:
        if self._follows(agent) and (owner := self._holdings.owner(agent, holder, at)):
            belief, entry = owner
            self._holdings.add(agent, belief, entry, value)
            now = brief(belief.data.get(entry))
            shown = f"{reference(reference(belief.name, belief.key), entry)} = {now}"
            self._write(
                agent, "assign", shown, place, belief=belief.name, key=belief.key, entry=entry, value=now
            )

    # Mail

    def sent(self, agent: Agent, place: Place | None, sending: Sending) -> None:
        if self._follows(agent):
            kind, ids = sending.type, list(sending.receivers)
            whom = "all" if sending.address is BROADCAST else brief(sending.address)
            route = f"to {whom}{'' if ids else ', which reaches nobody'}"
            place = sending.argument.place if kind == "Intend" else place
            self._write_mail(agent, "send", place, kind, route, sending.argument, to=ids)

    def opened(self, agent: Agent, message: Message) -> None:
        if self._follows(agent):
            kind, sender = message.type, message.sender
            self._write_mail(agent, "open", None, kind, f"from {sender}", message.content, sender=sender)

    def _write_mail(
        self,
        agent: Agent,
        event: str,
        place: Place | None,
        kind: str,
        route: str,
        about: Value,
        **who: object,
    ) -> None:
        content, ticket = content_text(about), ticket_of(about)
        fields = {"type": kind, **who, "content": content} | ({"request": ticket} if ticket else {})
        text = f"{kind} {route}{f', request {ticket}' if ticket else ''}: {content}"
        self._write(agent, event, text, place, **fields)
