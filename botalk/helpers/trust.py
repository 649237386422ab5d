"""Whose helpers may run. Python can do all that the user can, so a stranger's runs only if they say so."""

import os
from collections.abc import Iterable, Sequence

from botalk.project.helper_files import HelperFile
from botalk.worlds.rts.game import SetupError

ALLOW_PYTHON = "--allow-python"


class Untrusted(SetupError):
    def __init__(self, owner: str, paths: Sequence[str]) -> None:
        files = ", ".join(paths)
        self.cause = f"{owner} has Python helpers, {files}, which can do all that you can on this machine"
        super().__init__(f"{self.cause}; if you trust them, add {ALLOW_PYTHON}")


def refuse_untrusted(owner: str, files: Iterable[HelperFile], trusted: Iterable[HelperFile] = ()) -> None:
    """Raises Untrusted, unless each of the files is a trusted one."""
    known = {*map(_identity, trusted)}
    if unknown := [file.path for file in files if _identity(file) not in known]:
        raise Untrusted(owner, unknown)


def _identity(file: HelperFile) -> tuple[str, str]:
    # A link to a trusted file may have other neighbours.
    return os.path.realpath(file.source.absolute_path), file.digest()
