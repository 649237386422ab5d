"""Right programs, and values that inference cannot know, get no warning."""

import random
import re
from pathlib import Path

import pytest
from checking import check, codes, running
from command_line import ROOT, write

from botalk.compiler.analysis import Workspace

INFERRED = set(
    re.findall(
        r"`([a-z-]+)`",
        re.search(
            r"^\| \[Warnings from inference.*", (ROOT / "docs/diagnostics.md").read_text("utf-8"), re.M
        )[0],
    )
)
RIGHT = {
    "assigned through an alias": "+Var: A = {}; +Var: L = [A]; L[0]|Late = 1; !Log[A|Late];",
    "a computed name": "+Var: A = {'B': 1}; A['Row' + 1] = 2; !Log[A|Row1];",
    "a computed key": "+Belief: Tile|First; +Belief: Tile|('a' + 1); !Log[Belief:Tile|a1];",
    "a computed string": "+Var: S = 'Idle'; S = 'Hu' + 'rt'; !Log[S == 'Hurt'];",
    "a slice": "+Var: S = !Slice['Hurts', 0, 4]; !Log[S == 'Hurt'];",
    "a setting": "+Belief: Set|Me|{'Mode': 'fast'}; !Log[Belief:Set|Me|Mode == 'careful'];",
    "a choice not yet made": "+Plan: Go['How'] { *Execute: { !Log[How == 'swim']; } } "
    "!Achieve:Go['run']; !Achieve:Go['fly'];",
    "a sentinel": "+Var: T = 'none'; T = 'house'; if (T != 'none') !Log[!Template[T]];",
    "either kind": "+Var: A = 1; A = [A]; !Log[A[0]];",
    "a tested kind": "+Var: A = 1; if (!TypeOf[A] == 'list') !Log[A[0]];",
    "an entry that is only logged": "+Var: A = {'Food': 1; 'Wood': 2; 'Foot': 3}; !Log[A|Food]; !Log[A];",
    "numbered names": "+Var: A = {'Room1': 1}; A|Room2 = 2; !Log[A|Room1];",
    "lettered names": "+Var: S = 'TeamA'; S = 'TeamB'; !Log[S == 'TeamA'];",
    "opposites": "+Var: S = 'Locked'; S = 'Unlocked'; !Log[S == 'Locked'];",
    "a copy of the world's": "+Var: Stock = !Copy[!Gamestate:Player|Resources] ?? {}; Stock|Gold = 1; "
    "!Log[Stock|Gold];",
    "an absent key, asked about": "+Belief: Open|Door; +Belief: Open|Gate; !Log[Belief:Open|Window == null];",
    "a computed goal": "+Plan: Go['A'] { *Execute: { A|New = 1; } } +Var: G = 'Go'; +Var: R = {}; "
    "!Achieve:(G)[R]; !Log[R|New];",
    "a list held false, counted": "+Belief: Rain|Now|false; !Log[Belief:Rain.length > 0];",
    "orders with no game": "!Train['spearman', 2];",
    "two callers of one helper": "!ChangeStance[!If[true, 'passive', 'violent']]; !Log[!Gamestate:Me]; "
    "+Var: Word = !If[true, 'hurt', 'well']; !Log['I am ' + Word];",
    "a helper for ids and entities": "!Attack[!If[true, 1, 2]]; "
    "!Log[!If[true, !Gamestate:Me, null] != null];",
    "tuples": "foreach (Row in [['House', 'house'], ['101', 'field']]) !Log[!Template[Row[1]]];",
    "a number in a tuple": "foreach (Room in [['101', 2]]) !Log[Room[1] * 40];",
    "an optional entry": "+Var: Cost = {'Wood': 1}; !Log[Cost|Food ?? 0]; "
    "if (Cost|Name != null) !Log[Cost|Name];",
    "a sibling word": "+Var: Wanted = 'Wood'; +Var: Sex = 'male'; !Log[Wanted == 'Food' OR Sex == 'female'];",
    "a last state": "+Var: S = 'Build'; if (S == 'Build') S = 'Built';",
    "options": "+Var: On = ['scouting', 'raids']; !Log[!Contains[On, 'walls']];",
    "a state that equals no activity": "+Var: Last = 'Waiting'; !Log[!Gamestate:Me|Activity != Last];",
    "a filler": "+Plan: Do['What'] { *Execute: { if (!MyId < 0) !Log[What|X]; } } "
    "!Achieve:Do[{'X': 1}]; !Achieve:Do[0];",
    "a record that is logged": "+Var: R = {'Turn': 1}; R|Turns = 2; !Log[R|Turn]; !Log[R];",
    "a type that may not exist": "if (!Template['dragon'] != null) !Log[1];",
    "a fact that does not hold": "+Belief: Has|Sword; if (Belief:Has|Bow) -Belief: Has|Bow;",
    "a list of votes": "+Belief: Vote|1|false; if (Belief:Vote) foreach (V in Belief:Vote) if (V) !Log[V];",
    "another civilisation": "!Log[!Template['units/maur/champion_elephant']]; !Log[!Nearby['Elephant', 9]];",
    "a crowded value": "+Var: R = {}; +Var: First = R;"
    + "".join(f"R = {{'A{n}': R}};" for n in range(300))
    + "R|Late = 1; !Log[First|Late];",
}
HELPER = "InitCommands: { +Command: If['Test', 'A', 'B'] { if (Test) return A; return B; } }"


