"""Telling the world and the observer of a fault, at its line in the source."""

from collections.abc import Iterable
from traceback import walk_tb
from types import FrameType, TracebackType

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.places import call_stack, described, waiting_stack
from botalk.runtime.faults import Fault, FaultReport
from botalk.runtime.limits.bounds import FAULT_WORK
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.code import Place, Plan, module_of

# Of finding the place of one call in a fault's stack. Only a budget counts it.
_CALL_WORK = 30


def report(
    me: Agent,
    fault: Fault,
    ended: Plan | None = None,
    otherwise: Place | None = None,
    callers: Iterable[FrameType] = (),
) -> None:
    """`ended` is the plan whose Execute the fault has ended. If that has an OnFail, the world is not told.

    `otherwise` is the place to blame if no line of the program raised the fault. `callers` are the plans that
    led to a fault which does not pass through them, such as one in a called plan's conditions.
    """
    observer, handled = me.society.observer, ended is not None and ended.on_fail is not None
    if meter.account is not None:
        if not meter.account.is_worth_reporting(fault):
            return
        callers = list(callers)
        depth = len(callers) + sum(1 for frame, _ in walk_tb(fault.__traceback__) if module_of(frame))
        meter.work -= FAULT_WORK + _CALL_WORK * depth + (len(str(fault)) >> 2) + 4 * len(fault.values)
    if me.society.on_fault is not None:
        me.society.on_fault(me, fault, handled)
    if handled and observer is None:
        return
    stack = call_stack(fault)
    place = stack[0][1] if stack else otherwise or Place(me.module.source, 1)
    stack += waiting_stack(callers)
    calls = described(stack) if len(stack) > 1 else ()
    made = FaultReport(*place, me.id, me.name, me.turn, str(fault), fault.values, calls)
    if observer is not None:
        observer.faulted(me, made, ended, handled)
    if not handled:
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
