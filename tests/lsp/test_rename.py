import re
import shutil

import pytest
from command_line import ROOT, agent, write
from lsprotocol import types
from pygls.exceptions import JsonRpcException

PROGRAM = {
    "tools.bt": """Agent: Tools
InitCommands: {
    +Command: Twice['Amount'] { return Amount * 2; }
    +Command: Start[PlanName] { !Trigger[PlanName]; }
}
""",
    "boss.bt": """Agent: Boss Uses: Tools
InitPerceptions: {
    +Perception: Watch { *Perceive: { !Log['watching']; !Deactivate[Watch]; } }
    !Activate['PerceptionName': 'Watch'];
}
InitPlans: {
    +Plan: Lead { *Execute: {
        +Var: Total = !Twice['Amount': 2] + !Twice[Amount: 1];
        for (0 >> Step < 2) Var:Total += Step;
        $Belief: Order|One|{'Size': Total};
        $Plan: Dance { *Execute: { !Log[Total]; } }
        foreach (Hand in !Agents[Worker]) {
            !SendMessage:Tell|Hand[Order];
            !SendMessage:TellHow|(Hand)['Plan': Dance];
            !SendMessage:Achieve|Hand["Dance"];
            !SendMessage:Achieve|Hand[Rest];
        }
        wait 2;
        -Perception: Watch;
        -Plan: Lead;
    } }
    !Start[Lead];
}
""",
    "crew/worker.bt": """\ufeffAgent: Worker /* 😀 */ InitPlans: { +Plan: Obey { *On: Order as Event\r
    *Execute: {\r
        if (Event.name == 'Order') !Log[Belief:Order|One|Size + Belief:Order.length];\r
        -Belief: Order;\r
    } }\r
    +Plan: Sleep { *Achieves: Rest *Execute: { !Log[!IsAlreadyTriggered[('Rest')]]; } }\r
}\r
""",
}


def rename(editor, name, new):
    return editor.ask(types.TEXT_DOCUMENT_RENAME, name, new_name=new).changes


@pytest.mark.parametrize(
    "old", ["Twice", "Amount", "Watch", "Lead", "Total", "Step", "Order", "Dance", "Hand", "Rest", "Event"]
)
def test_a_renamed_program_runs_the_same(editor, cli, old):
    for name, text in PROGRAM.items():
        editor.write(name, text)
    before = cli("run", "boss.bt", "crew/worker.bt")
    assert (before.status, before.out.count("\n")) == (0, 4)
    word = re.compile(rf"\b{old}\b")
    opened = next(name for name in ("boss.bt", "crew/worker.bt") if word.search(PROGRAM[name]))
    editor.open(opened, word.sub(f"‸{old}", PROGRAM[opened], count=1))
    changes = rename(editor, opened, "Été")
    for name, text in PROGRAM.items():
        renamed = editor.edited(name, changes.get(editor.uri(name), []))
        assert renamed.lstrip("\ufeff") == word.sub("Été", text).lstrip("\ufeff")
        editor.write(name, renamed)
    assert cli("run", "boss.bt", "crew/worker.bt") == before


@pytest.mark.parametrize(
    "marked",
    [
        "if (1) { +Var: ‸@ = 1; !Log[@]; } else { +Var: X = 2; !Log[X]; }",
        "+Belief: ‸@|X|{X: 1}; !Log[Belief:@|X|X + @|X + 'X']; /* X */ +Plan: X { } !Trigger[X];",
        "+Plan: X { } +Perception: ‸@ { } !Activate[@]; !Trigger['X'];",
        "+Plan: ‸@ { } +Var: X = 'Other'; !Trigger[X]; !Trigger['@'];",
    ],
)
def test_other_things_of_that_name_stay(editor, marked):
    editor.open("a.bt", agent(marked.replace("@", "X")))
    renamed = editor.edited("a.bt", rename(editor, "a.bt", "Y")[editor.uri("a.bt")])
    assert renamed == agent(marked.replace("@", "Y").replace("‸", ""))


def test_a_command_of_another_program_stays(editor):
    text = "Agent: A InitCommands: { +Command: Hop { !Hop; } }"
    editor.write("b.bt", text)
    editor.open("a.bt", text.replace("!", "!‸"))
    assert {uri: len(edits) for uri, edits in rename(editor, "a.bt", "Skip").items()} == {
        editor.uri("a.bt"): 2
    }


