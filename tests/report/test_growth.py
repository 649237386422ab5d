"""Recording writes only what has changed. That must be linear, lose nothing, and stay within its bounds."""

import cProfile
import gc
import json
import pstats

import pytest
from command_line import agent, write
from report.reading import REPORT
from report.test_recording import recorded

import botalk
from botalk.report.excerpts import content, title
from botalk.report.recording import Recording
from botalk.runtime import Agent, World
from botalk.runtime.hooks import ObservableSociety

HOARDER = """Agent: A InitPlans: {
    +Plan: Keep { *On: Ping as E *Execute: { +Belief: Seen|(!Gamestate:Turn)|{'From': [E.source]}; } }
    +Plan: Tell { *Repeat: true *Execute: {
        !SendMessage:Tell|(!MyId % 4 + 1)[$Belief: Ping|K|{'T': !Gamestate:Turn}]; } }
    !Trigger[Tell]; }"""
# Beliefs that share lists, hold each other, and are changed at any depth, stored again and removed.
FIDGET = """Agent: A
InitBeliefs: { +Rule: Twice|(B.key)|{'N': 2 * B|N} foreach (B in Belief:Thing); }
InitPlans: {
    +Plan: Main { *Execute: {
        +Var: Shared = [[0]]; +Var: Last = {'N': 0};
        while (true) {
            +Var: Key = !Floor[!Random * 4]; +Var: Dice = !Floor[!Random * 10];
            +Var: Held = Belief:Thing|(Key);
            if (Held == null OR Dice == 0) +Belief: Thing|(Key)|{'N': Dice; 'List': Shared; 'Other': Last};
            elseif (Dice == 1) -Belief: Thing|(Key);
            elseif (Dice == 2) Held|N += 1;
            elseif (Dice == 3) Shared[0][0] += 1;
            elseif (Dice == 4) { Shared = [[Key]]; Last = Held; }
            elseif (Dice == 5) !Append[Held|List, Key];
            elseif (Dice == 6) !Remove[Held|List, 1];
            elseif (Dice == 7) Last|N += 1;
            elseif (Dice == 8) Key = Belief:Twice.length;
            elseif (Key == 0) -Belief: Thing;
            if (!Random < 0.6) wait 1;
        }
    } }
    !Trigger[Main];
}"""


def replayed(timeline, name):
    """A table's rows at each snapshot."""
    rows = {}
    for turn, changes in timeline["frames"]:
        rows = {key: row for key, row in (rows | changes.get(name, {})).items() if row is not None}
        yield turn, rows


def test_the_work_of_recording_is_linear_in_the_turns_while_beliefs_pile_up(cli):
    def calls(turns):
        with cProfile.Profile() as profile:
            assert cli("run", "a.bt:4", "--turns", turns, "--report", REPORT).status == 0
        return pstats.Stats(profile).total_calls

    write("a.bt", HOARDER)
    calls(1)
    setting_up, short, long = map(calls, (1, 100, 800))
    assert long - setting_up < 1.25 * 8 * (short - setting_up)
    *_, (_, beliefs) = replayed(recorded()["minds"], "beliefs 1")
    assert len(beliefs) == 801


@pytest.mark.parametrize("turns", [300, 1500])
def test_every_snapshot_has_the_beliefs_as_they_were(turns):
    society = ObservableSociety(World(), seed=turns)
    society.add(botalk.loads(FIDGET))
    recording, truth = Recording("A", society, {}), {}
    for _ in range(turns):
        society.step()
        recording.after_turn(0)
        [me] = society._state.agents.values()
        groups = [*me.beliefs.values(), *(kept.beliefs for _, kept in me.rules.known() if kept)]
        truth[society.turn] = {title(b.name, b.key): content(b) for group in groups for b in group.values()}
    snapshots = dict(replayed(json.loads(b"".join(recording.finish()["minds"].json())), "beliefs 1"))
    assert len(snapshots) >= 300
    assert any("Twice|1" in rows for rows in snapshots.values())
    for turn, rows in snapshots.items():
        assert {key: row[0] for key, row in rows.items()} == truth[turn], turn


def test_a_large_group_of_beliefs_is_cut_and_crowds_out_no_other_and_its_rest_shows_when_it_shrinks(cli):
    statements = f"""for (1 >> N <= 9000) +Belief: Many|(N)|{{'Text': '{"x" * 300}'}};
        wait 1; +Belief: Rare|1; wait 1; for (1 >> N <= 8990) -Belief: Many|(N);"""
    cli("run", write("a.bt", agent(statements)), "--report", REPORT)
    data = recorded()["minds"]
    beliefs, agents = dict(replayed(data, "beliefs 1")), dict(replayed(data, "agents"))
    assert "Rare|1" in beliefs[2]
    assert 3000 < len(beliefs[2]) == 9002 - agents[2]["1"][2][0] < 6000
    assert (len(beliefs[3]), agents[3]["1"][2][0]) == (12, 0)


def test_floods_of_orders_and_marks_are_cut(cli):
    flood = """for (1 >> N <= 3000) { !Draw:Text[N, !Random, 'x']; if (N % 3 == 0) !WalkTo[!Random, N]; }"""
    cli("run", write("a.bt", agent(flood, clauses="*Repeat: true")), "--turns=50", "--report", REPORT)
    data = recorded()
    assert 5000 < len(data["orders"]["rows"]) < data["orders"]["total"] == 50_000
    assert data["marksLeftOut"] == 50 * 2500


@pytest.mark.parametrize("text", ["x" * 100, "xxx" + "\U00020000" * 10], ids=["long", "of wide letters"])
def test_the_reasons_of_a_crowd_are_cut(cli, text):
    plans = "".join(
        f"+Plan: P{n} {{ *VerifyConditions: {{ Belief:B|1|Text == '{n}' }} }} !Trigger[P{n}];"
        for n in range(20)
    )
    source = f"Agent: A InitBeliefs: {{ +Belief: B|1|{{'Text': '{text}'}}; }} InitPlans: {{ {plans} }}"
    cli("run", f"{write('a.bt', source)}:1000", "--report", REPORT)
    *_, (_, plans) = replayed(recorded()["minds"], "plans 7")
    assert ("xxx" in plans["P0"][3][1], plans["P6"][3][1]) == (True, "its reason did not fit in the report")


def test_the_dead_are_let_go():
    source = """Agent: Mayfly InitPlans: {
        +Plan: Held {} +Plan: Blocked { *VerifyConditions: { Belief:No } }
        +Plan: Main { *Execute: { !Suspend[Held]; !Draw:Text[1, 1, 'x']; !Halt; +Belief: B|1;
            wait 2; !Die; } }
        !Trigger[Blocked]; !Trigger[Main]; }"""
    module, society = botalk.loads(source), ObservableSociety(World())
    recording = Recording("A", society, {})
    for _ in range(200):
        society.add(module)
        society.step()
        recording.after_turn(0)
    gc.collect()
    assert sum(type(each) is Agent and each.module is module for each in gc.get_objects()) < 10
