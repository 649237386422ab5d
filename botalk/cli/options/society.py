"""From the options of `botalk run` to a society that is ready for its next turn."""

from dataclasses import dataclass

import click

from botalk.cli.options.agents import Agents
from botalk.cli.options.declaring import option_group
from botalk.runtime import World
from botalk.runtime.hooks import ObservableSociety

DEFAULT_TURNS = 1000


@dataclass(frozen=True)
class LoadedSociety:
    agents: Agents
    seed: int
    # The last turn, if the user has named one; and the last if not.
    turns: int | None
    default_turns: int = DEFAULT_TURNS

    @property
    def last_turn(self) -> int:
        return self.turns or self.default_turns

    def start(self, world: World) -> ObservableSociety:
        society = ObservableSociety(world, seed=self.seed)
        self.agents.join(society)
        return society


@dataclass(frozen=True)
class SocietyOptions:
    members: tuple[str, ...]
    turns: int | None
    seed: int

    def load(self, *, traced: bool) -> LoadedSociety:
        """Raises CompileError, LoadError or Refusal."""
        return LoadedSociety(Agents(self.members, traced=traced), self.seed, self.turns)


society_options = option_group(
    "wanted",
    SocietyOptions,
    click.argument("members", metavar="FILE[:COUNT]...", nargs=-1, required=True),
    click.option(
        "--turns",
        metavar="N",
        type=click.IntRange(min=1),
        help=f"End after this many turns; {DEFAULT_TURNS} if not given.",
    ),
    click.option(
        "--seed", metavar="S", type=int, default=0, show_default=True, help="Seeds the random numbers."
    ),
)
