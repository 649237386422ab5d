"""botalk.toml, as the compiler's verbs find and read it."""

import json
import os
from pathlib import Path

import pytest
from command_line import agent, write

import botalk

TOOLS = "Agent: Tools Uses: Settings InitCommands: { +Command: Twice['X'] { return X * !Factor; } }"
SETTINGS = "Agent: Settings InitCommands: { +Command: Factor { return 2; } }"
PATHS = '# Größe\nformat = 1\npaths = ["../lib"]\n'
ROLE = '[[roles]]\nclasses = []\nmodules = ["A"]\n'


@pytest.fixture
def main(cli):
    """It uses a module outside its project, which uses one inside it in turn."""
    write("bot/botalk.toml", PATHS)
    write("bot/settings.bt", SETTINGS)
    write("lib/tools.bt", TOOLS)
    return write("bot/units/a.bt", agent("!Speak[!Twice[21]];", uses="Tools"))


def test_every_door_searches_the_projects_folders(cli, main):
    assert cli("check", main)[:2] == (0, "")
    assert cli("check", "lib", "bot")[:2] == (0, "")
    assert "says: 42" in cli("run", main).out
    assert botalk.load(main.absolute()).name == "A"
    assert cli("compile", main).status == 0
    assert "says: 42" in cli("run", main.with_suffix(".py")).out


def test_it_is_found_above_the_current_folder(cli, main):
    os.chdir(main.parent)
    assert "says: 42" in cli("run", "a.bt").out


def test_the_nearest_one_counts(cli, main):
    write("bot/units/botalk.toml", "")
    assert "cannot find the module `Tools`" in cli("check", main).out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_it_is_decoded_as_sources_are(cli, main, encoding, line_end):
    Path("bot/botalk.toml").write_bytes(PATHS.replace("\n", line_end).encode(encoding))
    assert cli("check", main)[:2] == (0, "")


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("novelty = 1\nformat = 2", 2, "`format` is 2, but this Botalk reads only format 1"),
        ("format = true", 1, "`format` must be a whole number"),
        ("name = 3", 1, "`name` must be a text"),
        ("\npath = []", 2, "did you mean `paths`?"),
        ('paths = "lib"', 1, 'write it as paths = ["lib"]'),
        ('paths = ["nowhere"]', 1, "`paths` has `nowhere`, which is not a folder"),
        ('paths = ["\\u0000"]', 1, "which is not a folder"),
        ('services = ["a.bt"]', 1, "`services` has `a.bt`, which is not a module's name"),
        ("[roles]", 1, "start each role with the line [[roles]]"),
        (ROLE + '[[roles]]\nmodules = ["A"]', 4, "`classes` of role 2 is missing"),
        (ROLE + "[[roles]]\nclasses = []\nmodules = []", 6, "`modules` of role 2 names no module"),
        (ROLE + "withuot = []", 4, "did you mean `without`?"),
        (ROLE + "services = []", 4, "move it above the first [[roles]]"),
        (ROLE + 'without = ["Unit Hero"]', 4, "is not one class"),
        (ROLE.replace("[]", '["X"]') + 'without = ["X"]', 4, "nothing can match"),
        ("\nname = “x”", 2, "typographic quote"),
        ("paths = [", 1, "not valid TOML"),
        pytest.param("paths = " + "[" * 5000, 1, "nested too deeply", id="deep"),
        ("# é".encode("latin-1"), 1, "not UTF-8"),
        ("format = 1".encode("utf-16-le"), 1, "without a byte-order mark"),
    ],
)
def test_a_mistake_gives_one_message(cli, main, content, line, words):
    Path("bot/botalk.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    [found] = json.loads(cli("check", "bot", "--format", "json").out)
    assert (found["file"], found["line"], found["code"]) == ("bot/botalk.toml", line, "project")
    result = cli("run", main)
    assert result.status == 1
    assert words in result.err


def test_a_host_program_hears_of_a_mistake(main):
    write("bot/botalk.toml", "format = 2")
    with pytest.raises(botalk.CompileError, match=r"botalk\.toml:1:1: `format` is 2"):
        botalk.load(main)


def test_what_the_host_supplies_is_not_warned_of(cli):
    write("a.bt", agent("!Log[[!Gamestate:Room, !Gamestate:Rooom, Belief:Wanted|Me|Heat, Belief:Wantid]];"))
    write("botalk.toml", '[host]\nstates = ["Room"]\nbeliefs = ["Wanted", "it\'s"]\n')
    messages = [found["message"] for found in json.loads(cli("check", "--format", "json", "a.bt").out)]
    assert [message.split("`")[1] for message in messages] == ["Rooom", "Wantid"]
    for wrong, cause in [("host = 1", "must be a table"), ("[host]\nstate = []", "did you mean `states`")]:
        write("botalk.toml", wrong)
        assert cause in cli("check", "a.bt").out
