"""A bot: its services, and the module that each of its entities runs."""

from collections.abc import Sequence
from pathlib import Path

from botalk.loading import load
from botalk.runtime import Module


class Bot:
    def __init__(self, name: str, module: Module) -> None:
        self.name = name
        self.services: list[Module] = []
        self._module = module

    def module_for(self, classes: Sequence[str]) -> Module:
        return self._module


def load_bot(path: Path) -> Bot:
    return Bot(path.stem, load(path))
