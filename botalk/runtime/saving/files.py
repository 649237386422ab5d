"""A save on the disk: one JSON object, in gzip.

Its last field is a checksum of the rest. That refuses an edit, which gzip would not notice, and which could
leave a society inconsistent in ways that show only many turns later.
"""

import gzip
import json
import os
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from botalk.files import write_atomically
from botalk.runtime.errors import SaveError

FORMAT = 1
_MOST_GIGABYTES = 2
_MOST_BYTES = _MOST_GIGABYTES * 10**9
_TOO_LARGE = f"more than the limit of {_MOST_GIGABYTES} GB of data"
# It lets another kind of file be refused before all of it is read.
_OPENING = re.compile(rb'\s*\{\s*"botalk"\s*:\s*"save"')
_CHECKSUM = b',"checksum":'
_CHUNK = 1 << 24


def write_save(path: str | os.PathLike[str], content: Mapping[str, object]) -> None:
    """Raises OSError or SaveError, and then leaves any earlier file as it was."""
    data = _unclosed({"botalk": "save", "format": FORMAT, **content})
    data += b"%b%d}" % (_CHECKSUM, zlib.crc32(data))
    if len(data) > _MOST_BYTES:
        raise SaveError(f"cannot save to {path}: that would be {_TOO_LARGE}")
    write_atomically(Path(path), gzip.compress(data, compresslevel=1, mtime=0))


def read_save(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Raises OSError or SaveError."""
    try:
        data = _unpacked(path)
        content: dict[str, Any] = json.loads(data)
        checksum = content.pop("checksum", None)
        as_written = memoryview(data)[: data.rfind(_CHECKSUM)]
        # A tool may have changed only the layout.
        is_intact = checksum in (None, zlib.crc32(as_written)) or checksum == zlib.crc32(_unclosed(content))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise SaveError(f"cannot restore {path}: it is damaged or cut short ({error})") from error
    version = content.get("format")
    if type(version) is int and version > FORMAT:
        raise SaveError(
            f"cannot restore {path}: it has format {version}, and this release reads {FORMAT}; upgrade Botalk"
        )
    if not is_intact or version != FORMAT:
        raise SaveError(f"cannot restore {path}: it is damaged, or has been edited since it was saved")
    return content


def _unclosed(content: Mapping[str, object]) -> bytes:
    """Its JSON, less the last brace."""
    text = json.dumps(content, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    # A host's strings may hold half of a surrogate pair.
    return text.encode(errors="surrogatepass")[:-1]


def _unpacked(path: str | os.PathLike[str]) -> bytearray:
    with Path(path).open("rb") as stored:
        file = gzip.GzipFile(fileobj=stored) if stored.peek(2).startswith(b"\x1f\x8b") else stored
        data = bytearray(file.read(_CHUNK))
        if not _OPENING.match(data):
            raise SaveError(f"cannot restore {path}: it is not a file that Botalk saved")
        while len(data) <= _MOST_BYTES and (chunk := file.read(_CHUNK)):
            data += chunk
    if len(data) > _MOST_BYTES:
        raise SaveError(f"cannot restore {path}: it has {_TOO_LARGE}")
    return data
