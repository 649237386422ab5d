"""Runs Botalk text through the public API, and keeps what it shows."""

import re
import tempfile
from pathlib import Path

import botalk
from botalk.compiler.program import compile_program


class Transcript(botalk.World):
    def __init__(self):
        self.lines = []
        self.faults = []

    def log(self, agent, text):
        self.lines.append((agent.turn, agent.id, text))

    def fault(self, report):
        self.faults.append(report)

    @property
    def texts(self):
        return [text for _, _, text in self.lines]

    @property
    def timeline(self):
        return [f"{turn} {text}" for turn, _, text in self.lines]

    @property
    def messages(self):
        return [fault.message for fault in self.faults]


def load(source, *others):
    """Each source is saved under the name of its module, so that it can be used."""
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for text in (source, *others):
            paths.append(Path(folder, re.search(r"Agent: (\w+)", text)[1] + ".bt"))
            paths[-1].write_text(text, encoding="utf-8")
        return botalk.load(paths[0])


def python_of(source):
    """What the text of a module compiles to."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "t.bt")
        path.write_text(source, encoding="utf-8")
        program = compile_program([path])
    return program.units[program.roots[0]].python


def simulate(*sources, turns=20, seed=0, world=None):
    """One agent for each source, which may be text or a loaded module."""
    world = world or Transcript()
    society = botalk.Society(world, seed=seed)
    for source in sources:
        society.add(load(source) if isinstance(source, str) else source)
    while society.turn < turns and not (society.idle or society.stopped):
        society.step()
    return world


def plans(text, name="T", more=""):
    return f"Agent: {name}\nInitPlans: {{ {text} }}\n{more}"


def main(statements, name="T", more=""):
    """A module whose one plan runs these statements, which start on line 2."""
    return plans(f"+Plan: Main {{ *Execute: {{ {statements} }} }} !Trigger[Main];", name, more)
