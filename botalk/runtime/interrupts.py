"""Holding Ctrl-C back until the agent that is running has finished, so that the turn can go on afterwards."""

# The functions of `signal` only wrap these, and take longer to do so than a small turn takes.
import _signal  # type: ignore[import-not-found]
from collections.abc import Iterator
from typing import Any


class DeferredInterrupt:
    """Raises KeyboardInterrupt at its end if Ctrl-C was pressed. A second Ctrl-C raises it at once.

    It leaves Ctrl-C alone if the host has a handler of its own, and outside the main thread.
    """

    __slots__ = ("_listening", "agents", "unvisited")

    def __init__(self) -> None:
        # The agents of the step under way. Ctrl-C empties this, which ends the step after the current one.
        self.agents: Iterator[Any] = iter(())
        # Those that it took out; None until it is pressed.
        self.unvisited: list[Any] | None = None

    def __enter__(self) -> "DeferredInterrupt":
        self._listening = _signal.getsignal(_signal.SIGINT) is _signal.default_int_handler
        if self._listening:
            try:
                _signal.signal(_signal.SIGINT, self._pressed)
            except ValueError:
                self._listening = False
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if self._listening:
            _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        if self.unvisited is not None and error is None:
            raise KeyboardInterrupt

    def _pressed(self, *_: object) -> None:
        _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        self.unvisited = list(self.agents)
