"""Prolog's answers about a program, on the disk, so that compiling it again needs no parser and no Prolog.

Each answer is stored under a digest of its query, and a query names a file by a digest of its text. Files
are found and read afresh every time, so an answer cannot go stale.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

from botalk.compiler import cache

MOST_PROGRAMS = 200
MOST_BYTES = 64_000_000
_KIND = "program"
_CODE = {"botalk.compiler": "*.py", "botalk.grammar": "*.lark", "botalk.prolog": "*.pl"}


@dataclass
class _Answers:
    stored: dict[str, Any]
    used: dict[str, Any] = field(default_factory=dict)


_current: ContextVar[_Answers | None] = ContextVar("answers", default=None)


def digest(*texts: str) -> str:
    return cache.entry_name("text", *(text.encode("utf-8", "surrogatepass") for text in texts))


def cached(query: str, ask: Callable[[], Any]) -> Any:
    """The stored answer to a query, or else that of `ask`, which must be JSON data."""
    answers = _current.get()
    if answers is None:
        return ask()
    key = digest(query)
    if key not in answers.used:
        answers.used[key] = answers.stored[key] if key in answers.stored else ask()
    return answers.used[key]


@contextmanager
def for_program(paths: Sequence[Path], variant: str) -> Iterator[None]:
    """Turns the cache on. A program has one entry for each variant, with the answers that it last needed."""
    places = [os.path.realpath(path) for path in paths]
    name = cache.entry_name(_KIND, json.dumps([_COMPILER, variant, places]).encode())
    answers = _Answers(json.loads(cache.load(name) or b"{}"))
    token = _current.set(answers)
    try:
        yield
    finally:
        _current.reset(token)
    if answers.used.keys() <= answers.stored.keys():
        cache.touch(name)
    # If Botalk was upgraded while this process ran, the answers may be a mix of both versions.
    elif _compiler_digest() == _COMPILER:
        cache.store(name, json.dumps(answers.used).encode())
        cache.trim(_KIND, MOST_PROGRAMS, MOST_BYTES)


def _compiler_digest() -> str:
    # Python's version decides which characters are letters.
    contents = [sys.version.encode()]
    for package, pattern in _CODE.items():
        for path in sorted(Path(str(files(package))).rglob(pattern)):
            with suppress(OSError):
                contents += (os.fsencode(path.name), path.read_bytes())
    return cache.entry_name("compiler", *contents)


_COMPILER = _compiler_digest()
