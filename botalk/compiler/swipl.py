"""Starts SWI-Prolog inside this process, and calls a predicate on strings. Only engine.py uses this."""

import atexit
import ctypes
import importlib
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from botalk.compiler.errors import ToolMissing

_HOW_TO_INSTALL = {
    "darwin": "`brew install swi-prolog`",
    "linux": "your package manager (`sudo apt install swi-prolog-core` on Debian and Ubuntu)",
}
_OLDEST_VERSION = 90000
_WITHOUT_USER_SETTINGS = ["-f", "none", "--no-packs", "--no-tty"]


class Prolog:
    """The embedded engine. It takes one call at a time, from any thread."""

    def __init__(self) -> None:
        self._core = core = _import_pyswip()
        self.version: int = core.PL_VERSION
        # pyswip binds only the variant that stops at a NUL character.
        self._get_text = core._lib["PL_get_nchars"]
        self._get_text.argtypes = [core.term_t, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint]

    def call(self, module: str, name: str, *inputs: str) -> str | None:
        """Run module:name(Input..., Output) once, and give the text of Output, or None if it fails."""
        core = self._core
        with self._frame():
            terms = core.PL_new_term_refs(len(inputs) + 1)
            for place, text in enumerate(inputs):
                data = text.encode("utf-8", "replace")
                core.PL_put_chars(terms + place, core.PL_STRING | core.REP_UTF8, len(data), data)
            predicate = core.PL_predicate(name, len(inputs) + 1, module)
            if not core.PL_call_predicate(
                None, core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION, predicate, terms
            ):
                return None
            return self._text(terms + len(inputs))

    def run(self, goal: str) -> bool:
        """Run a fixed goal, written by us."""
        with self._frame():
            term = self._core.PL_new_term_ref()
            return bool(self._core.PL_chars_to_term(goal, term) and self._core.PL_call(term, None))

    def _text(self, term: int) -> str | None:
        size, address = ctypes.c_size_t(), ctypes.c_void_p()
        flags = self._core.CVT_STRING | self._core.REP_UTF8 | self._core.BUF_STACK
        if not self._get_text(term, ctypes.byref(size), ctypes.byref(address), flags):
            return None
        return ctypes.string_at(address, size.value).decode("utf-8")

    @contextmanager
    def _frame(self) -> Iterator[None]:
        core = self._core
        # A thread that kept its engine would leak it when it ends.
        borrowed = core.PL_thread_self() == -1
        if borrowed and core.PL_thread_attach_engine(None) < 0:
            raise _missing("cannot be used from a second thread")
        frame = core.PL_open_foreign_frame()
        try:
            with core.PL_STRINGS_MARK():
                yield
        finally:
            core.PL_discard_foreign_frame(frame)
            if borrowed:
                core._lib.PL_thread_destroy_engine()


def _import_pyswip() -> Any:
    """Import pyswip without what its import does to the process: run init.pl, replace sys.exit, hook exit."""
    if sys.modules.get("pyswip") is not None:
        return importlib.import_module("pyswip.core")
    spec = importlib.util.find_spec("pyswip")
    if spec is None or spec.loader is None:
        raise ToolMissing("the Python package pyswip is missing; install it with `pip install pyswip==0.3.3`")
    package = sys.modules["pyswip"] = importlib.util.module_from_spec(spec)
    try:
        core = _import_core()
        initialise = core.PL_initialise
        extra = _WITHOUT_USER_SETTINGS
        core.PL_initialise = lambda count, arguments: initialise(count + len(extra), arguments + extra)
        spec.loader.exec_module(package)
    except BaseException as error:
        for name in [name for name in sys.modules if name.partition(".")[0] == "pyswip"]:
            del sys.modules[name]
        if isinstance(error, ToolMissing) or not isinstance(error, Exception):
            raise
        if type(error).__name__ == "SwiPrologNotFoundError":
            raise _missing("was not found") from error
        raise _missing(f"does not start ({' '.join(str(error).split())})") from error
    return core


def _import_core() -> Any:
    real_exit = sys.exit
    try:
        core = importlib.import_module("pyswip.core")
    finally:
        sys.exit = real_exit
    atexit.unregister(core.cleanupProlog)
    if core.PL_VERSION < _OLDEST_VERSION:
        raise _missing("is older than version 9")
    # Started without its boot file, Prolog would abort the whole process.
    if core.SWI_HOME_DIR and not any(Path(core.SWI_HOME_DIR).glob("boot*.prc")):
        raise _missing(f"is not in {core.SWI_HOME_DIR!r} (is SWI_HOME_DIR right?)")
    return core


def _missing(why: str) -> ToolMissing:
    how = _HOW_TO_INSTALL.get(sys.platform, "the installer from https://www.swi-prolog.org")
    return ToolMissing(f"SWI-Prolog {why}; install it with {how}")
