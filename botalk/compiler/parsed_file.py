"""One source file, parsed and summarised, and a bounded memory of the files seen lately."""

import re
import threading
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from botalk.compiler import answers
from botalk.compiler.bridge import engine
from botalk.compiler.diagnostic import Diagnostic, Fix, Label
from botalk.compiler.source import Source
from botalk.compiler.syntax import Node, Parsed, parse, term
from botalk.compiler.syntax.parser import collector_paused

# In characters of source, terms and summaries: some 100,000 lines.
_MOST_REMEMBERED = 32_000_000
_SMALLEST_SIZE = 20_000
_NO_TREE = "module(at(0,0,1),none,[],[])"
_NODES_THAT_HOLD_WORDS = frozenset({"name", "declare", "var", "word", "option", "string"})


@dataclass(frozen=True, slots=True)
class Summary:
    """What prolog/summary.pl says of a module. The last four are terms that only Prolog reads."""

    name: str
    uses: list[str]
    spawns: list[str]
    interface: str
    supplies: str
    needs: str
    spawn_nodes: str


@dataclass(frozen=True, slots=True)
class _Syntax:
    term: str
    errors: list[Diagnostic]
    # As prolog/main.pl describes it.
    damage: str


class ParsedFile:
    """Everything that follows from a file's text. It is parsed only when the cache lacks an answer."""

    def __init__(self, source: Source, read_errors: list[Diagnostic]) -> None:
        self.text = source.text
        self.read_errors = read_errors
        self._source = source
        self._key = answers.digest(source.text, source.path.suffix, repr(read_errors))
        self._outline = answers.recall(("summary", self._key), self._summarise)
        self._intact, self._term_length, parts = self._outline
        self.summary = Summary(**parts)
        self._last_check: tuple[str, list[dict[str, Any]]] | None = None

    def reuse(self) -> None:
        """Counts the summary among the answers of the program that is being compiled."""
        answers.recall(("summary", self._key), lambda: self._outline)

    @property
    def term(self) -> str:
        """The tree, as Prolog text."""
        return self._syntax.term

    def diagnostics(self, context: str) -> list[Diagnostic]:
        """The errors and warnings within this file, given what linking says of the modules that it uses."""
        found = answers.recall(("check", self._key, context), lambda: self._check(context))
        return ([] if self._intact else self._syntax.errors) + [diagnostic(answer) for answer in found]

    def translation(self, context: str, facts: str) -> str:
        """The Python for a file without errors. prolog/translate/module.pl describes the facts."""
        request = f"translate('{self._key}',{context},{facts})"
        python: str = answers.recall((request,), lambda: self._ask("generate", request))
        return python

    @property
    def size(self) -> int:
        return max(_SMALLEST_SIZE, len(self.text) + self._term_length + len(self.summary.needs))

    @cached_property
    def _syntax(self) -> _Syntax:
        if self.read_errors:
            return _syntax_of(self.text, Parsed(None, self.read_errors))
        # The tree is gone before the collector comes back, and so is never searched for cycles.
        with collector_paused():
            return _syntax_of(self.text, parse(self._source))

    def _summarise(self) -> tuple[bool, int, dict[str, Any]]:
        parts = self._ask("main", f"summarise('{self._key}',{self._syntax.damage})")
        return not self._syntax.errors, len(self.term), parts

    def _check(self, context: str) -> list[dict[str, Any]]:
        last = self._last_check
        if last is None or last[0] != context:
            request = f"check('{self._key}',{self._syntax.damage},{context})"
            last = self._last_check = context, self._ask("main", request)
        return last[1]

    def _ask(self, entry: Literal["main", "generate"], request: str) -> Any:
        return engine.ask_about(self._key, self.term, entry, request)


def _syntax_of(text: str, parsed: Parsed) -> _Syntax:
    tree, errors = parsed.tree, parsed.errors
    damage = f"damaged({errors[0].start},{term(_unread_words(text, tree))})" if errors else "intact"
    return _Syntax(_NO_TREE if tree is None else term(tree), errors, damage)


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
            else:
                file.reuse()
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
