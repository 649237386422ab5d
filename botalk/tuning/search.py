"""The search: candidates are chosen, saved, played and scored, a batch at a time."""

from collections.abc import Iterator, Sequence

from botalk.tournament.matches import Matches
from botalk.tournament.spec import MatchSpec
from botalk.tuning.matches import results_of
from botalk.tuning.sampling import BATCH, next_batch
from botalk.tuning.score import mean_score
from botalk.tuning.study import Candidate, Study
from botalk.tuning.tunable_bot import TunableBot


def search(
    bot: TunableBot, study: Study, matches: Matches, specs: Sequence[MatchSpec], trials: int
) -> Iterator[int]:
    """Scores the first `trials` candidates. Gives the index of each that it has just scored."""
    candidates = study.candidates
    for start in range(0, trials, BATCH):
        if len(candidates) < start + BATCH:
            # Always a whole batch, so that raising `trials` later gives the same candidates.
            batch = next_batch(bot.tunables, candidates[:start])
            if start == 0:
                batch[0] = bot.numbers
            candidates += map(Candidate, batch[len(candidates) - start :])
            study.save()
        due = [index for index in range(start, min(start + BATCH, trials)) if candidates[index].score is None]
        if due:
            bots = {f"candidate {index + 1}": bot.with_numbers(candidates[index].numbers) for index in due}
            for index, results in zip(due, results_of(matches, bots, specs), strict=True):
                candidates[index].score = mean_score(results, specs[0].minutes)
            study.save()
            yield from due
