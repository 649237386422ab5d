"""Each verb under the debugger does what it does on the command line."""

import json
import shutil
from pathlib import Path

import psutil
import pytest
from command_line import ROOT, agent, call, write
from dap_client import Client, Refused
from report.reading import REPORT, recorded
from worlds.real_game import ONE_AT_A_TIME, require_game

STARTER = ROOT / "botalk/templates/starter"
TICKER = agent("for (0 >> I < 6) {\n!Log[I];\nwait 1; }")
UNIT = agent("+Var: Mine = !MyId;\nwhile (true) {\nwait 2; }")


@pytest.mark.parametrize("no_debug", [False, True])
def test_a_run_prints_and_exits_as_on_the_command_line(client, no_debug):
    write(
        "bots/a.bt", agent("!Log['Zoë 🏰 ' + !Random];\nwait 1;\n!Log[1 / (!MyId - 2)];\nwait until (false);")
    )
    client.launch("run", "a.bt:2", "--seed", 5, cwd="bots", noDebug=no_debug)
    status = client.exited()
    plain = call("run", "bots/a.bt:2", "--seed", 5)
    assert (status, client.output("stdout"), client.output("stderr")) == (
        1,
        plain.out,
        plain.err.replace("bots/", ""),
    )


@pytest.mark.parametrize("verb", ["run", "play", "test"])
def test_the_trace_and_the_report_are_the_verbs_own_however_it_has_gone_back(client, verb):
    is_test = verb == "test"
    write("a.bt", TICKER.replace("MainA", "TestIt").replace("!Trigger[TestIt];", "") if is_test else TICKER)
    options = (
        "a.bt",
        "--trace",
        "--why",
        "Nothing",
        "--report",
        REPORT,
        *["--minutes", 0.05] * (verb == "play"),
    )
    late = {"line": 4, "condition": "I == 3", "hitCondition": "1"}
    client.launch(verb, *options, "--trace-file", "a.trace", breakpoints={"a.bt": [late]})
    client.stopped()
    for move in "stepBack", "stepBack", "next", "reverseContinue", "continue":
        client.go(move)
    assert client.finish() == 0
    debugged = recorded()
    call(verb, *options, "--trace-file", "plain.trace")
    assert Path("a.trace").read_text() == Path("plain.trace").read_text() != ""
    plain = recorded()
    assert {part for part in plain if plain[part] != debugged[part]} <= {"series", "result"}


def test_a_report_is_written_if_the_debugger_is_stopped_early(client):
    client.launch("run", write("a.bt", TICKER), "--report", REPORT, "--trace", functions=["turn 3"])
    client.stopped()
    assert "[2] A#1" in client.output("stderr")
    client.request("disconnect")
    assert recorded()["ending"] == "interrupted"


def test_modules_that_an_old_release_compiled_run_beside_one_that_stops(client):
    stored = ROOT / "tests/stored/0.1"
    for file in (stored / "compiled").rglob("*.py.txt"):
        write(str(file.relative_to(stored / "compiled").with_suffix("")), file.read_text())
    members = "expedition.py", write("a.bt", TICKER)
    client.launch("run", *members, breakpoints={"a.bt": [{"line": 4, "condition": "I == 4"}]})
    client.stopped()
    for thread in client.threads().values():
        for scope in "Variables", "Beliefs", "Plans and intentions", "Mail":
            client.variables(scope, thread=thread)
        assert client.evaluate("!MyId", thread=thread) == str(thread)
        assert not [each for each in client.stack(thread) if not each["source"]["name"].endswith(".bt")]
    client.go("stepBack")
    assert (client.line, client.variables()) == (3, {"I": "3"})
    client.break_at("a.bt")
    assert (client.finish(), client.output("stdout")) == call("run", *members)[:2]


def test_without_debugging_nothing_stops_and_every_option_works(client):
    write("a.bt", TICKER)
    client.break_at("a.bt", 4)
    client.launch("run", "a.bt", "--trace", "--report", "a.html", noDebug=True, stopOnEntry=True)
    assert client.exited() == 0
    assert "A#1 trigger MainA" in client.output("stderr")
    assert Path("a.html").exists()


@pytest.mark.parametrize("ending", ["terminate", "disconnect"])
def test_a_run_without_debugging_is_ended_too(client, ending):
    write("a.bt", agent("!Log['begun']; while (true) wait 1;"))
    client.launch("run", "a.bt", "--turns", 10**9, noDebug=True)
    client.event("output")
    (child,) = psutil.Process(client.process.pid).children()
    client.request(ending)
    if ending == "terminate":
        assert client.exited() == 130
    assert not child.is_running()


