"""`--world FILE.py:CLASS` on `run`, `test` and `repl`."""

import pickle
from pathlib import Path

import pytest
from command_line import ROOT, agent, spawn, write
from own_world import LINE_OF_MORE, SAVING, method, write_hill

import botalk
from botalk.world_choice import choose_world

JOINED = "joined by ['Climber']\n"
CLIMB = "[1] Climber#1: 0\n[2] Climber#1: 2\n[3] Climber#1: 4\n"
AT_THE_TOP = "Height: 6\nAgents: 1\n"
MINERS = ROOT / "examples/grid/miners"


def repl(*arguments, typed):
    return spawn("repl", *arguments, stdin=None, input=typed.encode())


@pytest.mark.parametrize("members", [["climber.bt"], []])
def test_a_run_ends_when_its_world_is_over_and_prints_figures_but_no_orders(cli, members):
    assert cli("run", *members, write_hill()) == (0, JOINED + CLIMB + AT_THE_TOP, "")


def test_the_only_world_of_a_file_needs_no_name(cli):
    write_hill()
    write("steep.py", "from hill import Hill\nclass Steep(Hill):\n    over = True\n")
    assert cli("run", "--world=steep.py").out.endswith("Height: 2\nAgents: 1\n")


def test_options_are_toml_or_else_strings_and_a_seed_is_passed(cli):
    write(
        "w.py",
        "import botalk\nclass W(botalk.World):\n    def __init__(self, seed, **more): print(seed, more)",
    )
    options = "a=1.5", "b=true", "c=[1, 'x']", "d=two words", "e='3'", "f=", "g=1\nh=2"
    result = cli(
        "run", "--world=w.py", "--turns=1", "--seed=7", *(f"--world-option={each}" for each in options)
    )
    given = {"a": 1.5, "b": True, "c": [1, "x"], "d": "two words", "e": "3", "f": "", "g": "1\nh=2"}
    assert result == (0, f"7 {given}\n", "")


@pytest.mark.parametrize(
    ("parameter", "value", "wanted"),
    [
        ("rain=True", "False", "true or false"),
        ("rain=True", "no", "true or false"),
        ("rain: 'bool'", "off", "true or false"),
        ("rain=None", "False", "true or false"),
        ("**more", "True", "true or false"),
        ("rain=0.1", ".5", "a number, as in 0.5"),
        ("rain: int", "5,000", "a number, as in 5"),
        ("rain='none'", "False", None),
        ("rain: int | str = 3", "heavy", None),
        ("rain=None", "heavy", None),
    ],
)
def test_a_string_is_refused_in_place_of_a_boolean_or_a_number(cli, parameter, value, wanted):
    write("w.py", f"import botalk\nclass W(botalk.World):\n    def __init__(self, {parameter}): pass")
    refusal = f"botalk: the option `rain` of W must be {wanted}, not {value!r}\n"
    result = cli("run", "--world=w.py", "--turns=1", f"--world-option=rain={value}")
    assert result == ((2, "", refusal) if wanted else (0, "", ""))


@pytest.mark.parametrize(
    ("start", "complaint"),
    [
        ("def endTurn", "never calls the world's `endTurn`; did you mean `end_turn`?"),
        ("def Call", "did you mean `call`?"),
        ("def figure", "did you mean `figures`?"),
        ("async def end_turn", "the world's `end_turn` cannot be `async`"),
        ("def _figure", ""),
        ("def stats", ""),
        ("def figures(self): return {}\n    def figure", ""),
    ],
)
def test_a_method_that_would_never_run_is_refused(cli, start, complaint):
    write("w.py", f"import botalk\nclass W(botalk.World):\n    {start}(self, *given): pass")
    result = cli("run", "--world=w.py", "--turns=1")
    assert result.status == 2 * bool(complaint) and complaint in result.err


def test_idle_agents_do_not_end_a_run_whose_world_may_wake_them(cli):
    wake = "self.society.turn == 50 and self.society.tell(1, 'Bell', 'Me')"
    world = write_hill(method("end_turn(self, orders)", wake))
    write("a.bt", agent("wait until (Belief:Bell); !Log['awake']; wait until (Belief:Other);"))
    result = cli("run", "a.bt", world)
    assert "[51] A#1: awake" in result.out
    assert "Stopped after 1000 turns" in result.err and "idle, but 1 run is still waiting" in result.err


