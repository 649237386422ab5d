"""Loads the rule files into Prolog and puts queries to them. Only queries.py uses this.

A query goes in as the text of a term, which is read as data and never called, and its answer comes back as
JSON. Rule files are handed over as text, so that no path has to suit Prolog's idea of file names.
prolog/bridge/engine.pl is the other side.
"""

import json
from contextlib import AbstractContextManager
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from cachetools import LRUCache

from botalk.compiler.bridge.rule_cache import RuleCache
from botalk.compiler.bridge.terms import Compound, Opaque, term
from botalk.compiler.locks import fork_safe_lock

_BOOT = """
    assertz((botalk_boot:boot(Text, Reply) :-
        open_string(Text, Stream), load_files('/botalk/bridge.engine.pl', [stream(Stream)]),
        string_codes(Reply, [])))
"""
_MOST_TREES = 16
_MOST_TREE_TEXT = 8_000_000
_lock = fork_safe_lock()


class StoredTree(NamedTuple):
    """A tree that a query names by its key. It is sent only if Prolog does not have it."""

    key: str
    module: Opaque
    syntax: Compound | str


class RuleError(RuntimeError):
    """A defect in Botalk's own Prolog rules: a file did not load cleanly, or a query got no answer."""


class Engine:
    """The rule files of one folder, each loaded when it is first needed."""

    def __init__(self, folder: Path) -> None:
        # Imported here, since a run whose answers are all cached needs none of it.
        from botalk.compiler.bridge.swipl import Prolog

        self._prolog = prolog = Prolog()
        sources = {
            path.relative_to(folder).with_suffix("").as_posix(): _rule_text(path)
            for path in sorted(folder.rglob("*.pl"))
        }
        self._cache = RuleCache(folder, sources, prolog.version)
        self._loaded: set[str] = set()
        # The size of each tree that Prolog has stored, by key.
        self._trees: LRUCache[str, int] = LRUCache(_MOST_TREE_TEXT, lambda size: size)
        if not prolog.run(_BOOT) or prolog.call("botalk_boot", "boot", sources["bridge/engine"]) is None:
            raise RuleError("bridge/engine.pl did not load")
        for name, text in sources.items():
            self._call("register", "source", name, text)
        for name, code in self._cache.compiled.items():
            self._call("register", "qlf", name, code)

    def ask(self, rules: str, query: str) -> Any:
        if rules not in self._loaded:
            self._load(rules)
            self._loaded.add(rules)
        return json.loads(self._call("ask", rules, query), strict=False)

    def store(self, tree: StoredTree) -> None:
        key, module, syntax = tree
        if self._trees.get(key) is None:
            self.ask("bridge/tree_cache", term(Compound("store", key, module, syntax, list(self._trees))))
            # A small tree counts as a larger one, which bounds their number too.
            self._trees[key] = min(max(len(module.text), _MOST_TREE_TEXT // _MOST_TREES), _MOST_TREE_TEXT)

    def _load(self, rules: str) -> None:
        if rules in self._cache.compiled:
            self._call("load", rules, "")
            return
        with self._cache.collecting() as scratch:
            self._call("load", rules, scratch)

    def _call(self, predicate: str, *inputs: str) -> str:
        reply = self._prolog.call("botalk_engine", predicate, *inputs) or "!no answer"
        if reply.startswith("!"):
            raise RuleError(reply[1:])
        return reply[1:]


def _rule_text(path: Path) -> str:
    # The directive is for loading the file in swipl. Prolog refuses it on text that is already decoded.
    return path.read_text(encoding="utf-8").removeprefix(":- encoding(utf8).")


@cache
def _engine() -> Engine:
    return Engine(Path(str(files("botalk.prolog"))))


def exclusive() -> AbstractContextManager[bool]:
    """Keeps other threads out between queries that build on one another."""
    return _lock


def ask(rules: str, query: str, tree: StoredTree | None = None) -> Any:
    """Gives a query to answer/2 of prolog/<rules>.pl. Raises ToolMissing without a working SWI-Prolog."""
    with _lock:
        engine = _engine()
        if tree is not None:
            engine.store(tree)
        return engine.ask(rules, query)
