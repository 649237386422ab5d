"""From the options of `botalk run` to a society that is ready for its next turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import click

from botalk.cli import status
from botalk.cli.display.streams import note
from botalk.cli.options.agents import Agents
from botalk.cli.options.declaring import option_group
from botalk.cli.options.helpers import allow_python_option
from botalk.cli.options.saving import next_multiple, refuse_with_resume, resume_option
from botalk.runtime import World
from botalk.runtime.errors import reading_save
from botalk.runtime.hooks import ObservableSociety

if TYPE_CHECKING:
    from botalk.runtime.saving import Snapshot

DEFAULT_TURNS = 1000


@dataclass(frozen=True)
class LoadedSociety:
    agents: Agents
    seed: int
    # The last turn, if the user has named one; and the last if not.
    turns: int | None
    default_turns: int = DEFAULT_TURNS
    # For `--resume`: the file, its society, and how often each fault has come.
    saved: "tuple[Path, Snapshot] | None" = None
    faults: Mapping[str, int] = field(default_factory=dict)

    @property
    def last_turn(self) -> int:
        return self.turns or self.default_turns

    def start(self, world: World) -> ObservableSociety:
        """Raises SaveError."""
        if self.saved is None:
            society = ObservableSociety(world, seed=self.seed)
        else:
            file, snapshot = self.saved
            with reading_save(file):
                society = ObservableSociety.from_snapshot(snapshot, world)
        self.agents.join(society)
        return society

    def content(self, society: ObservableSociety, faults: Mapping[str, int]) -> dict[str, object]:
        """What `--save` writes."""
        from botalk.cli.options.saved import SavedCommand
        from botalk.runtime.saving import society_content

        command = SavedCommand(self.turns, dict(faults), self.agents.saved_helpers())
        return society_content(society.snapshot()) | command.content()


@dataclass(frozen=True)
class SocietyOptions:
    members: tuple[str, ...]
    turns: int | None
    seed: int
    resume: Path | None
    allow_python: bool = False

    def load(self, *, traced: bool) -> LoadedSociety:
        """Raises CompileError, LoadError, SaveError or Refusal."""
        if self.resume is None:
            return LoadedSociety(Agents(self.members, traced=traced), self.seed, self.turns)
        return self._load_saved(self.resume, traced)

    def _load_saved(self, file: Path, traced: bool) -> LoadedSociety:
        from botalk.cli.options.saved import SavedCommand
        from botalk.runtime.saving import read_save

        content = read_save(file)
        with reading_save(file):
            agents, snapshot, world_state = Agents.restored(
                content, traced=traced, allow_python=self.allow_python
            )
            turn, has_stopped = int(snapshot.data["turn"]), snapshot.data["stopped"]
            earlier = SavedCommand.read(content)
        if self.turns is not None and self.turns < turn:
            raise status.Refusal(
                f"--turns {self.turns} is already past: {file} was saved after turn {turn}, "
                "and turns count from the very start"
            )
        if has_stopped or self.turns == turn:
            cause = "an agent said `!Stop` in" if has_stopped else "it was saved after"
            note(f"Nothing is left to run of {file}: {cause} turn {turn}.")
        elif world_state is not None:
            note(f"{file} also holds the state of a world, which `botalk run` does not use or save.")
        turns = self.turns or int(earlier.limit_after(turn) or 0) or None
        default = next_multiple(DEFAULT_TURNS, turn)
        return LoadedSociety(agents, self.seed, turns, default, (file, snapshot), earlier.faults)


def check_resuming(members: tuple[str, ...]) -> None:
    if members:
        raise status.Refusal(f"{members[0]} cannot go with --resume: the saved file has its agents")
    refuse_with_resume(["seed"])


def _society_options(
    members: tuple[str, ...], turns: int | None, seed: int, resume: Path | None, allow_python: bool
) -> SocietyOptions:
    if resume is not None:
        check_resuming(members)
    elif not members:
        raise click.UsageError("Missing argument 'FILE[:COUNT]...'.")
    return SocietyOptions(members, turns, seed, resume, allow_python)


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
    resume_option,
    allow_python_option("a resumed run"),
)
