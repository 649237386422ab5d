"""How often a member may ask for something."""

import time


class Rate:
    """A token bucket."""

    def __init__(self, a_second: float, burst: int) -> None:
        self._a_second, self._burst = a_second, burst
        self._tokens, self._time = float(burst), time.monotonic()

    def delay(self) -> float:
        """0 if one is allowed now, and then it is counted; else the seconds until one is."""
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._time) * self._a_second)
        self._time = now
        if self._tokens < 1:
            return (1 - self._tokens) / self._a_second
        self._tokens -= 1
        return 0

    def charge(self, count: float) -> None:
        self._tokens -= count
