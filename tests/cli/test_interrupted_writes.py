"""A verb that is killed, held up or refused at each of its changes to the disk."""

import os
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from command_line import PATIENCE, agent, files_under, spawn, write

from botalk.runtime import LoadError, load_compiled

# `botalk`, with something done just before its Nth rename or removal in the current folder.
MEDDLER = """
import errno, itertools, os, signal, sys
from botalk.cli.main import main

action, number, *arguments = sys.argv[1:]
numbers = itertools.count(1)

def meddle(event, details):
    if event in ("os.rename", "os.remove") and os.path.abspath(details[0]).startswith(os.getcwd()):
        if os.path.exists(details[0]) and next(numbers) == int(number):
            if action == "refuse":
                raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            os.kill(os.getpid(), getattr(signal, action))

sys.addaudithook(meddle)
sys.exit(main(arguments))
"""


def meddled(action, number):
    return [sys.executable, "-c", MEDDLER, action, str(number)]


def write_program(age):
    """Each module logs its age. Middle and Extra can be run alone, and only the old program has Extra."""
    extra = "Extra" if age == "old" else "Fresh"
    for name, uses in {"A": f"Middle, {extra}", "Middle": "Base", extra: "Base", "Base": ""}.items():
        write(f"{name.lower()}.bt", agent(f"!Log['{age}'];", name=name, uses=uses))


@pytest.fixture
def old_output(cli):
    """The old program in out/, and the sources of the new one. Gives a function that puts out/ back."""
    write_program("old")
    cli("compile", "a.bt", "-o", "old/")
    write_program("new")
    cli("compile", "a.bt", "-o", "new/")

    def restore():
        shutil.rmtree("out", ignore_errors=True)
        shutil.copytree("old", "out")

    return restore


def ages(cli, path):
    try:
        load_compiled(path)
    except LoadError as error:
        # A module that is new to the program may not have arrived, but then no old one refers to it.
        assert "compile the program again" in str(error) or path.name != "a.py"
        return "refused"
    return " and ".join(sorted({line.split()[-1] for line in cli("run", path).out.splitlines()}))


def test_a_killed_compile_never_leaves_a_mix(cli, old_output):
    seen = set()
    for number in count(1):
        old_output()
        status = spawn("compile", "a.bt", "-o", "out/", command=meddled("SIGKILL", number)).status
        seen |= {ages(cli, path) for path in Path("out").rglob("*.py")}
        assert cli("compile", "a.bt", "-o", "out/").status == 0
        assert files_under("out") == files_under("new")
        if status != -signal.SIGKILL:
            break
    assert (status, seen) == (0, {"old", "refused", "new"})


def test_a_refused_rename_leaves_every_old_output(old_output):
    old_output()
    for number in count(1):
        result = spawn("compile", "a.bt", "-o", "out/", command=meddled("refuse", number))
        if result.status == 0:
            break
        assert result.err.startswith("botalk: cannot write out/")
        assert files_under("out") == files_under("old")
    assert number > len(list(Path("new").rglob("*.py")))


def test_recompiling_the_same_program_never_takes_it_out_of_service(cli, old_output):
    spawn("compile", "a.bt", "-o", "new/", command=meddled("SIGKILL", 2))
    assert ages(cli, Path("new/a.py")) == "new"


@pytest.mark.parametrize("number", [1, 3, 7])
def test_tidying_does_not_harm_a_compile_that_is_running(cli, old_output, number):
    old_output()
    with subprocess.Popen([*meddled("SIGSTOP", number), "compile", "a.bt", "-o", "out/"]) as held:
        try:
            assert os.WIFSTOPPED(os.waitpid(held.pid, os.WUNTRACED)[1])
            assert cli("compile", "a.bt", "-o", "out/").status == 0
        finally:
            held.send_signal(signal.SIGCONT)
        assert held.wait(PATIENCE) == 0
    assert files_under("out") == files_under("new")


def test_the_drafts_of_modules_go_when_the_program_no_longer_has_any(cli, old_output):
    spawn("compile", "a.bt", "-o", "out/", command=meddled("SIGKILL", 1))
    write("a.bt", agent(""))
    assert cli("compile", "a.bt", "-o", "out/").status == 0
    assert list(files_under("out")) == ["a.py"]


@pytest.mark.parametrize(
    ("killed", "later"), [(["fmt", "a.bt"], ["compile", "a.bt"]), (["new", "bot"], ["new", "bot"])]
)
def test_the_drafts_of_other_verbs_go_too(cli, killed, later):
    write("a.bt", agent(""))
    mine = write(".botalk-notes.tmp", "mine")
    spawn(*killed, command=meddled("SIGKILL", 1))
    assert len(list(Path().rglob("*.tmp"))) > 1
    assert cli(*later).status == 0
    assert list(Path().rglob("*.tmp")) == [mine]
