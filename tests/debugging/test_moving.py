"""Stepping and going back in a society, a match and tests, over the protocol."""

import json

import pytest
from command_line import agent, call, write
from dap_client import Client
from worlds.real_game import ONE_AT_A_TIME, require_game

SCOUT = agent(
    """for (1 >> Size < 4) {
        !SendMessage:Tell|(2)[$Belief: Enemy|East|true|{Size: Size}];
        wait 2; }""",
    name="Scout",
)
CHIEF = agent("wait 20;\n!Log[Belief:Enemy|East|Size];", name="Chief")
WANDERER = agent(
    """while (true) {
        +Var: Me = !Look[!MyId];
        +Belief: Seen|Me|true|{At: [Me|Position|X, Me|Position|Z], Turn: !Gamestate:Turn};
        if (!Contains[Me|Classes, 'Unit']) !WalkTo[Me|Position|X + !Random * 20, Me|Position|Z];
        wait 5; }"""
)
TESTS = """Agent: Sums
InitPlans: {
    +Plan: TestFirst { *Execute: {
        !Log['first'];
    } }
    +Plan: TestSecond { *Execute: {
        +Var: Sum = 1;
        wait 3;
        Sum += 1;
        !Assert[Sum == 3, 'the sum'];
    } }
}
"""


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Client(env={"BOTALK_DATA_DIR": str(tmp_path)}) as started:
        yield started


def test_why_does_it_believe_this(client):
    files = write("scout.bt", SCOUT), write("chief.bt", CHIEF)
    client.launch("run", *files, breakpoints={"chief.bt": [4]})
    client.stopped()
    client.watch("Belief:Enemy|East|Size")
    for size in "321":
        assert client.go("reverseContinue")["threadId"] == 1
        assert (client.line, client.variables()) == (4, {"Size": size})
    client.request("setDataBreakpoints", breakpoints=[])
    assert client.go()["threadId"] == 2
    assert client.finish() == 0
    assert client.output("stdout") == call("run", *files).out


def test_a_failed_test_is_stepped_back_through_and_reported_once(client):
    client.launch("test", write("sums_test.bt", TESTS), faults=["faults"])
    assert (client.stopped()["reason"], client.line) == ("exception", 10)
    seen = [(client.go("stepBack") and client.line, client.variables().get("Sum")) for _ in range(4)]
    assert seen == [(10, "2"), (9, "1"), (8, "1"), (7, None)]
    client.break_at("sums_test.bt", 4)
    client.go("reverseContinue")
    assert (client.line, client.go()["reason"], client.finish()) == (4, "exception", 1)
    assert client.output("stdout") == call("test", "sums_test.bt").out
    assert client.output().count(": first") == 1


@pytest.mark.parametrize("world", ["arena", pytest.param("0ad", marks=ONE_AT_A_TIME)])
def test_a_match_goes_back_and_then_on_to_the_result_of_an_unbroken_one(client, monkeypatch, tmp_path, world):
    if world == "0ad":
        require_game()
    arguments = write("bot.bt", WANDERER), "--world", world, "--minutes", "0.25", "--json"
    moved = {
        "line": 6,
        "condition": "!Gamestate:Turn == 51 AND !Contains[Me|Classes, 'Unit']",
        "hitCondition": "1",
    }
    client.launch("play", *arguments, breakpoints={"bot.bt": [moved]})
    client.stopped()

    def seen():
        return client.line, *map(client.evaluate, ["Belief:Seen|Me|At", "Belief:Seen|Me|Turn", "!Random"])

    late = seen()
    for _ in range(5):
        client.go("stepBack")
    line, place, turn, _ = seen()
    assert (line, turn, place != late[1]) == (6, "46", True)
    assert (client.go("reverseContinue")["reason"], client.go()["reason"]) == ("entry", "breakpoint")
    assert (seen(), client.finish()) == (late, 0)
    monkeypatch.setenv("BOTALK_DATA_DIR", str(tmp_path))
    debugged, unbroken = json.loads(client.output("stdout")), json.loads(call("play", *arguments).out)
    assert debugged["players"] == unbroken["players"]
