"""Does tasks in processes on this machine, or on a Ray cluster."""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from typing import TypeAlias

from botalk.batch import pool
from botalk.batch.pool import Failure, Outcome, Spec

# Gives each outcome as it arrives, under its spec's key. Closing the generator ends the tasks under way.
CallAll: TypeAlias = Callable[[Mapping[str, Spec]], Generator[tuple[str, Outcome | Failure]]]


@contextmanager
def executor(
    function: Callable[[Spec], Outcome], cluster: str | None, jobs: int | None
) -> Iterator[CallAll[Spec, Outcome]]:
    """`jobs` is how many tasks are done at once; by default, one a core. May raise ClusterError."""
    if cluster is None:
        yield partial(pool.call_all, function, jobs=jobs or pool.cores())
        return
    from botalk.cluster.connection import connected

    with connected(cluster, jobs or pool.cores()):
        yield partial(_call_on_cluster, function, jobs=jobs)


def _call_on_cluster(
    function: Callable[[Spec], Outcome], specs: Mapping[str, Spec], jobs: int | None
) -> Generator[tuple[str, Outcome | Failure]]:
    from botalk.cluster.tasks import TRIES, call_all

    with closing(call_all(function, specs, jobs)) as outcomes:
        for key, outcome in outcomes:
            yield key, Failure(f"its worker was lost {TRIES} times") if outcome is None else outcome
