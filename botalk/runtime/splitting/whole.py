"""The parts together: one exchange a turn, and their output in the order that one process gives it."""

from collections.abc import Callable, Sequence
from itertools import chain
from operator import itemgetter

from botalk.runtime.faults import FaultReport
from botalk.runtime.mail import TOO_MUCH_MAIL
from botalk.runtime.meter import MAX_AGENTS, MAX_MAIL
from botalk.runtime.spawning import TOO_MANY_AGENTS, numbered
from botalk.runtime.splitting.part import Charter, Digest, News


class Undecidable(Exception):
    """A limit was met, and no part can tell which agent would have the fault in one process, if any."""


class SplitSociety:
    """`step_parts` gives each part its news, and gives back their digests."""

    def __init__(
        self,
        charter: Charter,
        step_parts: Callable[[Sequence[News]], list[Digest]],
        show: Callable[[str | FaultReport], None],
    ) -> None:
        self.turn = 0
        self.stopped = False
        self.idle = False
        self._step_parts = step_parts
        self._show = show
        self._living = self._highest_id = sum(count for _, count in charter.cast)
        self._news = [News([], [], [])] * charter.parts

    def step(self) -> None:
        self.turn += 1
        digests = self._step_parts(self._news)
        deaths = [agent_id for digest in digests for agent_id in digest.deaths]
        births = numbered((birth for digest in digests for birth in digest.births), self._highest_id + 1)
        letters = sum(digest.letters for digest in digests)
        doubts = [digest.doubt for digest in digests]
        doubts += [
            TOO_MUCH_MAIL * (letters > MAX_MAIL),
            TOO_MANY_AGENTS * (self._living + len(births) > MAX_AGENTS),
        ]
        if doubt := max(doubts):
            raise Undecidable(f"turn {self.turn} meets a limit that only one process can judge ({doubt})")
        for step in zip(*(digest.said for digest in digests), strict=True):
            for _, said in sorted(chain(*step), key=itemgetter(0)):
                self._show(said)
        self._highest_id += len(births)
        self._living += len(births) - len(deaths)
        self.stopped = any(digest.stopped for digest in digests)
        self.idle = not (letters or births) and all(digest.at_rest for digest in digests)
        bags = zip(*(digest.mail for digest in digests), strict=True)
        self._news = [News(deaths, births, list(filter(None, mail))) for mail in bags]
