"""The files that users keep: which of them are source files, and writing one whole or not at all.

New content goes into a draft, a hidden file beside its target, which is then renamed over the target. A
killed process leaves its drafts behind, so every write first removes those in its folders. That needs no
lock: a writer that is still alive, and finds its draft gone, writes it again.
"""

import errno
import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT_NAME = re.compile(r"\.botalk-[0-9a-f]{16}\.tmp")
_WORD_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def is_source_name(name: str) -> bool:
    """Whether a file of this name is Botalk source. Some tools and file systems save names in capitals."""
    return name.lower().endswith(".bt")


def file_names(module: str) -> list[str]:
    """The names that a module's file may have: JobMarket.bt, or job_market.bt."""
    return list(dict.fromkeys([f"{module}.bt", f"{_WORD_BOUNDARY.sub('_', module).lower()}.bt"]))


def module_name(path: Path) -> str:
    return "".join(word[:1].upper() + word[1:] for word in path.stem.split("_"))


def is_test_name(name: str) -> bool:
    return is_source_name(name) and Path(name).stem.lower().endswith("_test")


def write_atomically(path: Path, content: str | bytes) -> None:
    write_in_order([(path, content)])


def write_in_order(steps: Sequence[tuple[Path, str | bytes]]) -> None:
    """Gives each path its content in turn. A path may come more than once.

    No file changes until every draft is on the disk, and if a step fails, those before it are undone. Text
    is written as UTF-8. A link is followed, and a file keeps its permissions. An `OSError` names the path
    that was asked for.
    """
    changes = [_Change(path, content) for path, content in steps]
    for folder in {change.target.parent for change in changes}:
        remove_drafts(folder)
    undoings: list[_Change] = []
    try:
        for change in changes:
            change.prepare()
        for change in changes:
            # Nothing can fail after the last step.
            undoing = [] if change is changes[-1] else [change.inverse()]
            change.commit()
            undoings += undoing
    except OSError:
        with suppress(OSError):
            for change in reversed(undoings):
                change.prepare()
                change.commit()
        raise
    finally:
        for change in changes + undoings:
            with suppress(OSError):
                change.draft.unlink()


def remove_drafts(folder: Path) -> None:
    with suppress(OSError):
        for name in filter(_DRAFT_NAME.fullmatch, os.listdir(folder)):  # noqa: PTH208 - far quicker
            with suppress(OSError):
                (folder / name).unlink()


class _Change:
    """The replacement of one file, or its removal if the content is None."""

    def __init__(self, path: Path, content: str | bytes | None) -> None:
        self.path = path
        self.content = content.encode() if isinstance(content, str) else content
        self.target = Path(os.path.realpath(path))
        self.draft = self.target.with_name(f".botalk-{os.urandom(8).hex()}.tmp")

    def inverse(self) -> "_Change":
        with self._naming_the_path():
            return _Change(self.target, self.target.read_bytes() if self.target.exists() else None)

    def prepare(self) -> None:
        if self.content is not None:
            with self._naming_the_path():
                _write_draft(self.draft, self.target, self.content)

    def commit(self) -> None:
        with self._naming_the_path():
            if self.content is None:
                self.target.unlink(missing_ok=True)
                return
            while True:
                with suppress(FileNotFoundError):
                    self.draft.replace(self.target)
                    return
                self.prepare()

    @contextmanager
    def _naming_the_path(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self.path)) from error


def _write_draft(draft: Path, target: Path, content: bytes) -> None:
    replacing = target.exists()
    # Renaming would get round a file's write protection, and would put a plain file in place of a device.
    if replacing and not (target.is_file() and os.access(target, os.W_OK)):
        code = errno.EISDIR if target.is_dir() else errno.EACCES
        raise OSError(code, os.strerror(code))
    with draft.open("xb") as file:
        # A new file has no permissions to keep, and a draft that has been removed will be written again.
        with suppress(FileNotFoundError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
