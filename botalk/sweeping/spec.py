"""A run's specification, which can be sent to another process, and making the run from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from botalk import stdlib
from botalk.runtime import Agent, Fault, FaultReport, Module
from botalk.runtime.hooks import PresetSociety, assign
from botalk.runtime.observer import beliefs_of
from botalk.sweeping.entries import ABSENT, Entry
from botalk.sweeping.measures import Measure
from botalk.sweeping.results import Result, digest_of
from botalk.sweeping.variables import Scalar
from botalk.world_choice import WorldChoice
from botalk.worlds.guarded import GuardedWorld
from botalk.worlds.rts.game import SetupError

Preset: TypeAlias = Callable[[Agent], None]
# Gets each line of output and each fault, with its agent's id.
Relay: TypeAlias = Callable[[tuple[int, str | FaultReport]], None]


class Started(NamedTuple):
    society: PresetSociety
    world: GuardedWorld | None
    # Gives the paths of the sources that the world has loaded so far.
    loaded: Callable[[], Iterable[str]]


@dataclass(frozen=True)
class RunSpec:
    """It can be pickled. Unless its world loads agents, running it needs no file and no SWI-Prolog."""

    # In order of id, with their counts.
    members: Sequence[tuple[Module, int]]
    world: WorldChoice | None
    # Makes an empty society in its world as `botalk run` does, so that agents get the same answers.
    set_up: Callable[["RunSpec", Preset, Relay], Started]
    # Assigned in this order.
    beliefs: Mapping[Entry, Scalar]
    seed: int
    turns: int
    measures: Sequence[Measure]

    def start(self, preset: Preset, relay: Relay) -> Started:
        """Raises SetupError, or CompileError if the world loads agents."""
        started = self.set_up(self, preset, relay)
        for module, count in self.members:
            for _ in range(count):
                started.society.add(module)
        if started.world is not None:
            started.world.join(started.society)
        return started


class Unfinished(NamedTuple):
    """Why a run has no result. Its worker can go on, since the next run imports the user's Python anew."""

    reason: str


class _Faults:
    def __init__(self) -> None:
        self.count = 0
        self.first: str | None = None

    def hear(self, relayed: tuple[int, str | FaultReport]) -> None:
        if isinstance(relayed[1], FaultReport):
            self.count += 1
            self.first = self.first or str(relayed[1])


def run(spec: RunSpec) -> Result | Unfinished:
    try:
        return _run(spec)
    except SetupError as error:
        return Unfinished(str(error))
    except Exception as error:
        return Unfinished(f"{type(error).__name__}: {error}"[:200])


def _run(spec: RunSpec) -> Result:
    faults = _Faults()
    society, chosen, loaded = spec.start(partial(_preset, spec.beliefs), faults.hear)
    # Read now too, in case one is edited while the run goes on.
    files = _digests(loaded())
    while society.turn < spec.turns:
        society.step()
        # A world may move by itself, and wake idle agents.
        if society.stopped or (society.idle if chosen is None else chosen.over):
            break
    return Result(
        turns=society.turn,
        faults=faults.count,
        first_fault=faults.first,
        figures={} if chosen is None else chosen.figures(),
        measures={str(each): _measured(each, society) for each in spec.measures},
        files=_digests(loaded()) | files,
    )


def _preset(values: Mapping[Entry, Scalar], agent: Agent) -> None:
    for entry, value in values.items():
        if entry.is_for(agent.module) and entry.find(beliefs_of(agent).get(entry.name, {})) is not ABSENT:
            assign(agent, entry.name, entry.steps, value)


def _measured(measure: Measure, society: PresetSociety) -> Scalar | None:
    try:
        return measure.read(society)
    except Fault as fault:
        raise SetupError(f"cannot measure {measure}: {fault}") from fault


def _digests(paths: Iterable[str]) -> dict[str, str]:
    return {path: digest for path in paths if not stdlib.contains(Path(path)) and (digest := digest_of(path))}
