"""`botalk play`."""

import json
import re
from pathlib import Path

import click
from click.core import ParameterSource

from botalk.cli import status
from botalk.cli.display.match import Notes, progress_bar, show_summary
from botalk.cli.options.game import minutes_option, world_option
from botalk.cli.options.reloading import Live, live_options
from botalk.cli.options.reporting import report_option, write_report
from botalk.cli.options.tracing import Tracing, tracing_options
from botalk.cli.signals import graceful_shutdown
from botalk.match.bot import load_bot
from botalk.match.playing import Match
from botalk.match.reloading import ReloadableBot
from botalk.match.result import finish
from botalk.match.setup import IDLE, Setup
from botalk.stdlib import STANDARD_BOT

_ADDRESS = re.compile(r"(?:(?P<host>[\w.-]+):)?(?P<port>[0-9]{1,5})")
# What a running game has settled already.
_NOT_WITH_CONNECT = ("map_name", "size", "civs", "watch")


@click.command(
    epilog="""\b
Examples:
  botalk play --against baseline --report match.html
  botalk play mybot --against baseline
  botalk play mybot --against otherbot --seed 7 --report match.html
  botalk play mybot --world 0ad --against petra:1 --minutes 10
  botalk play mybot --world 0ad --map skirmishes/libyan_oasis_2p --watch --reload"""
)
@click.argument("bot", default=STANDARD_BOT, type=click.Path(exists=True, path_type=Path))
@world_option
@click.option(
    "--against",
    metavar="OPPONENT",
    default=IDLE,
    show_default=True,
    help="idle, a bot, baseline (arena), or petra:0 to petra:5 (0ad).",
)
@click.option("--map", "map_name", metavar="M", help="If not given, oasis (arena) or random/mainland (0ad).")
@click.option(
    "--size",
    metavar="TILES",
    type=click.IntRange(128, 512),
    help="Of a random map of 0 A.D., in tiles of 4 m; 128 if not given.",
)
@click.option(
    "--seed",
    metavar="S",
    type=click.IntRange(0, 2**31 - 1),
    default=0,
    show_default=True,
    help="Seeds the map, the AI and the agents.",
)
@click.option(
    "--civs", metavar="A[,B]", default="athen", show_default=True, help="The players' civilisations."
)
@minutes_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@click.option("--quiet", is_flag=True, help="Leave out what agents log and say.")
@click.option("--watch", is_flag=True, help="Open 0 A.D.'s own window, and play at normal speed.")
@click.option("--connect", metavar="[HOST:]PORT", help="Join a 0 A.D. that you started with --rl-interface.")
@report_option
@tracing_options
@live_options
def command(
    bot: Path,
    world: str,
    against: str,
    map_name: str | None,
    size: int | None,
    seed: int,
    civs: str,
    minutes: float,
    as_json: bool,
    quiet: bool,
    watch: bool,
    connect: str | None,
    report: Path | None,
    tracing: Tracing,
    live: Live,
) -> int:
    """Play a match with BOT as player 1.

    BOT is a folder with a botalk.toml, or one .bt file that every unit runs; left out, it is the standard
    ABot. The exit status is 1 if a fault was not handled, and 2 if the game could not start or broke off.
    """
    live.check(report)
    seconds = round(minutes * 60, 3)
    context = click.get_current_context()
    context.with_resource(graceful_shutdown())
    first, _, second = civs.partition(",")
    setup = Setup(world, against, map_name, size, seed, (first, second or first), watch, _address(connect))
    bots = {1: load_bot(bot, traced=bool(tracing))}
    tracing.check(bots[1].modules, report)
    if (opponent := setup.opponent()) is not None:
        bots[2] = opponent
    game = setup.start(list(bots))
    context.call_on_close(game.close)
    match = Match(game, bots, seed, Notes(quiet))
    recording = None
    if report:
        from botalk.report.match_recording import MatchRecording

        recording = MatchRecording(match)
    try:
        with (
            tracing.following(match.sides[0].society, bots[1].modules),
            progress_bar(game, seconds) as update,
        ):
            pause = live.between_turns(ReloadableBot(match.sides[0], bot, traced=bool(tracing)))
            while not match.over and game.time < seconds:
                match.step()
                if recording:
                    recording.after_step()
                update()
                pause(False)
    finally:
        # However the match ends, the figures so far are shown.
        result = finish(match, setup)
        try:
            if as_json:
                print(json.dumps(result), flush=True)
            else:
                show_summary(result)
        finally:
            if report and recording:
                write_report(report, recording, result=result)
    return status.FAILED if result["faults"] else status.FINE


def _address(text: str | None) -> tuple[str, int] | None:
    if text is None:
        return None
    address = _ADDRESS.fullmatch(text)
    if address is None or not 0 < int(address["port"]) < 2**16:
        raise click.BadParameter(f"{text!r} is not a PORT or a HOST:PORT", param_hint="--connect")
    context = click.get_current_context()
    for option in context.command.params:
        if (
            option.name in _NOT_WITH_CONNECT
            and context.get_parameter_source(option.name) is not ParameterSource.DEFAULT
        ):
            raise click.UsageError(
                f"{option.opts[0]} cannot go with --connect: the running game has settled it"
            )
    return address["host"] or "127.0.0.1", int(address["port"])
