"""Makes the runs that a results file lacks, and adds each as it ends."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing

from botalk.batch.executor import executor
from botalk.sweeping.measures import BeliefMeasure
from botalk.sweeping.results import Result, Results
from botalk.sweeping.schedule import ScheduledRun
from botalk.sweeping.spec import run


class Sweep:
    def __init__(self, runs: Sequence[ScheduledRun], results: Results) -> None:
        self.runs = runs
        self._results = results
        self._measures = [str(each) for each in runs[0].spec.measures]
        # By key. Values that come to the same, such as equal settings of a grid, share their runs.
        self.done = {
            each.key: result
            for each in runs
            if (result := results.earlier(each.key, self._measures)) is not None
        }
        self.resumed = len(self.finished())

    def finished(self) -> list[tuple[ScheduledRun, Result]]:
        return [(each, self.done[each.key]) for each in self.runs if each.key in self.done]

    def finish(
        self,
        cluster: str | None,
        jobs: int | None,
        progress: Callable[[int, int], AbstractContextManager[Callable[[], None]]],
        failed: Callable[[ScheduledRun, str], None],
    ) -> None:
        """`progress` is as in a tournament's `Matches`. Raises ClusterError or SetupError."""
        # Seed by seed, so that a sweep that is stopped has all the values for its first seeds.
        by_seed = sorted(self.runs, key=lambda each: each.spec.seed)
        missing = {each.key: each for each in by_seed if each.key not in self.done}
        if not missing:
            return
        with (
            executor(run, cluster, jobs) as run_all,
            progress(len(self.done), len(self.done) + len(missing)) as advance,
            closing(run_all({key: each.spec for key, each in missing.items()})) as outcomes,
        ):
            for key, outcome in outcomes:
                if isinstance(outcome, Result):
                    self._results.add(key, missing[key].spec.seed, missing[key].values, outcome)
                    self.done[key] = outcome
                else:
                    failed(missing[key], outcome.reason)
                advance()

    def empty_measures(self) -> Iterator[BeliefMeasure]:
        """Those that found nothing in any run."""
        for measure in self.runs[0].spec.measures:
            values = {result.measures[str(measure)] for result in self.done.values()}
            if isinstance(measure, BeliefMeasure):
                counts_holders = measure.is_truth and measure.statistic in (None, "mean", "sum", "count")
                if values == {None} or (counts_holders and values == {False}):
                    yield measure
