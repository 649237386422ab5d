"""Rules: what they derive, who sees it, and what stops them."""

import pytest
from simulation import Transcript, load, main, plans, python_of, simulate

import botalk
from botalk.runtime.bdi import cycle
from botalk.runtime.values.code import combined


def believing(beliefs, statements, name="T", more=""):
    return main(statements, name, f"InitBeliefs: {{ {beliefs} }}\n{more}")


def shown(beliefs, statements, more=""):
    world = simulate(believing(beliefs, statements, more=more))
    return world.texts + world.messages


def started(source, world=None, count=1):
    society = botalk.Society(world or Transcript())
    module = load(source)
    for _ in range(count):
        society.add(module)
    society.step()
    return society


KEYS = "!Log[[B.key foreach (B in Belief:{})]];".format
HURT = """
    +Belief: Unit|Ann|{Hp: 3; Bag: [[1]]};
    +Rule: Hurt|(U.key)|{Bag: U|Bag} foreach (U in Belief:Unit) if (U|Hp < 9);"""


def test_every_way_of_reading_sees_stored_and_then_derived_beliefs():
    reads = (
        "Belief:N.length, Belief:N[1].key, Belief:N|(2).source, Belief:N|A|Is, Belief:N|(null), NOT Belief:N"
    )
    beliefs = "+Rule: N|(K)|{Is: K} foreach (K in [4 / 2, 'A', 2]); +Belief: N|Z;"
    assert shown(beliefs, f"!Log[[{reads}]];") == ["[3, 2, 1, 'A', null, false]"]


def test_steps_come_in_any_order():
    beliefs = """
        +Rule: N|(K) with (L = [1, 2, 3]) if (L) foreach (K in L) if (NOT K == 2) with (M = K) if (M);
        +Rule: N|Never if (false) foreach (K in [1]);"""
    assert shown(beliefs, KEYS("N")) == ["[1, 3]"]


def test_a_rule_counts_from_its_statement_on():
    beliefs = (
        "+Belief: Seen|1|{Count: Belief:N.length}; +Rule: N|A; +Belief: Seen|2|{Count: Belief:N.length};"
    )
    assert shown(
        beliefs + "+Rule: N|B;", "!Log[[S|Count foreach (S in Belief:Seen)] + [Belief:N.length]];"
    ) == ["[0, 1, 2]"]


def test_a_used_module_sees_the_rules_of_the_agent_whose_own_come_first():
    base = believing("+Rule: N|A|{By: 'base'}; +Rule: N|B|{By: 'base'};", "!Log[Belief:N];", "Base")
    middle = "Agent: Middle Uses: Base InitBeliefs: { +Rule: N|C; +Rule: N|B|{By: 'middle'}; }"
    world = simulate(load("Agent: T Uses: Middle InitBeliefs: { +Rule: N|D; }", middle, base))
    assert world.texts == ["[N|D|true|{}, N|C|true|{}, N|B|true|{'By': 'middle'}, N|A|true|{'By': 'base'}]"]


def test_a_derived_belief_is_a_frozen_copy_that_cannot_be_removed():
    statements = """
        +Plan: Watch { *On: Hurt, -Hurt *Execute: { !Log['event']; } }
        +Var: Before = Belief:Hurt|Ann;
        !Append[Belief:Unit|Ann|Bag[0], 2];
        -Belief: Hurt|Ann; -Belief: Hurt;
        +Var: Own = !Copy[Before];
        !Append[Own|Bag[0], 3];
        !Log[[Before|Bag, Belief:Hurt|Ann|Bag, Own|Bag]];
        !Append[Before|Bag[0], 4];"""
    assert shown(HURT, statements) == [
        "[[[1]], [[1, 2]], [[1, 3]]]",
        "a list from a rule is frozen; `!Copy` gives one that can be changed",
    ]


def test_data_may_contain_itself():
    statements = "+Var: Bag = Belief:Unit|Ann|Bag; !Append[Bag, Bag]; !Log[Belief:Hurt|Ann|Bag[1][1][0]];"
    assert shown(HURT, statements) == ["[1]"]


def test_data_that_contains_itself_can_be_copied():
    statements = """
        +Var: Bag = Belief:Unit|Ann|Bag; !Append[Bag, Bag];
        +Var: Own = !Copy[Belief:Hurt|Ann|Bag]; Own[0] = 2; !Log[Own[1][1][0]];"""
    assert shown(HURT, statements) == ["2"]


@pytest.mark.parametrize("data", ["{Bag: [1]}", "{Bag: [1]; Me: Belief:KnownAgents|Me}"])
def test_a_receiver_stores_an_ordinary_belief_whose_lists_stay_frozen(data):
    asker = main("""
        !SendMessage:Ask|(2)[Belief:N];
        wait until (Belief:N);
        Belief:N|A|New = 1;
        !Log[[Belief:N|A|New, Belief:N|A.source]];
        !Append[Belief:N|A|Bag, 2];""")
    world = simulate(asker, f"Agent: Knower InitBeliefs: {{ +Rule: N|A|{data}; }}")
    assert (world.texts, ["frozen" in message for message in world.messages]) == (["[1, 2]"], [True])