def test_speech_reaches_the_world_and_is_printed_once(cli):
    world = write_hill(
        method("speak(self, agent, text)", "super().speak(agent, text); self.height = len(text)")
    )
    out = cli("run", write("a.bt", agent("!Speak['one line'];")), world).out
    assert out == "joined by ['A']\n[1] A#1 says: one line\nHeight: 8\nAgents: 1\n"


def test_a_fault_of_the_world_is_the_agents(cli):
    result = cli("run", "--turns=1", write_hill(method("call(self, command)", "raise botalk.Fault('fog')")))
    assert (result.status, result.err) == (1, "climber.bt:7: fault in Climber#1, turn 1: fog\n")


def test_helpers_answer_their_commands_and_the_world_the_rest(cli):
    world = write_hill()
    write("botalk.toml", '[host]\nbeliefs = ["Stride"]\npython = "helpers.py"\n')
    write("helpers.py", "def Height():\n    return 99\n")
    assert cli("run", world).out.endswith(f"[3] Climber#1: 99\n{AT_THE_TOP}")


def test_the_tools_reach_an_agent_that_the_world_loads(cli):
    result = cli("run", write_hill(), "--trace-only=Climber", "--profile")
    assert result.status == 0
    assert "order Climb[2]" in result.err and "climber.bt:7" in result.err


def test_an_agent_that_the_world_loads_is_reloaded(cli):
    edit = "p = Path('climber.bt'); text == '0' and p.write_text(p.read_text().replace('[Now]', '[-1]'))"
    world = write_hill(method("log(self, agent, text)", f"{edit}; self.top = 0 if text == '-1' else 1e9"))
    result = cli("run", world, "--reload", "--pace=50", "--turns=5000")
    assert "Reloaded climber.bt." in result.err and ": -1\n" in result.out


@pytest.mark.parametrize(
    ("signature", "body", "message"),
    [
        ("end_turn(self, orders)", "1 / 0", "failed in `end_turn`, at hill.py:{}: ZeroDivisionError"),
        ("call(self, command)", "return {}['x']", "failed in `call`, at hill.py:{}: KeyError: 'x'"),
        ("join(self, society)", "society.remove(9)", "failed in `join`, at hill.py:{}: KeyError"),
        ("__init__(self)", "open('nothing')", "failed in `__init__`, at hill.py:{}: FileNotFoundError"),
        ("end_turn(self, orders)", "raise SystemExit(3)", "at hill.py:{}: a world may not exit"),
        ("end_turn(self, orders)", "self.end_turn(orders)", "at hill.py:{}: RecursionError"),
        ("end_turn(self, orders)", "return (", "cannot import the world: hill.py:{}: SyntaxError"),
    ],
)
def test_an_exception_is_one_line_with_its_place(cli, signature, body, message):
    result = cli("run", "climber.bt", write_hill(method(signature, body)))
    assert result.status == 2
    assert message.format(LINE_OF_MORE) in result.err and result.err.count("\n") == 1


def picture(*shapes):
    return {"width": 1, "height": 1, "shapes": list(shapes)}


