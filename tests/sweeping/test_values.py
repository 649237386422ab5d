"""What is varied and measured, and how the CSV shows it."""

from pathlib import Path

import pytest
from command_line import ROOT, agent, files_under, write
from sweeping.societies import DICER, columns


def test_a_run_goes_as_under_run_with_the_value_in_its_source(cli, sweep):
    ended = sweep("dicer.bt --vary Habit|Me|Sides=1000,20 --seeds 5,2 --measure Throw|Last|Pips")
    assert ended[1:] == ("Runs in sweep.jsonl: 4 of 4 (4 run now).\nWrote sweep.csv\n", "")
    pips = []
    for sides in (1000, 20):
        write("other.bt", DICER.replace("6", str(sides)))
        pips += [int(cli("run", "other.bt", "--seed", seed).out.split()[-1]) for seed in (5, 2)]
    assert list(columns().items()) == [
        ("Habit|Me|Sides", [1000, 1000, 20, 20]),
        ("seed", [5, 2, 5, 2]),
        ("turns", [1] * 4),
        ("faults", [0] * 4),
        ("Throw|Last|Pips", pips),
    ]


@pytest.mark.parametrize(
    ("entry", "listed", "values"),
    [
        ("Habit|Me|Odds|1", "-2--1,0-0.3:0.1,1e-3,0", [-2, -1, 0, 0.1, 0.2, 0.3, 0.001]),
        ("Belief:Habit|Me|Name", "Zoë,\"a,'b'\",=A1,'007'", ["Zoë", "a,'b'", "'=A1", "'007"]),
        ("Habit|Me|Loud", "true,false", [True, False]),
        ("Habit|Me|Any", "a,b", ["a", "b"]),
        ("Rumour|Wolves", "false,true", [False, True]),
    ],
)
def test_each_kind_of_value_reaches_the_agent_and_the_table(sweep, entry, listed, values):
    sweep(f"dicer.bt --vary {entry}={listed} --measure {entry}")
    name = entry.removeprefix("Belief:")
    assert columns()[name] == columns()[f"final:{name}"] == values


def test_a_value_reaches_spawned_agents_and_can_be_for_one_module(sweep):
    write("child.bt", "Agent: Child Uses: Dicer InitBeliefs: { +Belief: Age|Me|{'Years': 0}; }")
    write("a.bt", agent("!Spawn['Child'];", uses="Dicer"))
    varied = "--vary Child:Habit|Me|Sides=9 --vary Habit|Me|Sides=4 --vary Age|Me|Years=3 --vary A:count=0,2"
    measured = "A:Habit|Me|Sides", "Child:Habit|Me|Sides", "sum(Age|Me|Years)", "count(Dicer)"
    sweep(f"a.bt {varied} --measure " + " --measure ".join(measured))
    assert list(columns().values())[-4:] == [[None, 4], [None, 9], [0, 6], [0, 4]]


def test_statistics_are_of_the_survivors_that_have_the_entry(sweep):
    rule = "InitBeliefs: { +Rule: Odd|(T.key) foreach (T in Belief:Throw) if (T|Id == 1); }"
    write("judge.bt", f"Agent: Judge Uses: Dicer {rule}")
    write("mayfly.bt", agent("!Die;", uses="Dicer"))
    write("blank.bt", "Agent: Blank")
    expected = {
        "Throw|Last|Id": 3,
        "median(Throw|Last|Id)": 2,
        "sd(Throw|Last|Id)": pytest.approx(7**0.5),
        "min(Throw|Last|Id)": 1,
        "max(Throw|Last|Id)": 6,
        "count(Throw|Last|Id)": 3,
        "Odd|Last": 1 / 4,
        "sum(Odd.length)": 1,
        "Habit|Me|Odds.length": 2,
        "Habit|Me|Name": "['plain', 'plain', 'plain']",
    }
    members = "judge.bt:2 mayfly.bt:2 blank.bt dicer.bt"
    sweep(f"{members} --turns 1 --measure " + " --measure ".join(expected))
    assert {name: columns()[name][0] for name in expected} == expected


def test_a_worlds_options_are_varied_and_its_figures_measured(sweep):
    ended = sweep("dicer.bt --world room.py:Room --vary label=turns,=1+1 --world-option warmth=2")
    assert "tick" not in ended.out + ended.err
    assert Path("sweep.csv").read_text().splitlines() == [
        '"label","seed","turns","faults","\'=1+1","heat","world:turns"',
        '"turns",1,3,0,"",6.25,1',
        '"\'=1+1",1,3,0,1,6.25,""',
    ]


def test_a_grids_score_is_that_of_run(cli, sweep):
    miner = f"{ROOT}/examples/grid/miners/miner.bt:3"
    sweep(f"{miner} --world grid --vary sight=9 --vary turns=60")
    ran = cli("run", miner, "--world=grid", "--world-option=sight=9", "--world-option=turns=60", "--seed=1")
    assert (columns()["option:turns"], columns()["turns"]) == ([60], [60])
    assert f"Miner: {columns()['Miner'][0]}\n" == ran.out != "Miner: 0\n"


