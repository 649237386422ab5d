"""What a rule may call and read, and the variables of rules and queries."""

import random

import pytest
from checking import codes, errors, module, running
from command_line import write

from botalk.compiler.bridge import queries
from botalk.compiler.errors import CompileError
from botalk.match.compiling import compile_bot


def ruled(rules, commands="", name="Main", uses=""):
    """The rules start on line 3."""
    return module(name, uses, f"InitBeliefs: {{ {rules} }}\nInitCommands: {{ {commands} }}")


def reading(name, other):
    return f"+Rule: {name}|Me if (Belief:{other});"


def test_the_built_in_commands_that_a_rule_may_call():
    commands = queries.catalogue().commands
    allowed = {name for name, each in commands.items() if each.group in ("numbers", "data", "senses")}
    allowed = allowed - {"Append", "Remove"} | {"MyId", "Agents"}
    options = {"goals": ":Go", "marks": ":Circle[1, 1, 1]", "message": ":Achieve|Broadcast['Go']"}
    calls = [
        f"!{name}" + options.get(each.group, f"[{', '.join(['(1)'] * len(each.labels))}]")
        for name, each in commands.items()
    ]
    rules = "\n".join(f"+Rule: A|Me if ({call});" for call in calls)
    assert errors(ruled(rules)) == [
        ("main", line, "misplaced") for line, name in enumerate(commands, 3) if name not in allowed
    ]


@pytest.mark.parametrize(
    "rule",
    [
        "A|(CALL)",
        "A|Me|{'X': CALL}",
        "A|Me foreach (X in [CALL])",
        "A|Me with (X = CALL) if (X)",
        "A|Me if ([X foreach (X in []) by (!Abs[CALL])])",
    ],
)
def test_every_part_of_a_rule_counts(rule):
    assert codes(ruled(f"+Rule: {rule.replace('CALL', '!Random')};")) == ["misplaced"]
    assert codes(ruled(f"+Rule: {rule.replace('CALL', '!Gamestate:Turn')};")) == []


@pytest.mark.parametrize(
    ("body", "is_allowed"),
    [
        ("{ +Var: L = []; foreach (X in Belief:KnownAgents) L += [X]; L = !Reverse[L]; return L; }", True),
        ("{ $Belief: Made|Me; return Made; }", True),
        ("{ while (!MyId > 9) return !C; }", True),
        ("{ if (false) !Log[1]; }", False),
        ("{ !Assert[true, '']; }", False),
        ("{ +Belief: B|Me; }", False),
        ("{ -Belief: KnownAgents; }", False),
        ("{ -Plan: P; }", False),
        ("{ -Perception: P; }", False),
        ("{ +Var: L = []; L[0] = 1; }", False),
        ("{ Belief:KnownAgents|Me|Id += 1; }", False),
        (";", False),
    ],
)
@pytest.mark.parametrize("called", ["C", "Ping", "Pong"])
@pytest.mark.parametrize("is_used", [False, True])
def test_defined_commands(body, is_allowed, called, is_used):
    commands = f"+Command: Ping {{ !Pong; }} +Command: Pong {{ !Ping; !C; }} +Command: C {body}"
    main = ruled(f"+Rule: A|Me if (!{called});", *(("", "Main", "Used") if is_used else (commands,)))
    found = errors(main, used=ruled("", commands, "Used"))
    assert found == ([] if is_allowed else [("main", 3, "misplaced")])


@pytest.mark.parametrize(
    ("theirs", "own", "expected"),
    [
        ("{ }", "{ !Log[1]; }", [("main", 4, "misplaced")]),
        ("{ !Log[1]; }", "{ }", [("main", 3, "misplaced")]),
    ],
)
def test_a_call_is_bound_where_it_is_written(theirs, own, expected):
    used = ruled("", f"+Command: Outer {{ !Inner; }} +Command: Inner {theirs}", "Used")
    main = ruled("+Rule: A|Me if (!Outer)\nif (!Inner);", f"+Command: Inner {own}", uses="Used")
    assert errors(main, used=used) == expected


def test_a_defined_command_is_judged_by_its_body_and_not_its_name():
    used = ruled("", "+Command: Random { return 4; } +Command: Abs['X'] { !Log[X]; }", "Used")
    main = ruled("+Rule: A|(!Random)\nif (!Abs[1]);", uses="Used")
    assert errors(main, used=used) == [("main", 4, "misplaced")]


def test_an_unknown_command_is_one_error():
    main = ruled("+Rule: A|(!Nope) if (!C);", "+Command: C { !Nope; }")
    assert codes(main) == ["unknown-command", "unknown-command"]


@pytest.mark.parametrize("seed", range(20))
def test_the_rules_on_a_circle_are_those_whose_reads_lead_back(seed):
    chance = random.Random(seed)
    rules = [(chance.choice("ABCDEF"), chance.choice("ABCDEFG")) for _ in range(chance.randint(4, 12))]
    leads = set(rules)
    for middle in "ABCDEF":
        leads |= {(a, d) for a, b in leads for c, d in leads if b == middle == c}
    forms = ["Belief:{}", "Belief:{}|Me", "!Get{}", "!Via{}"]
    text = "\n".join(f"+Rule: {name}|Me if ({chance.choice(forms).format(read)});" for name, read in rules)
    commands = (
        f"+Command: Get{n} {{ return Belief:{n}; }} +Command: Via{n} {{ !Get{n}; }}" for n in "ABCDEFG"
    )
    assert errors(ruled(text, " ".join(commands))) == [
        ("main", line, "rule-cycle")
        for line, (name, read) in enumerate(rules, 3)
        if name != read and (read, name) in leads
    ]


