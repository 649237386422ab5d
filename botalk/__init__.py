"""Botalk: a BDI agent language for real-time strategy games.

These names, and those of `botalk.runtime`, are the public Python interface. All else is private.
"""

from botalk.compiler.errors import CompileError, ToolMissing
from botalk.loading import load
from botalk.runtime import (
    Agent,
    Belief,
    Command,
    Fault,
    FaultReport,
    LoadError,
    Module,
    Society,
    World,
    freeze,
)

__all__ = [
    "Agent",
    "Belief",
    "Command",
    "CompileError",
    "Fault",
    "FaultReport",
    "LoadError",
    "Module",
    "Society",
    "ToolMissing",
    "World",
    "freeze",
    "load",
]
