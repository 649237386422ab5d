"""`--world` and `--minutes`, for every verb that plays matches."""

import click

from botalk.cli.options.declaring import NumberRange
from botalk.match.setup import ARENA, MOST_MINUTES, WORLDS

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