READERS = {
    "ab": ruled(reading("A", "B"), name="Ab"),
    "ba": ruled(reading("B", "A"), name="Ba"),
    "bc": ruled(reading("B", "C"), name="Bc"),
    "ca": ruled("+Rule: C|Me if (!GetA);", "+Command: GetA { return Belief:A; }", "Ca"),
    "both": module("Both", "Ab, Ba"),
    "over_ab": ruled(reading("B", "A"), name="OverAb", uses="Ab"),
}


@pytest.mark.parametrize(
    ("uses", "own", "wrong"),
    [
        ("Ab, Bc", reading("D", "A"), []),
        ("Ab", reading("B", "A"), [("main", 3)]),
        ("Ab, Bc", reading("C", "A"), [("main", 3)]),
        ("Ca", "+Rule: A|Me if (!GetA);", []),
        ("Ab, Ca", "+Rule: B|Me if (!GetA);", [("main", 3)]),
        ("Ab, Ba", "", [("main", 2)]),
        ("Ab, Ba", reading("A", "B"), [("main", 2), ("main", 3)]),
        ("Ab, Bc, Ca", "", [("main", 2)]),
        ("Ab, Ba, Bc", "", [("main", 2)]),
        ("Both", "", [("both", 2)]),
        ("Ab, Ba, Both", "", [("both", 2)]),
        ("Bc, OverAb", "", [("over_ab", 3)]),
        ("Both, Bc, Ca", "", [("main", 2), ("both", 2)]),
    ],
)
def test_a_circle_is_reported_where_it_closes(uses, own, wrong):
    found = errors(ruled(own, uses=uses), **READERS)
    assert found == [(name, line, "rule-cycle") for name, line in wrong]


def test_the_rules_of_a_spawned_agent_are_its_own():
    assert errors(ruled(reading("A", "B")) + "InitPlans: { !Spawn[Ba]; }", **READERS) == []


def test_long_chains_of_rules_and_commands():
    rules = "\n".join(f"+Rule: R{n}|Me if (!C{n} AND Belief:R{(n + 1) % 1500});" for n in range(1500))
    commands = "\n".join(f"+Command: C{n} {{ return !C{n + 1}; }}" for n in range(1500))
    assert codes(ruled(rules, commands + "+Command: C1500 { }")) == ["rule-cycle"] * 1500


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('[[roles]]\nclasses = []\nmodules = ["Ab", "Ba"]', "role 1 cannot go together: .* `A` and `B`"),
        ('[[roles]]\nclasses = []\nmodules = ["Ab", "Bc", "Ca"]', "role 1 cannot .* `A`, `B` and `C`"),
        ('everyone = ["Ab", "Bc"]\nservices = ["Ca"]', "`services` cannot .* `A`, `B` and `C`"),
    ],
)
def test_a_bot_may_not_put_a_circle_into_one_agent(cli, keys, words):
    for name, text in READERS.items():
        write(f"bot/{name}.bt", text)
    with pytest.raises(CompileError, match=words):
        compile_bot(write("bot/botalk.toml", keys))


@pytest.mark.parametrize(
    ("read", "expected"),
    [("Near|(1)|Gap", []), ("Near|(1)|Gpa", ["unknown-entry"]), ("Naer", ["unknown-belief"])],
)
def test_a_rule_creates_its_beliefs(read, expected):
    rule = "InitBeliefs: { +Rule: Near|(X)|{'Gap': X} foreach (X in [1]); }"
    assert codes(running(f"!Log[Belief:{read}];") + rule) == expected
    nearby = module("Nearby", uses="Test", body=rule)
    assert codes(running(f"!Log[Belief:{read}];"), nearby=nearby) == expected


def test_computed_data_may_hold_any_entry():
    assert codes(running("+Belief: A|Me|true|({'X': 1}); !Log[Belief:A|Me|X];")) == []


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("+Rule: A|(Y)|{'X': X} with (X = 1) if (X) foreach (Y in [X]);", []),
        ("+Rule: A|Me if (X) with (X = 1);", ["undeclared-variable"]),
        ("+Rule: A|Me with (X = X);", ["undeclared-variable"]),
        ("+Belief: Home|Me; +Rule: A|Me if (Home);", ["undeclared-variable"]),
        ("+Rule: A|(X) with (X = 1); +Rule: A|(X) with (X = 2);", []),
        ("+Rule: A|(X) foreach (X in []) with (X = 2);", ["duplicate-variable"]),
        ("+Rule: A|Me foreach (X in []) with (Y = 1) with (_Z = 1);", ["unused-variable"]),
        ("+Rule: A|X foreach (X in []);", ["literal-key"]),
        ("+Rule: A|Me if (Belief:Unheard);", ["unknown-belief"]),
    ],
)
def test_the_names_in_a_rule(rules, expected):
    assert codes(ruled(rules)) == expected


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("!Log[[X foreach (X in []) with (Key = X) by (Key)] + [X foreach (X in [])]];", []),
        ("+Var: X = [X foreach (X in [])]; !Log[X];", []),
        ("!Log[[X foreach (X in X)]];", ["undeclared-variable"]),
        ("!Log[[1 foreach (X in [])] + X];", ["undeclared-variable"]),
        ("!Log[[[X foreach (X in [])] foreach (X in [])]];", ["duplicate-variable"]),
        ("for (0 >> I < [X foreach (X in [])]) { }", ["for-bound"]),
        ("for (0 >> I < (null ?? 3)) { }", []),
    ],
)
def test_the_names_in_a_query(statements, expected):
    assert codes(running(statements)) == expected
