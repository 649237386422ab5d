"""What a save says of helpers: only where their files were. It holds neither their code nor their state."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from botalk.helpers.trust import Untrusted
from botalk.project.helper_files import HelperFile, read_helper_files
from botalk.runtime.saving import SaveError, compiled_files
from botalk.worlds.rts.saved import Saved


class SavedFile(Saved):
    path: str
    absolute_path: str

    def found(self) -> Path:
        """A relative path comes first, since the folder may have been moved or copied."""
        return Path(next(filter(os.path.isfile, (self.path, self.absolute_path)), self.path))


def save_files(files: Iterable[HelperFile]) -> list[SavedFile]:
    return [SavedFile.of(file.source) for file in files]


def refuse_saved(helpers: Sequence[SavedFile], described_modules: Any) -> None:
    """Raises Untrusted if a save names any Python. Anyone may have made it, and it may name any file."""
    if compiled := compiled_files(described_modules):
        raise Untrusted("what was saved", compiled, "modules in Python")
    if helpers:
        raise Untrusted("what was saved", [*dict.fromkeys(str(each.found()) for each in helpers)])


def restore_files(saved: Sequence[SavedFile]) -> tuple[HelperFile, ...]:
    """As they are now. Raises SaveError or OSError."""
    paths = [each.found() for each in saved]
    if missing := next((path for path in paths if not path.is_file()), None):
        raise SaveError(f"it needs the Python helpers in {missing}, and there is no such file")
    return read_helper_files(paths)
