"""A list of events that thins itself as it grows, so that a run of any length fits the same room."""

import zlib
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from botalk.report.packing import Packed, encoded

_MAX_KINDS = 500
# A row counts as no less than this part of its length, so that a browser can hold them all.
_BEST_COMPRESSION = 10


@dataclass(slots=True)
class Kind:
    seen: int = 0
    stride: int = 1
    size: int = 0
    # Each one's position in the journal, its JSON and its size.
    rows: list[tuple[int, bytes, int]] = field(default_factory=list)


class Journal(Packed):
    """When it is full, the bulkiest kind of event loses every other one, so the rare ones stay.

    `fields` name the parts of a row. Rows that are `long` count for what they take when compressed.
    """

    def __init__(self, fields: Sequence[str], max_bytes: int, *, long: bool = False) -> None:
        self.total = 0
        self._fields, self._room, self._long = fields, max_bytes, long
        self._kinds: dict[Hashable, Kind] = {}
        self._kept = 0

    def admit(self, name: Hashable) -> Kind | None:
        """Counts an event. Only if this gives its kind need its row be made, and given to `keep`."""
        self.total += 1
        kind = self._kinds.get(name)
        if kind is None:
            kind = self._kinds.setdefault(name if len(self._kinds) < _MAX_KINDS else None, Kind())
        kind.seen += 1
        return None if (kind.seen - 1) % kind.stride else kind

    def keep(self, kind: Kind, row: tuple[object, ...]) -> None:
        plain = encoded(row)
        size = max(len(zlib.compress(plain)), len(plain) // _BEST_COMPRESSION) if self._long else len(plain)
        self._kept += 1
        kind.rows.append((self._kept, plain, size))
        kind.size += size
        self._room -= size
        while self._room < 0:
            bulkiest = max(self._kinds.values(), key=lambda each: each.size)
            bulkiest.rows = bulkiest.rows[::2] if len(bulkiest.rows) > 1 else []
            bulkiest.stride *= 2
            size = sum(each for *_, each in bulkiest.rows)
            self._room += bulkiest.size - size
            bulkiest.size = size

    def json(self) -> Iterator[bytes]:
        rows = sorted(row for kind in self._kinds.values() for row in kind.rows)
        yield b'{"total":%d,"fields":%s,' % (self.total, encoded(self._fields))
        yield b'"rows":[%s]}' % b",".join(plain for _, plain, _ in rows)
