"""Hover, navigation, colours and rename for goals, queries and rules."""

import re

import pytest
from command_line import agent
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from botalk.compiler.syntax.tables import tables

# `@` stands before the names that are one symbol with the parameter `Block` of the goal Put.
PROGRAM = {
    "blocks.bt": """Agent: Blocks
InitBeliefs: {
    +Belief: On|A|{'Base': 'Table'};
    // What has a block on it.
    +Rule: Covered|(Top|Base)|{'By': Name}
        foreach (Top in Belief:On) with (Name = Top.key);
}
InitPlans: {
    // Nothing to do.
    +Plan: InPlace['@Block', 'Onto'] {
        *Achieves: Put
        *VerifyConditions: { Belief:On|(@Block)|Base == Onto }
    }
    +Plan: Paint['Block'] { *Execute: { !Log[Block]; } }
}
""",
    "stacker.bt": """Agent: Stacker Uses: Blocks
InitPlans: {
    +Plan: Move[@Block, Onto] {
        *Achieves: Put
        *While: { @Block }
        *Execute: {
            -Belief: On|(@Block);
            +Belief: On|(@Block)|{'Base': Onto};
            $Plan: Boast { *Execute: { !Log[@Block]; } }
        }
        *OnFail: { !Log[@Block + Error]; }
        *Finally: { !Log[[@Block + Each|By foreach (Each in Belief:Covered) by (Each.key)]]; }
    }
    +Plan: Mourn { *On: -On as Lost *Execute: { !Log[Lost.key]; } }
    +Plan: Start { *Execute: {
        !Suspend[Put]; !Resume['Put'];
        !Achieve:Put['@Block': 'A', 'Onto': 'B'] for 5;
        if (!Attempt:Move[@Block: 'A', Onto: 'C']) !Intend:Paint['Block': 'A'];
        !Intend:('Put')['@Block': 'A', 'D'];
    } }
    !Trigger[Start];
}
""",
    "far/boss.bt": "Agent: Boss InitPlans: { !Intend:Put|Broadcast['@Block': 'A', 'Onto': 'E']; }\n",
}


def ask(editor, method, marked, **more):
    """`marked` is a part of the program, with the cursor in it."""
    plain = marked.replace("‸", "")
    for name, text in PROGRAM.items():
        editor.write(name, text.replace("@", ""))
    name = next(name for name in PROGRAM if plain in editor.text(name))
    editor.open(name, editor.text(name).replace(plain, marked, 1))
    return editor.ask(method, name, **more)


def places(locations):
    return sorted(
        f"{each.uri.rpartition('/')[2][:-3]}:{each.range.start.line + 1}" for each in locations or []
    )


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("!Achieve:‸Put", "blocks:11 stacker:4"),
        ("!Intend:‸Put|Broadcast", "blocks:11 stacker:4"),
        ("('‸Put')", "blocks:11 stacker:4"),
        ("!Suspend[‸Put", "blocks:11 stacker:4"),
        ("!Attempt:‸Move", "stacker:3"),
        ("*While: { ‸Block", "stacker:3"),
        ("Boast { *Execute: { !Log[‸Block", "stacker:3"),
        ("Put['‸Block'", "blocks:10 stacker:3"),
        ("Broadcast['‸Block'", "blocks:10 stacker:3"),
        ("Paint['‸Block':", "blocks:14"),
        ("+ ‸Each|By", "stacker:12"),
        ("(‸Top|Base)", "blocks:6"),
        ("'By': ‸Name", "blocks:6"),
        ("Belief:‸Covered", "blocks:5"),
        ("-‸On as", "blocks:3 stacker:8"),
    ],
)
def test_definition(editor, marked, expected):
    assert places(ask(editor, types.TEXT_DOCUMENT_DEFINITION, marked)) == expected.split()


def test_the_references_of_a_goal(editor):
    context = types.ReferenceContext(include_declaration=False)
    found = ask(editor, types.TEXT_DOCUMENT_REFERENCES, "*Achieves: ‸Put", context=context)
    assert places(found) == ["boss:1", "stacker:16", "stacker:16", "stacker:17", "stacker:19"]


