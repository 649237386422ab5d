"""Plays matches in processes on this machine, or on a Ray cluster."""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from typing import TypeAlias

from botalk.tournament import pool
from botalk.tournament.spec import Failure, MatchSpec, Played, play

# Gives each outcome as it arrives, under its spec's key. Closing the generator ends the matches under way.
PlayAll: TypeAlias = Callable[[Mapping[str, MatchSpec]], Generator[tuple[str, Played | Failure]]]


@contextmanager
def executor(cluster: str | None, jobs: int | None) -> Iterator[PlayAll]:
    """`jobs` is how many matches are played at once; by default, one a core. May raise ClusterError."""
    if cluster is None:
        yield partial(pool.play_all, jobs=jobs or pool.cores())
        return
    from botalk.cluster.connection import connected

    with connected(cluster, jobs or pool.cores()):
        yield partial(_play_on_cluster, jobs=jobs)


def _play_on_cluster(
    specs: Mapping[str, MatchSpec], jobs: int | None
) -> Generator[tuple[str, Played | Failure]]:
    from botalk.cluster.tasks import TRIES, call_all

    with closing(call_all(play, specs, jobs)) as outcomes:
        for key, played in outcomes:
            yield key, played or Failure(f"its worker was lost {TRIES} times")
