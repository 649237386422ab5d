"""Botalk: a BDI agent language for real-time strategy games.

These names, and those of `botalk.runtime`, are the public Python interface. All else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from botalk.compiler.errors import CompileError, ToolMissing
    from botalk.loading import load, loads
    from botalk.runtime import (
        Agent,
        Belief,
        Command,
        Fault,
        FaultReport,
        LoadError,
        Module,
        SaveError,
        Society,
        World,
        freeze,
    )
    from botalk.stepping import Match
    from botalk.worlds.rts.game import GameError, SetupError

__all__ = [
    "Agent",
    "Belief",
    "Command",
    "CompileError",
    "Fault",
    "FaultReport",
    "GameError",
    "LoadError",
    "Match",
    "Module",
    "SaveError",
    "SetupError",
    "Society",
    "ToolMissing",
    "World",
    "freeze",
    "load",
    "loads",
]
_HOMES = {
    "CompileError": "compiler.errors",
    "GameError": "worlds.rts.game",
    "Match": "stepping",
    "SetupError": "worlds.rts.game",
    "ToolMissing": "compiler.errors",
    "load": "loading",
    "loads": "loading",
}


def __getattr__(name: str) -> object:
    # Loaded on first use: every verb starts here, and most need little of it.
    if name not in __all__:
        raise AttributeError(f"module 'botalk' has no attribute {name!r}")
    return getattr(import_module(f"botalk.{_HOMES.get(name, 'runtime')}"), name)


def __dir__() -> list[str]:
    return __all__


def load_ipython_extension(shell: Any) -> None:
    """IPython calls this for `%load_ext botalk`."""
    import_module("botalk.notebook").register(shell)
