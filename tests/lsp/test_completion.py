import re

import pytest
from lsprotocol import types

from botalk.compiler.analysis import Workspace

AGENT = """Agent: Guard
InitBeliefs: {
    +Belief: Post|Me|true|{'X': 40; 'Z': 60; 'two words': 1};
    +Belief: Post|'far away' { *Data: {'Height': 1} }
    +Belief: Mood|7;
}
InitPerceptions: {
    +Perception: Watch { *Perceive: {
        foreach (Foe in !Gamestate:Enemies) +Belief: Seen|(Foe|Id)|{'Where': Foe|Position};
        Belief:Mood|7|Level = 1;
    } }
}
InitPlans: {
    +Plan: Defend {
        *Achieves: Safety
        *Execute: {
            CODE
        }
    }
    +Plan: Rest { *Execute: { +Var: Elsewhere = 1; } }
}
InitCommands: { +Command: Twice['Amount'] { return Amount * 2; } }
"""


def items(editor, text, **more):
    editor.open("guard.bt", text)
    return {item.label: item for item in editor.ask(types.TEXT_DOCUMENT_COMPLETION, "guard.bt", **more)}


def in_plan(code):
    return AGENT.replace("CODE", code)


def accept(editor, text, label):
    return editor.edited("guard.bt", [items(editor, text)[label].text_edit])


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("!SendMessage:‸", "Tell Forget Ask Achieve Abandon TellHow ForgetHow"),
        ("!Draw:‸", "Circle Line Text"),
        ("+Var: Boss = 1; !Draw:Line|‸", "Red Orange Yellow Green Blue Purple"),
        ("+Var: Boss = 1; !SendMessage:Tell|‸", "Broadcast Boss"),
        ("!WalkTo:‸", "Queued Group"),
        ("!WalkTo:Group|‸[1, 2]", "Queued"),
        ("!Log:‸", ""),
        (
            "!Log[!Gamestate:‸",
            "Turn Time Map Player Players Me Friends Allies Enemies Supplies Treasures Events",
        ),
        ("!Log[!Gamestate:Me|Position|‸", "X Z"),
        ("if (!Gamestate:Player['Resources']|W‸ > 3) {}", "Food Wood Stone Metal"),
        ("!Log[!Template['house']|Cost|‸", "Food Wood Stone Metal"),
        ("!Log[!Gamestate:Enemies|‸", ""),
        ("+Var: All = !Nearby['Unit', 9]; +Var: One = All[0]; !Log[One|Position|‸", "X Z"),
        ("foreach (E in !Gamestate:Events) { !Log[E|‸", "Kind Turn By Id Type Order Reason"),
        ("foreach (E in !SortBy[!Gamestate:Friends, 'Id']) !Log[(E|Position)|‸", "X Z"),
        ("+Var: R = {'A': !Gamestate:Map}; !Log[R|A|‸", "Size Circular"),
        ("!Log[Belief:‸", "Post Mood Seen KnownAgents Spawned"),
        ("-Belief: Post|‸", "Me 'far away'"),
        ("Belief:Post|‸", "Me 'far away'"),
        ("!Log[Belief:Mood|‸", "7"),
        ("!Log[Belief:Post|Me|‸", "X Z"),
        ("!Log[1 + Belief:Post|'far away'|‸", "Height"),
        ("!Log[Belief:Post|New|‸", "X Z Height"),
        ("Belief:Mood|7|‸", "Level"),
        ("foreach (S in Belief:Seen) !Log[S|Where|‸", "X Z"),
        ("$Belief: Bid|Me|{'Price': 1}; !Log[Bid|‸", "Price"),
        ("+Belief: Post|Me|‸", "true false"),
        ("if (true) +Belief: Mood|8|{‸", "'Level'"),
        ("!Log[Belief:Post.‸", "length keys name key believeTrue source removed"),
        ("!Log[1.‸", ""),
        ("!Log[Belief:Spawned|7|‸", "Module"),
        ("-Plan: ‸", "Defend Rest"),
        ("-Perception: ‸", "Watch"),
        ("!Trigger['PlanName': '‸", "Defend Rest Safety"),
        ("!Activate['W‸'];", "Watch"),
        ("!Log[Belief:Post|Me|‸\n'Stray': 1];", "X Z"),
        ("!WalkTo[1, '‸", "Z"),
        ("!WalkTo:Group['‸': 1]", "Ids"),
        ("+‸", "Belief Plan Perception Var"),
        ("!Log[1]\n-‸", "Belief Plan Perception"),
        ("+Var: ‸", ""),
        ("foreach (‸", ""),
        ("foreach (A ‸", "in"),
        ("// !‸", ""),
        ("/* Belief:‸ */", ""),
        ("/* one\n !‸\n three */", ""),
        ("/* one\n */ -Plan: ‸ /*\n +Plan: Gone {} */", "Defend Rest"),
        ("/* never closed\n !‸", ""),
        ("!Log['see Belief:‸'];", ""),
        ("!Log['hello !‸", ""),
        ("+Var: A = '‸';", ""),
    ],
)
def test_what_is_offered_in_a_clause(editor, code, expected):
    assert set(items(editor, in_plan(code))) == set(re.findall(r"'.*?'|\S+", expected))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("‸", "Agent"),
        ("Agent: ‸", ""),
        ("Agent: A\n‸\nInitPlans: {}", "Uses InitBeliefs InitPerceptions InitCommands"),
        ("Agent: A InitPlans: {} InitBeliefs: {} In‸", "InitPerceptions InitCommands"),
        ("Agent: A InitBeliefs: { ‸", "+Belief +Rule Belief"),
        ("Agent: A InitCommands: { ‸", "+Command"),
        ("Agent: A InitBeliefs: { !‸", ""),
        ("Agent: A InitPlans: { +Plan: P { *Execute: { if (\nInitPerceptions: { +‸", "Perception"),
        ("Agent: A InitPerceptions: { +Perception: P { *‸ *Every: 2 } }", "Perceive Continuous"),
        ("Agent: A InitPerceptions: { +Perception: P { *Perceive: { +‸", "Belief Var"),
        (
            "Agent: A InitPlans: { +Plan: P { *On: B *Execute: {}\n‸",
            "*VerifyConditions *OnFail *While *Deadline *Finally *Priority",
        ),
        ("Agent: A InitBeliefs: { +Belief: B|Me { *‸", "BelieveTrue Data"),
        ("Agent: A InitPlans: { +Plan: P { *Repeat: ‸", "true false"),
        ("Agent: A InitPlans: { +Plan: P { *On: ‸", "KnownAgents Spawned"),
        ("Agent: A InitPlans: { +Plan: P { *On: ‸\n*Execute: {} } }", "KnownAgents Spawned"),
        ("Agent: A InitPlans: { +Plan: P { *Repeat: ‸\n*On: B *Execute: {} } }", "true false"),
        ("Agent: A InitPlans: { +Plan: P { *Priority: ‸\n*Execute: {} *On: B } }", ""),
        ("Agent: A InitPlans: { +Plan: P { *Execute: { !Log[E|‸ } *On: KnownAgents as E } }", "Id Name"),
    ],
)
def test_what_is_offered_in_the_structure(editor, text, expected):
    assert set(items(editor, text)) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (in_plan("+Var: A = 1; if (A) { +Var: B = 2; } !Log[‸]; +Var: C = 3;"), "A"),
        (in_plan("+Var: A = ‸"), ""),
        (in_plan("+Var: A = []; foreach (B in ‸"), "A"),
        (in_plan("+Var: A = 1\n+Var: B = (2 +\n+Var: C = ‸"), "A B"),
        (in_plan("for (0 >> I < 3) foreach (J in []) !Log[‸"), "I J"),
        (in_plan("for (0 >> I < 3) !Log[I]; !Log[‸"), ""),
        (in_plan("for (0 >> I < 3) if (I) { +Var: A = 1; } else !Log[‸"), "I"),
        (in_plan("+Var: A = 1; +Plan: Inner { *OnFail: { !Log[‸"), "A Error"),
        ("Agent: A InitCommands: { +Command: F['P'] {} +Command: G['Q', R] { return ‸", "Q R"),
        ("Agent: A InitPlans: { +Plan: P { *Execute: { +Var: A = 1;\n *OnTrigger: { !Log[‸", ""),
    ],
)
def test_only_visible_variables_are_offered(editor, text, expected):
    found = items(editor, text)
    assert "null" in found
    variables = {label for label, item in found.items() if item.kind == types.CompletionItemKind.Variable}
    assert variables == set(expected.split())


