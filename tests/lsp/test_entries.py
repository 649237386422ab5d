"""Definition, references and rename of entries and keys. In these texts `@` is the name in question."""

import pytest
from command_line import agent
from lsprotocol import types
from pygls.exceptions import JsonRpcException

PROGRAM = {
    "boss.bt": """Agent: Boss
InitCommands: { +Command: Job['Pay'] { return {'@': Pay}; } }
InitPlans: {
    +Plan: Lead { *Execute: {
        +Var: Other = {'Wage': 1};
        +Var: Jobs = !SortBy[[!Job[3], !Job[2]], '@'];
        Jobs[0]|‸@ += Other|Wage;
        !SendMessage:Tell|Broadcast[$Belief: Offer|Wage|{'Job': Jobs[0]; 'Wage': 7}];
    } }
    !Trigger[Lead];
}
""",
    "crew/worker.bt": """Agent: Worker /* 😀 */ InitPlans: { +Plan: Obey { *On: Offer as Event *Execute: {
    if (!Contains[Event|Job, "@"]) !Log[Event|Job['@'] + Event|Wage];
    !Log['Wage'];
} } }
""",
}


def spelled(text, name):
    return text.replace("@", name).replace("‸", "")


def open_program(editor):
    for name, text in PROGRAM.items():
        editor.write(name, spelled(text, "Wage"))
    editor.open("boss.bt", PROGRAM["boss.bt"].replace("@", "Wage"))


def rename(editor, name, new):
    return editor.ask(types.TEXT_DOCUMENT_RENAME, name, new_name=new).changes


def lines(locations):
    return sorted((each.uri.rpartition("/")[2], each.range.start.line + 1) for each in locations)


def test_definition_references_and_highlights_follow_the_value(editor):
    open_program(editor)
    assert lines(editor.ask(types.TEXT_DOCUMENT_DEFINITION, "boss.bt")) == [("boss.bt", 2)]
    context = types.ReferenceContext(include_declaration=False)
    found = editor.ask(types.TEXT_DOCUMENT_REFERENCES, "boss.bt", context=context)
    assert lines(found) == [("boss.bt", 6), ("boss.bt", 7), ("worker.bt", 2), ("worker.bt", 2)]
    assert {editor.text_at(each.uri, each.range) for each in found} == {"Wage"}
    assert len(editor.ask(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, "boss.bt")) == 3


def test_a_key_leads_to_where_it_is_made(editor):
    editor.open("a.bt", agent("+Belief: A|K;\n+Belief: B|K;\n!Log[Belief:B|‸K];"))
    assert lines(editor.ask(types.TEXT_DOCUMENT_DEFINITION, "a.bt")) == [("a.bt", 4)]


def test_a_program_with_a_renamed_entry_runs_the_same(editor, cli):
    open_program(editor)
    before = cli("run", *PROGRAM)
    assert (before.status, before.out.count("\n")) == (0, 2)
    changes = rename(editor, "boss.bt", "Été")
    for name, text in PROGRAM.items():
        assert editor.edited(name, changes[editor.uri(name)]) == spelled(text, "Été")
        editor.write(name, spelled(text, "Été"))
    assert cli("run", *PROGRAM) == before


@pytest.mark.parametrize(
    "marked",
    [
        "+Belief: B|‸@; +Belief: C|N; !Log[Belief:B|'@']; -Belief: B|@; !Log[Belief:C|N];",
        "+Belief: B|‸@; foreach (E in Belief:B) if (E.key == '@') !Log['N'];",
        "+Belief: B|K|{‸@: 1}; +Belief: B|L|{N: 2}; !Log[Belief:B|K|@ + Belief:B|L|N];",
        "+Belief: B|K|{‸@: 1}; +Belief: B|L|{@: 2}; foreach (E in Belief:B) !Log[E|@];",
        "+Var: R = {‸@: 1}; +Belief: B|K|true|(R); !Log[Belief:B|K|@];",
        "+Var: R = {‸@: 1}; +Var: S = {}; foreach (K in R) S[K] = R[K]; !Log[S|@]; !Remove[S, '@'];",
        "+Var: R = {‸@: 1}; !Log[R == {@: 1}];",
        "+Var: R = {A: [{‸@: 1}]}; !Log[R == {A: [{@: 1}]}]; !Log[{N: 1}];",
        "+Var: R = {}; R|‸@ = 1; !Log[!Copy[R]|@];",
    ],
)
def test_just_the_same_entry_or_key_is_renamed(editor, marked):
    editor.open("a.bt", agent(marked.replace("@", "N")))
    assert editor.edited("a.bt", rename(editor, "a.bt", "Y")[editor.uri("a.bt")]) == agent(
        spelled(marked, "Y")
    )


