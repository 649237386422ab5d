"""Helpers in matches, tournaments, studies and saves: their state, and whose may run."""

import json
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, ROOT, agent, spawn, write
from helped import COUNTER, HOST, SERVICE, TELLTALE, counting_bot, imports, logged, project

import botalk
from botalk.runtime.saving import read_save, write_save

# Three turns.
BRIEF = ("--minutes", "0.01")
MATCHES = (*BRIEF, "--seeds", "1", "--jobs", "1")
TUNABLE = '[tunable.Numbers]\n"Habit|Work|Nap" = [1, 100]\n'
STUDY = (*MATCHES, "--fresh-seeds", "2", "--trials", "2")


def tunable_bot(folder, python=""):
    counting_bot(folder, python)
    write(f"{folder}/numbers.bt", "Agent: Numbers InitBeliefs: { +Belief: Habit|Work|{'Nap': 9}; }")
    write(f"{folder}/botalk.toml", f'everyone = ["Numbers"]\n{SERVICE}{HOST}{TUNABLE}')


def counts(err):
    return [line.rpartition(": n")[2] for line in err.splitlines() if ": n" in line]


def test_a_bot_against_itself_shares_no_state_even_in_a_neighbour(cli):
    counting_bot("bot")
    write("bot/helpers.py", "from tally import Count")
    write("bot/tally.py", COUNTER)
    played = cli("play", "bot", "--against", "bot", *BRIEF)
    assert (played.status, counts(played.err)) == (0, ["1", "1", "2", "2", "3", "3"])


@pytest.mark.parametrize(("mention", "weight"), [("", "2"), ("+Var: Old = 'support_female_citizen';", "0")])
def test_it_is_shown_the_name_of_a_type_that_it_has_unless_the_modules_have_the_other(cli, mention, weight):
    python = "def Weight(kind): return {'units/athen/support_civilian': 2}.get(kind, 0)"
    statements = f"{mention} !Log['n' + !Weight[!Gamestate:Me|Type]];"
    role = '[[roles]]\nclasses = ["Support"]\nmodules = ["A"]\n'
    project(python, ["Weight['Type']"], statements, folder="bot", toml=role)
    assert set(counts(cli("play", "bot", *BRIEF).err)) == {weight}
    scene = "!UseMap['open']; !Play; wait 3; !Assert[!Weight[!Entities[1, 'Support'][0]|Type] == 2, 'new'];"
    plans = f"InitPlans: {{ +Plan: TestIt {{ *Execute: {{ {scene} }} }} }}"
    write("bot/b_test.bt", f"Agent: B Uses: Testing InitCommands: {{ +Command: Weight['Type']; }} {plans}")
    assert cli("test", "bot", "--junit", "out.xml").status == 0
    assert f": n{weight}" in Path("out.xml").read_text()


def test_successive_matches_in_one_worker_share_none(cli):
    project(COUNTER, ["Count"], "!Assert[!Count == 1, 'shared'];", folder="bot", toml=SERVICE)
    played = cli("tournament", "bot", *BRIEF, "--seeds", "1-3", "--jobs", "1", "--json")
    assert (played.status, json.loads(played.out)["played"]) == (0, 3)


@pytest.mark.parametrize("command", [("play", *BRIEF), ("tournament", *MATCHES), ("tune", *STUDY)])
def test_nothing_that_it_prints_reaches_the_json(cli, command):
    noise = (
        "import ctypes, os\ndef noise():\n    print('py'); os.write(1, b'os'); ctypes.CDLL(None).puts(b'C')\n"
    )
    tunable_bot("bot")
    write("bot/helpers.py", f"{noise}noise()\nCount = noise\n")
    played = spawn(*command, "bot", "--json")
    assert played.status == 0 and json.loads(played.out)
    assert played.err.count("py\n") >= 2


def test_without_helpers_a_trace_can_go_to_standard_output(cli):
    played = spawn("play", write("a.bt", agent("wait 9;")), *BRIEF, "--trace-file", "/dev/stdout")
    assert "MainA" in played.out and not played.err


def test_its_time_counts_even_while_it_waits(cli):
    project("from time import sleep as Nap", ["Nap['Seconds']"], "!Nap[0.2];", folder="bot", toml=SERVICE)
    assert json.loads(cli("play", "bot", *BRIEF, "--json").out)["cycle_ms"]["max"] >= 190


