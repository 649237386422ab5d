"""A budget on the work, the agents and the memory of a whole society."""

import random
import shutil

import pytest
from command_line import ROOT
from generated_programs import program
from simulation import Transcript, load, main, plans

import botalk
from botalk.runtime.hooks import Budget, ObservableSociety
from botalk.runtime.observer import Observer

WORK = 20_000
SMALL = Budget(work=WORK, agents=20, megabytes=1)
OUT_OF_WORK = "this agent alone did more than the budget of 20,000 units of work a turn"
TOO_HEAVY = "the agents hold more than the budget of 1 MB"
COUNTING = "+Var: Sum = 0; for (0 >> I < 500) Sum += I;"


class Ordered(Transcript):
    def __init__(self):
        super().__init__()
        self.orders = []

    def speak(self, agent, text):
        self.log(agent, text)

    def end_turn(self, orders):
        self.orders.append(len(orders))


def society_of(module, agents=1, budget=SMALL):
    world = Ordered()
    society = ObservableSociety(world)
    society.budget = budget
    module = load(module) if isinstance(module, str) else module
    for _ in range(agents):
        society.add(module)
    return society, world


def spending(society, steps):
    spent = []
    for _ in range(steps):
        society.step()
        spent.append(society.spent)
    return spent


def finish_turn(society):
    while not society.step():
        pass


def repeating(statements, more=""):
    return plans(f"{more} +Plan: Main {{ *Repeat: true *Execute: {{ {statements} }} }} !Trigger[Main];")


def many(count, text):
    return " ".join(text.replace("#", str(number)) for number in range(count))


@pytest.mark.parametrize("figures", [{"work": 0}, {"agents": 1.5}, {"megabytes": True}])
def test_a_budget_has_whole_figures(figures):
    with pytest.raises(ValueError, match=f"`{next(iter(figures))}` is a whole number above 0"):
        Budget(**figures)


def test_a_society_that_needs_three_budgets_runs_at_a_third_of_the_speed():
    society, world = society_of(repeating(COUNTING + "!WalkTo['X': 1, 'Z': 2];"), 18)
    finish_turn(society)
    assert [society.step() for _ in range(6)] == [False, False, True] * 2
    assert (world.orders, world.faults, society.overspent) == ([18] * 3, [], None)
    assert not society.step()
    assert WORK < society.spent < 1.2 * WORK
    assert society.overspent == (
        "Turn 4 needs more than the budget of 20,000 units of work, and 100% so far went on the agents of T."
    )


def test_a_budget_is_given_or_taken_only_between_turns():
    society, _ = society_of(repeating(COUNTING), 18)
    assert not society.step()
    with pytest.raises(RuntimeError, match="only between turns"):
        society.budget = None
    society.budget = Budget()
    assert society.step()
    society.budget = None
    assert (society.step(), society.spent, society.budget) == (True, 0, None)


def test_an_endless_clause_faults_at_its_line_and_cleans_up():
    endless = "+Plan: P { *Execute: {\nwhile (true) {}\n} *Finally: { !Log['tidy']; } } !Trigger[P];"
    society, world = society_of(plans(endless))
    spending(society, 3)
    [fault] = world.faults
    assert (fault.line, world.texts, society.idle) == (3, ["tidy"], True)
    assert fault.message.startswith(OUT_OF_WORK)


def test_init_goes_on_after_an_endless_statement():
    commands = "InitCommands: { +Command: Spin { while (true) {} } }"
    society, world = society_of(plans("!Spin; !Log['born'];", more=commands))
    finish_turn(society)
    assert (world.texts, len(world.faults)) == (["born"], 1)


