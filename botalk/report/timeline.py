"""Tables as they were at many turns. Keeping a snapshot costs what has changed since the last."""

import json
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from botalk.report.packing import Packed, encoded

# The most bytes before compression, so that a browser can hold them.
_MAX_LENGTH = 60_000_000


class Table:
    """Rows by key. It knows which have changed since it was last settled."""

    __slots__ = ("_before", "rows")

    def __init__(self) -> None:
        self.rows: dict[str, Any] = {}
        self._before: dict[str, Any] = {}

    def put(self, key: str, row: object) -> None:
        """None removes the row."""
        old = self.rows.get(key)
        if old == row:
            return
        if self._before.setdefault(key, old) == row:
            del self._before[key]
        if row is None:
            del self.rows[key]
        else:
            self.rows[key] = row

    def replace(self, rows: Mapping[str, object]) -> None:
        if rows != self.rows:
            for key in self.rows.keys() - rows.keys():
                self.put(key, None)
            for key, row in rows.items():
                self.put(key, row)

    def changes(self) -> dict[str, Any]:
        return {key: self.rows.get(key) for key in self._before}

    def settle(self) -> None:
        self._before.clear()


class _Frame(NamedTuple):
    turn: int
    packed: bytes
    length: int


class Timeline(Packed):
    """Snapshots of its tables, kept as compressed differences. When it is full, every other one goes."""

    def __init__(self, stride: int, max_frames: int, max_bytes: int) -> None:
        self.stride = stride
        self._max_frames, self._max_bytes = max_frames, max_bytes
        self._tables: dict[str, Table] = {}
        self.frames: list[_Frame] = []

    def table(self, name: str) -> Table:
        """Ask anew after each snapshot, which drops the empty ones."""
        return self._tables.get(name) or self._tables.setdefault(name, Table())

    def is_due(self, turn: int) -> bool:
        return not self.frames or turn >= self.frames[-1].turn + self.stride

    def snapshot(self, turn: int) -> None:
        # The frame is kept before the tables are settled, so a Ctrl-C between the two loses nothing.
        self.frames.append(self._frame(turn))
        self._settle()
        while self._is_full():
            self._thin()

    def _frame(self, turn: int) -> _Frame:
        plain = encoded({name: rows for name, table in self._tables.items() if (rows := table.changes())})
        return _Frame(turn, zlib.compress(plain), len(plain))

    def _settle(self) -> None:
        for table in self._tables.values():
            table.settle()
        self._tables = {name: table for name, table in self._tables.items() if table.rows}

    def _is_full(self) -> bool:
        frames = self.frames
        return len(frames) > 2 and (
            len(frames) > self._max_frames
            or sum(len(frame.packed) for frame in frames) > self._max_bytes
            or sum(frame.length for frame in frames) > _MAX_LENGTH
        )

    def _thin(self) -> None:
        """Plays the frames into a second timeline, which takes half as many snapshots."""
        replay, fewer = Timeline(self.stride, self._max_frames, self._max_bytes), []
        for index, frame in enumerate(self.frames):
            for name, rows in json.loads(zlib.decompress(frame.packed)).items():
                table = replay.table(name)
                for key, row in rows.items():
                    table.put(key, row)
            if index % 2 == 0 or frame is self.frames[-1]:
                fewer.append(replay._frame(frame.turn))
                replay._settle()
        self.frames = fewer
        self.stride *= 2

    def json(self) -> Iterator[bytes]:
        yield b'{"stride":%d,"frames":[' % self.stride
        for index, frame in enumerate(self.frames):
            yield b"%s[%d,%s]" % (b"," if index else b"", frame.turn, zlib.decompress(frame.packed))
        yield b"]}"
