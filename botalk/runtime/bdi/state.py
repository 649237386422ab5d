"""What the agents of one society have in common: who lives, and who has something to do in which turn."""

from collections import deque
from collections.abc import Callable, Collection
from itertools import count
from typing import Generic, TypeVar

from botalk.runtime.bdi.agent import Agent, PerceptionState, PlanState
from botalk.runtime.bdi.environment import Command, Environment
from botalk.runtime.bdi.events import Observer
from botalk.runtime.bdi.messages import Mail
from botalk.runtime.bdi.runs import Intention, Run
from botalk.runtime.faults import Fault
from botalk.runtime.values.code import Module
from botalk.runtime.values.kinds import Belief, Key
from botalk.runtime.values.sites import Site

Item = TypeVar("Item")


class Schedule(Generic[Item]):
    """What is due in which turn, and for which agent."""

    __slots__ = ("_turns",)

    def __init__(self) -> None:
        self._turns: dict[float, dict[Item, int]] = {}

    def __bool__(self) -> bool:
        return bool(self._turns)

    def add(self, turn: float, item: Item, agent_id: int) -> None:
        due = self._turns.get(turn)
        if due is None:
            self._turns[turn] = {item: agent_id}
        else:
            due[item] = agent_id

    def cancel(self, turn: float, item: Item) -> None:
        due = self._turns.get(turn)
        if due is not None:
            due.pop(item, None)
            if not due:
                del self._turns[turn]

    def take(self, turn: int) -> dict[Item, int]:
        return self._turns.pop(turn, None) or {}


class SocietyState:
    """An agent that is not awake, and has no mail and nothing scheduled, is never visited by the cycle."""

    def __init__(self, world: Environment) -> None:
        self.world = world
        # A method of the `Society`. In a copy of that, it gives the agent with this id and module.
        self.counterpart: Callable[[int, Module], Agent] | None = None
        self.observer: Observer | None = None
        # Unlike an observer, these turn off no shortcut. Only a translation for tracing has sites.
        self.on_site: Callable[[Agent, Site], None] | None = None
        self.on_fault: Callable[[Agent, Fault, bool], None] | None = None
        self.turn = 0
        self.stopped = False
        # Some agent has had rules.
        self.has_rules = False
        self.sequence = count(1)

        self.agents: dict[int, Agent] = {}
        # Whom a message can reach. In one part of a split society, that includes the other parts' agents.
        self.living: Collection[int] = self.agents
        # By a module's name, the ids of the agents that run or use it.
        self.members: dict[str, set[int]] = {}
        # Those who die at the start of the next turn.
        self.dead: set[int] = set()
        # This turn's Spawns: the parent's id, and the child's module.
        self.births: list[tuple[int, Module]] = []
        # By agent, one large group of beliefs and its first keys, so that `Belief:Name[I]` need not walk it.
        # Few agents have one, so they do not all pay for a slot.
        self.key_indexes: dict[int, tuple[dict[Key, Belief], deque[Key]]] = {}
        # By source file, the modules that have been reloaded.
        self.reloaded: dict[str, Module] = {}

        # The run that is executing. One that cannot wait has no record: these are its plan and its sequence.
        self.running: Run | PlanState | None = None
        self.running_sequence = 0
        # A run that is being checked or dropped. Only tools read it, to tell whose an event is.
        self.examined: Run | None = None

        # Those who think in the next Think.
        self.awake: set[int] = set()
        self.timers: Schedule[Run] = Schedule()
        self.intention_timers: Schedule[Intention] = Schedule()
        self.perceiving: Schedule[PerceptionState] = Schedule()
        self.next_perceive = 1

        # This turn's orders, and by receiver its mail.
        self.orders: list[Command] = []
        self.outbox: dict[int, list[Mail]] = {}
        # The last turn's mail, until this turn's Mail step is over. Only tools read it here.
        self.inbox: dict[int, list[Mail]] = {}
        self.mail_count = self.mail_bytes = 0
        # This turn's mail has passed a limit, so what was posted before has been thrown away.
        self.mail_is_lost = False
        # The ids of the long texts in that mail. They are never copied, so each is counted once.
        self.mail_texts: set[int] = set()
        # The agent and plan of each OnTrigger that has passed a limit in this turn.
        self.runaway_triggers: set[tuple[int, str]] = set()
        # Names a limit that was passed, if it is one that a part of a split society sees only a share of.
        self.limit_passed = ""

    @property
    def at_rest(self) -> bool:
        return not (
            self.awake or self.outbox or self.dead or self.timers or self.intention_timers or self.perceiving
        )

    @property
    def is_a_part(self) -> bool:
        return self.living is not self.agents

    def take_mail(self) -> dict[int, list[Mail]]:
        """Gives the last turn's mail, and starts this turn's."""
        self.inbox, self.outbox = self.outbox, {}
        self.mail_count = self.mail_bytes = 0
        self.mail_is_lost = False
        self.mail_texts.clear()
        return self.inbox

    def cancel_timer(self, run: Run) -> None:
        if isinstance(run, Intention):
            self.intention_timers.cancel(run.alarm, run)
        else:
            self.timers.cancel(run.alarm, run)

    def newest(self, module: Module) -> Module:
        reloaded = self.reloaded.get(module.file, module)
        return reloaded if reloaded.load_order > module.load_order else module

    def register(self, agent_id: int, module: Module) -> None:
        for each in module.lineage:
            self.members.setdefault(each.name, set()).add(agent_id)

    def unregister(self, agent_id: int, module: Module) -> None:
        for each in module.lineage:
            self.members[each.name].discard(agent_id)
