"""What the runtime raises for a file that it cannot use."""

from collections.abc import Iterator
from contextlib import contextmanager


class LoadError(Exception):
    """A compiled module cannot be loaded."""


class SaveError(Exception):
    """A society cannot be saved, or a file cannot be restored."""


@contextmanager
def reading_save(path: object) -> Iterator[None]:
    """Stands around code that takes a save's data apart. Data of the wrong shape becomes a SaveError."""
    try:
        yield
    except SaveError as error:
        raise SaveError(f"cannot restore {path}: {error}") from error.__cause__
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise SaveError(f"cannot restore {path}: it is damaged ({error!r})") from error
