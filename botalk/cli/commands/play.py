"""`botalk play`."""

import json
from collections.abc import Container
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.match import Notes, clock, progress_bar
from botalk.cli.display.person import hosting
from botalk.cli.display.streams import keep_output_for_results
from botalk.cli.display.summary import show_summary
from botalk.cli.options.match import LoadedMatch, MatchOptions, match_options
from botalk.cli.options.profiling import Profiling, profiling_option
from botalk.cli.options.reloading import Live, live_options
from botalk.cli.options.reporting import report_option, write_report
from botalk.cli.options.saving import Saving, save_option
from botalk.cli.options.tracing import Tracing, tracing_options
from botalk.cli.signals import graceful_shutdown
from botalk.match.reloading import ReloadableBot
from botalk.match.result import Result, finish


@click.command(
    epilog="""\b
Examples:
  botalk play --against baseline --report match.html
  botalk play mybot --against baseline
  botalk play mybot --against otherbot --seed 7 --report match.html
  botalk play mybot --against stranger --budget standard --report match.html --hide-others
  botalk play mybot --minutes 10 --save opening.save
  botalk play --resume opening.save --minutes 15 --report match.html
  botalk play mybot --world 0ad --against petra:1 --minutes 10
  botalk play mybot --world 0ad --against human
  botalk play mybot --world 0ad --ally mybot --against petra:3 --against petra:3 --civs random
  botalk play mybot --world 0ad --map skirmishes/libyan_oasis_2p --watch --reload"""
)
@match_options
@save_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@click.option("--quiet", is_flag=True, help="Leave out what agents log and say.")
@report_option
@click.option(
    "--hide-others", is_flag=True, help="Leave the other bots' source, logs and faults out of the report."
)
@tracing_options
@profiling_option
@live_options
def command(
    wanted: MatchOptions,
    saving: Saving,
    as_json: bool,
    quiet: bool,
    report: Path | None,
    hide_others: bool,
    tracing: Tracing,
    profiling: Profiling,
    live: Live,
) -> int:
    """Play a match with BOT as player 1.

    BOT is a folder with a botalk.toml, or one .bt file that every unit runs; left out, it is the standard
    ABot. The exit status is 1 if a fault was not handled, and 2 if the game could not start or broke off.
    """
    live.check(report)
    if hide_others and not report:
        raise click.UsageError("--hide-others needs --report")
    context = click.get_current_context()
    context.with_resource(graceful_shutdown())
    # A translation for tracing finishes every query, so it may spend more than in a match with no report.
    traced = bool(tracing or profiling or (report and not wanted.setup.budget))
    loaded = load(wanted, saving, report, tracing, traced=[1] if traced else [])
    if any(bot.compiled.helpers for bot in loaded.bots.values()):
        keep_output_for_results()
    human = loaded.setup.human
    notes = Notes(quiet or human is not None, loaded.faults)
    match = loaded.start(notes)
    context.call_on_close(match.game.close)
    profiling.follow(match.sides[0].society)
    recording, is_whole = None, False
    if report:
        from botalk.report.match_recording import MatchRecording

        recording = MatchRecording(match, hides_others=hide_others)
    try:
        with (
            tracing.following(match.sides[0].society, loaded.bots[1].modules),
            hosting(match.game, human) if human else progress_bar(match.game, loaded.seconds) as update,
            saving.afterwards(
                lambda: loaded.content(match, notes.faults.counts),
                lambda: f"the match at {clock(match.game.time)}",
            ) as is_ending,
        ):
            is_trusted = wanted.allow_python or wanted.resume is None
            bot = ReloadableBot(match.sides[0], traced=traced, is_trusted=is_trusted)
            pause = live.between_turns(bot, is_ending)
            while not match.over and match.game.time < loaded.seconds:
                (recording or match).step()
                update()
                if is_ending():
                    break
                pause(False)
            else:
                is_whole = True
    finally:
        # However the match ends, the figures so far are shown.
        result = finish(match, loaded.setup)
        try:
            show_result(result, as_json)
        finally:
            if report and recording:
                write_report(report, recording, is_whole=is_whole, **recording.outcome(result))
    return status.FAILED if result["faults"] else status.FINE


def load(
    wanted: MatchOptions, saving: Saving, report: Path | None, tracing: Tracing, *, traced: Container[int]
) -> LoadedMatch:
    """It refuses options that cannot work, before the game starts."""
    saving.check_files(wanted.resume, report, tracing.file)
    if saving.file and wanted.setup.connect:
        raise status.Refusal("--save cannot go with --connect: Botalk can replay only a game that it started")
    if saving.file and wanted.setup.human:
        raise status.Refusal("--save cannot go with a human player, whose orders Botalk cannot replay")
    if saving.file and wanted.setup.budget:
        raise status.Refusal("--save cannot go with --budget, which may leave a bot in the middle of a turn")
    loaded = wanted.load(traced=traced)
    tracing.check(loaded.bots[1].modules)
    return loaded


def show_result(result: Result, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result), flush=True)
    else:
        show_summary(result)