@pytest.mark.parametrize("case", RIGHT)
def test_a_right_program(cli, case):
    write("test.bt", running(RIGHT[case]) + HELPER)
    assert cli("check", "--strict", "test.bt")[:2] == (0, "")
    assert cli("run", "test.bt").status == 0


def test_giving_up_on_one_value_leaves_the_others():
    text = running(RIGHT["a crowded value"] + "\n!Log[R|Nothing];\n!Log[!Gamestate:Me|Idel];")
    assert [text[each.start : each.end] for each in check(text)[0].diagnostics] == ["Idel"]


READER = running(
    "+Belief: Job|Now|{'Kind': 'Rest'};\n!Log[Belief:Job|Later|Depth + (Belief:Job|Now|Kind == 'Dig')];"
)


def test_the_hint_says_how_to_declare_a_hosts_belief(cli):
    write("test.bt", READER)
    [declaration] = re.findall(r"put `(.*)` under \[host\]", cli("check", "test.bt").out)[:1]
    write("botalk.toml", f"[host]\n{declaration}\n")
    assert cli("check", "test.bt").out == ""


@pytest.mark.parametrize("sign", ["[host]", "a command without a body"])
def test_nothing_is_assumed_of_a_hosts_world(cli, sign):
    text = running("!Attack[!Gamestate:Me|Ammo]; !ChangeStance['prone']; !Attack['door'];")
    write("test.bt", text)
    assert "3 warnings" in cli("check", "test.bt").err
    if sign == "[host]":
        write("botalk.toml", '[host]\nstates = ["Room"]\n')
    else:
        write("test.bt", text + "InitCommands: { +Command: Reload; }")
    assert cli("check", "test.bt").out == ""


def test_a_host_cannot_add_to_what_it_is_shown():
    text = running("+Var: Job = {'Site': 1}; !Draw[Job]; !Log[Job|Siet];")
    assert codes(text + "InitCommands: { +Command: Draw['What']; }") == ["unknown-entry"]


TELLER = """Agent: Teller
InitPlans: {
    !SendMessage:Tell|Broadcast[$Belief: Job|Later|{'Depth': 1}];
    !SendMessage:Tell|Broadcast[$Belief: Job|Now|{'Kind': 'Dig'}];
}"""


@pytest.mark.parametrize("form", ["source", "compiled", "broken"])
def test_a_file_nearby_may_tell_it(cli, form):
    write("test.bt", READER)
    teller = write("teller.bt", TELLER.replace("InitPlans", "Init Plans") if form == "broken" else TELLER)
    if form == "compiled":
        assert cli("compile", teller).status == 0
        teller.unlink()
    assert cli("check", "test.bt").out == ""


def test_a_library_is_known_with_the_bot_beside_it(cli):
    write("lib/test.bt", READER)
    assert "unknown-key" in cli("check", "lib").out
    write("bot/botalk.toml", 'paths = ["../lib"]\nservices = ["Test", "Teller"]\n')
    write("bot/teller.bt", TELLER)
    assert cli("check", "lib").out == ""


def test_a_test_may_start_a_module_that_its_bot_does_not_run(cli):
    write("botalk.toml", 'services = ["Clerk"]\n')
    write("clerk.bt", "Agent: Clerk")
    write("teller.bt", TELLER)
    assert cli("check", write("job_test.bt", READER.replace("Agent: Test", "Agent: JobTest"))).out == ""


def test_a_test_that_plays_another_bot():
    assert codes(running("!PlayBot['../bot']; !Log[!Agents[Chief]];", uses="Testing")) == []


