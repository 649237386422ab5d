"""Many calls of one function, each on a core of the cluster."""

from collections import deque
from collections.abc import Callable, Generator, Mapping
from typing import Any, TypeVar

import ray
from ray.exceptions import RayError, RaySystemError, RayTaskError

from botalk.cluster import ClusterError
from botalk.cluster.connection import cluster_cores
from botalk.cluster.fingerprint import check_fingerprint, explained, fingerprint

Argument = TypeVar("Argument")
Outcome = TypeVar("Outcome")
TRIES = 4
# How often to see whether nodes have come or gone.
_POLL_SECONDS = 5


def _call(wanted_fingerprint: str, function: Callable[[Any], Any], argument: Any) -> Any:
    check_fingerprint(wanted_fingerprint)
    return function(argument)


def call_all(
    function: Callable[[Argument], Outcome], arguments: Mapping[str, Argument], jobs: int | None
) -> Generator[tuple[str, Outcome | None]]:
    """Gives each outcome once, as it arrives. It is None if every try lost its worker."""
    call = ray.remote(num_cpus=1, max_retries=TRIES - 1)(_call)
    waiting = deque(arguments)
    running: dict[Any, str] = {}
    try:
        while waiting or running:
            cores = cluster_cores()
            if not cores:
                raise ClusterError("the cluster has no node with a CPU")
            # Twice the cores, so that a worker finds its next call waiting.
            while waiting and len(running) < (jobs or 2 * cores):
                key = waiting.popleft()
                running[call.remote(fingerprint(), function, arguments[key])] = key
            ready, _ = ray.wait(list(running), timeout=_POLL_SECONDS)
            for reference in ready:
                yield running.pop(reference), _outcome(reference)
    finally:
        for reference in running:
            ray.cancel(reference)


def _outcome(reference: Any) -> Any:
    try:
        return ray.get(reference)
    except (RayTaskError, RaySystemError) as error:
        raise explained(error) from error
    except RayError:
        return None