def test_statements_are_offered_only_where_they_may_stand(editor):
    special = {"wait", "break", "else"}
    assert special & set(items(editor, in_plan("‸"))) == {"wait"}
    assert special & set(items(editor, in_plan("while (true) { if (1) {} ‸"))) == special
    assert not special & set(items(editor, "Agent: A InitCommands: { +Command: C { ‸"))


@pytest.mark.parametrize(
    ("code", "label", "result"),
    [
        ("!Wal‸", "WalkTo", "!WalkTo['X': $1, 'Z': $2];"),
        ("Tw‸", "!Twice", "!Twice['Amount': $1];"),
        ("+Var: A = !‸;", "Abs", "+Var: A = !Abs['X': $1];"),
        ("!Wa‸lk[1, 2];", "AttackWalk", "!AttackWalk[1, 2];"),
        ("!Draw:‸", "Text", "!Draw:Text['X': $1, 'Z': $2, 'Text': $3];"),
        ("!SendMessage:‸", "Achieve", "!SendMessage:Achieve|${1:Broadcast}['PlanName': $2];"),
        ("!Trigger['De‸];", "Defend", "!Trigger['Defend'];"),
        ('!Trigger["R‸xx"];', "Rest", '!Trigger["Rest"];'),
        ("!Trigger[‸];", "Rest", "!Trigger[Rest];"),
        ("!WalkTo['‸", "X", "!WalkTo['X': "),
    ],
)
def test_what_is_inserted(editor, code, label, result):
    assert accept(editor, in_plan(code), label) == in_plan(result)


