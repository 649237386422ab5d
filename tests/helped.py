"""Writing projects and bots that have Python helpers."""

from pathlib import Path
from textwrap import dedent

from command_line import agent, write

HOST = '[host]\npython = "helpers.py"\n'
# One agent runs it, however many entities the player has.
SERVICE = 'services = ["A"]\n'
COUNTER = "calls = 0\ndef Count():\n    global calls\n    calls += 1\n    return calls\n"
# Importing it leaves a file, whose size is the number of imports.
TELLTALE = "with open('imported', 'a') as file:\n    file.write('x')\n"


def project(python, commands, statements, *, folder=".", toml="", clauses=""):
    """Gives its one module, whose statements begin on line 3."""
    write(Path(folder, "botalk.toml"), toml + HOST)
    write(Path(folder, "helpers.py"), dedent(python).lstrip("\n"))
    declared = "".join(f"+Command: {each}; " for each in commands)
    return write(
        Path(folder, "a.bt"), agent(statements, clauses=clauses) + f"InitCommands: {{ {declared}}}\n"
    )


def counting_bot(folder, python=""):
    """It logs 1, 2, 3 and so on, one in each turn."""
    return project(
        python + COUNTER,
        ["Count"],
        "while (true) { !Log['n' + !Count]; wait 1; }",
        folder=folder,
        toml=SERVICE,
    )


def logged(text):
    return [line.partition(": ")[2] for line in text.splitlines() if line.startswith("[")]


def imports():
    return len(Path("imported").read_text()) if Path("imported").exists() else 0