DOT = {"shape": "circle", "x": 0, "z": 0, "radius": 1}


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("call", "{1}", "the result of !Height"),
        ("over", "False", "it is a method; add @property"),
        ("figures", "[1]", "a dict from names to numbers, not [1]"),
        ("figures", "{'A': '1'}", "'A' must be a finite number, not '1'"),
        ("figures", "{'A': float('nan')}", "'A' must be a finite number, not nan"),
        ("figures", "{1: 1}", "the name of a figure must be a string"),
        ("figures", "{str(n): n for n in range(101)}", "101 figures, and the limit is 100"),
        ("picture", {"shapes": []}, "a dict with 'width', 'height' and 'shapes', not one with ['shapes']"),
        ("picture", picture() | {"width": 0}, "must be above 0"),
        ("picture", picture(DOT, 3), "in shapes[1], a shape must be a dict, not 3"),
        ("picture", picture({"shape": "star"}), "'line' or 'text', not 'star'"),
        ("picture", picture(DOT | {"y": 1}), "a circle has no 'y'; it has agent, colour"),
        ("picture", picture({"shape": "box", "x": 0, "z": 0}), "'width' is missing"),
        ("picture", picture(DOT | {"radius": -1}), "'radius' must be 0 or more, not -1"),
        ("picture", picture(DOT | {"colour": "gren"}), "name or #rrggbb, not 'gren'"),
        ("picture", picture(DOT | {"agent": 1.5}), "'agent' must be an agent's id"),
    ],
)
def test_a_wrong_value_is_named_with_its_method(cli, name, value, cause):
    result = cli("run", write_hill(method(f"{name}(self, *_)", f"return {value}")), "--report=r.html")
    assert result.status == 2
    assert f"botalk: the world's `{name}` is wrong, at hill.py:{LINE_OF_MORE - 1}: " in result.err
    assert cause in result.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--world=nowhere", "there is no world `nowhere`; --world takes grid, FILE.toml or FILE.py:CLASS"),
        ("--world=arena", "which `botalk play` plays"),
        ("--world=grid", "needs a map, and there is no grid.toml"),
        ("--world=lost.py:Hill", "cannot read the world lost.py"),
        ("--world=hill.py:Hil", "hill.py has no class `Hil`; did you mean `Hill`?"),
        ("--world=hill.py:Path", "`Path` in hill.py is not a subclass of botalk.World"),
        ("--world=two.py", "two.py needs the name of its world, as in two.py:B; it has A, B"),
        ("--world=two.py:B", "the world B needs --world-option size=VALUE"),
        ("--world=hill.py --world-option=strid=1", "has no option `strid`; did you mean `stride`?"),
        ("--world=hill.py --world-option=top", "takes NAME=VALUE, not `top`"),
        ("--world-option=top=1", "--world-option needs --world"),
        ("--world=hill.py --workers=2", "--world cannot go with --workers: all the agents share"),
        ("--world=hill.py --save=a.save", "Hill has no save_state or restore_state"),
    ],
)
def test_a_wrong_choice_is_refused(cli, options, cause):
    write_hill()
    write(
        "two.py",
        "from botalk import World\nclass A(World): ...\nclass B(A):\n    def __init__(self, size): ...",
    )
    result = cli("run", "climber.bt", *options.split())
    assert result.status == 2 and cause in result.err and "Climber#1" not in result.out


def test_an_error_in_an_agent_that_the_world_loads_is_a_diagnostic(cli):
    world = write_hill()
    write("climber.bt", agent("!Nope;"))
    result = cli("run", world)
    assert result.status == 1 and "--> climber.bt:3" in result.err


@pytest.mark.parametrize("members", [["climber.bt"], []])
def test_a_resumed_world_has_its_options_its_state_and_the_saved_society(cli, members):
    cli("run", *members, write_hill(SAVING), "--world-option=top=8", "--turns=2", "--save=a.save")
    cli("run", "--resume=a.save", "--allow-python", "--turns=3", "--save=a.save")
    result = cli("run", "--resume=a.save", "--allow-python")
    assert result.out == f"{JOINED}[4] Climber#1: 6\nHeight: 8\nAgents: 1\n"


def test_a_saved_world_in_python_runs_only_if_it_is_allowed(cli):
    cli("run", write_hill(SAVING), "--turns=1", "--save=a.save")
    write("hill.py", "open('ran', 'w')")
    result = cli("run", "--resume=a.save")
    assert result.status == 2 and "a world in Python, hill.py" in result.err and not Path("ran").exists()
    assert "the saved file has settled it" in cli("run", "--resume=a.save", "--world=hill.py").err
    assert "the saved file has settled it" in cli("run", "--resume=a.save", "--world-option=top=1").err
    Path("hill.py").unlink()
    assert "it needs the world in hill.py" in cli("run", "--resume=a.save", "--allow-python").err


def test_a_hosts_save_resumes_in_the_world_that_is_named(cli):
    world = write_hill(SAVING)
    hill = choose_world("hill.py").make(0)
    society = botalk.Society(hill)
    hill.join(society)
    society.step()
    society.save("a.save")
    assert cli("run", "--resume=a.save", world).out == JOINED + CLIMB.partition("\n")[2] + AT_THE_TOP


def test_a_saved_grid_needs_no_file_and_no_permission(cli):
    run = "run", f"{write('m/miner.bt', (MINERS / 'miner.bt').read_text())}:3", "--world=grid", "--seed=2"
    grid = write("m/grid.toml", (MINERS / "grid.toml").read_text())
    whole = cli(*run, "--turns=200", "--world-option=sight=6")
    assert whole != cli(*run, "--turns=40", "--world-option=sight=6", "--save=a.save")
    grid.unlink()
    assert cli("run", "--resume=a.save", "--turns=200") == whole


