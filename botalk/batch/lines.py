"""One line of a results file: writing it, checking it, and telling whether a crash cut it short."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

Record = TypeVar("Record")
_KINDS = {"int": "a whole number", "float": "a number", "bool": "true or false", "array": "a list"}


class OtherFormat(Exception):
    """The line is another release's. The argument is its format's number."""


@dataclass(frozen=True)
class LineFormat(Generic[Record]):
    """Each line is a JSON object that starts with `format`, and then a field whose value is a string."""

    number: int
    # The names that the second field may have.
    keys: tuple[str, ...]
    # Checks a line's JSON value. Raises ValueError.
    convert: Callable[[object], Record]

    def write(self, fields: Mapping[str, object]) -> bytes:
        return json.dumps({"format": self.number, **fields}).encode() + b"\n"

    def read(self, line: bytes) -> Record:
        """Raises OtherFormat, or a ValueError that gives the cause."""
        try:
            record = json.loads(line.decode("utf-8-sig"))
        except json.JSONDecodeError as error:
            raise ValueError(f"invalid JSON at column {error.pos + 1}") from error
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        match record:
            case {"format": other} if type(other) is int and other != self.number:
                if any(key in record for key in self.keys):
                    raise OtherFormat(other)
        return self.convert(record)

    def is_torn(self, line: bytes) -> bool:
        """Whether it begins as our lines do, and has nothing wrong but that its end is missing."""
        openings = (f'{{"format": {self.number}, "{key}": "'.encode() for key in self.keys)
        if any(opening.startswith(line[: len(opening)]) for opening in openings):
            try:
                # msgspec would call half a number malformed, and so a lone surrogate, as in a file's name.
                msgspec.json.decode(line.rstrip(b".e+-").replace(rb"\ud", rb"\u0"))
            except (ValueError, RecursionError) as error:
                return "truncated" in str(error)
        return False


def plain_cause(error: Exception) -> str:
    """Why stored JSON was refused, without msgspec's names of types and its `$` for the whole."""
    cause = re.sub(r"`(\w+)`", lambda found: _KINDS.get(found[1], found[0]), str(error)[:200])
    return cause[:1].lower() + cause[1:].replace(" - at `$.", " at `")