@pytest.mark.parametrize("command", [("play", *BRIEF), ("tournament", *MATCHES), ("tune", *STUDY)])
@pytest.mark.parametrize("opponent", ["other", "other/a.bt"])
def test_an_opponents_run_only_with_the_flag(cli, command, opponent):
    tunable_bot("mine")
    counting_bot("other", TELLTALE)
    refused = cli(*command, "mine", "--against", opponent)
    assert (refused.status, refused.out, imports()) == (2, "", 0)
    assert "other/helpers.py" in refused.err and "--allow-python" in refused.err
    assert cli(*command, "mine", "--against", opponent, "--allow-python").status == 0
    assert imports()


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("file", ["botalk.toml", "a.bt"])
def test_a_link_to_a_file_of_the_users_bot_is_another_bot(cli, link, file):
    counting_bot("mine")
    counting_bot("other", TELLTALE)
    mine, other = Path("mine", file).absolute(), Path("other", file)
    other.unlink()
    link(other, mine)
    assert (cli("play", mine, "--against", other, *BRIEF).status, imports()) == (2, 0)
    assert cli("play", mine, "--against", Path("other/../mine", file), *BRIEF).status == 0


def test_an_allys_too_before_the_game_is_looked_for(cli):
    counting_bot("other", TELLTALE)
    refused = cli("play", "--world", "0ad", "--ally", "other")
    assert refused.err.startswith("botalk: the ally other has Python helpers, other/helpers.py,")


def test_a_match_from_python_asks_too(cli):
    counting_bot("other", TELLTALE)
    mine = write("a.bt", "Agent: A")
    with pytest.raises(botalk.SetupError, match=r"other/helpers\.py.*allow_python=True"):
        botalk.Match(mine, against="other")
    assert imports() == 0
    with botalk.Match(mine, against="other", allow_python=True) as match:
        match.step()
        assert (match.result()["faults"], imports()) == (0, 1)


def test_among_several_entrants_none_is_the_users_own(cli):
    counting_bot("one", TELLTALE)
    write("two.bt", "Agent: Two")
    refused = cli("tournament", "one", "two.bt", *MATCHES)
    assert (refused.status, imports()) == (2, 0) and "the entrant one has Python helpers" in refused.err
    assert cli("tournament", "one", "two.bt", *MATCHES, "--allow-python").status == 0


def test_those_of_an_extended_bot_run_only_once_they_are_named(cli):
    counting_bot("base", TELLTALE)
    write("mine/botalk.toml", 'extends = "../base"\n')
    refused = cli("play", "mine", *BRIEF, "--allow-python")
    assert (refused.status, imports()) == (1, 0)
    advice = 'python = ["../base/helpers.py"]'
    assert advice in refused.err and advice in cli("check", "mine").out
    write("mine/botalk.toml", f'extends = "../base"\n[host]\n{advice}\n')
    assert counts(cli("play", "mine", *BRIEF).err) == ["1", "2", "3"]
    write("mine/botalk.toml", 'extends = "../base"\n[host]\npython = ["own.py", "../base/helpers.py"]\n')
    write("mine/own.py", "def Count(): return 7")
    assert counts(cli("play", "mine", *BRIEF).err) == ["7"] * 3


def test_a_tournament_notices_a_changed_file_or_neighbour_but_not_a_move(cli):
    def played(bot="bot"):
        return json.loads(cli("tournament", bot, *MATCHES, "--json").out)["played"]

    counting_bot("bot", "import near\n")
    write("bot/near.py", "")
    assert (played(), played()) == (1, 0)
    write("bot/near.py", "N = 1\n")
    assert played() == 1
    counting_bot("bot", "import near, os\n")
    assert played() == 1
    shutil.copytree("bot", "moved/bot")
    Path("moved/bot/near.py").write_bytes(b"N = 1\r\n")
    assert played("moved/bot") == 0


@pytest.mark.parametrize(("changed", "said"), [("mine", "(helpers.py)"), ("other", "the opponents")])
def test_a_study_notices_a_changed_file(cli, changed, said):
    tunable_bot("mine")
    counting_bot("other")
    tune = ("tune", "mine", "--against", "other", "--allow-python", *STUDY)
    assert cli(*tune).status == 0
    write(f"{changed}/helpers.py", "def Count(): return 0")
    refused = cli(*tune)
    assert refused.status == 2 and said in refused.err


