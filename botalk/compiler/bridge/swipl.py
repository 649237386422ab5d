"""Starts SWI-Prolog inside this process, and calls a predicate on strings. Only engine.py uses this."""

import atexit
import ctypes
import importlib
import importlib.util
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from botalk.compiler.errors import ToolMissing

_HOW_TO_INSTALL = {
    "darwin": "`brew install swi-prolog`",
    "linux": "your package manager (`sudo apt install swi-prolog-core` on Debian and Ubuntu)",
}
_OLDEST_VERSION = 90000
_WITHOUT_USER_SETTINGS = ["-f", "none", "--no-packs", "--no-tty"]
# Prolog caches its working folder when first asked, so it is asked while that is one that it can decode.
# A user's own Prolog libraries must not take the place of the real ones.
_AFTER_START = """
    working_directory(Here, Here),
    retractall(user:file_search_path(library, app_config(_))),
    retractall(user:file_search_path(autoload, app_config(_)))
"""


class Prolog:
    """The embedded engine. It takes one call at a time, from any thread."""

    def __init__(self) -> None:
        self._core = core = _import_pyswip()
        self.version: int = core.PL_VERSION
        term, pointer = core.term_t, ctypes.c_void_p
        self._put_text = _boolean(core, "PL_put_chars", term, ctypes.c_int, ctypes.c_size_t, ctypes.c_char_p)
        self._get_text = _boolean(core, "PL_get_nchars", term, pointer, pointer, ctypes.c_uint)
        self._call = _boolean(core, "PL_call_predicate", pointer, ctypes.c_int, pointer, term)

    def call(self, module: str, name: str, *inputs: str) -> str | None:
        """Run module:name(Input..., Output) once, and give the text of Output, or None if it fails."""
        core = self._core
        with self._frame():
            terms = core.PL_new_term_refs(len(inputs) + 1)
            for place, text in enumerate(inputs):
                data = text.encode("utf-8", "replace")
                if not self._put_text(terms + place, core.PL_STRING | core.REP_UTF8, len(data), data):
                    return None
            predicate = core.PL_predicate(name, len(inputs) + 1, module)
            if not self._call(None, core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION, predicate, terms):
                return None
            return self._text(terms + len(inputs))

    def run(self, goal: str) -> bool:
        """Run a fixed goal, written by us."""
        with self._frame():
            return _run(self._core, goal)

    def _text(self, term: int) -> str | None:
        size, address = ctypes.c_size_t(), ctypes.c_void_p()
        flags = self._core.CVT_STRING | self._core.REP_UTF8 | self._core.BUF_STACK
        if not self._get_text(term, ctypes.byref(size), ctypes.byref(address), flags):
            return None
        return ctypes.string_at(address, size.value).decode("utf-8")

    @contextmanager
    def _frame(self) -> Iterator[None]:
        core = self._core
        # Each thread needs a Prolog engine. One that stayed attached would leak when its thread ends.
        temporary = core.PL_thread_self() == -1
        if temporary and core.PL_thread_attach_engine(None) < 0:
            raise _missing("cannot be used from a second thread")
        frame = core.PL_open_foreign_frame()
        try:
            with core.PL_STRINGS_MARK():
                yield
        finally:
            core.PL_discard_foreign_frame(frame)
            if temporary:
                core._lib.PL_thread_destroy_engine()


def _boolean(core: Any, name: str, *argument_types: Any) -> Callable[..., bool]:
    """Binds a C function that returns true or false.

    pyswip reads an `int`, as version 9 returns. Version 10 returns a `bool`, which sets only the lowest byte
    and may leave anything in the rest. Reading that byte alone is right for both.
    """
    return ctypes.CFUNCTYPE(ctypes.c_bool, *argument_types)((name, core._lib))


def _run(core: Any, goal: str) -> bool:
    read = _boolean(core, "PL_chars_to_term", ctypes.c_char_p, core.term_t)
    call = _boolean(core, "PL_call", core.term_t, ctypes.c_void_p)
    term = core.PL_new_term_ref()
    return read(goal.encode(), term) and call(term, None)


@contextmanager
def _ascii_paths_only() -> Iterator[None]:
    """Hide, while Prolog starts, the folders whose names its locale may be unable to decode."""
    with ExitStack() as restore:
        for name, value in list(os.environ.items()):
            if (name == "HOME" or name.startswith("XDG_")) and not value.isascii():
                del os.environ[name]
                restore.callback(os.environ.update, {name: value})
        if sys.platform != "win32" and not _in_ascii_folder():
            here = os.open(".", os.O_RDONLY)
            restore.callback(os.close, here)
            restore.callback(os.fchdir, here)
            os.chdir("/")
        yield


def _in_ascii_folder() -> bool:
    try:
        return str(Path.cwd()).isascii()
    except FileNotFoundError:
        return False


def _import_pyswip() -> Any:
    """Import pyswip without what its import does to the process: run init.pl, replace sys.exit, hook exit."""
    if sys.modules.get("pyswip") is not None:
        return importlib.import_module("pyswip.core")
    spec = importlib.util.find_spec("pyswip")
    if spec is None or spec.loader is None:
        raise ToolMissing("the Python package pyswip is missing; install it with `pip install pyswip==0.3.3`")
    package = sys.modules["pyswip"] = importlib.util.module_from_spec(spec)
    try:
        with _ascii_paths_only():
            core = _import_core()
            core._lib.PL_initialise.restype = ctypes.c_bool  # see _boolean
            initialise = core.PL_initialise
            extra = _WITHOUT_USER_SETTINGS
            core.PL_initialise = lambda count, arguments: initialise(count + len(extra), arguments + extra)
            spec.loader.exec_module(package)
            _run(core, _AFTER_START)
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
    _require_home(os.environ.get("SWI_HOME_DIR"))
    real_exit, real_arguments = sys.exit, sys.argv
    sys.argv = [""]  # pyswip encodes it, and fails on a file name that is not UTF-8
    try:
        core = importlib.import_module("pyswip.core")
    finally:
        sys.exit, sys.argv = real_exit, real_arguments
    atexit.unregister(core.cleanupProlog)
    if core.PL_VERSION < _OLDEST_VERSION:
        raise _missing("is older than version 9")
    _require_home(core.SWI_HOME_DIR)
    return core


def _require_home(home: str | None) -> None:
    # Started without its boot file, Prolog would abort the whole process.
    if home and not any(Path(home).glob("boot*.prc")):
        raise _missing(f"is not in {home!r} (is SWI_HOME_DIR right?)")


def _missing(why: str) -> ToolMissing:
    how = _HOW_TO_INSTALL.get(sys.platform, "the installer from https://www.swi-prolog.org")
    return ToolMissing(f"SWI-Prolog {why}; install it with {how}")
