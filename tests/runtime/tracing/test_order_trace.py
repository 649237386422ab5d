import json
import re
from pathlib import Path

from command_line import agent, write

TWO = """Agent: Two
InitPlans: {
    +Plan: Flee { *Priority: 9 *Execute: { !WalkTo[50, 50]; } }
    +Plan: Wander { *Execute: { !WalkTo[450, 50]; } }
    !Trigger[Flee]; !Trigger[Wander];
}"""
PLAY = "play", "--map=open", "--minutes=0.05"


def orders(result):
    found = re.finditer(r"^\[(\d+)\] \w+#\d+ ((?:order|reject|cancel) .*)", result.err, re.MULTILINE)
    return [f"{each[1]} {each[2]}" for each in found]


def test_an_overridden_order_names_the_line_that_won(cli):
    write("two.bt", TWO)
    assert orders(cli(*PLAY, "two.bt", "--trace-only=103")) == [
        "1 order WalkTo[50, 50]  (two.bt:3)",
        "1 order WalkTo[450, 50]  (two.bt:4)",
        "1 cancel WalkTo[50, 50]: replaced by the order at line 4, WalkTo[450, 50]  (two.bt:3)",
    ]


def test_with_no_game_orders_are_only_given(cli):
    write("two.bt", TWO)
    assert [line.split()[1] for line in orders(cli("run", "two.bt", "--trace"))] == ["order", "order"]


def test_refusals_have_the_line_that_gave_the_order(cli):
    write("a.bt", agent("!Attack[9999];\n!Train['support_female_citizen', 1];"))
    lines = orders(cli(*PLAY, "a.bt", "--trace-only=103"))
    assert lines[:2] == ["1 order Attack[9999]  (a.bt:3)", "1 reject Attack[9999]: target gone  (a.bt:3)"]
    assert lines[3].endswith("can never carry out `!Train`  (a.bt:4)")


def test_following_a_unit_shows_what_another_agent_orders_it(cli):
    write("bot/botalk.toml", 'services = ["Chief"]\n[[roles]]\nclasses = ["Unit"]\nmodules = ["Two"]')
    write("bot/two.bt", TWO)
    write("bot/chief.bt", agent("wait 2;\n!Halt:Group[[103, 105]];").replace("Agent: A", "Agent: Chief"))
    assert orders(cli(*PLAY, "bot", "--trace-only=103"))[3:] == [
        "3 order Halt:Group[[103, 105]]  (bot/chief.bt:4)",
        "3 cancel WalkTo[450, 50] of turn 1: replaced by the order at bot/chief.bt:4 from Chief#1000000001, "
        "Halt:Group[[103, 105]]  (bot/two.bt:4)",
    ]
    cli(*PLAY, "bot", "--trace-only=103", "--trace-format=json", "--trace-file=t")
    last = json.loads(Path("t").read_text(encoding="utf-8").splitlines()[-1])
    del last["text"]
    assert last == {
        **{"event": "cancel", "turn": 3, "agent": 103, "module": "Two", "file": "bot/two.bt", "line": 4},
        **{"order": "WalkTo", "options": [], "arguments": {"X": "450", "Z": "50"}, "units": [103]},
        "given": 1,
        "by": {
            **{"agent": 1000000001, "file": "bot/chief.bt", "line": 4},
            **{"order": "Halt", "options": ["Group"], "arguments": {"Ids": "[103, 105]"}},
        },
    }
