"""What goes into a helper and what comes out, through `botalk run`."""

import sys
from pathlib import Path

import pytest
from command_line import agent, write
from helped import COUNTER, HOST, TELLTALE, imports, logged, project

import botalk


def test_it_gets_plain_copies_in_the_order_of_the_labels(cli):
    python = """
        def Spoil(one, other, plan):
            seen = repr((one, other, plan))
            one["data"]["Items"].append(3)
            other.clear()
            return seen
    """
    statements = """+Belief: Bag|1|{'Items': [1, 2.5]}; +Var: R = {'A': null; 'B': true};
        +Plan: Nap { *Execute: {} }
        !Log[!Spoil['Held': Belief:Bag|1, 'Record': R, 'Plan': Nap]];
        !Log[[Belief:Bag|1|Items, R|B]];"""
    ran = cli("run", project(python, ["Spoil['Held', 'Record', 'Plan']"], statements))
    belief = {"name": "Bag", "key": 1, "data": {"Items": [1, 2.5]}, "believe_true": True, "source": 1}
    assert logged(ran.out) == [repr((belief, {"A": None, "B": True}, "Nap")), "[[1, 2.5], true]"], ran


def test_numpy_results_are_converted_and_later_changes_do_not_show(cli):
    python = """
        import numpy as np
        kept = [1]
        def Figures():
            kept.append(2)
            return {"Grid": np.eye(2), "N": np.int8(3), "Yes": np.bool_(True), "Kept": kept}
    """
    ran = cli(
        "run",
        project(python, ["Figures"], "+Var: F = !Figures; !Figures; !Log[[F|Grid, F|N, F|Yes, F|Kept]];"),
    )
    assert ran == (0, "[1] A#1: [[[1, 0], [0, 1]], 3, true, [1, 2]]\n", "")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return inner()", "`!F` failed at helpers.py:5: KeyError: 'gone'"),
        ("json.loads('')", "`!F` failed at helpers.py:3: JSONDecodeError: Expecting value"),
        ("raise botalk.Fault('no way')", "`!F` failed at helpers.py:3: no way"),
        ("sys.exit(3)", "helpers.py:3: a helper may not exit, and this one called sys.exit(3)"),
        ("return functools.cache(F)()", "`!F` failed at helpers.py:3: RecursionError"),
        ("import asyncio; raise asyncio.CancelledError", "`!F` failed at helpers.py:3: CancelledError"),
        ("import nowhere", "helpers.py:3: ModuleNotFoundError: No module named 'nowhere'"),
        ("return {'A': [{1}]}", "helpers.py:2: Botalk has no value of type set, in the result of !F['A'][0]"),
        ("return float('nan')", "helpers.py:2: Botalk has no number nan"),
    ],
)
def test_what_goes_wrong_is_a_fault_that_a_plan_can_handle(cli, body, said):
    python = (
        f"import botalk, functools, json, sys\ndef F():\n    {body}\ndef inner():\n    return {{}}['gone']\n"
    )
    ran = cli("run", project(python, ["F"], "!F;"))
    assert (ran.status, ran.out) == (1, "")
    assert ran.err.startswith("a.bt:3: fault in A#1, turn 1: ") and said in ran.err
    handled = cli("run", project(python, ["F"], "!F;", clauses="*OnFail: { !Log[Error]; }"))
    assert (handled.status, handled.err) == (0, "") and said in handled.out