@pytest.mark.parametrize(
    ("marked", "new", "reason"),
    [
        *[("+Var: ‸X = 1;", new, "is not a name") for new in ("", "1a", "a b", "a;", " a", "'a'")],
        *[("+Var: ‸X = 1; !Log[X];", new, "reserved word") for new in ("if", "AND", "null", "Belief")],
        ("+Belief: ‸B|K; !Log[B];", "true", "would clash"),
        ("+Var: ‸X = 1; +Var: Y = 2;", "Y", "would clash"),
        ("+Var: ‸X = 1; !Trigger[Walk];", "Walk", "changes what `Walk` means at a.bt:3"),
        ("+Var: X = 1; +Belief: ‸B|K; !Log[B];", "X", "changes what `B` means"),
        ("+Belief: ‸B|K;", "Taken", r"already a belief `Taken` \(tools.bt:2\)"),
        ("+Plan: ‸P { }", "MainA", "already a plan"),
        ("+Plan: ‸P { }", "Dying", "built-in plan"),
        ("+Plan: ‸Dying { }", "Y", "built into Botalk"),
        ("!Log[Belief:‸KnownAgents];", "Y", "built into Botalk"),
        ("+Plan: P { *OnFail: { !Log[‸Error]; } }", "Y", "built into Botalk"),
        ("!‸Log[1];", "Y", "built into Botalk"),
        ("!Log['‸Message': 1];", "Y", "built into Botalk"),
        ("!‸Hop;", "Log", "built-in command"),
        ("!‸Hop;", "Turn", "would clash in tools.bt"),
        ("!‸Turn[1];", "Y", "The world supplies"),
        ("!‸Nope;", "Y", "No known module"),
        ("!Log[‸1];", "Y", "Only a variable"),
        ("+Var: ‸X = 1; !Log[X X X];", "Y", "Mend the error at a.bt:3"),
    ],
)
def test_refusals(editor, marked, new, reason):
    commands = "InitCommands: { +Command: Hop { } +Command: Turn['Angle']; }"
    editor.write("tools.bt", f"Agent: Tools {commands}\nInitBeliefs: {{ +Belief: Taken|Me; }}")
    editor.open("a.bt", agent(marked, uses="Tools"))
    with pytest.raises(JsonRpcException, match=reason):
        rename(editor, "a.bt", new)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ('[host]\nbeliefs = ["Knobs"]', "the host supplies `Knobs`"),
        ('services = ["A"]\n[tunable.A]\n"Knobs|Me|Speed" = [1, 2]', r"botalk\.toml names `Knobs`"),
    ],
)
def test_a_belief_that_the_project_names_is_refused(editor, settings, reason):
    editor.write("botalk.toml", settings)
    editor.open("a.bt", "Agent: A InitBeliefs: { +Belief: ‸Knobs|Me|{'Speed': 1}; }")
    with pytest.raises(JsonRpcException, match=reason):
        rename(editor, "a.bt", "Y")


def test_a_string_that_may_be_the_name_is_pointed_out(editor):
    editor.open("a.bt", agent("+Plan: ‸Walk { }\n+Var: Next = 'Walk'; !Trigger[Next];"))
    assert editor.text_at("a.bt", editor.ask(types.TEXT_DOCUMENT_PREPARE_RENAME, "a.bt")) == "Walk"
    assert len(rename(editor, "a.bt", "Run")[editor.uri("a.bt")]) == 1
    assert "'Walk' was left as it is (a.bt:4)" in editor.client.messages.pop().message


def test_the_standard_librarys_names_are_refused(new_editor, tmp_path):
    package = tmp_path / ".installed/botalk"
    shutil.copytree(ROOT / "botalk", package)
    for part in ("grammar", "lsp", "prolog", "stdlib"):
        shutil.copytree(ROOT / part, package / part)
    write(package / "stdlib/chores.bt", "Agent: Chores InitCommands: { +Command: Hop { !Trigger[Sweep]; } }")
    editor = new_editor(env={"PYTHONPATH": str(package.parent), "PYTHONSAFEPATH": "1"})
    for marked in ("!‸Hop;", "+Plan: ‸Sweep { }"):
        editor.open("a.bt", agent(marked, uses="Chores"))
        with pytest.raises(JsonRpcException, match=r"standard library \(chores.bt:1\)"):
            rename(editor, "a.bt", "Y")


def test_a_file_named_in_capitals_is_searched(editor):
    editor.write("deep/BOSS.BT", agent("!SendMessage:Achieve|Broadcast[Rest];"))
    editor.open("worker.bt", "Agent: Worker InitPlans: { +Plan: Re‸st { } }")
    assert set(rename(editor, "worker.bt", "Sleep")) == {editor.uri("worker.bt"), editor.uri("deep/BOSS.BT")}
