"""`Society.mind`. Its fields are promised."""

import json

import pytest
from command_line import agent

import botalk

SCOUT = """Agent: Scout
InitBeliefs: {
    +Belief: Camp|7|false|{'Tents': [1]};
    +Rule: Small|(C.key)|{'Tents': C|Tents.length} foreach (C in Belief:Camp);
    +Rule: Broken|Me|{'X': 1 / Belief:Absent.length};
}
InitPerceptions: { +Perception: Watch {} }
InitPlans: {
    +Plan: Rest['Turns'] { *Execute: { wait Turns; } }
    +Plan: Main { *Execute: {
        !SendMessage:Tell|(2)[Belief:Camp|7];
        !SendMessage:Ask|(2)[Belief:Camp];
        !SendMessage:TellHow|(2)[Rest];
        !Intend:Rest|(2)[4];
        !Intend:Rest[5];
        !Achieve:Rest[3];
    } }
    !Trigger[Main];
}
"""


def stepped(*texts):
    society = botalk.Society()
    for text in texts:
        society.add(botalk.loads(text))
    society.step()
    return society


def belief(name, key, data, truth=True):
    return {"name": name, "key": key, "data": data, "believe_true": truth, "source": 1}


def test_a_whole_mind():
    society = stepped(SCOUT, "Agent: Other")
    camp = belief("Camp", 7, {"Tents": [1]}, False)
    dormant = {"triggered": False, "queued": 0, "suspended": False}
    assert json.loads(json.dumps(society.mind(1))) == {
        "id": 1,
        "module": "Scout",
        "beliefs": [belief("KnownAgents", "Me", {"Id": 1, "Name": "Scout"}), camp],
        "derived": [belief("Small", 7, {"Tents": 1})],
        "rule_faults": {"Broken": "division by zero"},
        "perceptions": [{"name": "Watch", "active": False}],
        "plans": [
            {"name": "Rest", "place": "<Scout>:9", **dormant},
            {"name": "Main", "place": "<Scout>:10", **dormant},
        ],
        "intentions": [
            {"id": None, "goal": "Main", "arguments": [], "plans": ["Main", "Rest"]}
            | {"place": "<Scout>:9", "waits": "for turn 4", "suspended": False},
            {"id": 1, "goal": "Rest", "arguments": [5], "plans": []}
            | {"place": "<Scout>:15", "waits": None, "suspended": False},
        ],
        "mail": [],
    }
    assert society.mind(2)["mail"] == [
        {"type": "Tell", "sender": 1, "content": camp},
        {"type": "Ask", "sender": 1, "content": {"name": "Camp", "key": None}},
        {"type": "TellHow", "sender": 1, "content": "Rest"},
        {"type": "Intend", "sender": 1, "content": {"goal": "Rest", "arguments": [4]}},
    ]


def test_it_is_a_copy():
    society = stepped(SCOUT)
    society.mind(1)["beliefs"][1]["data"]["Tents"].append(2)
    assert society.beliefs(1, "Camp")[7].data == {"Tents": [1]}


def test_values_that_contain_themselves_or_are_very_deep_are_cut():
    society = stepped(
        agent("""+Var: Ring = [1]; !Append[Ring, Ring];
        +Var: Deep = []; for (0 >> I < 100000) Deep = [Deep];
        +Belief: Odd|Me|{'Ring': Ring; 'Again': Ring; 'Deep': Deep};
        Odd|Self = Odd;""")
    )
    data = json.loads(json.dumps(society.mind(1)))["beliefs"][1]["data"]
    assert data["Ring"] == data["Again"] == [1, "…"]
    assert data["Self"] == belief("Odd", "Me", "…")
    assert '["…"]' in json.dumps(data["Deep"], ensure_ascii=False)


def test_an_agent_that_is_not_yet_born_or_does_not_exist():
    society = botalk.Society()
    society.tell(society.add(botalk.loads(SCOUT)), "News", "Today")
    assert society.mind(1)["mail"] == [{"type": "Tell", "sender": 1, "content": belief("News", "Today", {})}]
    with pytest.raises(KeyError, match="no agent 2"):
        society.mind(2)
