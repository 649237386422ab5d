"""Workers must run the very code that this process has, or their results could differ from its own."""

import hashlib
from functools import cache
from pathlib import Path

from botalk.cluster import ClusterError

_FOLDERS = ("cluster", "match", "tournament", "runtime", "worlds")
_SUFFIXES = (".py", ".toml", ".js")
ADVICE = "install this same Botalk on every node"


@cache
def fingerprint() -> str:
    package = Path(__file__).parents[1]
    digest = hashlib.sha256()
    for path in sorted(path for folder in _FOLDERS for path in (package / folder).rglob("*")):
        if path.suffix in _SUFFIXES:
            digest.update(path.read_bytes())
    return digest.hexdigest()


def check_fingerprint(wanted: str) -> None:
    if fingerprint() != wanted:
        raise ClusterError(f"a worker has another version of Botalk; {ADVICE}")


def explained(error: Exception) -> ClusterError:
    """For an exception that came from a worker, as Ray hands it on."""
    cause = getattr(error, "cause", None) or error
    if isinstance(cause, ClusterError):
        return ClusterError(*cause.args)
    last_line = str(cause).strip().rpartition("\n")[2][:200]
    if "No module named" in str(error):
        return ClusterError(f"a worker cannot import Botalk ({last_line}); {ADVICE}")
    return ClusterError(f"a worker failed: {type(cause).__name__}: {last_line}")
