"""`botalk tune`."""

import re
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.streams import note
from botalk.cli.display.tune import Outcome, note_candidate, show_json, show_text
from botalk.cli.options.extras import require
from botalk.cli.options.matches import Playing, playing_options, seeds_option
from botalk.cli.signals import graceful_shutdown
from botalk.compiler.errors import CompileError
from botalk.compiler.project_reports import project_report
from botalk.project import ProjectError
from botalk.stdlib import STANDARD_BOT
from botalk.tournament.matches import Matches
from botalk.tournament.results import open_results
from botalk.tournament.spec import MatchSpec
from botalk.tuning.judgement import Judgement, judge
from botalk.tuning.matches import results_of
from botalk.tuning.override import write_override
from botalk.tuning.study import MATCHES_FILE, Study, best
from botalk.tuning.tunable_bot import TunableBot


def _module(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name is not None and not (
        re.fullmatch(r"[^\W\d]\w{0,99}", name) and name.lower() not in ("and", "or")
    ):
        raise click.BadParameter(f"{name!r} is not a module's name; write it as `Uses` does, with no .bt")
    return name


@click.command(
    epilog="""\b
Examples:
  botalk tune --against baseline
  botalk tune mybot --against baseline --trials 60 --seeds 1-6 --study long
  botalk tune mybot --world 0ad --against petra:3 --cluster head:6379"""
)
@click.argument("bot", required=False, type=click.Path(exists=True, path_type=Path))
@playing_options
@click.option(
    "--trials",
    metavar="N",
    type=click.IntRange(2),
    default=24,
    show_default=True,
    help="How many candidates to try, with the bot as it stands. Raise it to extend a study.",
)
@seeds_option("1-3", help="Every candidate plays these.")
@seeds_option("1001-1020", "--fresh-seeds", help="The best candidate is judged on these.")
@click.option(
    "--study",
    "folder",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    default="study",
    show_default=True,
    help="Where the study is saved, and resumed from.",
)
@click.option("--module", metavar="NAME", callback=_module, help="The module to write; Tuned if not given.")
@click.option("--json", "as_json", is_flag=True, help="Print the outcome as one JSON object.")
def command(
    bot: Path | None,
    trials: int,
    seeds: list[int],
    fresh_seeds: list[int],
    playing: Playing,
    folder: Path,
    module: str | None,
    as_json: bool,
) -> int:
    """Search the numbers that BOT's botalk.toml declares tunable. With no BOT, ABot is tuned.

    The best candidate is judged on fresh seeds, and written as a module. The same command resumes a study.
    """
    require("optuna", extra="tune", by="`tune`")
    training_seeds = set(seeds)
    if shared := training_seeds.intersection(fresh_seeds):
        raise status.Refusal(f"seed {min(shared)} is in both --seeds and --fresh-seeds, so it is not fresh")
    click.get_current_context().with_resource(graceful_shutdown())
    try:
        scheduled = playing.schedule([bot or STANDARD_BOT], seeds + fresh_seeds)
        training = [match.spec for match in scheduled if match.spec.setup.seed in training_seeds]
        fresh = [match.spec for match in scheduled if match.spec.setup.seed not in training_seeds]
        others = [other for each in training for other in each.others.values()]
        tunable = TunableBot(training[0].bot, module, others)
        with open_results(folder / MATCHES_FILE, "study", "--study") as results:
            study = Study(folder, tunable, training)
            with playing.matches(results) as matches:
                judgement = None
                try:
                    judgement = _tune(tunable, study, matches, training, fresh, trials)
                finally:
                    # However the study ends, what it has found is shown.
                    outcome = Outcome(tunable, study.candidates[:trials], trials, results.added, judgement)
                    (show_json if as_json else show_text)(outcome)
        return status.FAILED if judgement.tuned["faults"] else status.FINE
    except ProjectError as error:
        raise CompileError([project_report(error)]) from error


def _tune(
    bot: TunableBot,
    study: Study,
    matches: Matches,
    training: list[MatchSpec],
    fresh: list[MatchSpec],
    trials: int,
) -> Judgement:
    # It imports Optuna, which --help must not need.
    from botalk.tuning.search import search

    for index in search(bot, study, matches, training, trials):
        note_candidate(study.candidates[: index + 1], trials)
    winner = best(study.candidates[:trials])
    assert winner is not None
    note(f"Judging candidate {winner + 1} on the fresh seeds")
    numbers = study.candidates[winner].numbers
    tuned = bot.with_numbers(numbers) if winner else bot.compiled
    before, after = results_of(matches, {"untuned": bot.compiled, f"candidate {winner + 1}": tuned}, fresh)
    with status.writing(bot.file):
        write_override(bot.file, bot.text(numbers))
    return judge(before, after, fresh[0].minutes)
