"""The agents of one part. It knows who lives in the others, and nothing more of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from botalk.runtime.agent import Agent
from botalk.runtime.chance import first_state
from botalk.runtime.cycle import steps_of_turn, whole_process
from botalk.runtime.faults import FaultReport
from botalk.runtime.module import Module
from botalk.runtime.spawning import tell_parent
from botalk.runtime.splitting.code import Code
from botalk.runtime.stage import Stage
from botalk.runtime.values import Belief
from botalk.runtime.world import World

# An agent's id, and a line or a fault of its.
Said: TypeAlias = tuple[int, str | FaultReport]
# For each step of a turn, the letters to each receiver.
_Mail: TypeAlias = list[dict[int, list[Any]]]


@dataclass(frozen=True)
class Charter:
    """What every part starts from. Modules go by their numbers in `code`."""

    code: Code
    # A module and how many agents run it, in order of id.
    cast: list[tuple[int, int]]
    seed: int
    parts: int
    # Makes a world that has no state, and hands on what agents say.
    world: Callable[[Callable[[Said], None]], World]


class News(NamedTuple):
    """What a part must know of the turn before."""

    deaths: list[int]
    # The child's id, the parent's, and the module.
    births: list[tuple[int, int, int]]
    # From each of the other parts.
    mail: list[bytes]


class Digest(NamedTuple):
    """What a part did in a turn."""

    # For each step.
    said: list[list[Said]]
    deaths: list[int]
    # The parent's id, and the module.
    births: list[tuple[int, int]]
    # For each part; empty if there is none.
    mail: list[bytes]
    letters: int
    # As in `Stage`.
    doubt: str
    stopped: bool
    at_rest: bool


class Part:
    """Agents are dealt out by id, so that each part gets its share of every module."""

    def __init__(self, charter: Charter, number: int) -> None:
        self._charter = charter
        self._code = charter.code
        self._number = number
        self._said: list[Said] = []
        self._stage = Stage(charter.world(self._said.append))
        self._living: dict[int, Module] = {}
        self._stage.living = self._living
        self._own_mail: _Mail = []
        self._newcomers: list[Agent] = []
        with whole_process():
            for module, count in charter.cast:
                for _ in range(count):
                    self._admit(len(self._living) + 1, self._code.modules[module])

    def step(self, news: News) -> Digest:
        stage = self._stage
        with whole_process():
            self._hear(news)
            newcomers, self._newcomers = self._newcomers, []
            said, sent = [], []
            for work, agents in steps_of_turn(stage, newcomers):
                work(agents)
                said.append(self._said.copy())
                self._said.clear()
                sent.append(stage.post)
                stage.post = {}
            births = [(parent, self._code.numbers[module]) for parent, module in stage.births]
            stage.births, stage.orders = [], []
            return Digest(
                said,
                list(stage.dead),
                births,
                self._address(sent),
                stage.letters,
                stage.doubt,
                stage.stopped,
                stage.at_rest,
            )

    def _is_mine(self, agent_id: int) -> bool:
        return agent_id % self._charter.parts == self._number

    def _admit(self, agent_id: int, module: Module, parent: int = 0) -> None:
        self._living[agent_id] = module
        self._stage.enrol(agent_id, module)
        if self._is_mine(agent_id):
            chance = first_state(self._charter.seed, agent_id)
            self._newcomers.append(Agent(self._stage, agent_id, module, chance, parent))

    def _hear(self, news: News) -> None:
        stage = self._stage
        stage.post = _in_order_of_sending([self._own_mail, *map(self._code.unpack, news.mail)])
        for agent_id in news.deaths:
            stage.strike_off(agent_id, self._living.pop(agent_id))
        for child, parent, number in news.births:
            module = self._code.modules[number]
            self._admit(child, module, parent)
            if self._is_mine(parent):
                tell_parent(stage, parent, child, module)

    def _address(self, sent: _Mail) -> list[bytes]:
        parts = self._charter.parts
        bags: list[_Mail] = [[{} for _ in sent] for _ in range(parts)]
        for step, post in enumerate(sent):
            for receiver, letters in post.items():
                bags[receiver % parts][step][receiver] = letters
        self._own_mail, bags[self._number] = bags[self._number], []
        return [self._code.pack(bag) if any(bag) else b"" for bag in bags]


def _in_order_of_sending(bags: Iterable[_Mail]) -> dict[int, list[Any]]:
    post: dict[int, list[Any]] = {}
    for step in zip(*filter(None, bags), strict=True):
        for receiver, letters in _by_sender(step).items():
            if receiver in post:
                post[receiver] += letters
            else:
                post[receiver] = letters
    return post


def _by_sender(posts: Sequence[dict[int, list[Any]]]) -> dict[int, list[Any]]:
    """Joins what the parts sent in one step."""
    joined, *others = posts
    mixed = set()
    for post in others:
        for receiver, letters in post.items():
            if receiver in joined:
                joined[receiver] += letters
                mixed.add(receiver)
            else:
                joined[receiver] = letters
    for receiver in mixed:
        joined[receiver].sort(key=lambda letter: letter.source if type(letter) is Belief else letter[1])
    return joined