def test_a_fault_in_a_rule_is_the_reader_s_even_if_a_stored_belief_wins():
    source = believing("+Belief: N|A;\n+Rule: N|(1 / 0);", "!Log[Belief:N|A];")
    (fault,) = simulate(source).faults
    assert (fault.line, fault.message) == (4, "division by zero")
    assert [call.partition(" at ")[0] for call in fault.calls] == ["in rule N", "in plan Main"]


def test_a_fault_in_a_rule_that_is_asked_for_is_reported_and_nothing_is_told():
    asker = main("!SendMessage:Ask|(2)[Belief:N]; wait 3; !Log[Belief:N];")
    world = simulate(asker, "Agent: Knower InitBeliefs: { +Belief: N|A; +Rule: N|(null); }")
    assert (world.texts, [fault.agent for fault in world.faults]) == (["[]"], [2])


def test_find_plan_sees_derived_beliefs():
    beliefs = "+Belief: At|Home; +Rule: Open|Shop if (Belief:At|Home);"
    assert shown(beliefs, "!Log[!FindPlan[[], [['Open', 'Shop']]]];") == ["[]"]


def test_the_host_sees_derived_beliefs_and_their_faults():
    society = started(believing(HURT, ""))
    assert society.beliefs(1, "Hurt")["Ann"].data == {"Bag": [[1]]}
    society.tell(1, "Unit", "Bob", {"Hp": "none"})
    society.step()
    with pytest.raises(botalk.Fault, match="compares two numbers"):
        society.beliefs(1, "Hurt")
    society.forget(1, "Unit")
    society.step()
    assert society.beliefs(1, "Hurt") == {}


class Counter(Transcript):
    """An order changes it at once."""

    senses = ("Peek",)
    count = 0

    def state(self, agent, name):
        return [0, False, 0, {"A": 1, "B": 2}, {"B": 2, "A": 1}][self.count]

    def call(self, command):
        self.count += command.is_order
        return self.count + command.arguments.get("Id", 0)


def test_a_rule_sees_the_world_change_within_a_clause():
    beliefs = """
        +Rule: Inner|A|{State: !Gamestate:Now};
        +Rule: Outer|A|{State: Belief:Inner|A|State};
        +Rule: Sensed|(!Look[10]);"""
    statements = "for (0 >> I < 5) { if (I) !Halt; !Log[[Belief:Outer|A|State, Belief:Sensed[0].key]]; }"
    assert simulate(believing(beliefs, statements), world=Counter()).texts == [
        "[0, 10]",
        "[false, 11]",
        "[0, 12]",
        "[{'A': 1; 'B': 2}, 13]",
        "[{'B': 2; 'A': 1}, 14]",
    ]


def test_a_wait_on_a_rule_sees_agents_and_turns_change():
    beliefs = "+Rule: Alone|Me if (!Agents[T].length == 1); +Rule: Late|Me if (!Gamestate:Turn > 6);"
    source = believing(
        beliefs,
        """if (!MyId == 2) { wait 2; !Die; return; }
        wait until (Belief:Alone); !Log[1];
        wait until (Belief:Late); !Log[2];""",
    )
    module = load(source)
    assert simulate(module, module).timeline == ["4 1", "7 2"]


def test_what_a_command_reads_the_rule_reads():
    command = "InitCommands: { +Command: Gold { return Belief:Stock|Me|Gold; } }"
    statements = f"{KEYS('Has')} Belief:Stock|Me|Gold += 1; {KEYS('Has')}"
    assert shown("+Belief: Stock|Me|{Gold: 1}; +Rule: Has|(!Gold);", statements, command) == ["[1]", "[2]"]


@pytest.mark.parametrize("ending", ["", "!DeTrigger[Work];", "!SendMessage:Abandon|(1)[Work];"])
def test_a_rule_sees_the_record_of_an_intention_filled_in(ending):
    statements = f"""
        +Plan: Work {{ *Execute: {{ wait 3; }} }}
        +Belief: Job|Me|{{Is: !Intend:Work}};
        !Log[Belief:Idle.length]; {ending}
        wait until (Belief:Idle); !Log['idle'];"""
    assert shown("+Rule: Idle|Me if (Belief:Job|Me|Is|Done);", statements) == ["0", "idle"]


