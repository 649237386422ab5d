"""A snapshot that is kept in memory, for going back."""

import marshal
import zlib

from botalk.runtime.saving.snapshots import Snapshot


class PackedSnapshot:
    def __init__(self, snapshot: Snapshot) -> None:
        self._data = zlib.compress(marshal.dumps(snapshot.data), 1)
        self._modules = snapshot.modules

    @property
    def size(self) -> int:
        """In bytes."""
        return len(self._data)

    def unpack(self) -> Snapshot:
        return Snapshot(marshal.loads(zlib.decompress(self._data)), self._modules)
