"""The options that say which matches to play, for `tournament` and `tune`."""

import math
import re
from collections.abc import Callable
from typing import Any

import click

from botalk.cli.options.extras import cluster_option as cluster_option
from botalk.match.setup import ARENA, WORLDS
from botalk.tournament.spec import MOST_MINUTES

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


def _minutes(_context: click.Context, _option: click.Parameter, minutes: float) -> float:
    if math.isnan(minutes):
        raise click.BadParameter("it is not a number")
    return minutes


def seeds_option(
    default: str, name: str = "--seeds", help: str = "As 1-20 or 3,5,8."
) -> Callable[[Any], Any]:
    return click.option(name, metavar="LIST", default=default, show_default=True, callback=_seeds, help=help)


world_option = click.option(
    "--world", type=click.Choice(WORLDS), default=ARENA, show_default=True, help="Where to play."
)
opponents_option = click.option(
    "--against",
    "opponents",
    metavar="OPPONENT",
    multiple=True,
    help="idle (the default), baseline, petra:0 to petra:5, or a bot. May be repeated.",
)
maps_option = click.option(
    "--map", "maps", metavar="M", multiple=True, help="The world's own if not given. May be repeated."
)
minutes_option = click.option(
    "--minutes",
    metavar="N",
    type=click.FloatRange(0, MOST_MINUTES, min_open=True),
    default=45,
    show_default=True,
    callback=_minutes,
    help="End each match after this much game time.",
)
jobs_option = click.option(
    "--jobs", metavar="N", type=click.IntRange(1), help="Matches at once; one a core if not given."
)
