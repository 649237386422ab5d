"""`botalk run --workers`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from botalk.cli import status
from botalk.cli.display.world import Printer, RelayingWorld
from botalk.cli.options.agents import Agents
from botalk.cli.options.helpers import Supply, supply_all
from botalk.cli.signals import graceful_shutdown
from botalk.cluster import LOCAL
from botalk.cluster.connection import connected
from botalk.helpers import Helpers
from botalk.runtime.splitting.coordinator import SplitSociety, Undecidable
from botalk.runtime.splitting.part import Output, SplitConfig
from botalk.runtime.splitting.program import Program


@contextmanager
def split_society(
    agents: Agents, printer: Printer, seed: int, workers: int, cluster: str | None
) -> Iterator[SplitSociety]:
    program = Program(agents.modules)
    members = [(program.numbers[module], count) for module, count in agents.members]
    # A mistake in them is shown before any worker starts.
    agents.import_helpers()
    config = SplitConfig(program, members, seed, workers, partial(_world, agents.supplies))
    with graceful_shutdown(), connected(cluster or LOCAL, workers):
        from botalk.cluster.actors import Actors

        try:
            yield SplitSociety(config, Actors(config), printer.show)
        except Undecidable as error:
            raise status.Refusal(f"{error}, so run it without --workers") from error


def _world(supplies: list[Supply], relay: Callable[[Output], None]) -> RelayingWorld:
    """In a worker, which imports the helpers for itself."""
    helpers = Helpers()
    supply_all(helpers, supplies)
    return RelayingWorld(relay, helpers)
