"""The protocol's messages on a pair of byte streams: each is a header, an empty line, and JSON."""

import json
import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, BinaryIO, TypeAlias

Json: TypeAlias = dict[str, Any]

_LONGEST_HEADER = 1000
_LONGEST_BODY = 2**26


class FramingError(Exception):
    """The input does not say where a message ends, so nothing after it can be read either."""


def bodies(stream: BinaryIO) -> Iterator[bytes]:
    """The text of each whole message, until the input ends."""
    length = None
    while line := stream.readline(_LONGEST_HEADER):
        name, colon, value = (part.strip() for part in line.partition(b":"))
        if name.lower() == b"content-length":
            if not value.isdigit() or int(value) > _LONGEST_BODY:
                raise FramingError(f"Content-Length must be a number of bytes, {_LONGEST_BODY:,} at most")
            length = int(value)
        elif not line.strip() and length is not None:
            body = stream.read(length)
            if len(body) < length:
                return
            yield body
            length = None
        elif line.strip() and not (colon and name.replace(b"-", b"").isalnum()):
            raise FramingError("a message must start with a Content-Length header")


class Sender:
    """Numbers and writes messages, for any thread. Once the editor has gone, they are dropped."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._numbers = count(1)
        self._lock = threading.Lock()

    def event(self, name: str, **body: object) -> None:
        self._send({"type": "event", "event": name, "body": body})

    def respond(self, number: int, command: str, **outcome: object) -> None:
        self._send({"type": "response", "request_seq": number, "command": command, **outcome})

    def _send(self, message: Json) -> None:
        with self._lock, suppress(OSError):
            body = json.dumps({"seq": next(self._numbers), **message}).encode()
            self._stream.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            self._stream.flush()
