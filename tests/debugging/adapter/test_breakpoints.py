"""Each kind of breakpoint, as the editor sets it."""

import pytest
from command_line import agent, write

FARM = """Agent: Farm
InitBeliefs: {
    +Belief: Store|Barn|true|{'Corn': 0; 'Sacks': [0, 0]};
    +Rule: Full|Barn if (Belief:Store|Barn|Corn > 5);
}
InitCommands: { +Command: Share['Among'] { return 6 / Among; } }
InitPlans: {
    +Plan: Reap { *Achieves: Work *VerifyConditions: { true } *Execute: { while (Belief:Store|Barn|Corn < 4) {
        +Var: Barn = Belief:Store|Barn;
        Barn|Corn += 1;
        Barn|Sacks[Barn|Corn % 2] += 1;
        wait 1;
    } } }
    +Plan: Feast { *Execute: { wait 9; !Share[0]; } *OnFail: {
        !Assert[1 + 1 == 3, 'bad sum'];
    } }
    !Trigger[Work];
    !Trigger[Feast];
}
"""


@pytest.fixture(autouse=True)
def _farm():
    write("farm.bt", FARM)


def test_conditions_hit_counts_and_log_messages(client):
    lines = [
        {"line": 9, "hitCondition": "% 4"},
        {"line": 10, "logMessage": "corn: {Barn|Corn}"},
        {"line": 12, "condition": "Barn|Corn == 2"},
    ]
    client.launch("run", "farm.bt", breakpoints={"farm.bt": lines})
    assert (client.stopped()["description"], client.line) == ("Turn 2, at a breakpoint", 12)
    assert (client.go()["description"], client.line) == ("Turn 4, at a breakpoint", 9)
    assert client.output("console") == "corn: 0\ncorn: 1\ncorn: 2\n"
    assert client.events("output")[0]["line"] == 10


def test_a_breakpoint_that_cannot_stop_is_unverified_and_says_why(client):
    write("other.bt", agent("wait 1;"))
    client.request("launch", command="run", args=["farm.bt"])
    wrong = [
        {"condition": "Bran|Corn"},
        {"condition": "Barn +"},
        {"hitCondition": "often"},
        {"logMessage": "{1 +}"},
        {"line": 99},
    ]
    answers = client.break_at("farm.bt", *({"line": 10} | each for each in wrong))
    answers += client.break_at("other.bt", 3)
    answers += client.break_on(
        "Nobody", "turn 0", "turn soon", {"name": "end", "condition": "1"}, "Belief:A|(X)"
    )
    answers += client.request("setExceptionBreakpoints", filters=["all"])["breakpoints"]
    data = [{"dataId": "Corn"}, {"dataId": '[1, "Store", []]', "accessType": "read"}]
    answers += client.request("setDataBreakpoints", breakpoints=data)["breakpoints"]
    reasons = [
        "did you mean `Barn`",
        "column",
        "a hit count is",
        "column",
        "no statement",
        "not loaded",
        "`Nobody`",
        "first turn is 1",
    ]
    reasons += ["`turn 40`", "takes no condition", "write the key out", "no filter", "dataId", "being read"]
    for answer, reason in zip(answers, reasons, strict=True):
        assert not answer["verified"] and reason in answer["message"]
    client.request("configurationDone")
    assert client.exited() == 1


@pytest.mark.parametrize(
    ("name", "stops"),
    [
        ("Reap", [(1, 8)]),
        ("Work", [(1, 8)]),
        ("plan Feast", [(1, 14)]),
        ("!Share", [(10, 6)]),
        ("Turn 3", [(3, 8)]),
        ("turn 7", [(7, 14)]),
        ("Belief:Store|Barn|Sacks[1]", [(1, 11), (3, 11)]),
    ],
)
def test_a_breakpoint_by_name(client, name, stops):
    # Past the Init sections.
    client.launch("run", "farm.bt", functions=["Reap"])
    client.stopped()
    client.go("stepBack")
    (placed,) = client.break_on(name)
    for turn, line in stops:
        stop = client.go()
        assert (stop["description"].split(",")[0], client.line) == (f"Turn {turn}", line)
        assert stop["hitBreakpointIds"] == [placed["id"]]
    client.finish()


def test_from_a_stop_at_the_end_one_can_go_back(client):
    client.launch("run", "farm.bt", functions=["end"])
    assert client.stopped()["description"] == "Turn 10, at the end"
    client.watch("Belief:Store|Barn|Corn")
    client.go("reverseContinue")
    assert (client.line, client.evaluate("Barn|Corn")) == (10, "4")
    assert client.go()["description"] == "Turn 10, at the end"
    assert client.finish() == 1
    assert client.output("stderr").count("fault in") == 1


def test_faults(client):
    client.launch("run", "farm.bt", faults=["faults", "handled"])
    assert client.stopped()["reason"] == "exception"
    info = client.request("exceptionInfo", threadId=1)
    assert (info["description"], info["breakMode"]) == ("division by zero", "always")
    assert info["details"]["stackTrace"] == "in !Share at farm.bt:6\nin plan Feast at farm.bt:14"
    assert client.variables() == {"Among": "0"}
    client.go()
    info = client.request("exceptionInfo", threadId=1)
    assert (info["breakMode"], client.stack()[0]["name"]) == ("unhandled", "plan Feast, OnFail")
    assert info["details"]["stackTrace"].startswith("values: 2 == 3\n")
    assert client.finish() == 1


def test_what_can_be_watched(client):
    def info(name, *parents):
        where = {"variablesReference": client.find(*parents)["variablesReference"]} if parents else frame
        answer = client.request("dataBreakpointInfo", name=name, **where)
        return answer["description"] if answer["dataId"] else f"no: {answer['description']}"

    client.launch("run", "farm.bt:2", breakpoints={"farm.bt": [10]})
    client.stopped()
    frame = {"frameId": client.stack()[0]["id"]}
    corn = "Belief:Store|Barn|Corn of Farm#1"
    assert info("Corn", "Beliefs", "Store|Barn") == info("Corn", "Variables", "Barn") == corn
    assert info("Barn|Corn") == info("(Belief:Store|('Ba' + 'rn'))['Corn']") == corn
    assert info("Store|Barn", "Beliefs") == info("Barn", "Variables") == "Belief:Store|Barn of Farm#1"
    assert info("[1]", "Beliefs", "Store|Barn", "Sacks") == "Belief:Store|Barn|Sacks[1] of Farm#1"
    assert info("Belief:Later") == "Belief:Later of Farm#1"
    assert info("Belief:Full|Barn").startswith("no: rules derive Full")
    assert info("1 + 1") == info("plan Reap", "Plans and intentions") == info("Nope", "Beliefs")
    assert info("Belief:Store|([])") == "no: a key is a string or a number, not a list"
    frame = {}
    assert info("Belief:Store|Barn") == "Belief:Store|Barn of every agent"


def test_a_data_breakpoint_is_of_one_agent_and_may_have_a_condition(client):
    client.launch("run", "farm.bt:2", breakpoints={"farm.bt": [10]})
    client.stopped()
    client.break_at("farm.bt")
    placed = client.watch("Belief:Store|Barn|Corn", thread=2, condition="Barn|Corn == 3")
    stop = client.go()
    assert (stop["reason"], stop["threadId"], stop["hitBreakpointIds"]) == (
        "data breakpoint",
        2,
        [placed["id"]],
    )
    assert client.output("console") == "[3] Farm#2's Store|Barn|Corn is now 3\n"
    client.finish()
