"""Running code in an agent so that nothing changes, between turns or in the middle of any agent's clause.

The code gets a *double*: an agent like the real one, in an unobserved society of its own, whose world shows
the real one but takes no order. A double has its own random stream, meter and rule cache. For code that only
reads, it shares the rest with the real agent; for any other code, that is copied too.
"""

import copy
from abc import ABC, abstractmethod
from collections import UserDict, deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from botalk.runtime.bdi.agent import EMPTY, Agent, PerceptionState, PlanState
from botalk.runtime.bdi.exclusive import Exclusive
from botalk.runtime.bdi.runs import NO_CALLS, Agenda, Call, Options, Run
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.limits.bounds import too_deep
from botalk.runtime.limits.meter import meter
from botalk.runtime.reloading.dry_run import ReadOnlyWorld
from botalk.runtime.values.code import Perception, Plan
from botalk.runtime.values.kinds import IMMUTABLE, Belief, Key, Value, blank, without_data

Result = TypeVar("Result")
_PARTS_OF_A_MIND = (PlanState, PerceptionState, Run, Call, Agenda, Options)


class RememberingWorld(ABC):
    """A world that remembers what agents have sensed, as one with a fog of war does."""

    @abstractmethod
    def looking(self) -> AbstractContextManager[None]:
        """What is sensed within it leaves no trace."""


def look(agent: Agent, function: Callable[..., Result], *arguments: Value, on_copy: bool = False) -> Result:
    """`function(double, *arguments)`. Unless it runs `on_copy`, it must call no command that has an effect.

    Raises `Fault`. During a turn, call it only from the thread that is stepping.
    """
    double, restarted = _double(agent), meter.restarted
    world = agent.society.world
    with Exclusive(double.society), world.looking() if isinstance(world, RememberingWorld) else nullcontext():
        meter.refill(double)
        try:
            if on_copy:
                arguments = _separate(double, arguments)
            return function(double, *arguments)
        except RecursionError:
            raise too_deep() from None
        finally:
            meter.restarted = restarted


def _double(agent: Agent) -> Agent:
    real, double = agent.society, blank(Agent)
    for slot in Agent.__slots__:
        setattr(double, slot, getattr(agent, slot))
    society = double.society = SocietyState(ReadOnlyWorld(real.world))
    society.turn, society.has_rules, society.reloaded = real.turn, real.has_rules, real.reloaded
    society.agents, society.living, society.members = real.agents, real.living, real.members
    if meter.agent is agent:
        society.running, society.running_sequence = real.running, real.running_sequence
    double.built = 0
    double.rules = agent.rules and agent.rules.for_looking()
    return double


def _separate(double: Agent, arguments: tuple[Value, ...]) -> Any:
    """Gives a double copies of all that it shares, and gives copies of the arguments that fit those."""
    copied = _Copier()
    double.beliefs = _CopiedWhenRead(double.beliefs, copied)  # type: ignore[assignment]
    double.rules = double.rules and double.rules.without_derivations()
    for slot in "agenda", "goals", "handler_states", "handlers", "pending", "perceptions", "plans":
        setattr(double, slot, copied(getattr(double, slot)))
    double.society.running = copied(double.society.running)
    return copied(arguments)


class _Copier:
    """Copies values and the parts of a mind, each once. Code is shared, even an Execute that is under way."""

    def __init__(self) -> None:
        self._copies: dict[int, Any] = {id(EMPTY): EMPTY, id(NO_CALLS): NO_CALLS}

    def __call__(self, original: Any) -> Any:
        kind = type(original)
        if kind in IMMUTABLE:
            return original
        if id(original) in self._copies:
            return self._copies[id(original)]
        made: Any
        if kind is dict:
            made = self._copies[id(original)] = {}
            made.update([(key, self(value)) for key, value in original.items()])
        elif kind is list or kind is deque:
            made = self._copies[id(original)] = kind()
            made.extend([self(each) for each in original])
        elif kind is tuple:
            made = tuple([self(each) for each in original])
        elif kind is Belief:
            made = self._copies[id(original)] = without_data(original)
            made.data = self(original.data)
        elif kind in (Plan, Perception) and original.captured:
            made = self._copies[id(original)] = original.with_captured(self(original.captured))
        elif isinstance(original, _PARTS_OF_A_MIND):
            made = self._copies[id(original)] = copy.copy(original)
            slots = (slot for each in kind.__mro__ for slot in vars(each).get("__slots__", ()))
            for name in (*slots, *getattr(original, "__dict__", ())):
                setattr(made, name, self(getattr(original, name)))
        else:
            made = original
        return made


class _CopiedWhenRead(UserDict[str, dict[Key, Belief]]):
    """Beliefs by name. A command reads few names, so copying all would be most of its cost."""

    def __init__(self, groups: dict[str, dict[Key, Belief]], copied: _Copier) -> None:
        self.data, self._real, self._copied = dict(groups), groups, copied

    def __getitem__(self, name: str) -> dict[Key, Belief]:
        if self.data[name] is self._real.get(name):
            self.data[name] = self._copied(self.data[name])
        return self.data[name]
