"""One error for each mistake, in the user's words, and a tree all the same."""

import random
import re
from pathlib import Path

import pytest

from botalk.compiler.bridge.terms import term
from botalk.compiler.source import Source
from botalk.compiler.syntax import lark_text, parse, tokens

PROGRAM = """\
Agent: Guard
InitCommands: {
    +Command: Twice['X'] {
        return X * 2;
    }
}
InitPlans: {
    +Plan: Defend {
        *VerifyConditions: { Belief:Intruder.length > 0 }
        *Execute: {
            +Var: Near = [1, "two"]; /* both */
            for (0 >> I < 3) {
                if (I == 1) {
                    +Belief: Seen|(I)|true|{'N': !Twice[I];};
                } else {
                    wait until (Near);
                }
            }
            !SendMessage:Tell|Broadcast['Belief': Belief:Seen];
        }
    }
    !Trigger['PlanName': 'Defend'];
}
"""


def parsed(text, name="a.bt"):
    return parse(Source.of(Path(name), text))


def in_plan(statement):
    return f"Agent: A\nInitPlans: {{\n  +Plan: P {{ *Execute: {{\n    {statement}\n    !After;\n  }} }}\n}}\n"


def shape(tree):
    return re.sub(r"at\(\d+,\d+,\d+\),?", "", term(tree)).replace("'", "")


def shown(text, name="a.bt"):
    source = Source.of(Path(name), text)

    def underlined(start, end, mark, words):
        line, column = source.position(start)
        underline = " " * (column - 1) + mark * max(1, end - start)
        return f"{line:3} | {source.line_text(line)}\n    | {underline} {words}"

    lines = []
    for error in parse(source).errors:
        lines.append(underlined(error.start, error.end, "^", f"{error.code}: {error.message}"))
        lines += (underlined(label.start, label.end, "-", label.text) for label in error.labels)
        lines += [f"hint: {error.hint}"] if error.hint else []
    return "\n".join(lines)


def fixed(text):
    ((fix,),) = (error.fixes for error in parsed(text).errors)
    return text[: fix.start] + fix.text + text[fix.end :]


FIXABLE = {
    "semicolon after command": "!Log['a']",
    "semicolon before belief": "X = 1\n    +Belief: A|Me|true|{};",
    "semicolon twice": "X = 1;;",
    "semicolon for comma": "!WalkTo[1; 2];",
    "comma": "!WalkTo[1 2];",
    "colon": "+Var X = 1;",
    "square bracket": "!Log['a';",
    "parenthesis": "if (X > 0 { }",
    "plus": "Belief: A|Me|true|{'X': 1};",
    "exclamation mark": "Log['a'];",
    "var": "var X = 1;",
    "lower case": "+var: X = 1;",
    "elif": "if (X) { } elif (Y) { }",
    "misspelt return": "retrun X;",
    "misspelt clause": "+Plan: Q { *Exeute: { } }",
    "star": "+Plan: Q { Execute: { } }",
    "direction": "for (0 > I < 3) { }",
    "assigned property": "X.Y = 1;",
    "ampersands": "if (A&&B) { }",
    "bars": "if (A || B) { }",
    "hash": "# a note",
    "escape": r"X = 'C:\games';",
    "minus": "−Belief: A;",
    "dash": "X –= 1;",
    "at least": "if (X ≥ 1) { }",
    "full width": "X = 1；",
    "single quotes": "!Log[‘a’];",
    "double quotes": "!Log[“it's”];",
    "closing quote": "!Log['a’];",
    "zero width": "X =\u200b 1;",
}
OTHERS = {
    "value": "+Var: X = 1 +;",
    "operator": "X = 12abc;",
    "reserved": "+Var: if = 1;",
    "reserved assigned": "while = 1;",
    "chained comparison": "X = A < B < C;",
    "round arguments": "!Log('a');",
    "function call": "print('a');",
    "not": "if (!(A)) { }",
    "unclosed string": "!Log['a];",
    "apostrophe": "!Log['it's'];",
    "bare condition": "if X > 0 { !Log[1]; }",
    "lone else": "else { !Log[1]; }",
    "C loop": "for (I = 0; I < 3; I++) { !Log[I]; }",
    "no key": "+Belief: A;",
    "stored argument": "!A[+Belief: B|Me];",
    "unknown clause": "+Plan: Q { *Frob: { X = 1; } }",
    "no clause": "+Plan: Q { !Log[1]; }",
    "huge number": "X = 1e999;",
}
FILES = {
    "empty": "",
    "comments": "// nothing\n",
    "prose": "Dear reader,\nit's a (short) letter.\n",
    "python": "import sys\n\ndef main():\n    print('a')\n",
    "no header": "InitPlans: { }\n",
    "no name": "Agent:\n",
    "lower-case header": "agent: A\n",
    "misspelt section": "Agent: A\nInitPlan: { !Log[1]; }\n",
    "unknown section": "Agent: A\nRules: { !Log[1]; }\nInitPlans: { }\n",
    "outside": "Agent: A\n+Plan: P { }\n+Plan: Q { }\n",
    "late uses": "Agent: A\nInitPlans: { }\nUses: B\n",
    "unclosed comment": "Agent: A\nInitPlans: { /* a\n}\n",
    "cut": "Agent: A\nInitPlans: {\n  !Log[1,",
    "unclosed if": PROGRAM.replace("(Near);\n                }", "(Near);"),
    "unclosed section": PROGRAM.replace("}\nInitPlans", "InitPlans"),
    "no opening brace": PROGRAM.replace("else {", "else"),
}


