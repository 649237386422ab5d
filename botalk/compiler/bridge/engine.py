"""The one door to Prolog: a request goes in as the text of a term, and the answer comes back as JSON.

The request is read as data and never called. Rule files are handed over as text, so that no path has to
suit Prolog's idea of file names.
"""

import json
import threading
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

from botalk.compiler.bridge.rule_cache import RuleCache
from botalk.compiler.bridge.swipl import Prolog

_BOOT = """
    assertz((botalk_boot:boot(Text, Reply) :-
        open_string(Text, Stream), load_files('/botalk/door.pl', [stream(Stream)]), string_codes(Reply, [])))
"""
_MOST_TREES = 16
_MOST_TREE_TEXT = 8_000_000
_lock = threading.Lock()


class RuleError(RuntimeError):
    """A defect in Botalk's own Prolog rules: a file did not load cleanly, or a request got no answer."""


class Engine:
    """The rule files of one folder, each loaded when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self._prolog = prolog = Prolog()
        self._sources = {
            path.relative_to(folder).with_suffix("").as_posix(): _rule_text(path)
            for path in sorted(folder.rglob("*.pl"))
        }
        self._cache = RuleCache(folder, self._sources, prolog.version)
        self._loaded: set[str] = set()
        # The size of each tree that Prolog holds, the latest last.
        self._trees: dict[str, int] = {}
        if not prolog.run(_BOOT) or prolog.call("botalk_boot", "boot", self._sources["door"]) is None:
            raise RuleError("door.pl did not load")
        for name, text in self._sources.items():
            self._call("offer", "source", name, text)
        for name, code in self._cache.compiled.items():
            self._call("offer", "qlf", name, code)

    def ask(self, entry: str, request: str) -> Any:
        if entry not in self._loaded:
            self._load(entry)
            self._loaded.add(entry)
        return json.loads(self._call("serve", entry, request), strict=False)

    def hold(self, key: str, tree: str) -> None:
        dropped = []
        size = self._trees.pop(key, None)
        if size is None:
            size = len(tree)
            room = _MOST_TREE_TEXT - size
            while self._trees and (len(self._trees) >= _MOST_TREES or sum(self._trees.values()) > room):
                oldest = next(iter(self._trees))
                dropped.append(f"'{oldest}'")
                del self._trees[oldest]
            self.ask("main", f"hold('{key}',{tree},[{','.join(dropped)}])")
        self._trees[key] = size

    def _load(self, entry: str) -> None:
        if entry in self._cache.compiled:
            self._call("load", entry, "")
            return
        with self._cache.collecting() as scratch:
            self._call("load", entry, scratch)

    def _call(self, predicate: str, *inputs: str) -> str:
        reply = self._prolog.call("botalk_door", predicate, *inputs) or "!no answer"
        if reply.startswith("!"):
            raise RuleError(reply[1:])
        return reply[1:]


def _rule_text(path: Path) -> str:
    # The directive is for loading the file by hand. Prolog refuses it on text that is already decoded.
    return path.read_text(encoding="utf-8").removeprefix(":- encoding(utf8).")


@cache
def _engine() -> Engine:
    return Engine(Path(str(files("botalk.prolog"))))


def ask(entry: Literal["editor/names", "main", "catalogue", "generate"], request: str) -> Any:
    """Give a term to answer/2 of prolog/<entry>.pl. Raises ToolMissing without a working SWI-Prolog."""
    with _lock:
        return _engine().ask(entry, request)


def ask_about(key: str, tree: str, entry: Literal["main", "generate"], request: str) -> Any:
    """As `ask`, for a request that names a tree by its key, a digest. The tree is sent only if need be."""
    with _lock:
        engine = _engine()
        engine.hold(key, tree)
        return engine.ask(entry, request)