@pytest.mark.parametrize(
    ("marked", "new", "reason"),
    [
        ("!Log[!Gamestate:Me|‸Hitpoints];", "Y", "the world or Botalk itself"),
        ("!Log[Belief:KnownAgents|Me|‸Name];", "Y", "the world or Botalk itself"),
        ("+Var: I = !Intend:MainA; !Log[I|‸Done];", "Y", "the world or Botalk itself"),
        ("!Log[!Distance[{‸X: 1, Z: 2}, null]];", "Y", "the world or Botalk itself"),
        ("+Var: R = {‸Id: 1}; R = !Gamestate:Me; !Log[R|Id];", "Y", "the world or Botalk itself"),
        ("+Var: R = {‸Food: 1}; !Log[R[!Gamestate:Me|Resource]];", "Y", "the world or Botalk itself"),
        ("!Host[{‸N: 1}];", "Y", "from the host, goes to it"),
        ("+Var: R = !Host[1] ?? {‸N: 1}; !Log[R|N];", "Y", "from the host, goes to it"),
        ("+Belief: B|‸K; !Host[Belief:B];", "Y", "from the host, goes to it"),
        ("+Var: R = {‸N1: 1}; !Log[R['N' + 1]];", "Y", "reached by a computed name"),
        ("+Var: R = {‸N: 1};\n+Var: K = 'N'; !Log[R[K]];", "Y", r"computed name \(a.bt:4\)"),
        ("+Belief: B|‸K1; !Log[Belief:B|('K' + 1)];", "Y", "reached by a computed name"),
        *[
            (f"foreach (K in {{‸N: 1}}) {use};", "Y", "uses it as text")
            for use in ("!Log[!Contains['No', K]]", "!Train[K + 'x', 1]", "!Trigger[K]", "!Achieve:(K)")
        ],
        ("+Belief: B|‸K; !Log[!Template[Belief:B[0].key]];", "Y", "uses it as text"),
        ("+Var: R = {‸N: 1};\nR|M = 2;", "M", r"`M` is already in use \(a.bt:4\)"),
        ("+Belief: B|‸K; +Belief: B|L;", "L", "already in use"),
        ("foreach (K in {‸N: 1}) !Log[K == 'Y'];", "Y", "already in use"),
        ("+Belief: B|‸K; !Log[!Contains[['Y'], Belief:B[0].key]];", "Y", "already in use"),
        ("!Log[{‸N: 1} == {Y: 1}];", "Y", "already in use"),
        ("!Log[!Distance[{‸N: null, X: 1, Z: 2}, null]];", "Position", "`Position` is a name that the world"),
        ("+Var: R = {‸N: 1}; !Log[R[!Gamestate:Me|Resource]];", "Food", "`Food` is a name that the world"),
        ("+Var: R = {‸N: 1}; !Log[R.keys == ['N']];", "Y", "reached by a computed name"),
        ("!Log[{‸N: 1} == !Host[1]];", "Y", "from the host, goes to it"),
        ("+Belief: B|K|{‸N: 1}; +Belief: B|K|true|(!Host[1]);", "Y", "from the host, goes to it"),
        ("+Var: S = {}; S['N' + 1] = 2; +Belief: B|K|{‸N1: 1}; +Belief: B|K|true|(S);", "Y", "computed name"),
        ("+Belief: B|‸K;", "true", "reserved word"),
        ("!Log[{‸N: 1}];", "AND", "reserved word"),
        ("!Log[{‸N: 1}];", "a b", "is not a name"),
        ("!Log[{N: 1}|‸M];", "Y", "Nothing in the program makes"),
        ("!Log[{‸N: 1}]; !Log[1 1 1];", "Y", "Mend the error at a.bt:3"),
    ],
)
def test_refusals(editor, marked, new, reason):
    editor.write("tools.bt", "Agent: Tools InitCommands: { +Command: Host['Value']; }")
    editor.open("a.bt", agent(marked, uses="Tools" if "!Host" in marked else ""))
    with pytest.raises(JsonRpcException, match=reason):
        rename(editor, "a.bt", new)


