"""A hash of the code that workers run. One with other code is refused, since its results could differ."""

import hashlib
from functools import cache
from pathlib import Path

from botalk import stdlib
from botalk.cluster import ClusterError

# The packages and modules of Botalk that a worker imports.
_ROOMS = (
    "__init__",
    "batch",
    "cli",
    "cluster",
    "collector",
    "compiler",
    "files",
    "helpers",
    "loading",
    "match",
    "project",
    "runtime",
    "sweeping",
    "tournament",
    "world_choice",
    "world_classes",
    "worlds",
)
_SUFFIXES = (".py", ".toml", ".js")
ADVICE = "install this same Botalk on every node"


def covered_files() -> list[Path]:
    package = Path(__file__).parents[1]
    paths = (path for room in _ROOMS for path in (package / f"{room}.py", *(package / room).rglob("*")))
    own = sorted(path for path in paths if path.suffix in _SUFFIXES and path.is_file())
    # In a checkout, it lies outside the package.
    return [*own, Path(stdlib.__file__)]


@cache
def fingerprint() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in covered_files())).hexdigest()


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
