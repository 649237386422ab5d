"""The runtime of Botalk. The names below are its public interface; its other modules are private."""

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.environment import Command
from botalk.runtime.errors import LoadError, SaveError
from botalk.runtime.faults import Fault, FaultReport
from botalk.runtime.linking import load_compiled
from botalk.runtime.society import Society
from botalk.runtime.values.code import Module
from botalk.runtime.values.freezing import freeze
from botalk.runtime.values.kinds import Belief
from botalk.runtime.world import World

__all__ = [
    "Agent",
    "Belief",
    "Command",
    "Fault",
    "FaultReport",
    "LoadError",
    "Module",
    "SaveError",
    "Society",
    "World",
    "freeze",
    "load_compiled",
]
