"""Threads, stacks, scopes and values, as the editor is given them."""

import re

import pytest
from command_line import agent, write
from dap_client import Client, Refused

KEEPER = """Agent: Keeper
InitBeliefs: {
    +Belief: Camp|North|true|{'Tents': 3; 'Road in': [1.5, {'X': null}]};
    +Belief: Camp|'South end'|false|{'Tents': 0};
    +Belief: Camp|(-7);
    +Rule: Large|(C.key) foreach (C in Belief:Camp) if (C|Tents > 2);
    +Rule: Broken|One if (1 / Belief:Camp|'South end'|Tents);
}
InitPerceptions: { +Perception: Look { *Perceive: {} } }
InitCommands: { +Command: Twice['class'] {
    +Var: None = class * 2;
    return None;
} }
InitPlans: {
    +Plan: Fetch['What'] { *Achieves: Get *Execute: {
        wait 5;
        return !Twice[2];
    } }
    +Plan: Main { *Execute: {
        +Var: Other = 3 - !MyId;
        !Intend:Get['wood'];
        !SendMessage:Tell|Other[$Belief: Note|A|{'From': !MyId}];
        foreach (Item in [true, 'a']) !Achieve:Get[Item];
    } }
    +Plan: Read { *On: Note *Execute: { wait 100; } }
    !Trigger[Main];
}
"""


def line_of(text):
    return KEEPER[: KEEPER.index(text)].count("\n") + 1


def stop_at(client, text):
    write("keeper.bt", KEEPER)
    client.launch("run", "keeper.bt:2", breakpoints={"keeper.bt": [line_of(text)]})
    client.stopped()


def walk(client, parent, depth=6):
    for child in client.children(parent).values():
        yield child
        if child["variablesReference"] and depth:
            yield from walk(client, child, depth - 1)


def test_the_stack_is_the_runs_commands_and_plans_each_with_its_variables(client):
    stop_at(client, "return None")
    stack = client.stack()
    assert [(each["name"], each["line"]) for each in stack] == [
        ("!Twice", line_of("return None")),
        ("plan Fetch", line_of("return !Twice")),
        ("plan Main", line_of("foreach (Item")),
    ]
    assert [client.variables(frame=at) for at in range(3)] == [
        {"class": "2", "None": "4"},
        {"What": "true"},
        {"Other": "2", "Item": "true"},
    ]
    assert client.evaluate("Other + 1", frame=2) == "3"
    page = client.request("stackTrace", threadId=1, startFrame=1, levels=1)
    assert page == {"stackFrames": stack[1:2], "totalFrames": 3}
    assert client.stack(startFrame=9) == []


def test_another_agent_shows_where_its_runs_wait_and_a_step_follows_the_first(client):
    stop_at(client, "return None")
    assert client.threads() == {"Keeper#1": 1, "Keeper#2": 2}
    assert [each["name"] for each in client.stack(2)] == [
        "plan Fetch (plan Main, waits for turn 6)",
        "plan Main",
        "plan Read (waits for turn 102)",
        "plan Fetch (intention 1, waits for turn 7)",
    ]
    assert client.variables(thread=2, frame=3) == {"What": "'wood'"}
    client.break_at("keeper.bt")
    assert client.go("next", thread=2)["threadId"] == 2
    assert client.line == line_of("return !Twice")


def test_beliefs_stored_and_derived(client):
    stop_at(client, "+Var: Other")
    assert client.variables("Beliefs") == {
        "Broken (derived)": "its rules fault: division by zero",
        "Camp|North": "{'Tents': 3; 'Road in': [1.5, {'X': null}]}",
        "Camp|('South end')": "false|{'Tents': 0}",
        "Camp|(-7)": "true",
        "KnownAgents|Me": "{'Id': 1; 'Name': 'Keeper'}",
        "Large|North (derived)": "true",
    }
    assert client.variables("Beliefs", "Camp|North") == {
        "Tents": "3",
        "'Road in'": "[1.5, {'X': null}]",
        ".believeTrue": "true",
        ".source": "1",
    }


def test_plans_intentions_and_mail(client):
    stop_at(client, "foreach (Item")
    assert client.variables("Plans and intentions") == {
        "plan Fetch": "callable, achieves Get",
        "plan Main": "running",
        "plan Read": "handles Note",
        "intention 1": "Get['wood']: has yet to start",
        "perception Look": "not active",
    }
    assert client.variables("Mail") == {"1. Tell to Keeper#2": "Note|A|true|{'From': 1}, opened in turn 2"}
    assert client.variables("Mail", "1. Tell from Keeper#1", thread=2)["From"] == "1"
    client.break_at("keeper.bt")
    client.break_on("turn 2")
    client.go()
    assert client.variables("Plans and intentions", "plan Main", "in plan Fetch", thread=2) == {
        "What": "true"
    }
    assert client.variables("Plans and intentions", "plan Read", thread=2) == {
        "event 1": "Note|A|true|{'From': 1}"
    }