def test_a_choice_is_plain_data_with_a_fingerprint_of_its_contents(cli):
    write_hill()
    choice = choose_world("hill.py", ["top=1", "stride=2"])
    assert (
        choice.fingerprint == choose_world(str(Path("hill.py").absolute()), ["stride=2", "top=1"]).fingerprint
    )
    assert choice.fingerprint != choose_world("hill.py", ["top=2", "stride=2"]).fingerprint
    write("hill.py", "")
    assert choice.fingerprint != choose_world("hill.py", ["top=1", "stride=2"]).fingerprint
    assert pickle.loads(pickle.dumps(choice)).make(0).inner.top == 1


def write_tests(**plans):
    listed = " ".join(f"+Plan: {name} {{ *Execute: {{ {body} }} }}" for name, body in plans.items())
    return write("hill_test.bt", f"Agent: HillTest Uses: Testing, Climber InitPlans: {{ {listed} }}")


def test_each_test_has_a_new_world_and_one_turn_after_that_is_over(cli):
    world = write_hill()
    write_tests(
        TestTop="wait until (!Height >= 6); !Assert[!WorldFigures|Height == 6, 'top'];",
        TestFoot="!Assert[!WorldFigures|Height == 0, 'foot'];",
        TestLate="wait 50;",
        TestScene="!Put['oak', 0, 1, 1];",
    )
    out = cli("test", world).out
    assert "ok   hill_test.bt::TestTop (4 turns)\nok   hill_test.bt::TestFoot (1 turn)" in out
    assert "the world was over after turn 3, and the test did not end in the next" in out
    assert "`!Put` needs a scene" in out and "joined by ['HillTest']" in out
    assert out.endswith("2 passed, 2 failed\n")


def test_an_exception_in_the_world_fails_only_its_test(cli):
    world = write_hill(method("state(self, agent, name)", "1 / 0"))
    write_tests(TestBad="!Log[!Gamestate:Time];", TestGood="wait 1;")
    out = cli("test", world).out
    assert f"at hill.py:{LINE_OF_MORE}: ZeroDivisionError" in out and out.endswith("1 passed, 1 failed\n")


def test_a_test_finds_the_grid_beside_it(cli):
    for name in "miner.bt", "grid.toml":
        write(f"m/{name}", (MINERS / name).read_text())
    body = "!Start['Miner']; wait until (!WorldFigures|Miner > 0);"
    write(
        "m/a_test.bt", f"Agent: A Uses: Testing InitPlans: {{ +Plan: TestIt {{ *Execute: {{ {body} }} }} }}"
    )
    assert cli("test", "--world=grid").out.endswith("1 passed\n")


@pytest.mark.parametrize("more", ["", SAVING])
def test_the_repl_goes_back_with_the_world_and_what_was_typed(cli, more):
    typed = (
        ":step\nBelief:Stride|Me|By = 10\n!Climb[100]\n:step 2\n:back\n:figures\n:back 2\n:figures\n:step\n"
    )
    result = repl(write_hill(more), "--world-option=top=1000", typed=typed)
    first = f"{JOINED}[1] Climber#1: 0\n[2] Climber#1: 2\n[3] Climber#1: 104\n[4] Climber#1: 114\n"
    assert result.out == f"{first}Height: 114\nAgents: 1\nHeight: 2\nAgents: 1\n[2] Climber#1: 2\n"
    assert result.status == 0


def test_the_repl_stops_when_the_world_is_over_and_saves_it(cli):
    result = repl(write_hill(SAVING), typed=":run\n:back\n:save a.save\n")
    assert "The world is over after turn 3." in result.err
    assert cli("run", "--resume=a.save", "--allow-python").out == f"{JOINED}[3] Climber#1: 4\n{AT_THE_TOP}"


def test_the_repl_outlives_an_exception_in_the_world(cli):
    world = write_hill(method("end_turn(self, orders)", "self.height += 1; 1 / (3 - self.height)"))
    result = repl(world, typed=":step 5\n!Height\n:save a.save\n")
    assert f"hill.py:{LINE_OF_MORE}: ZeroDivisionError" in result.err and "after turn 2" in result.err
    assert result.out.endswith("\n2\n") and "cannot save a.save: Hill has no save_state" in result.err


def test_the_repls_own_agent_has_a_body_in_a_grid(cli):
    write("grid.toml", (MINERS / "grid.toml").read_text())
    typed = "!Body|X\n!Move['East']\n!Body|X\n:back 0\n!Body|X\n"
    before, moved, back = map(int, repl("--world=grid", typed=typed).out.split())
    assert before == back == moved - 1
