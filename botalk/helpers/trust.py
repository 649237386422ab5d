"""Whose helpers may run. Python can do all that the user can, so a stranger's runs only if they say so."""

from collections.abc import Iterable, Sequence

from botalk.project.helper_files import HelperFile
from botalk.worlds.rts.game import SetupError

ALLOW_PYTHON = "--allow-python"


class Untrusted(SetupError):
    def __init__(self, owner: str, paths: Sequence[str], what: str = "Python helpers") -> None:
        files = ", ".join(paths)
        self.cause = f"{owner} has {what}, {files}, which can do all that you can on this machine"
        super().__init__(f"{self.cause}; if you trust them, add {ALLOW_PYTHON}")


def refuse_untrusted(owner: str, files: Iterable[HelperFile]) -> None:
    """Raises Untrusted if there is any."""
    if paths := [file.path for file in files]:
        raise Untrusted(owner, paths)