def test_a_launch_that_cannot_be_is_refused_with_the_reason(client):
    write("a.bt", TICKER)
    for launch, message in [
        ({"command": "tune"}, "must be run, play or test"),
        ({"args": []}, "give a `command`"),
        ({"command": "run", "args": ["a.bt"], "cwd": "a.bt"}, "`cwd` is no folder"),
        ({"command": "run", "args": []}, "Missing argument"),
        ({"command": "run", "args": ["b.bt"]}, "cannot read b.bt"),
        ({"args": ["b.bt"]}, "cannot read b.bt"),
        ({"command": "run", "args": ["a.bt", "--help"]}, "No such option"),
        ({"command": "run", "args": ["a.bt", "--turns", "0"]}, "Invalid value for '--turns'"),
        ({"command": "run", "args": ["--resume", "a.bt"]}, r"a\.bt"),
        (
            {"command": "run", "args": ["a.bt", "--workers", "2"]},
            "--workers cannot be debugged: .* one process",
        ),
        ({"command": "run", "args": ["a.bt", "--reload"]}, "--reload cannot be debugged"),
        ({"command": "play", "args": ["a.bt", "--profile"]}, "--profile cannot be debugged"),
        ({"command": "play", "args": ["a.bt", "--budget", "standard"]}, "--budget cannot be debugged"),
        ({"command": "play", "args": ["a.bt", "--against", "nobody"]}, "the opponent nobody"),
        (
            {"command": "play", "args": ["a.bt", "--world", "0ad", "--against", "human"]},
            "a human player cannot play under the debugger",
        ),
        ({"command": "test", "args": ["a.bt"]}, "no test found"),
    ]:
        with pytest.raises(Refused, match=message):
            client.request("launch", **launch)
    client.launch("run", "a.bt")
    assert client.exited() == 0


@pytest.mark.parametrize("verb", ["run", "play", "test"])
def test_errors_in_the_program_fail_the_launch_and_show_their_diagnostics(client, verb):
    write("a.bt", agent("!Speek['Halt!'];"))
    with pytest.raises(Refused, match=r"^a\.bt:3:2: .*Speek"):
        client.request("launch", command=verb, args=["a.bt"])
    assert client.output("stderr") == call("run", "a.bt").err


@pytest.mark.parametrize(
    ("file", "printed"),
    [("scout.bt", "No winner after"), ("starter_test.bt", "1 passed"), ("other.bt", "[1] A#1: 0")],
)
def test_with_no_command_the_file_decides(client, file, printed):
    shutil.copytree(STARTER, "my bot")
    write("my bot/other.bt", TICKER)
    client.launch(None, Path("my bot", file).absolute(), *["--minutes", 0.1] * (file == "scout.bt"))
    assert client.exited() == 0
    assert printed in client.output("stdout")


def test_tests_stop_in_a_module_that_they_load_and_report_as_usual(client):
    shutil.copytree(STARTER, "bot")
    write(
        "bot/bad_test.bt",
        agent("!Assert[1 > 2, 'no'];").replace("MainA", "TestIt").replace("!Trigger[TestIt];", ""),
    )
    client.request("launch", command="test", args=["bot", "--junit", "results.xml"])
    line = 1 + next(
        at for at, text in enumerate(Path("bot/worker.bt").read_text().split("\n")) if "!Send" in text
    )
    (waiting,) = client.break_at("bot/worker.bt", line)
    client.request("configurationDone")
    assert client.stopped()["hitBreakpointIds"] == [waiting["id"]]
    assert waiting["verified"] or client.event("breakpoint")["breakpoint"]["verified"]
    client.break_at("bot/worker.bt")
    assert (client.finish(), client.output("stdout")) == call("test", "bot")[:2]
    assert "TestIt" in Path("results.xml").read_text()


def test_terminating_saves_the_end_of_the_turn_and_a_save_can_be_debugged_without_its_files(client):
    write("a.bt", TICKER)
    whole = call("run", "a.bt").out
    client.launch(
        "run", "a.bt", "--save", "a.save", breakpoints={"a.bt": [{"line": 4, "condition": "I == 2"}]}
    )
    client.stopped()
    client.request("terminate")
    assert client.exited() == 130
    assert "Saved turn 3 to a.save" in client.output("stderr")
    Path("a.bt").unlink()
    with Client() as resumed:
        resumed.launch("run", "--resume", "a.save", stopOnEntry=True)
        resumed.stopped()
        source = resumed.stack()[0]["source"]
        assert (
            resumed.request("source", source=source, sourceReference=source["sourceReference"])["content"]
            == TICKER
        )
        resumed.request("setBreakpoints", source=source, breakpoints=[{"line": 5, "condition": "I == 4"}])
        resumed.go()
        assert (resumed.line, resumed.variables()) == (5, {"I": "4"})
        assert resumed.finish() == 0
    assert client.output("stdout") + resumed.output("stdout") == whole