@pytest.mark.parametrize("marked", ["*While: { ‸Block", "InPlace['‸Block", "Broadcast['‸Block", "[‸Block:"])
def test_a_parameter_is_renamed_in_every_plan_and_call_of_its_goal(editor, marked):
    changes = ask(editor, types.TEXT_DOCUMENT_RENAME, marked, new_name="Piece").changes
    for name, text in PROGRAM.items():
        assert editor.edited(name, changes[editor.uri(name)]) == text.replace("@Block", "Piece")


@pytest.mark.parametrize("old", ["Put", "Move", "Onto", "On", "Covered", "Top", "Name", "Each", "Lost"])
def test_a_renamed_program_runs_the_same(editor, cli, old):
    word = re.compile(rf"(?<![*\w]){old}\b")
    text = next(text for text in PROGRAM.values() if word.search(text)).replace("@", "")
    changes = ask(editor, types.TEXT_DOCUMENT_RENAME, word.sub(f"‸{old}", text, 1), new_name="with").changes
    before = cli("run", "stacker.bt", "far/boss.bt")
    assert (before.status, before.err) == (0, "") and "['AA']" in before.out
    for name, text in PROGRAM.items():
        renamed = editor.edited(name, changes.get(editor.uri(name), []))
        assert renamed == word.sub("with", text.replace("@", ""))
        editor.write(name, renamed)
    assert cli("run", "stacker.bt", "far/boss.bt") == before


def test_a_parameter_follows_plans_that_are_linked_through_another(editor):
    text = agent(
        "+Plan: P[@] { *Achieves: G } +Plan: Q[@] { *Achieves: H } +Plan: P[@] { *Achieves: H }"
        "+Plan: R[X] { *Achieves: I } !Intend:G[@: 1]; !Intend:('G' + '')[X: 1];"
    )
    editor.open("a.bt", text.replace("Q[", "Q[‸").replace("@", "X"))
    changes = editor.ask(types.TEXT_DOCUMENT_RENAME, "a.bt", new_name="Y").changes
    assert editor.edited("a.bt", changes[editor.uri("a.bt")]) == text.replace("@", "Y")


@pytest.mark.parametrize(
    ("marked", "new", "reason"),
    [
        ("InPlace['‸Block", "Onto", "would clash"),
        ("InPlace['‸Block", "Each", "would clash in stacker.bt"),
        ("InPlace['‸Block", "Error", "changes what `Block` means at stacker.bt:11"),
        ("InPlace['‸Block", "if", "reserved word|would clash"),
        ("(‸Top|Base)", "Name", "would clash"),
        ("!Achieve:‸Put", "Paint", "already a plan"),
        ("!Achieve:‸Put", "Dying", "built-in plan"),
        ("+Rule: ‸Covered", "On", "already a belief"),
    ],
)
def test_refusals(editor, marked, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        ask(editor, types.TEXT_DOCUMENT_RENAME, marked, new_name=new)


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("!Intend:Nothing['‸X': 1];", "No known plan for `Nothing` has the parameter `X`"),
        ("+Plan: ‸G { } +Var: Y = 1; !Intend:G;", "changes what `G` means"),
        ("+Var: ‸X = 1; !Intend:Y;", "changes what `Y` means|would clash"),
    ],
)
def test_refusals_at_a_call(editor, marked, reason):
    editor.open("a.bt", agent(marked))
    with pytest.raises(JsonRpcException, match=reason):
        editor.ask(types.TEXT_DOCUMENT_RENAME, "a.bt", new_name="Y")


@pytest.mark.parametrize(
    ("marked", "parts"),
    [
        ("!Achieve:‸Put", ["Put['Block', 'Onto']", "Options:\n- `Move`\n- `InPlace` Nothing to do."]),
        ("!Intend:‸Paint", ["+Plan: Paint['Block']", "In blocks.bt"]),
        ("*While: { ‸Block", ["+Plan: Move['Block', 'Onto']", "a parameter of `Move` and its goal `Put`"]),
        ("Belief:‸Covered", ["What has a block on it.", "Entries: By", "Name}\n    foreach (Top in"]),
        ("'By': ‸Name", ["with (Name = Top.key)"]),
        ("!‸Attempt", ["!Attempt:Goal|Receiver[…]", "in place of failing"]),
        ("*‸While", ["must go on holding"]),
        ("*‸Execute", ["What the plan does."]),
        ("‸InitPlans", ["The agent's plans"]),
        ("‸for 5", ["deadline for the whole call"]),
        ("‸foreach (Each", ["A step of a query"]),
        ("‸by (", ["Sorts"]),
        ("+‸Rule", ["Derives a belief"]),
        ("+‸Belief", ["Stores a belief"]),
        ("-‸Belief", ["Removes a stored belief"]),
        ("in ‸Belief", ["Reads a list"]),
        ("|‸Broadcast", ["every other agent"]),
        ("+ ‸Error", ["fault"]),
    ],
)
def test_hover(editor, marked, parts):
    shown = ask(editor, types.TEXT_DOCUMENT_HOVER, marked).contents.value
    assert [part for part in parts if part not in shown] == []


