"""One source file with its summary, and a cache of the files seen lately."""

import re
import unicodedata
from functools import cache, partial
from pathlib import Path

from cachetools import LRUCache

from botalk.collector import collector_paused
from botalk.compiler.bridge import answer_cache, queries
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.locks import fork_safe_lock
from botalk.compiler.source import Source
from botalk.compiler.tree import Node

# In characters of source: some 100,000 lines.
_CACHE_SIZE = 4_000_000
_MOST_FILES = 1_600
_NODES_THAT_HOLD_WORDS = frozenset({"name", "declare", "var", "word", "option", "string"})


class ParsedFile:
    """Everything that follows from a file's text. It is parsed only when the cache lacks an answer."""

    def __init__(self, source: Source, read_errors: list[Diagnostic]) -> None:
        self.text = source.text
        self.read_errors = read_errors
        self._syntax = cache(partial(_syntax, source, read_errors))
        digest = answer_cache.digest(source.text, source.path.suffix, repr(read_errors))
        self.tree = queries.Tree(digest, self._syntax)
        self.summary = queries.summarise(self.tree)

    def diagnostics(self, context: queries.Context) -> list[Diagnostic]:
        """The errors and warnings within this file."""
        return self.syntax_errors() + queries.check(self.tree, context)

    def syntax_errors(self) -> list[Diagnostic]:
        return [] if self.summary.valid_syntax else self._syntax().errors


# By path, so that an editor's keystrokes replace one another. A file too large to fit has it to itself.
_recent: LRUCache[Path, ParsedFile] = LRUCache(
    _CACHE_SIZE, lambda file: min(max(len(file.text), _CACHE_SIZE // _MOST_FILES), _CACHE_SIZE)
)
# It also covers parsing, which pauses the garbage collector. It is taken before the engine's lock.
_lock = fork_safe_lock()


def parsed_file(source: Source, read_errors: list[Diagnostic]) -> ParsedFile:
    with _lock:
        file = _recent.get(source.path)
        if file is None or file.text != source.text or file.read_errors != read_errors:
            file = _recent[source.path] = ParsedFile(source, read_errors)
        else:
            # Asking again costs little, and puts the summary in the current program's entry on the disk.
            queries.summarise(file.tree)
        return file


def _syntax(source: Source, read_errors: list[Diagnostic]) -> queries.Syntax:
    # Imported here, since a run whose answers are all cached needs no parser.
    from botalk.compiler.syntax import parser

    def written(parsed: parser.Parsed) -> queries.Syntax:
        unread_words = _unread_words(source.text, parsed.tree) if parsed.errors else []
        return queries.Syntax.of(parsed.tree, parsed.errors, unread_words)

    # The nodes are freed before the garbage collector resumes, so it never has to scan them.
    with _lock, collector_paused():
        return written(parser.Parsed(None, read_errors) if read_errors else parser.parse(source))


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
