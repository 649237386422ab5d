"""One source file, parsed and summarised, and a bounded memory of the files seen lately."""

import re
import threading
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from botalk.compiler import engine
from botalk.compiler.diagnostic import Diagnostic, Fix, Label
from botalk.compiler.source import Source
from botalk.compiler.syntax import Node, parse, term

# In characters of source, terms and summaries: some 100,000 lines.
_MOST_REMEMBERED = 32_000_000
_SMALLEST_SIZE = 20_000
_NO_TREE = "module(at(0,0,1),none,[],[])"
_NODES_THAT_HOLD_WORDS = frozenset({"name", "declare", "var", "word", "option", "string"})


@dataclass(frozen=True, slots=True)
class Summary:
    """What prolog/summary.pl says of a module. The last three are terms that only Prolog reads."""

    name: str
    uses: list[str]
    interface: str
    supplies: str
    needs: str


class ParsedFile:
    """Everything that follows from a file's text. The tree is kept as the text of its term."""

    def __init__(self, source: Source, read_errors: list[Diagnostic]) -> None:
        self.text = source.text
        self.read_errors = read_errors
        tree = None
        self._errors = read_errors
        if not read_errors:
            parsed = parse(source)
            tree, self._errors = parsed.tree, parsed.errors
        self.term = _NO_TREE if tree is None else term(tree)
        self._damage = "intact"
        if self._errors:
            self._damage = f"damaged({self._errors[0].start},{term(_unread_words(source.text, tree))})"
        self.summary = Summary(**engine.ask("main", f"summarise({self.term},{self._damage})"))
        self._last_check: tuple[str, list[Diagnostic]] | None = None

    def diagnostics(self, context: str) -> list[Diagnostic]:
        """The errors and warnings within this file, given what linking says of the modules that it uses."""
        last = self._last_check
        if last is None or last[0] != context:
            answers = engine.ask("main", f"check({self.term},{self._damage},{context})")
            last = self._last_check = context, self._errors + [diagnostic(answer) for answer in answers]
        return last[1]

    @property
    def size(self) -> int:
        return max(_SMALLEST_SIZE, len(self.text) + len(self.term) + len(self.summary.needs))


def diagnostic(answer: dict[str, Any]) -> Diagnostic:
    """From the form that prolog/problems.pl writes."""
    return Diagnostic(
        answer["severity"],
        answer["code"],
        answer["message"],
        answer["start"],
        answer["end"],
        next(iter(answer["hints"]), None),
        tuple(Label(*label) for label in answer["labels"]),
        tuple(Fix(*fix) for fix in answer["fixes"]),
    )


def word_pattern(text: str) -> re.Pattern[str]:
    """Matches the words of this text, combining marks included."""
    marks = "".join(sorted(c for c in set(text) if unicodedata.category(c).startswith("M")))
    return re.compile(rf"[\w{marks}]+")


def _unread_words(text: str, tree: Node | None) -> list[str]:
    """The words that stand somewhere in the text without a node to show for it."""
    read = bytearray(len(text))
    pending = [] if tree is None else [tree]
    while pending:
        node = pending.pop()
        if node.kind in _NODES_THAT_HOLD_WORDS:
            read[node.start : node.end] = b"\1" * (node.end - node.start)
        pending += node.children()
    return sorted({word[0] for word in word_pattern(text).finditer(text) if not read[word.start()]})


class _Memory:
    """The latest version of each path, so that an editor's keystrokes replace one another."""

    def __init__(self) -> None:
        self._files: dict[Path, ParsedFile] = {}
        self._size = 0
        self._lock = threading.Lock()

    def parsed(self, source: Source, read_errors: list[Diagnostic]) -> ParsedFile:
        with self._lock:
            file = self._forget(source.path)
            if file is None or file.text != source.text or file.read_errors != read_errors:
                file = ParsedFile(source, read_errors)
            while self._files and self._size + file.size > _MOST_REMEMBERED:
                self._forget(next(iter(self._files)))
            self._files[source.path] = file
            self._size += file.size
            return file

    def _forget(self, path: Path) -> ParsedFile | None:
        file = self._files.pop(path, None)
        if file is not None:
            self._size -= file.size
        return file


parsed_file = _Memory().parsed
