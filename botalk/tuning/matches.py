"""The results of several bots in the same matches, each looked up or else played."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from botalk.match.compiled import CompiledBot
from botalk.match.result import Result
from botalk.tournament.matches import Matches
from botalk.tournament.schedule import ScheduledMatch
from botalk.tournament.spec import MatchSpec
from botalk.worlds.rts.game import SetupError


def results_of(
    matches: Matches, bots: Mapping[str, CompiledBot], specs: Sequence[MatchSpec]
) -> list[list[Result]]:
    """For each bot, its results as player 1 of those matches. Raises SetupError if one fails."""
    by_bot = [[ScheduledMatch(name, replace(spec, bot=bot)) for spec in specs] for name, bot in bots.items()]
    failures: list[str] = []
    matches.play(list(chain(*by_bot)), lambda match, why: failures.append(f"{match}: {why}"))
    if failures:
        # Scoring a candidate on fewer matches than the others would be unfair.
        raise SetupError(f"could not play {failures[0]}. The same command tries again")
    # The judgement pairs matches by seed, so take that from the schedule: a saved line may have been edited.
    saved = matches.results.by_key
    return [[saved[each.key] | {"seed": each.spec.setup.seed} for each in own] for own in by_bot]
