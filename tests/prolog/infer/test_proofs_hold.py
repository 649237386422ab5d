"""Nothing is proved of what a host, a message, TellHow or a reload can change."""

import pytest
from command_line import write
from simulation import Transcript, load, main, plans, simulate

import botalk

# All that the program itself ever stores in Count|Me|N is a number.
COUNTER = plans(
    """+Plan: Show { *On: Count as Count *Execute: {
        +Var: Sum = 0;
        Sum += Count|N;
        +Var: Held = Belief:Count|Me;
        !Log[[Sum + 1, Held|N + 1]];
        !Log[Belief:Count|Me|N < 5];
    } }""",
    more="InitBeliefs: { +Belief: Count|Me|{N: 1}; }",
)
OTHER_KINDS = [
    ("a", "'a'", ["['0a1', 'a1']"], ["`<` compares two numbers or two strings, not a string and a number"]),
    (None, "null", [], ["`+` cannot add a number and null"]),
    ([1], "[1]", [], ["`+` cannot add a number and a list"]),
    (True, "true", ["[2, 2]", "true"], []),
    (7.5, "7.5", ["[8.5, 8.5]", "false"], []),
]


@pytest.mark.parametrize(("value", "written", "texts", "faults"), OTHER_KINDS)
def test_a_host_stores_another_kind(value, written, texts, faults):
    world = Transcript()
    society = botalk.Society(world)
    society.add(load(COUNTER))
    society.step()
    society.tell(1, "Count", "Me", {"N": value})
    society.step()
    assert (world.texts, world.messages) == (texts, faults)


@pytest.mark.parametrize(
    "sending",
    [
        "!SendMessage:Tell|(1)[$Belief: Count|Me|{N: VALUE}];",
        "!SendMessage:Tell|Broadcast[$Belief: Count|Me|{N: VALUE}];",
        """$Plan: Spoil { *Execute: { +Belief: Count|Me|{N: VALUE}; } }
           !SendMessage:TellHow|(1)[Spoil]; !SendMessage:Achieve|(1)[Spoil];""",
    ],
    ids=["Tell", "Broadcast", "TellHow"],
)
@pytest.mark.parametrize(("value", "written", "texts", "faults"), OTHER_KINDS)
def test_another_agent_stores_another_kind(sending, value, written, texts, faults):
    seen = simulate(COUNTER, main(sending.replace("VALUE", written), name="Other"))
    assert (seen.texts, seen.messages) == (texts, faults)


def test_a_plan_from_another_agent_gives_another_kind_of_result():
    caller = plans("""+Plan: Size { *Execute: { return 1; } }
        +Plan: Main { *Execute: { +Var: N = 0; wait 2; N = !Achieve:Size; !Log[N + 1]; } } !Trigger[Main];""")
    teacher = main("$Plan: Size { *Execute: { return 'a'; } } !SendMessage:TellHow|(1)[Size];", name="Other")
    assert simulate(caller, teacher).texts == ["a1"]


@pytest.mark.parametrize(
    ("old", "new", "use", "texts", "faults"),
    [
        ("'a'", "1", "A + 1", ["a1"], []),
        ("null", "1", "A < 3", ["false"], []),
        ("[1]", "1", "-A", [], ["`-` needs a number, not a list"]),
        ("1", "'a'", "A + 1", ["2"], []),
        ("{X: 5}", "Belief:B|Me", "A|X", ["5"], []),
    ],
)
def test_a_reload_keeps_a_captured_value_of_another_kind(tmp_path, old, new, use, texts, faults):
    def version(value):
        source = main(f"+Var: A = {value}; +Plan: Inner {{ *On: Go *Execute: {{ !Log[{use}]; }} }}")
        return botalk.load(write(tmp_path / "t.bt", source))

    world = Transcript()
    society = botalk.Society(world)
    society.add(version(old))
    society.step()
    society.reload(version(new))
    society.tell(1, "Go", "Me")
    society.step()
    assert (world.texts, world.messages) == (texts, faults)
