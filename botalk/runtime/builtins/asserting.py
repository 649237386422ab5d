"""`!Assert`, whose condition keeps the values that decided it, so that a failure can show them."""

from collections.abc import Callable
from dataclasses import dataclass

from botalk.runtime.builtins.data import contains
from botalk.runtime.builtins.registry import builtin
from botalk.runtime.faults import Fault
from botalk.runtime.values.kinds import Value
from botalk.runtime.values.operators import at_least, at_most, equal, greater, less
from botalk.runtime.values.text import brief, text

_COMPARISONS: dict[str, Callable[[Value, Value], Value]] = {
    "==": equal,
    "!=": lambda left, right: not equal(left, right),
    "<": less,
    "<=": at_most,
    ">": greater,
    ">=": at_least,
    "Contains": contains,
}


@dataclass(slots=True)
class Evaluation:
    """A comparison or a logical operation, which is as true as its result and remembers its operands."""

    holds: bool
    operator: str
    # Values, or other evaluations.
    operands: list[Value]
    stopped_early: bool = False

    def __bool__(self) -> bool:
        return self.holds


def compared(operator: str, left: Value, right: Value) -> Evaluation:
    return Evaluation(bool(_COMPARISONS[operator](left, right)), operator, [left, right])


def denied(operand: Value) -> Evaluation:
    return Evaluation(not operand, "NOT", [operand])


def joined(connective: str, *operands: Callable[[], Value]) -> Evaluation:
    deciding = connective == "OR"
    seen = []
    for operand in operands:
        value = operand()
        seen.append(value)
        if bool(value) is deciding:
            return Evaluation(deciding, connective, seen, len(seen) < len(operands))
    return Evaluation(not deciding, connective, seen)


@builtin
def assert_that(condition: Value, message: Value) -> None:
    if not condition:
        fault = Fault(text(message))
        fault.values = _shown(condition)
        raise fault


def _shown(value: Value) -> str:
    if type(value) is not Evaluation:
        return brief(value)
    if value.operator == "Contains":
        return f"!Contains[{', '.join(map(brief, value.operands))}]"
    bare = ("Contains",) if value.operator == "NOT" else (*_COMPARISONS, "NOT")
    parts = [
        f"({_shown(each)})" if type(each) is Evaluation and each.operator not in bare else _shown(each)
        for each in value.operands
    ]
    if value.operator == "NOT":
        return f"NOT {parts[0]}"
    return f" {value.operator} ".join(parts + ["…"] * value.stopped_early)