def test_a_match_is_saved_and_resumed_with_the_result_of_an_unbroken_one(client):
    def result(text):
        return json.loads(text) | {"cycle_ms": None}

    options = STARTER, "--against", "baseline", "--minutes", 1, "--json"
    client.launch("play", *options, "--save", "m.save", functions=["turn 100"])
    client.stopped()
    client.request("disconnect")
    with Client() as resumed:
        resumed.launch("play", "--resume", "m.save", "--json")
        assert resumed.exited() == 0
    assert result(resumed.output("stdout")) == result(call("play", *options).out)


def test_both_sides_of_a_match_are_threads(client):
    client.launch("play", STARTER, "--against", STARTER, functions=["turn 20"])
    client.stopped()
    threads = client.threads()
    ours, theirs = threads["General#1000000001"], threads["General#1000000001 (player 2)"]
    assert len(set(threads.values())) == len(threads)
    assert ours != theirs < 2**31
    assert [client.evaluate("!Gamestate:Player|Id", thread=each) for each in (ours, theirs)] == ["1", "2"]
    assert client.variables("Beliefs", thread=theirs)


def test_an_opposing_bot_stops_steps_and_says_why_as_the_first_does(client):
    body = (
        "wait 2;\n+Var: Mine = !Gamestate:Player|Id;\n!SendMessage:Tell|(!MyId)[$Belief: Side|Me|{Id: Mine}];"
    )
    for bot in "ours", "theirs":
        write(f"{bot}/a.bt", agent(body))
        write(f"{bot}/botalk.toml", 'services = ["A"]\n')
    arguments = "ours", "--against", "theirs", "--minutes", 0.1
    client.launch("play", *arguments, breakpoints={"theirs/a.bt": [4]}, functions=["end"])
    thread = client.stopped()["threadId"]
    assert thread == client.threads()["A#1000000001 (player 2)"]
    assert (client.go("next")["threadId"], client.variables()) == (thread, {"Mine": "2"})
    client.break_at("theirs/a.bt")
    client.go()
    client.watch("Belief:Side|Me|Id")
    assert (client.go("reverseContinue")["threadId"], client.line) == (thread, 5)
    assert (client.go("stepBack")["threadId"], client.go("stepBack")["threadId"], client.line) == (
        thread,
        thread,
        4,
    )
    client.break_at("ours/a.bt", 3)
    assert client.go("reverseContinue")["threadId"] == 1000000001


@ONE_AT_A_TIME
def test_every_bot_of_a_line_up_in_0ad_stops_and_goes_back(client):
    require_game()
    write("bot/a.bt", agent("wait 2;\n+Var: Mine = !Gamestate:Player|Id;\nwait 1;"))
    write("bot/botalk.toml", 'services = ["A"]\n[[roles]]\nclasses = ["CivilCentre"]\nmodules = ["A"]\n')
    line_up = "--against", "petra:0+bot+bot", "--ally", "bot+bot+bot+bot", "--civs", "random"
    client.launch("play", "bot", "--world", "0ad", *line_up, breakpoints={"bot/a.bt": [5]})
    client.stopped()
    while client.variables() != {"Mine": "8"}:
        client.go()
    threads = client.threads()
    assert len(set(threads.values())) == len(threads) and max(threads.values()) < 2**31 - 1
    for name, thread in threads.items():
        if name.startswith("A#"):
            player = name.partition("(player ")[2].rstrip(")") or "1"
            assert client.evaluate("!Gamestate:Player|Id", thread=thread) == player
    assert client.go("reverseContinue")["threadId"] == threads["A#1000000001 (player 7)"]
    assert client.variables() == {"Mine": "7"}


@ONE_AT_A_TIME
@pytest.mark.parametrize("ending", ["disconnect", "end of input", "SIGKILL"])
def test_0ad_is_debugged_and_ends_with_the_adapter(client, ending):
    require_game()
    write("a.bt", UNIT)
    client.launch("play", "a.bt", "--world", "0ad", breakpoints={"a.bt": [4]})
    thread = client.stopped()["threadId"]
    assert client.variables() == {"Mine": str(thread)}
    client.go("stepBack")
    assert (client.line, client.variables()) == (3, {})
    (game,) = psutil.Process(client.process.pid).children()
    if ending == "disconnect":
        client.request("disconnect")
    elif ending == "SIGKILL":
        client.process.kill()
    client.close()
    assert psutil.wait_procs([game], timeout=60)[1] == [] or game.status() == psutil.STATUS_ZOMBIE