HOSTILE = {
    "a long body": repeating(f"+Var: X = 1; for (0 >> I < 100) {{ {many(300, 'X = X * X;')} }}"),
    "a long query": repeating(
        f"+Var: L = [{'1, ' * 99}1]; if ([0 foreach (X in L) if ({'X + ' * 300}1)]) {{}}"
    ),
    "a long key": repeating(
        "+Var: T = 'ab'; for (0 >> I < 15) T += T; +Var: R = {}; R[T + 'c'] = 1; T += 'c';"
        "for (0 >> I < 1000) R[T] = I;"
    ),
    "endless cleanup": plans(
        "+Plan: P { *Repeat: true *OnTrigger: { } *Execute: { while (true) {} }"
        "*OnFail: { !Trigger[P]; while (true) {} } *Finally: { while (true) {} } } !Trigger[P];"
    ),
    "many handlers": repeating("for (0 >> I < 50) +Belief: B|1;", many(100, "+Plan: H# { *On: B }")),
    "many events": repeating(
        "for (0 >> I < 500) +Belief: B|1;", f"+Plan: H {{ *On: B *Execute: {{ {COUNTING} }} }}"
    ),
    "many faults": repeating(
        "for (0 >> I < 500) +Belief: B|1;", "+Plan: H { *On: B *Execute: { !Sqrt[-1]; } }"
    ),
    "many conditions": repeating(
        "for (0 >> I < 100) !Intend:G;", "+Plan: G { *Execute: { wait until (!Random > 2); } }"
    ),
    "breeding": repeating("!Intend:G;", "+Plan: G { *Execute: { !Intend:G; !Intend:G; wait 1; } }"),
    "many Finally clauses": repeating(
        "for (0 >> I < 200) !Intend:G; wait 2; !ClearMind;",
        "+Plan: G { *Execute: { wait 9; } *Finally: { while (true) {} } }",
    ),
    "endless rules": plans("!Log[Belief:N.length];").replace(
        "InitPlans", "InitBeliefs: { +Belief: N|0; +Rule: N|(X.key + 1) foreach (X in Belief:N); } InitPlans"
    ),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_one_agent_cannot_spend_much_more_than_the_budget(name):
    society, _ = society_of(HOSTILE[name])
    faults = []
    society.hear_faults(lambda _agent, fault, _handled: faults.append(str(fault)))
    assert WORK / 2 < max(spending(society, 30)) < 4 * WORK
    assert any(OUT_OF_WORK in each for each in faults)


def test_a_flood_of_mail_pauses_the_turn_and_is_not_the_receivers_fault():
    society, world = society_of(
        main("for (0 >> I < 300) !SendMessage:Tell|(1)[$Belief: B|(!MyId * 1000 + I)];"),
        10,
        Budget(work=WORK),
    )
    assert max(spending(society, 30)) < 2 * WORK
    assert (len(society.beliefs(1, "B")), world.faults) == (3000, [])


def test_spawning_stops_at_the_budget():
    society, world = society_of(main("!Spawn[T]; !Spawn[T];"))
    spending(society, 12)
    assert len(society.agents) == 20
    assert set(world.messages) == {"more than the budget of 20 agents"}


HOARDS = {
    "beliefs": repeating("for (0 >> I < 20) +Belief: B|(!Random);"),
    "variables": main("+Var: X = 0; while (true) { for (0 >> I < 50) X = [X]; wait 1; }"),
    "texts": main(
        "+Var: T = 'ab'; for (0 >> I < 9) T += T; +Var: L = []; while (true) { !Append[L, T + 1]; wait 1; }"
    ),
    "events": repeating("for (0 >> I < 20) +Belief: B|1;", "+Plan: H { *On: B *Execute: { wait 9999; } }"),
    "intentions": repeating("for (0 >> I < 5) !Intend:G;", "+Plan: G { *Execute: { wait 9999; } }"),
    "mail": repeating("!SendMessage:Tell|Broadcast[$Belief: B|(!Random)];"),
}


@pytest.mark.parametrize("name", HOARDS)
def test_what_many_agents_hoard_slowly_comes_to_a_fault(name):
    society, world = society_of(HOARDS[name], 10)
    while society.turn < 400 and not world.faults:
        society.step()
    assert society.turn > 5
    assert TOO_HEAVY in world.messages[0]


def test_a_hoard_within_one_clause_is_stopped_there():
    hoard = "+Var: T = 'ab'; for (0 >> I < 15) T += T; +Var: L = []; while (true) !Append[L, T + 1];"
    society, world = society_of(main(hoard), budget=Budget(work=10**8, megabytes=1))
    assert society.step()
    assert world.messages[0].startswith(TOO_HEAVY)


def test_the_hoarder_gets_the_fault_and_its_death_makes_room():
    society, world = society_of(repeating("for (0 >> I < 100) +Belief: B|(!Random);"))
    society.add(load(repeating("+Belief: Light|1|{'Turn': !Gamestate:Turn};")))
    spending(society, 150)
    assert [fault.agent for fault in world.faults] == [1]
    finish_turn(society)
    society.remove(1)
    society.add(load(main("+Belief: B|1; !Log['room'];")), id=1 + 2)
    finish_turn(society)
    assert (world.texts, len(world.faults)) == (["room"], 1)


def test_a_restored_run_is_held_to_the_budget():
    society, _ = society_of(main("foreach (X in [1, 2]) { !Log[X]; wait 1; } while (true) {}"), budget=None)
    society.step()
    world = Ordered()
    restored = ObservableSociety.from_snapshot(society.snapshot(), world)
    restored.budget = SMALL
    assert max(spending(restored, 4)) < 2 * WORK
    assert world.texts == ["2"]
    assert world.messages[0].startswith(OUT_OF_WORK)


def test_a_reload_is_paid_for_and_its_code_is_held_to_the_budget():
    text = plans(many(40, "+Plan: P# { }") + "+Plan: Main { *Execute: { BODY } } TRIGGER")
    society, world = society_of(botalk.loads(text.replace("BODY", "").replace("TRIGGER", "")), 10)
    finish_turn(society)
    society.reload(
        botalk.loads(text.replace("BODY", "while (true) {}").replace("TRIGGER", "!Trigger[Main];"))
    )
    assert not society.step()
    assert world.faults == []
    finish_turn(society)
    assert [each.startswith(OUT_OF_WORK) for each in world.messages] == [True] * 10


def test_a_society_with_no_budget_may_share_its_modules():
    module = load(main("for (0 >> I < 50000) {} !Log['done'];"))
    (held, held_world), (free, free_world) = society_of(module), society_of(module, budget=None)
    held.step()
    free.step()
    assert (held_world.texts, free_world.texts) == ([], ["done"])


def history(module, budget, observer=None):
    society, world = society_of(module, 3, budget)
    if observer is not None:
        society.observe(observer)
    spent = []
    while society.turn < 15 and len(world.lines) < 600:
        while not society.step():
            spent.append(society.spent)
    return (world.lines, world.faults, world.orders), spent


def test_generated_programs_do_the_same_under_a_budget_and_spend_the_same_when_observed():
    pauses = 0
    for seed in range(30):
        source = program(random.Random(seed), 0.7, [])
        module = load(source)
        assert history(module, None)[0] == history(module, Budget(work=10**6))[0], source
        for work in (1, 150, 600):
            tight = history(module, Budget(work=work))
            assert tight == history(module, Budget(work=work), Observer()), source
            pauses += len(tight[1])
    assert pauses > 500


def test_modules_that_release_0_1_compiled_run_under_a_budget(tmp_path):
    shutil.copytree(ROOT / "tests/stored/0.1/compiled", tmp_path, dirs_exist_ok=True)
    for file in list(tmp_path.rglob("*.py.txt")):
        file.rename(file.with_suffix(""))
    module = botalk.load(tmp_path / "expedition.py")
    free, _ = history(module, None)
    held, spent = history(module, Budget(work=20_000))
    assert held == free
    assert free[0]
    assert spent


def test_lost_turns_put_off_what_falls_due_in_them():
    sleeper = load(
        "Agent: S InitPerceptions: { +Perception: Look { *Perceive: { !Log['looks']; } } !Activate[Look]; }"
        "InitPlans: { +Plan: Nap { *Execute: { wait 2; !Log['wakes']; } } !Intend:Nap; !Trigger[Nap]; }"
    )
    society, world = society_of(sleeper)
    society.step()
    for _ in range(18):
        society.add(load(main(COUNTING)))
    while not society.step():
        society.lose_turn()
    society.step()
    assert world.timeline == ["1 looks", "2 looks", "5 looks", "5 wakes", "5 wakes"]