@pytest.mark.parametrize("case", [*FIXABLE, *OTHERS])
def test_a_mistake_in_a_statement(case, snapshot):
    text = in_plan({**FIXABLE, **OTHERS}[case])
    result = parsed(text)
    assert len(result.errors) == 1
    assert "name(After)" in shape(result.tree)
    assert shown(text) == snapshot


@pytest.mark.parametrize("case", FILES)
def test_a_mistake_in_a_file(case, snapshot):
    assert len(parsed(FILES[case]).errors) == 1
    assert shown(FILES[case]) == snapshot


@pytest.mark.parametrize("case", FIXABLE)
def test_the_fix_mends_it(case):
    assert parsed(fixed(in_plan(FIXABLE[case]))).errors == []


def test_python_is_told_by_its_file_name_too():
    (error,) = parsed('"""\nAgent: A\n"""\n', "a.py").errors
    assert error.message == "this is Python, not Botalk source"


def test_four_mistakes_give_four_errors():
    text = PROGRAM.replace("* 2", "* * 2").replace("*Verify", "*Verfy").replace('"two"];', '"two"]')
    text = text.replace("(Near)", "(Near Far Away ]")
    source = Source(Path("a.bt"), text)
    assert [source.position(error.start)[0] for error in parse(source).errors] == [4, 9, 11, 16]


def test_mistakes_on_neighbouring_lines_are_each_reported():
    assert len(parsed(in_plan("X = 1\n    Y = = 2;\n    !Log[1 2 3];\n    ) ( ;")).errors) == 4


@pytest.mark.parametrize("line", [4, 11, 14, 16, 19])
def test_a_missing_semicolon_loses_nothing(line):
    lines = PROGRAM.split("\n")
    lines[line - 1] = "".join(lines[line - 1].rsplit(";", 1))
    assert shape(parsed("\n".join(lines)).tree) == shape(parsed(PROGRAM).tree)


