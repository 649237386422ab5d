"""The search: candidates are chosen, saved, played and scored, a batch at a time."""

from collections.abc import Iterator, Sequence

from botalk.tournament.fixture import Fixture
from botalk.tuning.matches import Matches
from botalk.tuning.sampling import BATCH, next_batch
from botalk.tuning.score import mean_score
from botalk.tuning.study import Candidate, Study
from botalk.tuning.subject import Subject


def search(
    subject: Subject, study: Study, matches: Matches, fixtures: Sequence[Fixture], trials: int
) -> Iterator[int]:
    """Scores the first `trials` candidates. Gives the index of each that it has just scored."""
    candidates = study.candidates
    for start in range(0, trials, BATCH):
        if len(candidates) < start + BATCH:
            # Always a whole batch, so that a study that is extended equals one that was long from the start.
            batch = next_batch(subject.tunables, candidates[:start])
            if start == 0:
                batch[0] = subject.numbers
            candidates += map(Candidate, batch[len(candidates) - start :])
            study.save()
        due = [index for index in range(start, min(start + BATCH, trials)) if candidates[index].score is None]
        if due:
            bots = {
                f"candidate {index + 1}": subject.with_numbers(candidates[index].numbers) for index in due
            }
            for index, results in zip(due, matches.of(bots, fixtures).values(), strict=True):
                candidates[index].score = mean_score(results, fixtures[0].minutes)
            study.save()
            yield from due