@pytest.mark.parametrize("editor", ["utf-8", "utf-16"], indirect=True)
def test_the_range_is_right_after_accents_and_emoji(editor):
    text = in_plan("+Var: Été = 'é😀\u2028'; !Log[Ét‸];").replace("\n", "\r\n")
    assert accept(editor, text, "Été") == text.replace("‸", "é")


def test_a_client_without_snippets_gets_plain_text(new_editor):
    editor = new_editor(capabilities=types.ClientCapabilities())
    found = items(editor, in_plan("‸"))
    assert [found[label].text_edit.new_text for label in ("!WalkTo", "$Plan")] == ["!WalkTo", "$Plan: "]
    assert not any(item.insert_text_format == types.InsertTextFormat.Snippet for item in found.values())
    assert found["!Halt"].documentation.startswith("!Halt\n")


def test_a_typed_operator_opens_no_list(editor):
    typed = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, "+")
    assert not items(editor, in_plan("!Log[1 +‸"), context=typed)
    assert "Var" in items(editor, in_plan("+‸"), context=typed)


def test_names_come_from_other_modules(editor):
    editor.write("base.bt", "Agent: Base InitPlans: { +Plan: Deep {} }")
    editor.write("trader.bt", "Agent: Trader InitPlans: { +Plan: Sell { *Execute: { +Belief: Bid|Me; } } }")
    editor.open("job_market.bt", "Agent: JobMarket Uses: Base InitCommands: { +Command: Log['Job', 'Pay']; }")
    start = "Agent: Guard Uses: JobMarket InitPlans: { "
    modules = set(items(editor, "Agent: Guard Uses: Base, ‸"))
    assert modules & {"JobMarket", "Trader", "Base", "Guard"} == {"JobMarket", "Trader"}
    assert items(editor, start + "!‸")["Log"].detail == "!Log[Job, Pay]"
    assert set(items(editor, start + "!Trigger['PlanName': '‸")) == {"Deep"}
    assert set(items(editor, start + "!SendMessage:Achieve|Broadcast['PlanName': '‸")) == {"Deep", "Sell"}
    assert "Bid" in items(editor, start + "!Log[Belief:‸")
    assert {"Guard", "Trader"} <= set(items(editor, start + "!Log[!Agents[‸"))


def test_every_statement_snippet_parses_once_it_is_filled(editor):
    path = editor.folder / "filled.bt"
    for item in items(editor, in_plan("if (1) {} ‸")).values():
        if (
            item.insert_text_format == types.InsertTextFormat.Snippet
            and item.text_edit.new_text[-3:] != ":$0"
        ):
            code = re.sub(r"\$\{\d:(\w+)\}", r"\1", item.text_edit.new_text).replace("$0", "")
            code = re.sub(r"\$\d", "A", code.replace("{$3}", "{}").replace("return", "return "))
            text = in_plan("if (1) {} " + code.replace("\\$", "$"))
            [report] = Workspace(overlay={path: text}).check([path])
            assert not {"syntax", "command-signature"} & {each.code for each in report.diagnostics}, code
