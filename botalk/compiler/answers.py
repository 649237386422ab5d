"""Keeps what the parser and Prolog said of a program, so that compiling it again starts neither.

Only answers that follow from their question alone are kept, each under a digest of that question. Files are
found and read afresh every time, so nothing on the disk can make an answer stale.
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


def recall(question: Sequence[str], work_out: Callable[[], Any]) -> Any:
    """The answer, which is JSON data. `question` must hold everything that it depends on."""
    answers = _current.get()
    if answers is None:
        return work_out()
    key = digest(*question)
    if key not in answers.used:
        answers.used[key] = answers.stored[key] if key in answers.stored else work_out()
    return answers.used[key]


@contextmanager
def kept(paths: Sequence[Path], variant: str) -> Iterator[None]:
    """Within this, `recall` uses the cache. A program has one entry, with the answers that it last needed."""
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
    # Botalk may have been upgraded under a running process.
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
