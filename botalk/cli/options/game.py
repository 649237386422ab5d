"""The options that every verb which plays matches has."""

from collections.abc import Iterable

import click

from botalk.cli.options.declaring import NumberRange
from botalk.match.budget import STANDARD, STANDARD_BUDGET, parse_budget, spelled
from botalk.match.setup import ARENA, LEAST_SIZE, MOST_MINUTES, MOST_SIZE, WORLDS, Setup
from botalk.runtime.hooks import Budget

DEFAULT_MINUTES = 45

world_option = click.option(
    "--world", type=click.Choice(WORLDS), default=ARENA, show_default=True, help="Where to play."
)
minutes_option = click.option(
    "--minutes",
    metavar="N",
    type=NumberRange(0, MOST_MINUTES, min_open=True),
    default=DEFAULT_MINUTES,
    show_default=True,
    help="End a match after this much game time.",
)
ally_option = click.option(
    "--ally", "allies", metavar="ALLY", multiple=True, help="As --against, but on BOT's team (0ad)."
)
size_option = click.option(
    "--size",
    metavar="TILES",
    type=click.IntRange(LEAST_SIZE, MOST_SIZE),
    help="Of a random map of 0 A.D., in tiles of 4 m; if not given, 128 to 256, to suit the players.",
)


def _budget(_context: click.Context, _option: click.Parameter, text: str | None) -> Budget | None:
    try:
        return None if text is None else parse_budget(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


budget_option = click.option(
    "--budget",
    metavar="FIGURES",
    callback=_budget,
    help="Hold each bot to so much work a turn, agents and memory; one that overspends loses turns. "
    f"Give {STANDARD}, which is {spelled(STANDARD_BUDGET).replace(',', ', ')}, "
    "or change some of those, as in work=500000.",
)


def require_petra(setups: Iterable[Setup]) -> None:
    """For a `--behaviour` that was given."""
    if not any(setup.petras for setup in setups):
        raise click.UsageError("--behaviour is Petra's, and neither --against nor --ally names a Petra")
