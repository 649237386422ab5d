"""The page's data as JSON."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encoded(value: object) -> bytes:
    return _encode(value).encode()


class Packed(ABC):
    """A record that keeps itself encoded, which takes far less memory than its rows would."""

    @abstractmethod
    def json(self) -> Iterator[bytes]: ...