EVERY_KEYWORD = """Agent: A Uses: B
InitBeliefs: { +Belief: N|K { *BelieveTrue: true *Data: {} } +Rule: R|K if (false) with (X = null ?? 1); }
InitPerceptions: { +Perception: W { *Perceive: {} *Continuous: true *Every: 1 } }
InitCommands: { +Command: C { return [X foreach (X in Belief:N) by (!Gamestate:Turn)]; } }
InitPlans: { +Plan: P {
    *On: N as E *Achieves: G *Priority: 1 *Repeat: true *Deadline: 1 *While: {} *VerifyConditions: {}
    *OnTrigger: {} *OnFail: {} *Finally: { -Belief: N; -Plan: P; -Perception: W; }
    *Execute: {
        +Var: V = 1 AND 2 OR NOT 3 and 4 or not Var:V;
        if (V) wait 1; elseif (NOT !Attempt:G for 1) wait until (V) for 2; else while (V) break;
        for (0 >> I < 1) foreach (J in []) continue;
    }
} }
"""


def test_every_keyword_has_help_wherever_it_stands(editor):
    found = [
        word for word in re.finditer(r"\w+|\?\?", EVERY_KEYWORD) if word[0] in {"??", *tables().keywords}
    ]
    assert {word[0] for word in found} > tables().keywords
    for word in found:
        editor.open("a.bt", f"{EVERY_KEYWORD[: word.start()]}‸{EVERY_KEYWORD[word.start() :]}")
        hover = editor.ask(types.TEXT_DOCUMENT_HOVER, "a.bt")
        assert hover and editor.text_at("a.bt", hover.range) == word[0], word


@pytest.mark.parametrize(
    "marked", ["!Log[‸with];", "!Log[{‸for: 1}];", "!Log[Belief:N|‸foreach];", "// ‸if\n"]
)
def test_a_word_that_is_not_special_there_has_no_help(editor, marked):
    editor.open("a.bt", agent(marked))
    hover = editor.ask(types.TEXT_DOCUMENT_HOVER, "a.bt")
    assert hover is None or hover.contents.value.splitlines()[-1].startswith("Holds a ")


def test_the_outline_has_rules_and_parameters(editor):
    def outline(symbols):
        return {" ".join(filter(None, (each.detail, each.name))): outline(each.children) for each in symbols}

    editor.write("blocks.bt", PROGRAM["blocks.bt"].replace("@", ""))
    assert outline(editor.ask_about(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, "blocks.bt"))["Blocks"] == {
        "InitBeliefs": {"On": {}, "rule Covered": {}},
        "InitPlans": {"InPlace": {"Block": {}, "Onto": {}, "Put": {}}, "Paint": {"Block": {}}},
    }
    assert editor.request(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams("Onto")) == []


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            "+Plan: P[by] { *While: { [by foreach (with in by) with (X = with) by (X)] } }",
            "Plan P=method by=parameter While by=parameter foreach with=variable in by=parameter "
            "with X=variable with=variable by X=variable",
        ),
        ("!Achieve:for[for: with] for by;", "Achieve=function for=method for=parameter for"),
        ("+Plan: P { *On: -with }", "Plan P=method On with=struct"),
    ],
)
def test_semantic_tokens(editor, code, expected):
    editor.open("a.bt", agent(code))
    legend = editor.server.capabilities.semantic_tokens_provider.legend.token_types
    data = editor.ask_about(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, "a.bt").data
    found, line, column = [], 0, 0
    for down, right, width, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, right + (0 if down else column)
        if line == 2:
            found.append(f"{code[column : column + width]}={legend[kind]}".removesuffix("=keyword"))
    assert " ".join(found) == expected
