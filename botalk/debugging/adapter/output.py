"""What the program prints, as the protocol's output events."""

import io

from botalk.debugging.adapter.transport import Sender


class OutputStream(io.TextIOBase):
    """Takes the place of standard output or standard error, and sends whole lines."""

    encoding = "utf-8"

    def __init__(self, sender: Sender, category: str) -> None:
        self._sender, self._category = sender, category
        self._unsent = ""

    def write(self, text: str) -> int:
        lines, end, self._unsent = (self._unsent + text).rpartition("\n")
        if end:
            self._sender.event("output", category=self._category, output=lines + end)
        return len(text)