@pytest.mark.parametrize(
    ("python", "said"),
    [
        (
            "def far(x): ...",
            "a.bt declares `!Far`, but there is no function `Far` in helpers.py; did you mean `far`?",
        ),
        ("\n\ndef Far(): ...", "helpers.py:1: `Far` cannot supply `!Far['X']` of a.bt: too many positional"),
        ("def Far(x, y): ...", "missing a required argument: 'y'"),
        ("Far = 3", "it is a value of type int, and no function"),
        ("async def Far(x): ...", "with no `async` or `yield`"),
        ("x = 1\ndef Far(x:\n", "cannot import the helpers: helpers.py:2: SyntaxError: "),
        ("x = 1\nimport nowhere", "helpers.py:2: ModuleNotFoundError: No module named 'nowhere'"),
        ("import broken", "broken.py:1: SyntaxError: "),
        ("import sys\nsys.exit()", "helpers.py:2: a helper may not exit"),
        ("x = 1\0", "cannot import the helpers: helpers.py"),
    ],
)
@pytest.mark.parametrize("verb", ["run", "repl", "play", "tournament"])
def test_a_mistake_is_one_line_before_the_first_turn(cli, verb, python, said):
    write("broken.py", "def")
    ran = cli(verb, project(python, ["Far['X']"], "!Log['begun'];"))
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert said in ran.err


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ("3", "must be a file, or a list of files"),
        ('""', "must be a file, or a list of files"),
        ('"helpers"', "has `helpers`, which is not a .py file"),
        ('["gone.py"]', "has `gone.py`, which cannot be found"),
        ('"a\\u0000.py"', "which cannot be found"),
    ],
)
def test_a_wrong_key(cli, value, said):
    write("botalk.toml", f"[host]\npython = {value}\n")
    ran = cli("run", write("a.bt", "Agent: A"))
    assert ran.status == 1 and said in ran.err and "botalk.toml:2" in ran.err


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf# \xc3\xa9\r\n", b"# coding: latin-1\r\n# \xe9\r\n"])
def test_files_as_other_editors_save_them(cli, start):
    file = project("", ["One"], "!Log[!One];")
    Path("helpers.py").write_bytes(start + b"def One():\r\n    return 1\r\n")
    assert cli("run", file) == (0, "[1] A#1: 1\n", "")
    assert cli("check", "--strict", file).status == 0


def test_a_function_named_like_an_order_is_called_only_where_it_is_declared(cli):
    project(
        "def Halt(): return 'helped'\ndef WalkTo(x, z): return 'helped'",
        ["Halt"],
        "!Log[!Halt]; !WalkTo[1, 2];",
    )
    ran = cli("run", "a.bt", write("b.bt", agent("!Halt;", name="B")))
    assert ran.out == "[1] A#1: helped\n[1] A#1 orders WalkTo['X': 1, 'Z': 2]\n[1] B#2 orders Halt\n"


def test_a_condition_asks_in_every_turn_and_a_rule_may_not(cli):
    file = project(COUNTER, ["Count"], "wait until (!Count >= 5); !Log['now'];")
    assert cli("run", file).out == "[5] A#1: now\n"
    write(file, file.read_text() + "InitBeliefs: { +Rule: Big|1 if (!Count > 1); }")
    assert "a rule cannot call `!Count`" in cli("run", file).err


def test_it_imports_neighbours_and_leaves_no_trace_of_them(cli):
    python = """
        from __future__ import annotations
        import dataclasses, json, pickle
        from pathlib import Path
        from tools import deep
        import loose.part

        @dataclasses.dataclass
        class Point:
            x: int

        def All():
            import late
            point = pickle.loads(pickle.dumps(Point(4)))
            data = json.loads(Path(__file__).with_name("n.json").read_text())
            return [deep.N, loose.part.N, late.N, point.x, data]
    """
    files = {"tools/__init__.py": "", "tools/deep.py": "from .deeper import N", "tools/deeper.py": "N = 1"}
    files |= {"loose/part.py": "N = 2", "late.py": "N = 3", "n.json": "5", "json.py": "raise ValueError"}
    for name, text in files.items():
        write(f"bot/{name}", text)
    before = list(sys.meta_path), sys.modules.get("helpers"), sys.getrecursionlimit()
    assert cli("run", project(python, ["All"], "!Log[!All];", folder="bot")) == (
        0,
        "[1] A#1: [1, 2, 3, 4, 5]\n",
        "",
    )
    assert (sys.meta_path, sys.modules.get("helpers"), sys.getrecursionlimit()) == before
    assert not {"tools.deep", "loose", "late"} & sys.modules.keys()
    assert not list(Path().rglob("__pycache__"))


def test_a_pickle_finds_a_neighbour_that_a_statement_names(cli):
    write("model.py", "WEIGHT = 7")
    python = "import pickle\ndef Weight(): return pickle.loads(b'cmodel\\nWEIGHT\\n.')\n"
    assert "add `import model`" in cli("run", project(python, ["Weight"], "!Weight;")).err
    assert logged(cli("run", project(python + "import model", ["Weight"], "!Log[!Weight];")).out) == ["7"]


