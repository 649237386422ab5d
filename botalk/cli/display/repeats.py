"""Counting how often each fault has come, so that it is shown only a few times."""

import zlib
from collections import Counter
from collections.abc import Mapping

from botalk.runtime import FaultReport

SHOWN_REPEATS = 3


class Repeats:
    def __init__(self, earlier: Mapping[str, int] = {}) -> None:
        """`earlier` is the `counts` of a saved run."""
        self.counts = Counter(earlier)

    def is_shown(self, report: FaultReport, whose: int, message: str = "") -> bool:
        """Counts it. Faults are the same if they have the same place, calls, `whose` and `message`."""
        # A message can be megabytes long, and `hash` differs from one process to the next.
        checksum = zlib.crc32(f"{report.calls} {message}".encode(errors="surrogatepass"))
        kind = f"{report.file}:{report.line} {whose} {checksum}"
        self.counts[kind] += 1
        return self.counts[kind] <= SHOWN_REPEATS

    @property
    def not_shown(self) -> int:
        return sum(max(0, count - SHOWN_REPEATS) for count in self.counts.values())
