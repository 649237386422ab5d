"""ABot, the runtime of Botalk. The names below are its public interface; its other modules are private."""

from botalk.runtime.agent import Agent
from botalk.runtime.copying import freeze
from botalk.runtime.faults import Fault, FaultReport
from botalk.runtime.linking import LoadError, load_compiled
from botalk.runtime.module import Module
from botalk.runtime.society import Society
from botalk.runtime.values import Belief
from botalk.runtime.world import Command, World

__all__ = [
    "Agent",
    "Belief",
    "Command",
    "Fault",
    "FaultReport",
    "LoadError",
    "Module",
    "Society",
    "World",
    "freeze",
    "load_compiled",
]
