"""The files that users keep: which of them are source files, and writing one whole or not at all."""

import errno
import os
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


def is_source_name(name: str) -> bool:
    """Whether a file of this name is Botalk source. Some tools and file systems save names in capitals."""
    return name.lower().endswith(".bt")


def is_test_name(name: str) -> bool:
    return is_source_name(name) and Path(name).stem.lower().endswith("_test")


def write_atomically(path: Path, content: str | bytes) -> None:
    write_all_atomically({path: content})


def write_all_atomically(contents: Mapping[Path, str | bytes]) -> None:
    """Replaces no file until every new one is on the disk, so a full disk leaves the old set as it was.

    Text is written as UTF-8. A link is followed, and a file keeps its permissions. An `OSError` names the
    file that was asked for.
    """
    drafts: list[tuple[Path, Path, Path]] = []
    asked = None
    try:
        for asked, content in contents.items():
            target = Path(os.path.realpath(asked))
            draft = target.with_name(f".botalk-{os.urandom(8).hex()}.tmp")
            drafts.append((asked, draft, target))
            _write_draft(draft, target, content.encode() if isinstance(content, str) else content)
        for asked, draft, target in drafts:  # noqa: B007 - `asked` names the culprit below
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(asked)) from error
    finally:
        for _, draft, _ in drafts:
            with suppress(OSError):
                draft.unlink()


def _write_draft(draft: Path, target: Path, content: bytes) -> None:
    replacing = target.exists()
    # Renaming would get round a file's write protection, and would put a plain file in place of a device.
    if replacing and not (target.is_file() and os.access(target, os.W_OK)):
        code = errno.EISDIR if target.is_dir() else errno.EACCES
        raise OSError(code, os.strerror(code))
    with draft.open("xb") as file:
        if replacing:
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
