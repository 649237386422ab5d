"""A save on the disk: one JSON object, in gzip, whose checksum shows any damage."""

import gzip
import json
import os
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
# It lets another kind of file be refused before it is unpacked.
_OPENING = b'{"botalk":"save",'
_CHUNK = 1 << 24


def write_save(path: str | os.PathLike[str], content: Mapping[str, object]) -> None:
    """Raises OSError or SaveError, and then leaves any earlier file as it was."""
    whole = {"botalk": "save", "format": FORMAT, **content}
    text = json.dumps(whole, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    # A host's strings may hold half of a surrogate pair.
    data = text.encode(errors="surrogatepass")
    if len(data) > _MOST_BYTES:
        raise SaveError(f"cannot save to {path}: that would be {_TOO_LARGE}")
    write_atomically(Path(path), gzip.compress(data, compresslevel=1, mtime=0))


def read_save(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Raises OSError or SaveError."""
    try:
        content: dict[str, Any] = json.loads(_unpacked(path))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise SaveError(f"cannot restore {path}: it is damaged or cut short ({error})") from error
    version = content.get("format")
    if type(version) is not int or version > FORMAT:
        raise SaveError(
            f"cannot restore {path}: it has format {version}, and this release reads {FORMAT}; upgrade Botalk"
        )
    return content


def _unpacked(path: str | os.PathLike[str]) -> bytearray:
    with Path(path).open("rb") as packed, gzip.open(packed) as file:
        if packed.peek(2)[:2] != b"\x1f\x8b" or file.read(len(_OPENING)) != _OPENING:
            raise SaveError(f"cannot restore {path}: it is not a file that Botalk saved")
        data = bytearray(_OPENING)
        while chunk := file.read(_CHUNK):
            data += chunk
            if len(data) > _MOST_BYTES:
                raise SaveError(f"cannot restore {path}: it has {_TOO_LARGE}")
    return data
