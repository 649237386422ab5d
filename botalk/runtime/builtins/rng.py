"""Each agent's random stream: SplitMix64, whose whole state is one integer."""

import math

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.builtins.numbers import need_number
from botalk.runtime.builtins.registry import builtin
from botalk.runtime.faults import Fault
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.kinds import EXACT, Value

_MASK = 2**64 - 1
_STRIDE = 0x9E3779B97F4A7C15


def _mix(state: int) -> int:
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    state = (state ^ state >> 27) * 0x94D049BB133111EB & _MASK
    return state ^ state >> 31


def first_state(seed: int, agent_id: int) -> int:
    return _mix(_mix(seed + _STRIDE & _MASK) + agent_id & _MASK)


def _draw(me: Agent) -> int:
    meter.impure = True
    me.rng = me.rng + _STRIDE & _MASK
    return _mix(me.rng)


@builtin
def random(me: Agent) -> float:
    return (_draw(me) >> 11) / EXACT


@builtin
def random_int(me: Agent, low: Value, high: Value) -> int:
    first: int = math.ceil(need_number("RandomInt", low))
    last: int = math.floor(need_number("RandomInt", high))
    if first > last:
        raise Fault("`!RandomInt` has no whole number between its Low and its High")
    if first < -EXACT or last > EXACT:
        raise Fault("`!RandomInt` needs a Low and a High within 2^53 of zero")
    return first + (_draw(me) * (last - first + 1) >> 64)
