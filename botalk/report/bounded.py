"""Records that thin themselves as they grow, so that a run of any length fits the same room."""

import json
import zlib
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

# Rows by key, in tables by name. In a difference, None stands for a row that is gone.
Tables = dict[str, dict[str, Any]]
_MAX_KINDS = 500


def encoded(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _difference(old: Tables, new: Tables) -> Tables:
    changes: Tables = {name: dict.fromkeys(rows) for name, rows in old.items() if name not in new}
    for name, rows in new.items():
        before = old.get(name, {})
        if rows is not before and rows != before:
            changes[name] = {key: row for key, row in rows.items() if before.get(key) != row}
            changes[name] |= {key: None for key in before if key not in rows}
    return changes


def _applied(tables: Tables, changes: Tables) -> Tables:
    result = dict(tables)
    for name, changed in changes.items():
        rows = {key: row for key, row in (tables.get(name, {}) | changed).items() if row is not None}
        if rows:
            result[name] = rows
        else:
            result.pop(name, None)
    return result


@dataclass(frozen=True, slots=True)
class _Frame:
    turn: int
    packed: bytes
    length: int

    @classmethod
    def of(cls, turn: int, changes: Tables) -> "_Frame":
        plain = encoded(changes)
        return cls(turn, zlib.compress(plain), len(plain))


class Timeline:
    """Snapshots, kept as compressed differences. When it is full, every other one goes."""

    # The most bytes before compression, so that a browser can hold them.
    _MAX_LENGTH = 60_000_000

    def __init__(self, stride: int, max_frames: int, max_bytes: int) -> None:
        self.stride = stride
        self._max_frames, self._max_bytes = max_frames, max_bytes
        # The frames, and the state that they add up to. One assignment sets both, whenever Ctrl-C comes.
        self._kept: tuple[list[_Frame], Tables] = [], {}

    def is_due(self, turn: int) -> bool:
        frames, _ = self._kept
        return not frames or turn >= frames[-1].turn + self.stride

    def add(self, turn: int, tables: Tables) -> None:
        frames, latest = self._kept
        self._kept = [*frames, _Frame.of(turn, _difference(latest, tables))], tables
        while self._is_full():
            self._thin()

    def _is_full(self) -> bool:
        frames, _ = self._kept
        return len(frames) > 2 and (
            len(frames) > self._max_frames
            or sum(len(frame.packed) for frame in frames) > self._max_bytes
            or sum(frame.length for frame in frames) > self._MAX_LENGTH
        )

    def _thin(self) -> None:
        frames, latest = self._kept
        fewer = []
        state: Tables = {}
        previous = state
        for index, frame in enumerate(frames):
            state = _applied(state, json.loads(zlib.decompress(frame.packed)))
            if index % 2 == 0 or frame is frames[-1]:
                fewer.append(_Frame.of(frame.turn, _difference(previous, state)))
                previous = state
        self._kept = fewer, latest
        self.stride *= 2

    def json(self) -> Iterator[bytes]:
        yield b'{"stride":%d,"frames":[' % self.stride
        for index, frame in enumerate(self._kept[0]):
            yield b"%s[%d,%s]" % (b"," if index else b"", frame.turn, zlib.decompress(frame.packed))
        yield b"]}"


@dataclass(slots=True)
class _Kind:
    seen: int = 0
    stride: int = 1
    size: int = 0
    rows: list[tuple[int, bytes]] = field(default_factory=list)


class Journal:
    """Events. When it is full, the bulkiest kind loses every other one, so the rare ones stay."""

    def __init__(self, max_bytes: int) -> None:
        self.total = 0
        self._room = max_bytes
        self._kinds: dict[Hashable, _Kind] = {}

    def admit(self, name: Hashable) -> _Kind | None:
        """Counts an event. Only if this gives its kind need its row be made, and given to `keep`."""
        self.total += 1
        kind = self._kinds.get(name)
        if kind is None:
            kind = self._kinds.setdefault(name if len(self._kinds) < _MAX_KINDS else None, _Kind())
        kind.seen += 1
        return None if (kind.seen - 1) % kind.stride else kind

    def keep(self, kind: _Kind, row: object) -> None:
        plain = encoded(row)
        kind.rows.append((self.total, plain))
        kind.size += len(plain)
        self._room -= len(plain)
        while self._room < 0:
            bulkiest = max(self._kinds.values(), key=lambda each: each.size)
            bulkiest.rows = bulkiest.rows[::2] if len(bulkiest.rows) > 1 else []
            bulkiest.stride *= 2
            size = sum(len(each) for _, each in bulkiest.rows)
            self._room += bulkiest.size - size
            bulkiest.size = size

    def json(self) -> Iterator[bytes]:
        rows = sorted(row for kind in self._kinds.values() for row in kind.rows)
        yield b'{"total":%d,"rows":[%s]}' % (self.total, b",".join(plain for _, plain in rows))


class Series:
    """A figure of every turn, as the mean and the peak of ever longer stretches."""

    _MAX_STRETCHES = 240

    def __init__(self) -> None:
        self._width = 1
        # The last turn, the number of turns, their sum and their peak.
        self._stretches: list[tuple[int, int, float, float]] = []

    def add(self, turn: int, value: float) -> None:
        stretches = self._stretches
        if stretches and stretches[-1][1] < self._width:
            _, count, total, peak = stretches[-1]
            stretches[-1] = turn, count + 1, total + value, max(peak, value)
            return
        if len(stretches) == self._MAX_STRETCHES:
            pairs = zip(stretches[::2], stretches[1::2], strict=True)
            self._stretches = [(b[0], a[1] + b[1], a[2] + b[2], max(a[3], b[3])) for a, b in pairs]
            self._width *= 2
        self._stretches.append((turn, 1, value, value))

    def points(self) -> list[tuple[int, float, float]]:
        return [(turn, round(total / n, 3), round(peak, 3)) for turn, n, total, peak in self._stretches]
