"""The options that say which matches to play, for `tournament` and `tune`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from botalk.cli.display.tournament import progress_bar
from botalk.cli.options.declaring import option_group
from botalk.cli.options.extras import cluster_option
from botalk.cli.options.game import minutes_option, world_option
from botalk.match.setup import IDLE
from botalk.tournament.executor import executor
from botalk.tournament.matches import Matches
from botalk.tournament.results import Results
from botalk.tournament.schedule import ScheduledMatch, schedule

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
        if last >= 2**31:
            raise click.BadParameter(f"the largest seed is {2**31 - 1}")
        if len(seeds) + last - first >= _MOST_SEEDS:
            raise click.BadParameter(f"a list has at most {_MOST_SEEDS:,} seeds")
        seeds += range(first, last + 1)
    return seeds


def seeds_option(
    default: str, name: str = "--seeds", help: str = "As 1-20 or 3,5,8."
) -> Callable[[Any], Any]:
    return click.option(name, metavar="LIST", default=default, show_default=True, callback=_seeds, help=help)


@dataclass(frozen=True)
class Playing:
    """The values of `playing_options`."""

    world: str
    against: tuple[str, ...]
    maps: tuple[str, ...]
    minutes: float
    jobs: int | None
    cluster: str | None

    def schedule(self, bots: Sequence[Path], seeds: list[int]) -> list[ScheduledMatch]:
        return schedule(bots, self.against or [IDLE], self.maps or [None], seeds, self.world, self.minutes)

    @contextmanager
    def matches(self, results: Results) -> Iterator[Matches]:
        with executor(self.cluster, self.jobs) as play_all:
            yield Matches(results, play_all, progress_bar)


playing_options = option_group(
    "playing",
    Playing,
    world_option,
    click.option(
        "--against",
        metavar="OPPONENT",
        multiple=True,
        help="idle (the default), baseline, petra:0 to petra:5, or a bot. May be repeated.",
    ),
    click.option(
        "--map", "maps", metavar="M", multiple=True, help="The world's own if not given. May be repeated."
    ),
    minutes_option,
    click.option(
        "--jobs", metavar="N", type=click.IntRange(1), help="Matches at once; one a core if not given."
    ),
    cluster_option,
)