def test_an_entry_of_the_standard_library_is_refused(editor):
    editor.open("a.bt", agent("!Log[Belief:Tuning|Market|‸WalkPenalty];", uses="Tuning"))
    with pytest.raises(JsonRpcException, match=r"standard library \(tuning.bt:"):
        rename(editor, "a.bt", "Y")


def test_an_entry_that_the_project_tunes_is_refused(editor):
    editor.write("botalk.toml", 'name = "B"\nservices = ["A"]\n[tunable.A]\n"Knobs|Me|Speed" = [1, 2]\n')
    editor.open("a.bt", "Agent: A InitBeliefs: { +Belief: Knobs|Me|{'‸Speed': 1}; }")
    with pytest.raises(JsonRpcException, match=r"botalk\.toml names `Speed`"):
        rename(editor, "a.bt", "Y")


def test_a_rename_reaches_another_project_through_a_shared_module(editor):
    editor.write("lib/kit.bt", "Agent: Kit InitCommands: { +Command: Make { return {'Size': 1}; } }")
    for bot in ("one", "two"):
        editor.write(f"{bot}/botalk.toml", f'name = "{bot}"\nservices = ["A"]\npaths = ["../lib"]\n')
        editor.write(f"{bot}/a.bt", agent("!Log[(!Make)|Size];", uses="Kit"))
    editor.open("one/a.bt", agent("!Log[(!Make)|‸Size];", uses="Kit"))
    assert {uri.split("/")[-2] for uri in rename(editor, "one/a.bt", "Bulk")} == {"one", "two", "lib"}


def test_a_rename_follows_a_value_through_an_agent_that_only_passes_it_on(editor):
    relay = "!SendMessage:Tell|Broadcast[$Belief: Echo|Now|{'Of': Belief:News|Now}];"
    editor.write("relay/r.bt", agent(relay, name="R"))
    editor.write("far/b.bt", agent("!Log[Belief:Echo|Now|Of|Size];", name="B"))
    editor.open("a.bt", agent("!SendMessage:Tell|Broadcast[$Belief: News|Now|{'‸Size': 1}];"))
    assert set(rename(editor, "a.bt", "Bulk")) == {editor.uri("a.bt"), editor.uri("far/b.bt")}


def test_a_rename_follows_a_value_through_an_agent_that_passes_it_to_a_goal(editor):
    plan = "Agent: {} InitPlans: {{ +Plan: {}['V'] {{ *Execute: {{ {} }} }} }}"
    editor.write("relay/r.bt", plan.format("R", "Pass", "!Intend:Show|Broadcast['V': V];"))
    editor.write("far/b.bt", plan.format("B", "Show", "!Log[V|Size];"))
    editor.open("a.bt", agent("!Intend:Pass|Broadcast['V': {'‸Size': 1}];"))
    assert set(rename(editor, "a.bt", "Bulk")) == {editor.uri("a.bt"), editor.uri("far/b.bt")}


def test_a_use_is_found_through_a_project_that_never_names_the_entry(editor):
    editor.write("lib/use.bt", "Agent: Use InitCommands: { +Command: Show['R'] { !Log[R|Size]; } }")
    editor.write("bots/one/botalk.toml", 'name = "One"\nservices = ["A"]\npaths = ["../../lib"]\n')
    editor.write("bots/one/a.bt", agent("!Show[!Make];", uses="Kit, Use"))
    editor.open("lib/kit.bt", "Agent: Kit InitCommands: { +Command: Make { return {'‸Size': 1}; } }")
    found = editor.ask(types.TEXT_DOCUMENT_REFERENCES, "lib/kit.bt", context=types.ReferenceContext(True))
    assert lines(found) == [("kit.bt", 1), ("use.bt", 1)]
