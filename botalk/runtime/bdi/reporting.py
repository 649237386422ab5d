"""Telling the world and the observer of a fault, at its line in the source."""

from types import TracebackType

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.places import call_stack, described
from botalk.runtime.faults import Fault, FaultReport
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.code import Place, Plan


def fault_report(me: Agent, fault: Fault, otherwise: Place | None = None) -> FaultReport:
    """`otherwise` is the place to blame if no line of the program raised the fault."""
    stack = call_stack(fault)
    place = stack[0][1] if stack else otherwise or Place(me.module.source, 1)
    calls = described(stack) if len(stack) > 1 else ()
    return FaultReport(*place, me.id, me.name, me.turn, str(fault), fault.values, calls)


def report(me: Agent, fault: Fault, otherwise: Place | None = None) -> None:
    made = fault_report(me, fault, otherwise)
    observe_fault(me, made, None)
    deliver(me, made)


def observe_fault(me: Agent, made: FaultReport, ended: Plan | None) -> None:
    if (observer := me.society.observer) is not None:
        observer.faulted(me, made, ended, ended is not None and ended.on_fail is not None)


def deliver(me: Agent, made: FaultReport) -> None:
    meter.impure = True
    me.society.world.fault(made)


class Contained:
    """Stands around each statement of an Init section, so that a fault ends that one alone."""

    __slots__ = ("_me",)

    def __init__(self, me: Agent) -> None:
        self._me = me

    def __enter__(self) -> None:
        meter.refill(self._me)

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if isinstance(error, Fault):
            report(self._me, error)
        return isinstance(error, Fault)