def test_every_evaluate_name_gives_its_value_and_python_never_shows(client):
    stop_at(client, "return None")
    for frame in range(3):
        for scope in ("Variables", "Beliefs", "Plans and intentions", "Mail"):
            for each in walk(client, client.find(scope, frame=frame)):
                if (
                    "evaluateName" in each
                    and each["type"] != "belief"
                    and (frame == 0 or scope == "Variables")
                ):
                    assert client.evaluate(each["evaluateName"], frame=frame) == each["value"]
    shown = str([message.get("body") for message in client.received if message.get("command") == "variables"])
    assert "Belief:Camp|North['Road in'][1]|X".replace("'", "") in shown.replace("\\'", "").replace("'", "")
    assert not re.search(r"\b(True|False)|__|\bme\b|<\w+|\.py|dict|'str'", shown)


def test_a_cyclic_value_a_deep_one_and_a_long_text(client):
    statements = """+Var: Ring = {}; Ring|Next = Ring;
        +Var: Deep = []; for (0 >> I < 5000) Deep = [Deep];
        +Var: Long = 'ab'; for (0 >> I < 12) Long += Long;
        wait 1;"""
    write("a.bt", agent(statements))
    client.launch("run", "a.bt", breakpoints={"a.bt": [6]})
    client.stopped()
    assert all(len(text) < 250 and text.endswith("…") for text in client.variables().values())
    assert client.find("Variables", "Ring", "Next", "Next")["evaluateName"] == "Ring|Next|Next"
    assert client.evaluate("Long", "clipboard") == client.evaluate("Long", "repl") == f"'{'ab' * 4096}'"
    assert client.evaluate("Ring", "clipboard").endswith("…")
    assert client.evaluate("Deep", "clipboard").endswith("…")


MANY = agent("+Var: L = []; for (0 >> I < 2500) { !Append[L, I]; +Belief: Seen|(I); }\nwait 1;")


def test_many_items_are_paged(client):
    write("a.bt", MANY)
    client.launch("run", "a.bt", breakpoints={"a.bt": [4]})
    client.stopped()
    items, beliefs = client.find("Variables", "L"), client.find("Beliefs", "Seen")
    assert items["indexedVariables"] == beliefs["indexedVariables"] == 2500
    assert list(client.children(items, filter="indexed", start=2498, count=100)) == ["[2498]", "[2499]"]
    assert list(client.children(beliefs, filter="indexed", start=70, count=2)) == ["Seen|70", "Seen|71"]
    assert client.children(items, filter="named") == {}
    assert len(client.children(items)) == 2500
    me = client.find("Beliefs", "KnownAgents|Me")
    assert list(client.children(me, filter="named")) == [".believeTrue", ".source"]
    assert list(client.children(me, start=1, count=2)) == ["Name", ".believeTrue"]


def test_an_editor_that_does_not_page_gets_ranges():
    write("a.bt", MANY)
    with Client(supportsVariablePaging=False, supportsVariableType=False) as client:
        client.launch("run", "a.bt", breakpoints={"a.bt": [4]})
        client.stopped()
        assert list(client.variables("Variables", "L")) == ["[0..999]", "[1000..1999]", "[2000..2499]"]
        found = client.find("Variables", "L", "[2000..2499]", "[2001]")
        assert found == {
            "name": "[2001]",
            "value": "2001",
            "evaluateName": "L[2001]",
            "variablesReference": 0,
        }


def test_of_100000_agents_the_first_are_listed_and_the_one_that_has_stopped(client):
    write("a.bt", agent("+Var: N = !MyId;\nwait 1;"))
    client.launch("run", "a.bt:100000", breakpoints={"a.bt": [{"line": 4, "hitCondition": "99999"}]})
    client.stopped()
    threads = client.threads()
    assert list(threads)[-3:] == ["A#1000", "A#99999", "and 98,999 more agents"]
    assert client.stack(threads["and 98,999 more agents"]) == []
    assert client.variables(thread=54321) == {"N": "54321"}


def test_evaluating_changes_nothing_and_its_errors_are_failures(client):
    write("a.bt", agent("+Var: L = [1];\n!Log[!Random];"))
    client.launch("run", "a.bt", breakpoints={"a.bt": [4]})
    client.stopped()
    (number,) = {client.evaluate("!Random", context) for context in ("repl", "watch", "hover")}
    result = client.request("evaluate", expression="L + [2]")
    assert client.evaluate(client.children(result)["[1]"]["evaluateName"]) == "2"
    for text, message in {
        "!Append[L, 2]": "looking changes nothing",
        "+Belief: A|B;": "no statement",
        "Nothing": "Nothing",
        "L +": "column",
        "L[0] / 0": "division by zero",
        "": "no expression",
        "'\ud800' + \0": "column",
    }.items():
        with pytest.raises(Refused, match=message):
            client.evaluate(text, "repl")
    client.finish()
    assert client.output() == f"[1] A#1: {number}\n"
