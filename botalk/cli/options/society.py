"""From the options of `botalk run` to a society that is ready for its next turn."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import click

from botalk.cli import status
from botalk.cli.display.streams import note
from botalk.cli.display.world import RelayingWorld
from botalk.cli.options.agents import Agents
from botalk.cli.options.declaring import option_group
from botalk.cli.options.grid_notes import note_grid_slips
from botalk.cli.options.helpers import allow_python_option
from botalk.cli.options.saving import next_multiple, refuse_with_resume, resume_option
from botalk.cli.options.worlds import NO_WORLD, WORLD_OPTIONS, WorldOptions, restore_choice, save_choice
from botalk.helpers import Helpers
from botalk.runtime.errors import reading_save
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.values.code import combined
from botalk.world_choice import WorldChoice

if TYPE_CHECKING:
    from botalk.runtime.saving import Snapshot

DEFAULT_TURNS = 1000


Kind = TypeVar("Kind", bound=ObservableSociety)


class Moment(NamedTuple):
    """A society between two turns, and what `save_state` gave then."""

    snapshot: "Snapshot"
    world_state: object


@dataclass(frozen=True)
class LoadedSociety:
    agents: Agents
    seed: int
    # The last turn, if the user has named one; and the last if not.
    turns: int | None
    default_turns: int = DEFAULT_TURNS
    # For `--resume`: the file, what it holds, and how often each fault has come.
    saved: tuple[Path, Moment] | None = None
    faults: Mapping[str, int] = field(default_factory=dict)
    world: WorldChoice | None = None
    # Those that the world joins, as the names of their modules with counts.
    first_agents: Sequence[tuple[str, int]] = ()

    @property
    def last_turn(self) -> int:
        return self.turns or self.default_turns

    def import_helpers(self) -> Helpers:
        return self.agents.import_helpers(has_world=self.world is not None)

    def start(self, world: RelayingWorld) -> ObservableSociety:
        """Each call makes the chosen world anew. Raises SaveError or SetupError."""
        return self.start_as(ObservableSociety, world)

    def start_as(self, kind: type[Kind], world: RelayingWorld) -> Kind:
        if self.saved is not None:
            file, moment = self.saved
            with reading_save(file):
                return self.restore(kind, world, moment)
        society = kind(world, seed=self.seed)
        self.agents.join(society)
        self._join(world, society)
        return society

    def restore(self, kind: type[Kind], world: RelayingWorld, moment: Moment) -> Kind:
        """The chosen world joins a society like the first, so that it is set up as it was then."""
        society = kind(world, seed=self.seed)
        for name, count in self.first_agents if self.world else ():
            stand_in = combined(name, "", [])
            for _ in range(count):
                society.add(stand_in)
        self._join(world, society)
        society.become(moment.snapshot)
        self.agents.follow(society)
        if world.chosen is not None and moment.world_state is not None:
            world.chosen.restore_state(copy.deepcopy(moment.world_state))
        return society

    def _join(self, world: RelayingWorld, society: ObservableSociety) -> None:
        if self.world is not None:
            chosen = self.world.make(
                self.seed, loader=self.agents.load_for_world, on_print=world.show_printed
            )
            world.stand_for(chosen, society)
            chosen.join(society)

    def content(
        self, society: ObservableSociety, world: RelayingWorld, faults: Mapping[str, int]
    ) -> dict[str, object]:
        """What `--save` writes."""
        from botalk.cli.options.saved import SavedCommand
        from botalk.runtime.saving import society_content

        chosen = save_choice(self.world, self.first_agents) if self.world else None
        command = SavedCommand(self.turns, dict(faults), self.agents.saved_helpers(), chosen)
        state = world.chosen.save_state() if world.chosen else None
        return society_content(society.snapshot(), state) | command.content()


@dataclass(frozen=True)
class SocietyOptions:
    members: tuple[str, ...]
    turns: int | None
    seed: int
    resume: Path | None
    allow_python: bool = False
    world: WorldOptions = NO_WORLD

    def load(self, *, traced: bool) -> LoadedSociety:
        """It runs no Python of a world. Raises CompileError, LoadError, SaveError, SetupError or Refusal."""
        if self.resume is not None:
            return self._load_saved(self.resume, traced)
        agents = Agents(self.members, traced=traced)
        first = [(module.name, count) for module, count in agents.members]
        world = self.world.choose(self.members)
        note_grid_slips(agents.modules, world)
        return LoadedSociety(agents, self.seed, self.turns, world=world, first_agents=first)

    def _load_saved(self, file: Path, traced: bool) -> LoadedSociety:
        from botalk.cli.options.saved import SavedCommand
        from botalk.runtime.saving import read_save

        content = read_save(file)
        # Only a host program's save leaves the world open.
        if "command" in content and self.world != NO_WORLD:
            option = "--world" if self.world.name else "--world-option"
            raise status.Refusal(f"{option} cannot go with --resume: the saved file has settled it")
        with reading_save(file):
            earlier = SavedCommand.read(content)
            world = earlier.world and restore_choice(earlier.world, allow_python=self.allow_python)
            agents, snapshot, world_state = Agents.restored(
                content, traced=traced, allow_python=self.allow_python
            )
            turn, has_stopped = int(snapshot.data["turn"]), snapshot.data["stopped"]
            seed = int(snapshot.data["seed"])
        world = world or self.world.choose(())
        if self.turns is not None and self.turns < turn:
            raise status.Refusal(
                f"--turns {self.turns} is already past: {file} was saved after turn {turn}, "
                "and turns count from the very start"
            )
        if has_stopped or self.turns == turn:
            cause = "an agent said `!Stop` in" if has_stopped else "it was saved after"
            note(f"Nothing is left to run of {file}: {cause} turn {turn}.")
        elif world_state is not None and world is None:
            note(f"{file} also holds the state of a world, which is not used or saved without --world.")
        turns = self.turns or int(earlier.limit_after(turn) or 0) or None
        default, saved = next_multiple(DEFAULT_TURNS, turn), (file, Moment(snapshot, world_state))
        first = earlier.world.first_agents if earlier.world else ()
        return LoadedSociety(agents, seed, turns, default, saved, earlier.faults, world, first)


def check_resuming(members: tuple[str, ...]) -> None:
    if members:
        raise status.Refusal(f"{members[0]} cannot go with --resume: the saved file has its agents")
    refuse_with_resume(["seed"])


def _society_options(
    members: tuple[str, ...],
    turns: int | None,
    seed: int,
    resume: Path | None,
    allow_python: bool,
    world: str | None,
    world_option: tuple[str, ...],
) -> SocietyOptions:
    if resume is not None:
        check_resuming(members)
    elif not (members or (world and ".py" in world)):
        # A world in Python may bring its own agents.
        raise click.UsageError("Missing argument 'FILE[:COUNT]...'.")
    return SocietyOptions(members, turns, seed, resume, allow_python, WorldOptions(world, world_option))


society_options = option_group(
    "wanted",
    _society_options,
    click.argument("members", metavar="FILE[:COUNT]...", nargs=-1),
    click.option(
        "--turns",
        metavar="N",
        type=click.IntRange(min=1),
        help=f"End after this turn; {DEFAULT_TURNS} if not given.",
    ),
    click.option(
        "--seed", metavar="S", type=int, default=0, show_default=True, help="Seeds the random numbers."
    ),
    *WORLD_OPTIONS,
    resume_option,
    allow_python_option("a resumed run"),
)