@pytest.mark.parametrize(
    ("closer", "opener"), [(5, 3), (6, 2), (17, 15), (18, 12), (20, 10), (21, 8), (23, 7)]
)
def test_an_unclosed_brace_is_found_by_the_indentation(closer, opener):
    lines = PROGRAM.split("\n")
    del lines[closer - 1]
    source = Source(Path("a.bt"), "\n".join(lines))
    result = parse(source)
    ((label,),) = (error.labels for error in result.errors)
    assert source.position(label.start)[0] == opener
    assert shape(result.tree) == shape(parsed(PROGRAM).tree)
    assert fixed(source.text) == PROGRAM


@pytest.mark.parametrize(
    ("statement", "kept"),
    [
        ("+Var: X = 1 2 ) 3;", "new_var(declare(X,_),broken())"),
        ("+Var: X;", "new_var(declare(X,_),broken())"),
        ("$Belief: B|Me|maybe|so;", "new_belief(unstored,declare(B,_)"),
        ("+Plan: Q ( ) { }", "new_plan(stored,declare(Q,_)"),
        ("+Plan: Q { *Execute: { ) ( } *Repeat: true }", "clause(name(Repeat),boolean(true))"),
        ("+Command: F('A', 'B') { }", "definition(name(F),[declare(A,_),declare(B,_)]"),
        ("for (0 >> I to 3) { !Body; }", "(declare(I,_),broken(),block([do(command(name(Body)"),
        ("if (A) { } elseif (B C D) { !Body; }", "branch(broken(),block([do(command(name(Body)"),
        ("!Log['a' B];", "[broken(),do(command(name(After)"),
    ],
)
def test_what_survives_a_mistake(statement, kept):
    result = parsed(in_plan(statement))
    assert len(result.errors) == 1
    assert kept in shape(result.tree)


@pytest.mark.parametrize("head", ["(0 >> I < 3)", "(I == 1)", "else", "Defend", "Twice['X']"])
def test_a_missing_opening_brace_is_put_back(head):
    assert fixed(PROGRAM.replace(f"{head} {{", head)) == PROGRAM


def test_what_was_expected_at_the_first_error():
    assert parsed(in_plan("X = 1 2;\n) ;")).expected == ("an operator", "`;`")
    assert parsed(PROGRAM).expected == ()
    assert "broken\t…" in lark_text(Source(Path("a.bt"), in_plan("X = ;")))


def test_every_cut_of_a_valid_file_gives_at_most_one_error():
    complete = []
    for length in range(len(PROGRAM)):
        result = parsed(PROGRAM[:length])
        assert len(result.errors) <= 1, PROGRAM[:length]
        assert result.tree or length < len("Agent")
        complete += [] if result.errors else [PROGRAM[:length].rstrip()]
    assert all(text.count("{") == text.count("}") for text in complete)


def test_leaving_out_any_one_token_gives_at_most_one_error():
    for token in tokens(Source(Path("a.bt"), PROGRAM)):
        text = f"{PROGRAM[: token.start]} {PROGRAM[token.end :]}"
        assert len(parsed(text).errors) <= 1, shown(text)


def test_mangled_programs_give_sound_errors_and_trees():
    chance = random.Random(2)
    pieces = [token.text for token in tokens(Source(Path("a.bt"), PROGRAM))]
    pieces += [*"'\"\\\n{}‘”−#@\0\ud800é", "/*", "||", "else", "Uses", "1e999"]
    for _ in range(600):
        text = PROGRAM
        for _ in range(chance.choice([1, 2, 5, 30])):
            start = chance.randrange(len(text) + 1)
            text = text[:start] + chance.choice(pieces) + text[start + chance.choice([0, 0, 1, 9]) :]
        result = parsed(text)
        assert result.tree or result.errors
        assert term(result.tree).isascii()
        for error in result.errors:
            assert 0 <= error.start <= error.end <= len(text)
            assert not re.search(r"NAME|RESERVED|BROKEN|NUMBER|STRING|\$END|\n", error.message)
        pending = [result.tree] if result.tree else []
        while pending:
            node = pending.pop()
            assert 0 <= node.start <= node.end <= len(text), text
            pending += node.children()