def test_each_project_in_a_run_has_its_own(cli):
    one = project("def Who(): return 'one'", ["Who"], "!Log[!Who];", folder="one")
    two = project("def Who(): return 'two'", ["Who"], "!Log[!Who];", folder="two")
    plain = write("a.bt", agent("!Who;") + "InitCommands: { +Command: Who; }")
    assert cli("run", one, two, plain).out == "[1] A#1: one\n[1] A#2: two\n[1] A#3 orders Who\n"


def test_a_host_program_gets_the_command_itself(cli):
    class Host(botalk.World):
        helpers = supplier = "its own"

        def call(self, command):
            return "hosted"

    society = botalk.Society(Host())
    society.add(botalk.load(project(TELLTALE + COUNTER, ["Count"], "+Belief: Got|(!Count);")))
    society.step()
    assert (list(society.beliefs(1, "Got")), imports()) == (["hosted"], 0)


def test_tests_start_afresh_and_keep_their_tools(cli):
    project(
        COUNTER + "def Put(*all): return 'helped'",
        ["Count"],
        "+Belief: Got|(!Count);",
        toml='services = ["A"]\n',
    )
    body = """*Execute: { +Var: Id = !Start['A']; !Assert[!Count == 1, 'own']; !Play; wait 2;
        !Assert[!BeliefsOf[Id, 'Got'] AND !Count == 4, 'shared'];
        !Assert[!Put['oak', 0, 9, 9] != 'helped', 'tool']; }"""
    plans = f"+Plan: TestOne {{ {body} }} +Plan: TestTwo {{ {body} }}"
    write(
        "a_test.bt", f"Agent: T Uses: Testing InitCommands: {{ +Command: Count; }} InitPlans: {{ {plans} }}"
    )
    ran = cli("test")
    assert ran.status == 0 and "2 passed" in ran.out, ran.out
    write("helpers.py", "import nowhere")
    write("other/botalk.toml", "")
    write("other/b_test.bt", "Agent: B InitPlans: { +Plan: TestIt { *Execute: {} } }")
    ran = cli("test")
    assert "1 passed, 2 failed" in ran.out and "helpers.py:1: ModuleNotFoundError" in ran.out


def test_agents_that_need_none_import_none(cli):
    project(TELLTALE, [], "!Log['done'];")
    assert (logged(cli("run", "a.bt").out), imports()) == (["done"], 0)


def test_the_other_verbs_never_import_it(cli):
    file = project(TELLTALE + COUNTER, ["Count"], "!Log[!Count];", toml='services = ["A"]\n')
    for command in (
        ["check", "--strict", file],
        ["check", "botalk.toml"],
        ["fmt", file],
        ["tree", file],
        ["compile", file],
    ):
        assert cli(*command).status == 0
    assert cli("run", "a.py").out == "[1] A#1 orders Count\n[1] A#1: null\n"
    assert imports() == 0
    assert (cli("run", file).status, imports()) == (0, 1)


@pytest.mark.parametrize(
    ("python", "said"),
    [
        ("def Far(x): ...", None),
        ("from math import sqrt as Far", None),
        ("try:\n    Far = abs\nexcept ValueError:\n    pass", None),
        ("from other import *", None),
        ("globals()['Far'] = abs", None),
        ("def set_up():\n    global Far\n    Far = abs\nset_up()", None),
        ("def far(x): ...", "did you mean `far`?"),
        ("class Box:\n    def Far(x): ...", "there is no function `Far` in helpers.py"),
        ("\nx = (", "helpers.py:1 has a syntax error"),
    ],
)
def test_the_checker_reads_its_text(cli, python, said):
    statements = "+Belief: Spot|1|{'X': 1}; !Log[!Far[Belief:Spot]|Any|Thing + 1];"
    checked = cli("check", project(python, ["Far['X']"], statements, toml='services = ["A"]\n'))
    assert checked.out.count("warning[") == checked.out.count("warning[missing-helper]") == bool(said)
    assert (said or "") in checked.out


def test_a_file_named_like_a_standard_module(cli):
    file = project("", ["Root['X']"], "!Log[!Root[9]];")
    write("botalk.toml", HOST.replace("helpers", "math"))
    write("math.py", "from math import sqrt as Root")
    assert cli("run", file) == (0, "[1] A#1: 3\n", "")
