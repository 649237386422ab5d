"""A member's latest lines, which clients read at their own speed. One that falls behind misses some."""

import time
from collections import deque
from dataclasses import dataclass
from itertools import islice

from botalk.hosting.messages import Line
from botalk.hosting.news import News

_MOST_LINES = 1000
_MOST_FAULTS = 20
# An answer stays in memory until its client has read it, or is cut off.
_MOST_PAGE_TEXT = 30_000


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    # Of the last of them.
    number: int
    # How many that came before them are gone.
    missed: int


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

    def since(self, number: int) -> Page:
        """The first few lines after that one."""
        wanted = max(0, self.news.number - max(number, self._first))
        kept = min(wanted, len(self._lines))
        lines, size = [], 0
        for line in islice(self._lines, len(self._lines) - kept, None):
            lines.append(line)
            if (size := size + len(line.text)) > _MOST_PAGE_TEXT:
                break
        return Page(lines, self.news.number - kept + len(lines), wanted - kept if number else 0)
