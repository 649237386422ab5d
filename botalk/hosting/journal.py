"""A member's latest lines, which clients read at their own speed. One that falls behind misses some."""

import time
from collections import deque
from itertools import islice

from botalk.hosting.messages import Line
from botalk.hosting.news import News

_MOST_LINES = 1000
_MOST_FAULTS = 20


class Journal:
    def __init__(self) -> None:
        # Counts the lines. It starts from the clock, so that a restarted host's are later than all before.
        self.news = News(time.time_ns() // 1000)
        self._first = self.news.number
        self._lines = deque[Line](maxlen=_MOST_LINES)
        # Apart, so that logs cannot push them out.
        self.faults = deque[Line](maxlen=_MOST_FAULTS)

    def add(self, lines: list[Line]) -> None:
        if lines:
            self._lines += lines
            self.faults += (line for line in lines if line.kind != "log")
            self.news.announce(len(lines))

    def notice(self, text: str) -> None:
        self.add([Line("notice", text)])

    def since(self, number: int) -> tuple[list[Line], int]:
        """The lines after that one, and how many before them are gone."""
        wanted = max(0, self.news.number - max(number, self._first))
        kept = min(wanted, len(self._lines))
        return list(islice(self._lines, len(self._lines) - kept, None)), wanted - kept