def test_a_rule_is_not_run_again_for_what_it_has_not_read():
    """Running it for each read would pass the limit on loop passes."""
    beliefs = """
        +Belief: Range|Me|{All: []};
        +Rule: Square|(I)|{Is: I * I} with (Turn = !Gamestate:Turn) foreach (I in Belief:Range|Me|All);"""
    statements = """
        for (0 >> I < 3000) !Append[Belief:Range|Me|All, I];
        +Var: Squares = [];
        for (0 >> I < 3000) {
            !Append[Squares, Belief:Square|(I)|Is];
            +Belief: Range|Other;
            +Belief: Noise|(I);
        }
        !Log[Squares[2999]];"""
    assert shown(beliefs, statements) == [str(2999**2)]


def test_a_change_deep_in_a_belief_too_large_to_watch_is_seen():
    beliefs = "+Belief: Map|Me|{Rows: [[0]]}; +Rule: Corner|(Belief:Map|Me|Rows[0][0]);"
    statements = f"""
        for (0 >> I < 1000) !Append[Belief:Map|Me|Rows, [I]];
        {KEYS("Corner")} Belief:Map|Me|Rows[0][0] = 7; {KEYS("Corner")}"""
    assert shown(beliefs, statements) == ["[0]", "[7]"]


def test_an_agent_that_waits_on_a_rule_sleeps(monkeypatch):
    source = believing(HURT, "wait until (Belief:Hurt|Bob); !Log['woke'];")
    world = Transcript()
    society = started(source, world, count=3)
    society.step()
    society.step()
    assert society.idle
    visited = []
    think = cycle.think
    monkeypatch.setattr(cycle, "think", lambda agent: visited.append(agent.id) or think(agent))
    society.tell(2, "Unit", "Bob", {"Hp": 1})
    society.step()
    assert (visited, world.lines) == ([2], [(4, 2, "woke")])


PATH = "+Rule: Path|(L|From + '>' + L|To)|{From: L|From; To: L|To} foreach (L in Belief:Link);"
LONGER = "+Rule: Path|(P|From + '>' + L|To)|{From: P|From; To: L|To} "


@pytest.mark.parametrize(
    "steps",
    [
        "foreach (P in Belief:Path) with (L = Belief:Link|(P|To)) if (L)",
        "foreach (P in Belief:Path) foreach (L in Belief:Link) if (L|From == P|To)",
        "foreach (P in Belief:Path) foreach (L in Belief:Link)"
        " if (P|To == L.key AND NOT Belief:Path|(P|From + '>' + L|To))",
        "foreach (L in Belief:Link) foreach (P in Belief:Path) if (P|To == L|From)",
    ],
)
def test_the_closure_of_a_long_chain_is_within_the_limits(steps):
    statements = "for (299 << I >= 0) +Belief: Link|(I)|{From: I; To: I + 1}; !Log[Belief:Path.length];"
    assert shown(f"{PATH} {LONGER} {steps};", statements) == [str(300 * 301 // 2)]


@pytest.mark.parametrize(
    "rule",
    [
        "+Rule: N|(B.key + 1) foreach (B in Belief:N);",
        "+Rule: N|(Belief:N.length + [B foreach (B in Belief:N)].length);",
        "+Rule: N|(B.key + 1)|{Before: B} foreach (B in Belief:N);",
    ],
)
def test_rules_that_never_settle_are_a_fault(rule):
    (message,) = shown(f"+Belief: N|0; {rule}", "!Log[Belief:N.length];")
    assert message.startswith("the rules for `N` have not settled: ")


def test_a_circle_that_only_two_modules_together_make_is_a_fault():
    """A reload or a match can put modules together that were never checked together."""
    first = load(believing("+Rule: A|Me if (Belief:B);", "!Log[Belief:A];", "First"))
    second = load("Agent: Second InitBeliefs: { +Rule: B|Me if (Belief:A|Me); }")
    world = simulate(combined("Both", "", [first, second]))
    assert world.messages == ["rules read each other in a circle: `A` reads `B` reads `A`"]


def test_what_rules_have_frozen_counts_toward_an_agent_s_weight():
    statements = """
        +Var: Kept = [];
        for (0 >> I < 18) Belief:Big|Me|All += Belief:Big|Me|All;
        while (true) { Belief:Big|Me|All[0] = 1; !Append[Kept, Belief:Copied|Me]; wait 1; }"""
    beliefs = "+Belief: Big|Me|{All: [0]}; +Rule: Copied|Me|{All: Belief:Big|Me|All};"
    (message,) = simulate(believing(beliefs, statements), turns=100).messages
    assert "holds too much" in message


def test_a_rule_is_a_function_of_plain_loops():
    python = python_of(plans("", more=f"InitBeliefs: {{ {HURT} }}"))
    assert "\n".join(line.partition("  #")[0] for line in python.splitlines()).count("""
@module.rule("Hurt")
def Hurt__rule(me):
    for U in each_belief(me, "Unit"):
        if it__ < 9 if type(it__ := U.data.get("Hp")) in NUMBERS else numeric_less(it__, 9):
            derive(me, U.key, {"Bag": U.data.get("Bag")})
""")
