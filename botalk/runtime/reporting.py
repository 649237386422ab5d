"""Telling the world of a fault, at its line in the Botalk source."""

from types import TracebackType

from botalk.runtime.agent import Agent
from botalk.runtime.faults import Fault, FaultReport
from botalk.runtime.meter import meter
from botalk.runtime.module import Module


def report(me: Agent, fault: Fault) -> None:
    if me.stage.tracer is not None:
        me.stage.tracer.faulted(me, fault)
    report_at(me, *blamed(me, fault), str(fault), fault.values)


def blamed(me: Agent, fault: Fault) -> tuple[Module, int]:
    """The innermost generated line that the fault passed through."""
    module, line = me.module, None
    trace = fault.__traceback__
    while trace is not None:
        owner = trace.tb_frame.f_globals.get("module")
        if type(owner) is Module:
            module, line = owner, trace.tb_lineno
        trace = trace.tb_next
    return module, 1 if line is None else module.source_line(line)


def report_at(me: Agent, module: Module, line: int, message: str, values: str = "") -> None:
    meter.restless = True
    me.stage.world.fault(FaultReport(module.source, line, me.id, me.name, me.turn, message, values))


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