def test_a_belief_that_is_made_to_ask_for_it_is_still_unknown():
    assert codes(running("!SendMessage:Ask|(2)[$Belief: Sky|Now]; !Log[Belief:Sky|Now|Rain];")) == []


def test_a_file_with_a_syntax_error():
    assert codes(running("!Attack[!Gamestate:Me];\n!Log[1;")) == ["syntax"]


def test_a_programs_own_compiled_form_hides_nothing(cli):
    write("test.bt", READER)
    assert "unknown-key" in cli("compile", "test.bt").err
    assert "unknown-key" in cli("check", "test.bt").out


def test_a_command_that_nothing_calls_may_get_anything():
    assert (
        codes("Agent: Tools InitCommands: { +Command: Use['A'] { return A|Any * (A|Kind == 'x'); } }") == []
    )


PROGRAMS = [ROOT / "stdlib/abot", ROOT / "stdlib/protocols", *sorted((ROOT / "examples").iterdir())]


@pytest.mark.parametrize("folder", [*filter(Path.is_dir, PROGRAMS)], ids=lambda path: path.name)
def test_our_own_programs(folder):
    reports = Workspace().check(sorted(folder.rglob("*.bt")))
    assert [each for report in reports for each in report.diagnostics if each.code in INFERRED] == []


NAMES = ["Alpha", "Beta", "Gamma"]


def generated(rng):
    """Statements that pass records about in every way, and then a line for each question about them."""

    def name():
        return rng.choice(NAMES)

    def variable():
        return rng.choice("ABCD")

    def value(depth=2):
        inner = (lambda: value(depth - 1)) if depth else variable
        forms = [
            variable,
            lambda: f"{{'{name()}': {inner()}}}",
            lambda: f"{{'Tag': '{name()}'}}",
            lambda: f"({inner()}|{name()} ?? {inner()})",
            lambda: f"!Copy[{inner()}]",
            lambda: f"!Same[{inner()}]",
            lambda: f"(L[{rng.randrange(2)}] ?? {inner()})",
            lambda: f"(Belief:Store|{name()}|Item ?? {inner()})",
            lambda: f"[X foreach (X in [{inner()}] + L)][0]".replace("X", f"X{depth}"),
        ]
        return rng.choice(forms)()

    statements = [
        lambda: f"{variable()} = {value()};",
        lambda: f"{variable()}|{name()} = {value()};",
        lambda: f"{variable()}|Tag = '{name()}';",
        lambda: f"K = '{name()}';",
        lambda: f"{variable()}[K] = {value()};",
        lambda: f"!Append[L, {value()}];",
        lambda: f"!Mark[{value()}];",
        lambda: f"+Belief: Store|(K)|{{'Item': {value()}}};",
        lambda: f"+Belief: Store|{name()}|true|({{'Item': {value()}}});",
        lambda: f"{variable()} = !Achieve:Wrap[{value()}];",
    ]
    lines = [f"+Var: {each} = {{}};" for each in "ABCD"] + ["+Var: L = []; +Var: K = 'Alpha';"]
    lines += [rng.choice(statements)() for _ in range(rng.randrange(3, 12))]
    for each in "ABCD":
        lines += [f"!Log[{each}|{entry} != null];" for entry in [*NAMES, "Marked", "Inner"]]
        lines += [f"!Log[{each}|Tag == '{entry}'];" for entry in NAMES]
    return (
        running("\n".join(lines))
        + "InitCommands: { +Command: Same['V'] { return V; } +Command: Mark['V'] { V|Marked = 1; } }"
    ).replace("!Trigger", "+Plan: Wrap['V'] { *Execute: { return {'Inner': V}; } } !Trigger")


def test_what_is_said_to_be_impossible_never_happens(cli):
    warned = 0
    for seed in range(60):
        text = generated(random.Random(seed))
        run = cli("run", write("test.bt", text))
        assert run.status == 0, text
        questions = [number for number, line in enumerate(text.split("\n"), 1) if "!Log" in line]
        answers = dict(zip(questions, re.findall(r": (\w+)$", run.out, re.M), strict=True))
        [report] = check(text)
        lines = {
            report.source.position(each.start)[0]
            for each in report.diagnostics
            if each.code in ("unknown-entry", "impossible-comparison")
        }
        assert {answers[line] for line in lines & answers.keys()} <= {"false"}, text
        warned += len(lines)
    assert warned > 300