def test_a_tournament_that_is_ended_within_a_helper_ends(cli):
    python = "import os, time\ndef Nap():\n    open('napping', 'w').close()\n    time.sleep(1000)"
    project(python, ["Nap"], "while (true) { !Nap; }", folder="bot", toml=SERVICE, clauses="*Repeat: true")
    with subprocess.Popen([*BOTALK, "tournament", "bot", *MATCHES], stdout=subprocess.DEVNULL) as process:
        deadline = time.monotonic() + PATIENCE
        while not Path("napping").exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        process.terminate()
        assert process.wait(PATIENCE) == 128 + signal.SIGTERM
    assert Path("tournament.jsonl").read_text() == ""


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (("play", "bot", *BRIEF), ("play", "--minutes", "0.02")),
        (("run", "bot/a.bt", "--turns", "3"), ("run", "--turns", "6")),
    ],
)
def test_a_save_holds_no_python_and_runs_none_unasked(cli, monkeypatch, first, then):
    counting_bot("bot", TELLTALE)
    assert cli(*first, "--save", "s").status == 0
    assert "global calls" not in json.dumps(read_save("s"))
    refused = cli(*then, "--resume", "s")
    assert (refused.status, imports()) == (2, 1)
    assert "bot/helpers.py" in refused.err and "--allow-python" in refused.err
    monkeypatch.chdir("bot")
    resumed = cli(*then, "--resume", "../s", "--allow-python", "--save", "again")
    assert (resumed.status, counts(resumed.out + resumed.err)) == (0, ["1", "2", "3"])
    Path("helpers.py").unlink()
    lost = cli(*then, "--resume", "again", "--allow-python")
    assert lost.status == 2 and "helpers.py, and there is no such file" in lost.err


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (("play", "bot", *BRIEF), ("play", "--minutes", "0.03")),
        (("run", "bot/a.bt", "--turns", "3"), ("run", "--turns", "9")),
    ],
)
def test_nor_does_reloading_what_it_names(cli, first, then):
    write("bot/botalk.toml", SERVICE)
    write("bot/a.bt", agent("while (true) { wait 1; }"))
    cli(*first, "--save", "s")
    counting_bot("bot", TELLTALE)
    resumed = cli(*then, "--resume", "s", "--reload", "--pace", 0)
    assert "--allow-python" in resumed.err and imports() == 0
    cli(*then, "--resume", "s", "--reload", "--pace", 0, "--allow-python")
    assert imports() == 1


@pytest.mark.parametrize("verb", ["run", "repl", "play"])
def test_nor_does_a_compiled_module_that_it_names(cli, verb):
    cli("compile", write("a.bt", agent("wait 9;")))
    write("a.py", Path("a.py").read_text() + TELLTALE)
    cli("run", "a.py", "--turns", 1, "--save", "run")
    cli("play", "a.bt", *BRIEF, "--save", "match")
    content = read_save("match")
    content["match"]["bots"][0]["modules"] = read_save("run")["modules"]
    write_save("match", content)
    refused = cli(verb, "--resume", "match" if verb == "play" else "run")
    assert (refused.status, imports()) == (2, 1)
    assert "a.py" in refused.err and "--allow-python" in refused.err
    assert (cli("run", "--resume", "run", "--allow-python").status, imports()) == (0, 2)


@pytest.mark.parametrize("command", [("run", "bot/a.bt", "--turns", 99), ("play", "bot", "--minutes", 0.33)])
def test_reloading_imports_only_a_changed_file_anew(cli, command):
    """The helper edits the files itself, and then waits for the reload to be seen."""
    python = f"""
import time
from pathlib import Path
def Step(turn):
    time.sleep(0.03)
    edits = {{10: ('a.bt', '// more'), 30: ('near.py', 'def ('), 50: ('near.py', '#')}}
    if turn in edits:
        file = Path('bot', edits[turn][0])
        file.write_text((file.read_text() if turn == 10 else {COUNTER!r}) + edits[turn][1])
from near import Count
"""
    write("bot/near.py", COUNTER)
    statements = "while (true) { !Log['n' + !Count]; !Step[!Gamestate:Turn]; wait 1; }"
    project(python, ["Count", "Step['Turn']"], statements, folder="bot", toml=SERVICE)
    ran = cli(*command, "--reload", "--pace", 0)
    numbers = [*map(int, counts(ran.out + ran.err))]
    again = numbers.index(1, 1)
    assert again >= 50 and numbers == [*range(1, again + 1), *range(1, len(numbers) - again + 1)]
    for said in "Reloaded bot/a.bt.", "bot/near.py:6: SyntaxError", "Not reloaded", "Reloaded bot/near.py.":
        assert said in ran.err


def test_the_example_passes_its_scenes_and_plays(cli):
    bot = ROOT / "examples/influence"
    assert cli("check", "--strict", bot).status == 0
    tested = cli("test", bot)
    assert (tested.status, tested.out.splitlines()[-1]) == (0, "4 passed")
    assert cli("play", bot, "--against", "baseline", "--minutes", 2, "--quiet").status == 0


def test_the_examples_raider_is_hit_without_the_map(cli):
    shutil.copytree(ROOT / "examples", "examples", symlinks=False)
    helpers = Path("examples/influence/helpers.py")
    write(helpers, helpers.read_text().replace("DETOUR = 20", "DETOUR = 0"))
    assert cli("test", helpers.parent, "-k", "RidesRound").status == 1


def test_the_repl_saves_where_they_are(cli):
    counting_bot("bot")
    assert spawn("repl", "bot/a.bt", stdin=None, input=b":save s\n").status == 0
    assert "--allow-python" in spawn("repl", "--resume", "s").err
    assert logged(spawn("repl", "--resume", "s", "--allow-python", stdin=None, input=b":step\n").out) == [
        "n1"
    ]
