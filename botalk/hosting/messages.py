"""What the host and a worker say to each other: MessagePack through a pipe, each after its length."""

from struct import Struct as Layout
from typing import Any, Literal, NamedTuple

import msgspec

from botalk.hosting.upload import Finding, Upload
from botalk.runtime.hooks import Budget
from botalk.worlds.grid.model import Act, Body

LENGTH = Layout("!I")
# The status of a worker that has passed its limit on memory.
OUT_OF_MEMORY = 3


class _Request(msgspec.Struct, tag=True):
    pass


class Check(_Request):
    upload: Upload


class Start(_Request):
    team: str
    settings: dict[str, Any]
    seed: int
    budget: Budget
    upload: Upload
    # What a `Save` gave.
    minds: bytes | None


class Load(_Request):
    upload: Upload


# Each distinct pile of things, and the cells that hold one like it.
Piles = list[tuple[dict[str, int], list[int]]]


class Play(_Request):
    turn: int
    own: list[Body]
    scores: dict[str, int | float]
    # The parts of a `View`. They are encoded once for all members, and decoded only if an agent asks.
    piles: msgspec.Raw
    crowd: msgspec.Raw
    speech: msgspec.Raw


class Save(_Request):
    pass


class Look(_Request):
    agent: int


Request = Check | Start | Load | Play | Save | Look


class Line(NamedTuple):
    kind: Literal["log", "fault", "notice"]
    text: str


class Played(msgspec.Struct):
    """What a society did in a turn that it finished."""

    bodies: list[int]
    acts: dict[int, Act]
    speech: dict[int, str]


class Reply(msgspec.Struct):
    # All that the process has used since it began.
    cpu_seconds: float = 0
    lines: list[Line] = []
    findings: list[Finding] = []
    played: Played | None = None
    # For `Play`: the work of the turn, and why it was cut short.
    spent: int = 0
    overspent: str | None = None
    # By id, each agent's module; given only when that has changed.
    agents: dict[int, str] | None = None
    minds: bytes | None = None
    # For `Look`, as JSON.
    mind: bytes | None = None


def framed(message: Request | Reply) -> bytes:
    body = msgspec.msgpack.encode(message)
    return LENGTH.pack(len(body)) + body