def test_compiled_agents_and_helpers_start_afresh_in_each_run(cli, sweep):
    write("botalk.toml", '[host]\npython = "helpers.py"')
    write("helpers.py", "calls = []\ndef Next():\n    calls.append(1)\n    return len(calls)")
    write("a.bt", "Agent: A InitCommands: { +Command: Next; } InitBeliefs: { +Belief: N|Me|{V: !Next}; }")
    cli("compile", "dicer.bt")
    sweep("a.bt dicer.py --seeds 1-2 --vary Habit|Me|Sides=1 --measure N|Me|V --measure Throw|Last|Pips")
    assert columns()["N|Me|V"] == columns()["Throw|Last|Pips"] == [1, 1]


def test_faults_are_counted_and_the_first_is_shown_on_resuming_too(sweep):
    write("a.bt", agent("!Log[1 / (Belief:Habit|Me|Sides - 2)];", uses="Dicer"))
    for _ in range(2):
        ended = sweep("a.bt:3 --vary Habit|Me|Sides=1-2", status=1)
        assert (
            "1 run had faults. The first, with Habit|Me|Sides=2, seed 1:\n  a.bt:3: fault in A#1" in ended.err
        )
        assert columns()["faults"] == [0, 3]


def test_an_entry_of_the_worlds_cannot_be_set(sweep):
    write("frozen.py", "import botalk\nclass W(botalk.World):\n    def state(self, *_): return {'X': 1}")
    write("a.bt", "Agent: A InitBeliefs: { +Belief: Home|Me|{'At': !Gamestate:Me}; }")
    assert "fault in A#1" in sweep("a.bt --world frozen.py --turns 1 --vary Home|Me|At|X=2", status=1).err


def test_a_measure_that_finds_nothing_or_no_number_is_told(sweep):
    assert sweep("dicer.bt --measure Habit|Me|Pips --measure Throw|Pips").err.splitlines() == [
        "No agent had Habit|Me|Pips at the end of any run.",
        "No agent had Throw|Pips at the end of any run. An entry is named as BELIEF|KEY|ENTRY.",
    ]
    ended = sweep("dicer.bt --measure sum(Habit|Me|Name)", status=2)
    assert "cannot measure sum(Habit|Me|Name): an agent has 'plain' there" in ended.err


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--vary Habbit|Me|Sides=1", "no agent has a belief `Habbit`; did you mean `Habit`?"),
        ("--vary Habit|me|Sides=1", "`Habit` has no `me`; did you mean `Me`?"),
        ("--vary Habit|Me|Zzz=1", "`Habit|Me` has no `Zzz`; there are Sides, Name"),
        ("--vary Throw|Last|Pips=1", "after InitBeliefs, no agent has a belief `Throw`"),
        ("--vary Dicr:Habit|Me|Sides=1", "there is no module `Dicr`; did you mean `Dicer`?"),
        ("--vary Habit|Me=1", "name one of its entries, such as Habit|Me|Sides"),
        ("--vary Habit|Me|Sides=1,six", "it starts as a number, and 'six' is a string"),
        ("--vary Habit|Me|Loud=True", "it starts as a boolean, and 'True' is a string"),
        ("--vary Habit|Me|Sides=1..5", "`1..5` is neither a number nor a range"),
        ("--vary Habit|Me|Sides=5-1", "runs backwards"),
        ("--vary Habit|Me|Sides=0.1-0.5", "needs a step"),
        ("--vary Habit|Me|Sides=1-5:0", "must be above 0"),
        ("--vary Habit|Me|Sides=1,,2", "an empty value"),
        ("--vary Habit|Me|Sides=1-1e99", "at most 100,000 runs"),
        ("--vary Habit|Me|Sides=1-1000 --seeds 1-1000", "that makes 1,000,000 runs"),
        ("--vary Habit|Me|Sides=1 --vary Habit|Me|Sides=2", "names Habit|Me|Sides twice"),
        ("--vary Habit|Me|Sides", "write NAME=VALUES"),
        ("--vary Sides=1", "there is no --world"),
        ("--vary Dicr:count=1", "did you mean `Dicer`?"),
        ("--vary Dicer:count=1.5", "must be a whole number"),
        ("--vary Dicer:count=1,2000000", "too many agents"),
        ("--world room.py --vary warmht=1", "did you mean `warmth`?"),
        ("--world room.py --vary warmth=1 --world-option warmth=2", "cannot both set warmth"),
        ("--world room.py --vary warmth=True,False", "the option `warmth` of Room must be a number"),
        ("--world room.py:Rooom", "did you mean `Room`?"),
        ("--measure Thorw|Last|Pips", "there is no belief `Thorw`; did you mean `Throw`?"),
        ("--measure mean(Throw|Last|pips)", "`Throw|Last` has no `pips`; did you mean `Pips`?"),
        ("--measure Habit|Me|Zzz --world room.py", "`Habit|Me` has no `Zzz`"),
        ("--measure Habit|Sides", "did you mean `Habit|Me|Sides`?"),
        ("--measure count(Dicr)", "did you mean `Dicer`?"),
        ("--measure maen(Throw|Last|Pips)", "did you mean `mean`?"),
        ("--measure heat", "figures need no --measure"),
        ("-o dicer.bt", "named like a source file"),
        ("-o a --results a", "cannot both name a"),
        ("-o nowhere/a.csv", "cannot write nowhere/a.csv"),
    ],
)
def test_a_mistake_is_refused_before_any_file_is_made(sweep, arguments, complaint):
    before = files_under()
    assert complaint in sweep(f"dicer.bt {arguments}", status=2).err
    assert files_under() == before
