"""The user's private cache on the disk: a file for each entry, with a checksum, replaced by renaming.

An entry that is damaged, missing or cannot be written only costs time. That is why this is not diskcache,
which has no checksum, unpickles whatever a row marks as a pickle, and keeps one SQLite index whose damage
fails every entry. Importing it would also slow every start.
"""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

_CHECKSUM_SIZE = hashlib.sha256().digest_size


def cache_folder() -> Path:
    """Where entries are stored; it may not exist yet. BOTALK_CACHE_DIR overrides the platform's choice."""
    if chosen := os.environ.get("BOTALK_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("botalk", appauthor=False)


def entry_name(kind: str, *contents: bytes) -> str:
    """A name that changes whenever one of the contents that the entry is made from does."""
    digests = b"".join(hashlib.sha256(content).digest() for content in contents)
    return f"{kind}-{hashlib.sha256(digests).hexdigest()[:32]}"


def load(name: str) -> bytes | None:
    """What was stored under this name, unless it is absent or damaged."""
    try:
        stored = (cache_folder() / name).read_bytes()
    except (OSError, RuntimeError):  # RuntimeError: the user has no home folder
        return None
    checksum, content = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
    return content if checksum == _checksum(name, content) else None


def store(name: str, content: bytes) -> None:
    """Stores the content, if that is possible. Concurrent runs see all of an entry or none of it."""
    import tempfile

    with suppress(OSError, RuntimeError):
        folder = cache_folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=folder, prefix=f".{name}.")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(_checksum(name, content) + content)
            Path(draft).replace(folder / name)
        finally:
            Path(draft).unlink(missing_ok=True)


def touch(name: str) -> None:
    """Count an entry as just used."""
    with suppress(OSError, RuntimeError):
        os.utime(cache_folder() / name)


def trim(kind: str, most_entries: int, most_bytes: int) -> None:
    """Remove the entries of a kind that were used longest ago, and temporary files that killed runs left."""
    entries = []
    with suppress(OSError, RuntimeError), os.scandir(cache_folder()) as listing:
        # The folder may be one that the user keeps other files in.
        ours = re.compile(rf"{kind}-[0-9a-f]{{32}}|\.{kind}-[0-9a-f]{{32}}\.\w+")
        for entry in listing:
            if ours.fullmatch(entry.name):
                with suppress(OSError):
                    status = entry.stat()
                    entries.append((status.st_mtime_ns, status.st_size, entry.path))
    for _, size, path in sorted(entries, reverse=True):
        if most_entries and size <= most_bytes:
            most_entries -= 1
            most_bytes -= size
        else:
            with suppress(OSError):
                Path(path).unlink()


def _checksum(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()
