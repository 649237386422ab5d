"""Loading a bot, and the module that each entity gets."""

import pickle
import shlex
import sys
from pathlib import Path

import pytest
from command_line import ROOT, agent, files_under, spawn, write

from botalk import Society, World
from botalk.match.bot import load_bot
from botalk.worlds.rts.game import SetupError

ROLES = """
name = "Mine"
services = ["Chief"]
paths = ["../lib"]
[[roles]]
classes = ["Unit", "Worker"]
without = ["Hero"]
modules = ["Digger"]
[[roles]]
classes = ["Soldier"]
modules = ["Fighter"]
[[roles]]
classes = ["Miner"]
modules = ["Rival"]
"""


class Listener(World):
    def __init__(self):
        self.heard = []

    def speak(self, agent, text):
        self.heard.append(text)


def said_by(module):
    world = Listener()
    society = Society(world)
    society.add(module)
    society.step()
    return world.heard


@pytest.fixture
def folder(cli):
    write("bot/base.bt", agent("!Speak['base'];", name="Base"))
    write("bot/chief.bt", agent("!Speak['chief'];", name="Chief"))
    write("bot/digger.bt", agent("!Speak['dig'];", name="Digger", uses="Base"))
    write("lib/fighter.bt", agent("!Speak[!Agents[Digger]];", name="Fighter", uses="Base"))
    write("bot/rival.bt", agent("!Speak['rival'];", name="Digger").replace("Agent: Digger", "Agent: Rival"))
    return write("bot/botalk.toml", ROLES).parent


def test_an_entity_runs_every_role_that_it_matches(folder):
    bot = load_bot(folder)
    both = bot.module_for(["Soldier", "Unit", "Worker"])
    assert (bot.name, both.name, said_by(both)) == ("Mine", "Fighter", ["base", "dig", "[1]"])
    assert bot.module_for(["Unit", "Worker", "Soldier", "Human"]) is both
    assert said_by(bot.module_for(["Unit", "Worker", "Soldier", "Hero"])) == ["base", "[]"]
    assert said_by(bot.module_for(["Worker"])) == []
    assert [said_by(service) for service in bot.services] == [["chief"]]


def test_no_classes_match_everything(folder):
    bot = load_bot(write(folder / "botalk.toml", '[[roles]]\nclasses = []\nmodules = ["Base"]'))
    assert (bot.name, said_by(bot.module_for(["Structure"]))) == ("bot", ["base"])


def test_one_file_is_run_by_units_alone(folder):
    bot = load_bot(folder / "base.bt")
    assert [said_by(bot.module_for([kind])) for kind in ("Unit", "Structure")] == [["base"], []]


def test_a_clash_is_an_error_only_for_an_entity_that_matches_both(folder):
    bot = load_bot(folder)
    assert said_by(bot.module_for(["Miner"])) == ["rival"]
    with pytest.raises(SetupError, match=r"roles 1 and 3 .* `Digger` and `Rival` both define the plan"):
        bot.module_for(["Unit", "Worker", "Miner"])


def test_a_compiled_bot_is_linked_elsewhere_without_the_compiler(folder):
    compiled = load_bot(folder).compiled
    assert compiled.modules["Fighter"].source == Path("lib/fighter.bt").read_text()
    Path("bot.pickle").write_bytes(pickle.dumps(compiled))
    script = """
import pickle, sys
from botalk.match.bot import Bot
bot = Bot(pickle.load(open("bot.pickle", "rb")))
print(bot.module_for(["Soldier"]).name, {"lark", "pyswip"} & set(sys.modules))
"""
    assert spawn(script, command=[sys.executable, "-c"]) == (0, "Fighter set()\n", "")


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("botalk.toml", ROLES.replace('"Fighter"', '"Figter"'), "did you mean `Fighter`?"),
        ("botalk.toml", ROLES.replace('"Rival"', '"Rival", "Digger"'), "role 3 cannot go together"),
        ("botalk.toml", "", "would do nothing"),
        ("chief.bt", agent("!Nope;"), "bot/chief.bt:3"),
    ],
)
def test_play_shows_mistakes_before_it_starts_a_game(cli, folder, file, text, words):
    write(folder / file, text)
    result = cli("play", folder, "--world", "0ad")
    assert result[:2] == (1, "")
    assert words in result.err


@pytest.mark.parametrize("path", ["lib", "notes.txt"])
def test_play_refuses_what_is_no_bot(cli, folder, path):
    write("notes.txt", "")
    result = cli("play", path, "--world", "0ad")
    assert result.status == 2
    assert "not a bot" in result.err


def test_new_writes_the_example_and_it_has_no_warning(cli):
    assert cli("new", "bots/mine").status == 0
    assert files_under("bots/mine") == files_under(ROOT / "examples/starter")
    assert cli("check", "bots")[:2] == (0, "")
    bot = load_bot(Path("bots/mine"))
    assert (bot.name, bot.compiled.clashes) == ("mine", {})


@pytest.mark.parametrize("name", ["my bot", "-mine"])
def test_what_new_suggests_works_with_no_game_installed(cli, name):
    test, play = (shlex.split(line)[1:] for line in cli("new", "--", name).err.splitlines()[1:])
    assert cli(*test).status == 0
    assert "on oasis" in cli(*play, "--minutes=0.05").out
    assert Path("match.html").is_file()


@pytest.mark.parametrize("name", ["mine", "mine/notes.txt", "mine/notes.txt/deeper", ""])
def test_new_overwrites_nothing(cli, name):
    write("mine/notes.txt", "kept")
    before = files_under()
    assert cli("new", name).status == 2
    assert files_under() == before
