"""What holds for every verb."""

import re
import shlex
import sys
import tomllib

import pytest
from command_line import ROOT, agent, spawn, write

from botalk.cli.verbs import VERBS


def test_version(cli):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert cli("--version") == (0, f"botalk {version}\n", "")


def test_help_lists_every_verb(cli):
    result = cli("--help")
    assert result.status == 0
    assert all(re.search(rf"{verb} +{re.escape(summary)}", result.out) for verb, summary in VERBS.items())


@pytest.mark.parametrize("verb", [[], ["compile"], ["check"], ["run"], ["tree"]], ids=str)
def test_the_examples_in_help_work(cli, verb):
    for name in ("guard", "captain", "soldier", "bots/scout"):
        write(f"{name}.bt", agent("!Log[1];"))
    write("miner.bt", agent("!Move['East'];", uses="Grid"))
    write("grid.toml", (ROOT / "examples/grid/miners/grid.toml").read_text(encoding="utf-8"))
    write("room.py", "import botalk\nclass Room(botalk.World):\n    def __init__(self, degrees): ...")
    cli("compile", "guard.bt")
    examples = cli(*verb, "--help").out.partition("Examples:\n")[2].splitlines()
    assert examples
    for example in examples:
        assert cli(*shlex.split(example)[1:]).status == 0, example


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "Usage:"),
        (["compil"], "No such command"),
        (["compile"], "Missing argument"),
        (["check", "a.bt", "--format", "xml"], "--format"),
        (["compile", "a.bt", "--indent", "0"], "--indent"),
        (["run", "a.bt", "--turns", "-1"], "--turns"),
        (["run", "a.bt", "--seed", "x"], "--seed"),
    ],
)
def test_wrong_usage(cli, arguments, complaint):
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "")
    assert complaint in result.err


@pytest.fixture
def broken_runtime(monkeypatch):
    monkeypatch.setattr("botalk.runtime.Society.step", lambda *_, **__: {}["planted"])


def test_an_internal_error_is_one_line_unless_debugging(cli, broken_runtime, monkeypatch):
    write("a.bt", agent(""))
    result = cli("run", "a.bt")
    assert result.status == 2
    assert re.fullmatch(r"botalk: internal error \(KeyError: 'planted'\).*BOTALK_DEBUG=1.*\n", result.err)
    monkeypatch.setenv("BOTALK_DEBUG", "1")
    assert "Traceback" in cli("run", "a.bt").err


def imported_by(*arguments):
    result = spawn(*arguments, command=[sys.executable, "-X", "importtime", "-m", "botalk"])
    assert result.status == 0, result.err
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in result.err.splitlines()}


def test_libraries_are_imported_only_when_needed(cli):
    write("a.bt", agent("!Log[1];", uses="B"))
    write("b.bt", "Agent: B")
    assert imported_by("compile", "a.bt") & {"click", "rich", "pygls"} == {"click"}
    for arguments in (["--help"], ["run", "a.py"]):
        assert imported_by(*arguments) & {"click", "lark", "pyswip", "rich", "pygls"} == {"click"}
