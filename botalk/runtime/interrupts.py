"""Holding Ctrl-C back until the agent that is running has finished, so that the turn can go on afterwards."""

# The functions of `signal` only wrap these, and take longer to do so than a small turn takes.
import _signal  # type: ignore[import-not-found]
from collections.abc import Iterator
from threading import current_thread, main_thread
from typing import Any


class DeferredInterrupt:
    """Catches the KeyboardInterrupt that the host's handler of SIGINT raises, and raises it at its own end.

    A second Ctrl-C goes straight to that handler. Outside the main thread there is nothing to hold back.
    """

    __slots__ = ("_caught", "_handler", "agents", "unvisited")

    def __init__(self, *, wanted: bool) -> None:
        self._handler = _signal.getsignal(_signal.SIGINT) if wanted else None
        # The agents of the step under way. Ctrl-C empties this, which ends the step after the current one.
        self.agents: Iterator[Any] = iter(())
        # Those that it took out; None until it is pressed.
        self.unvisited: list[Any] | None = None

    def __enter__(self) -> "DeferredInterrupt":
        if callable(self._handler) and current_thread() is main_thread():
            _signal.signal(_signal.SIGINT, self._pressed)
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        # A world may have set a handler of its own meanwhile.
        if _signal.getsignal(_signal.SIGINT) == self._pressed:
            _signal.signal(_signal.SIGINT, self._handler)
        if self.unvisited is not None and error is None:
            raise self._caught

    def _pressed(self, *arguments: object) -> None:
        try:
            self._handler(*arguments)  # type: ignore[misc]
        except KeyboardInterrupt as interrupt:
            _signal.signal(_signal.SIGINT, self._handler)
            self._caught, self.unvisited = interrupt, list(self.agents)
