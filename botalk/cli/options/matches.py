"""The options that say which matches to play, for `tournament` and `tune`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from botalk.batch.executor import executor
from botalk.cli.display.streams import keep_output_for_results
from botalk.cli.display.tournament import progress_bar
from botalk.cli.options.declaring import option_group
from botalk.cli.options.extras import cluster_option
from botalk.cli.options.game import (
    ally_option,
    budget_option,
    minutes_option,
    require_petra,
    size_option,
    world_option,
)
from botalk.cli.options.helpers import allow_python_option
from botalk.match.setup import IDLE, MOST_SEED, civs_of, team_of
from botalk.runtime.hooks import Budget
from botalk.tournament.choices import Choices
from botalk.tournament.matches import Matches
from botalk.tournament.results import Results
from botalk.tournament.schedule import ScheduledMatch, schedule
from botalk.tournament.spec import play
from botalk.worlds.rts.model import BEHAVIOURS, DEFAULT_CIV

_SEEDS = re.compile(r"([0-9]{1,10})(?:-([0-9]{1,10}))?")
_MOST_SEEDS = 100_000


def _seeds(_context: click.Context, _option: click.Parameter, text: str) -> list[int]:
    seeds: list[int] = []
    for part in text.split(","):
        found = _SEEDS.fullmatch(part.strip())
        if found is None:
            raise click.BadParameter(f"{part!r} is neither a seed nor a range; write 1-20 or 3,5,8")
        first, last = int(found[1]), int(found[2] or found[1])
        if last < first:
            raise click.BadParameter(f"{found[0]} runs backwards")
        if last > MOST_SEED:
            raise click.BadParameter(f"the largest seed is {MOST_SEED}")
        if len(seeds) + last - first >= _MOST_SEEDS:
            raise click.BadParameter(f"a list has at most {_MOST_SEEDS:,} seeds")
        seeds += range(first, last + 1)
    return seeds


def seeds_option(
    default: str, name: str = "--seeds", help: str = "As 1-20 or 3,5,8."
) -> Callable[[Any], Any]:
    return click.option(name, metavar="LIST", default=default, show_default=True, callback=_seeds, help=help)


def jobs_option(tasks: str) -> Callable[[Any], Any]:
    help = f"{tasks} at once; one a core if not given."
    return click.option("--jobs", metavar="N", type=click.IntRange(1), help=help)


def results_option(default: str) -> Callable[[Any], Any]:
    return click.option(
        "--results",
        "path",
        metavar="PATH",
        type=click.Path(dir_okay=False, path_type=Path),
        default=default,
        show_default=True,
        help="Where results are saved, and resumed from.",
    )


@dataclass(frozen=True)
class Playing:
    """The values of `playing_options`."""

    choices: Choices
    minutes: float
    jobs: int | None
    cluster: str | None
    allow_python: bool

    def schedule(self, bots: Sequence[Path], seeds: list[int]) -> list[ScheduledMatch]:
        keep_output_for_results()
        return schedule(bots, self.choices, seeds, self.minutes, allow_python=self.allow_python)

    @contextmanager
    def matches(self, results: Results) -> Iterator[Matches]:
        with executor(play, self.cluster, self.jobs) as play_all:
            yield Matches(results, play_all, progress_bar)


def _playing(
    world: str,
    against: tuple[str, ...],
    allies: tuple[str, ...],
    maps: tuple[str, ...],
    size: int | None,
    behaviours: tuple[str, ...],
    civs: tuple[str, ...],
    rotate: bool,
    minutes: float,
    budget: Budget | None,
    jobs: int | None,
    cluster: str | None,
    allow_python: bool,
) -> Playing:
    choices = Choices(
        world,
        opponents=[*dict.fromkeys(map(team_of, against))] or [(IDLE,)],
        allies=[*dict.fromkeys(map(team_of, allies))] or [()],
        maps=[*dict.fromkeys(maps)] or [None],
        behaviours=[*dict.fromkeys(behaviours)] or BEHAVIOURS[:1],
        civs=[*dict.fromkeys(map(civs_of, civs))] or [(DEFAULT_CIV,)],
        size=size,
        rotate=rotate,
        budget=budget,
    )
    if behaviours:
        require_petra(choices.lineups())
    return Playing(choices, minutes, jobs, cluster, allow_python)


playing_options = option_group(
    "playing",
    _playing,
    world_option,
    click.option(
        "--against",
        metavar="OPPONENT",
        multiple=True,
        help="idle (the default), baseline, petra:0 to petra:5, or a bot; A+B is a team (0ad). "
        "Repeat it for more matches.",
    ),
    ally_option,
    click.option(
        "--map", "maps", metavar="M", multiple=True, help="The world's own if not given. May be repeated."
    ),
    size_option,
    click.option(
        "--behaviour",
        "behaviours",
        type=click.Choice(BEHAVIOURS),
        multiple=True,
        help="How every Petra plays; balanced if not given. May be repeated.",
    ),
    click.option(
        "--civs", metavar="A[,B...]", multiple=True, help="As for `play`, such as random. May be repeated."
    ),
    click.option(
        "--rotate",
        is_flag=True,
        help="Give each seed one --map, --behaviour and --civs, in turn, and not every combination.",
    ),
    minutes_option,
    budget_option,
    jobs_option("Matches"),
    cluster_option,
    allow_python_option("opponents and allies, and of each BOT if there are several"),
)
