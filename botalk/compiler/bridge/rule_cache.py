"""Caches the Prolog rules in compiled form (.qlf), which loads several times faster than their source.

Prolog aborts the process on a damaged .qlf, so Python reads the cache, and hands over only what passes the
checksum.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from botalk.compiler import cache


class RuleCache:
    """One entry for each installation and Prolog version, replaced when the rules change."""

    def __init__(self, installation: Path, sources: Mapping[str, str], prolog_version: int) -> None:
        self._name = cache.entry_name(f"rules-{prolog_version}", os.fsencode(installation))
        self._key = cache.entry_name("sources", json.dumps(sources).encode()).encode()
        key, _, body = (cache.load(self._name) or b"").partition(b"\n")
        # By rule file, with one character to a byte.
        self.compiled: dict[str, str] = json.loads(body) if key == self._key else {}

    @contextmanager
    def collecting(self) -> Iterator[str]:
        """Lend a folder for Prolog to compile into ("" if there is none), and store what appears there."""
        import tempfile

        with ExitStack() as stack:
            scratch = ""
            with suppress(OSError):
                scratch = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            yield scratch
            with suppress(OSError):
                self._store(list(Path(scratch).glob("*.qlf")) if scratch else [])

    def _store(self, files: list[Path]) -> None:
        if files:
            self.compiled |= {
                file.stem.replace(".", "/"): file.read_bytes().decode("latin-1") for file in files
            }
            cache.store(self._name, self._key + b"\n" + json.dumps(self.compiled).encode())
