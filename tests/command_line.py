"""Ways to call the `botalk` command from a test."""

import io
import os
import pty
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import NamedTuple

from botalk.cli.main import main

ROOT = Path(__file__).resolve().parent.parent
BOTALK = [sys.executable, "-m", "botalk"]
# Only so that a hang fails one test, and not the whole run.
PATIENCE = 300


class Result(NamedTuple):
    status: int
    out: str
    err: str


def call(*arguments):
    """In this process, which is much the quickest."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(argument) for argument in arguments])
    return Result(status, out.getvalue(), err.getvalue())


def spawn(*arguments, command=BOTALK, env=None, **options):
    """In a process of its own. `env` adds to the environment."""
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    done = subprocess.run([*command, *arguments], env=os.environ | (env or {}), timeout=PATIENCE, **options)
    return Result(done.returncode, (done.stdout or b"").decode(), (done.stderr or b"").decode())


def on_terminal(*arguments, env=None):
    """What a terminal is sent, from both streams."""
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm"} | (env or {})
    with subprocess.Popen([*BOTALK, *arguments], stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        shown = b""
        # Linux reports the end of a terminal's output as an error.
        with suppress(OSError):
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    return shown.decode().replace("\r\n", "\n")


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def agent(statements, *, name="A", uses="", clauses=""):
    """A module with one plan, triggered at the start. Its statements begin on line 3."""
    header = f"Agent: {name}" + (f" Uses: {uses}" if uses else "")
    plan = f"+Plan: Main{name} {{ {clauses} *Execute: {{\n{statements}\n}} }}"
    return f"{header}\nInitPlans: {{ {plan} !Trigger[Main{name}]; }}\n"


def files_under(folder="."):
    """Every file and folder, hidden ones too, with the files' contents."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in sorted(Path(folder).rglob("*"))
    }
