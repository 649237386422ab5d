"""Agents that follow a script, run on a grid from the command line."""

import re
from typing import NamedTuple

from command_line import agent, call, write

GOLD = '[things.gold]\nsymbol = "g"\n'


class Run(NamedTuple):
    # What the agents logged, without turns or names.
    log: list[str]
    scores: dict[str, float]
    faults: list[str]


def write_grid(rows, settings=""):
    """`rows` are divided by spaces."""
    drawing = rows.replace(" ", "\n")
    return write("grid.toml", f'map = """\n{drawing}\n"""\n{settings}')


def write_script(name, *turns, uses="Grid"):
    """The statements of each turn."""
    return write(f"{name.lower()}.bt", agent("\nwait 1;\n".join(turns), name=name, uses=uses))


def run(*arguments, turns=20):
    status, out, err = call("run", *arguments, "--world", "grid", "--turns", turns)
    faults = re.findall(r"fault in .*?, turn \d+: (.*)", err)
    assert status == bool(faults), err
    scores = {team: float(score) for team, score in re.findall(r"(?m)^(\w+): (\S+)$", out)}
    return Run(re.findall(r"(?m)^\[\d+\] \S+: (.*)", out), scores, faults)


def play(rows, settings, *turns):
    """One agent, A, on one grid."""
    write_grid(rows, settings)
    return run(write_script("A", *turns))
