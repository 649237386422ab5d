"""`botalk.loads`, and `%%botalk` in a real IPython."""

import json
import re
import sys
from pathlib import Path

import pytest
from command_line import ROOT, agent, spawn, write

import botalk

RUN_CELLS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance(colors="nocolor")
sys.exit(sum(not shell.run_cell(cell).success for cell in json.loads(sys.argv[1])))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_cells(*cells):
    """The status is the number of cells that failed."""
    return spawn(
        json.dumps(cells), command=[sys.executable, "-c", RUN_CELLS], env={"IPYTHONDIR": str(Path.cwd())}
    )


def repeating(said, name="A", uses=""):
    return agent(f"!Log[{said}];", name=name, uses=uses, clauses="*Repeat: true")


def test_a_text_uses_the_current_folder_and_the_standard_library(capsys):
    write("base.bt", "Agent: Base InitCommands: { +Command: Two { return 2; } }")
    society = botalk.Society()
    society.add(botalk.loads("\ufeff// A note\r\n" + agent("!Log[!Two];", uses="Base, Testing")))
    society.step()
    assert capsys.readouterr().out == "[1] A#1: 2\n"


def test_a_reload_replaces_only_the_text_of_the_same_name(capsys, monkeypatch):
    society = botalk.Society()
    society.add(botalk.loads(repeating(1)))
    society.add(botalk.loads(repeating(2, "B")))
    society.add(botalk.load(write("a.bt", repeating(3))))
    society.step()
    monkeypatch.chdir("..")
    society.reload(botalk.loads(repeating(4)))
    society.step()
    assert re.findall(r": (\d)", capsys.readouterr().out) == list("123423")


def test_the_agents_of_a_text_can_be_saved_and_then_reloaded(capsys):
    society = botalk.Society()
    society.add(botalk.loads(repeating(1)))
    society.step()
    society.save("saved")
    restored = botalk.Society.restore("saved")
    restored.step()
    restored.reload(botalk.loads(repeating(2)))
    restored.step()
    assert re.findall(r": (\d)", capsys.readouterr().out) == list("112")


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        (agent("!Nope;"), botalk.CompileError, "<A>:3:2: "),
        ("", botalk.CompileError, "<text>:1:1: this file is empty"),
        ("guard.bt", botalk.CompileError, "this is not Botalk source"),
        (b"Agent: A", TypeError, "as a string, not bytes"),
    ],
)
def test_wrong_texts(text, error, message):
    with pytest.raises(error, match=message):
        botalk.loads(text)


def test_the_cells_in_the_manual():
    cells = re.findall(r"```ipython\n(.*?)```", (ROOT / "docs/embedding.md").read_text("utf-8"), re.DOTALL)
    assert len(cells) == 3
    assert run_cells(*cells) == (0, "", "")


def test_cells_use_each_other_and_can_be_reloaded():
    base = "%%botalk\nAgent: Base InitCommands: {{ +Command: Number {{ return {}; }} }}".format
    user = "%%botalk user\n" + repeating("!Number", uses="Base")
    result = run_cells(
        "%load_ext botalk\nimport botalk; society = botalk.Society()",
        base(1),
        user,
        "society.add(user); _ = society.step()",
        base(2),
        user,
        "society.reload(user); _ = society.step()",
    )
    assert result == (0, "[1] A#1: 1\n[2] A#1: 2\n", "")


def test_a_wrong_cell_shows_its_line_and_no_traceback():
    status, out, err = run_cells(
        "%load_ext botalk", "%%botalk\nAgent: A\nInitPlans: { !Lgo[1]; }", "%%botalk 1\nx"
    )
    assert (status, out) == (2, "")
    assert "3 | InitPlans: { !Lgo[1]; }" in err
    assert "the name of a Python variable" in err
