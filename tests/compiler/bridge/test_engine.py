"""The embedded Prolog works in any surroundings, and leaves the host process as it was."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import pytest
from checking import check, codes, running

from botalk.compiler.bridge import engine

CHECK = """
from pathlib import Path
from botalk.compiler.analysis import Workspace
def check():
    overlay = {Path('a.bt'): 'Agent: A InitPlans: { !Caf\\xe9; }'}
    return Workspace(overlay=overlay).check([Path('a.bt')])[0].diagnostics[0].message
"""
PRINT = CHECK + "print(ascii(check()))\n"
FINE = (0, "'there is no command `Caf\\xe9`'\n", "")
OTHER_RULES = """
import sys
from pathlib import Path
from botalk.compiler.bridge.engine import Engine, RuleError
try:
    print(Engine(Path(sys.argv[1])).ask('bridge/checking', 'link([])'))
except RuleError as error:
    print('refused:', error)
"""


@pytest.fixture
def python(tmp_path):
    def run(script, *arguments, cwd=tmp_path, **variables):
        env = {**os.environ, "BOTALK_CACHE_DIR": str(tmp_path / "cache"), **variables}
        command = [sys.executable, "-c", script, *arguments]
        done = subprocess.run(
            command, cwd=cwd, env=env, input="mine\n", capture_output=True, text=True, timeout=60
        )
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.fixture
def rules(tmp_path):
    return shutil.copytree(str(files("botalk.prolog")), tmp_path / 'rul\'es $HOME "é" 森')


def test_the_users_init_file_is_not_run(python, tmp_path):
    init = tmp_path / ".config/swi-prolog/init.pl"
    init.parent.mkdir(parents=True)
    init.write_text(":- writeln(hello), set_prolog_flag(double_quotes, codes).\n")
    (init.parent / "lib").mkdir()
    (init.parent / "lib/lists.pl").write_text(":- module(lists, []).\n:- writeln(mine).\n")
    assert python(PRINT, HOME=str(tmp_path), XDG_CONFIG_HOME=str(tmp_path / ".config")) == FINE


@pytest.mark.parametrize("locale", ["C", "C.UTF-8", "xx_YY.no-such-locale"])
def test_any_folder_in_any_locale(python, rules, locale):
    awkward = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "TMPDIR", "BOTALK_CACHE_DIR"], str(rules))
    for _ in ("cold", "warm"):
        assert python(OTHER_RULES, rules, cwd=rules, LC_ALL=locale, **awkward) == (0, "[]\n", "")
    assert python(PRINT, cwd=rules, LC_ALL=locale, **awkward) == FINE


@pytest.mark.parametrize(
    ("addition", "complaint"),
    [("oops(.", "syntax_error"), ("oops(Lonely).", "singletons"), (":- use_module(absent).", "absent")],
)
def test_a_flaw_in_a_rule_file_is_raised_even_if_the_old_one_is_cached(python, rules, addition, complaint):
    assert python(OTHER_RULES, rules) == (0, "[]\n", "")
    with (rules / "checks/perceive.pl").open("a") as file:
        file.write(addition + "\n")
    for _ in ("first", "again"):
        status, out, err = python(OTHER_RULES, rules)
        assert (status, err) == (0, "")
        assert out.startswith("refused: checks/")
        assert complaint in out


def test_the_cache_is_used_and_its_damage_only_costs_time(python, tmp_path):
    assert python(PRINT) == FINE
    [entry] = (tmp_path / "cache").glob("rules-*")
    whole, written = entry.read_bytes(), entry.stat().st_mtime_ns
    assert python(PRINT) == FINE
    assert entry.stat().st_mtime_ns == written
    for damaged in (whole[: len(whole) // 2], whole.replace(b"undeclared", b"undeclarad")):
        entry.write_bytes(damaged)
        assert python(PRINT) == FINE
        assert entry.read_bytes() != damaged
    assert python(PRINT, BOTALK_CACHE_DIR=str(entry / "below-a-file")) == FINE


def test_processes_may_fill_the_cache_at_once(python):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(python, [PRINT] * 4)) == [FINE] * 4


@pytest.mark.parametrize(
    "script",
    [
        "os.environ['SWI_HOME_DIR'] = '.'",
        "open('boot.prc', 'w').close(); os.environ.update(SWI_HOME_DIR='.', LIBSWIPL_PATH='absent.so')",
    ],
    ids=["no home", "no library"],
)
def test_an_unusable_prolog_is_one_line(python, script):
    catching = """
from botalk.compiler.errors import ToolMissing
for _ in range(2):
    try: check()
    except ToolMissing as error: print(error)
"""
    status, out, err = python(f"import os; {script}{CHECK}{catching}")
    first, second = out.splitlines()
    assert (status, err, second) == (0, "", first)
    assert first.startswith("SWI-Prolog ")
    assert "install it with" in first


def test_the_host_keeps_its_folder_and_environment(python, rules):
    state = "print(ascii([os.getcwd(), os.environ['HOME']]))\n"
    status, out, err = python(f"import os\n{CHECK}{state}check()\n{state}", cwd=rules, HOME=str(rules))
    assert (status, err) == (0, "")
    assert out.splitlines() == [ascii([str(rules)] * 2)] * 2


def test_a_deleted_folder_and_an_argument_that_is_not_utf8(python):
    script = "import os; os.mkdir('gone'); os.chdir('gone'); os.rmdir('../gone')" + CHECK
    assert python(script.replace("'a.bt'", "'/a.bt'") + "print(ascii(check()))", b"caf\xe9") == FINE


def test_the_host_keeps_its_input_and_its_exit(python):
    assert python(CHECK + "import sys; check(); sys.exit(input())") == (1, "", "mine\n")


def test_nothing_is_loaded_before_it_is_needed(python):
    script = CHECK + (
        "import sys; from botalk.compiler.bridge.engine import _engine\n"
        "print('pyswip' in sys.modules); check()\n"
        "modules = ['check_commands', 'lower']\n"
        "print([_engine()._prolog.run(f'current_module({name})') for name in modules])"
    )
    assert python(script) == (0, "False\n[True, False]\n", "")


def test_prolog_outlives_the_thread_that_started_it(python):
    script = (
        CHECK
        + "import threading\nfor _ in range(3): t = threading.Thread(target=check); t.start(); t.join()\n"
    )
    assert python(script + "print(ascii(check()))") == FINE


def test_a_host_may_use_pyswip_itself(python):
    assert python("import pyswip" + PRINT) == FINE
    assert (
        python(CHECK + "check(); import pyswip; print(list(pyswip.Prolog.query('X is 1 + 1')))")[1]
        == "[{'X': 2}]\n"
    )


def test_threads_get_their_own_answers():
    def message(number):
        return check(running(f"!Frobnicate{number};"))[0].diagnostics[0].message

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(message, range(40))) == [
            f"there is no command `Frobnicate{n}`" for n in range(40)
        ]


@pytest.mark.parametrize(
    "label",
    ['"). halt. %', "~w ~a ~", "\0 \x1b \x7f \x85", "é 森 😀 \u2028 e\u0301 \ufeff \U0010ffff", "[]", ""],
)
def test_text_stays_text_there_and_back(label):
    used = f"Agent: Used InitCommands: {{ +Command: Go['{label}']; }}"
    [report] = check("Agent: Main Uses: Used InitPlans: { !Go; }", used=used)
    assert [found.hint for found in report.diagnostics] == [f"write `!Go['{label}': ...]`"]


@pytest.mark.parametrize("name", ["e\u0301", "森", "ǅ", "_", "none", "end_of_file", "dynamic", "𝔘", "नमस्ते"])
def test_any_name_survives_a_summary(name):
    used = f"Agent: {name} InitCommands: {{ +Command: {name}; }} InitBeliefs: {{ +Belief: {name}|Me; }}"
    assert (
        codes(f"Agent: Main Uses: {name} InitPlans: {{ !{name}; !Log[Belief:{name}]; }}", **{name: used})
        == []
    )


@pytest.mark.parametrize("query", ["halt", "link(", "link([]), halt"])
def test_a_query_is_never_called(query):
    with pytest.raises(engine.RuleError):
        engine.ask("bridge/checking", query)
    assert engine.ask("bridge/checking", "link([])") == []


def test_suggestions_stop_but_errors_do_not():
    lines = "\n".join(f"+Var: Total{n} = Totla{n};" for n in range(3000))
    [report] = check(running(lines))
    assert [found.code for found in report.diagnostics] == ["undeclared-variable"] * 3000
    assert report.diagnostics[1].fixes
    assert not report.diagnostics[-1].fixes


# As SWI-Prolog 10 may: only the lowest byte of each result says true or false.
ONE_BYTE_RESULTS = """
#include <dlfcn.h>
#define WRAP(name) int name(void *a, void *b, void *c, void *d) { \\
    int (*real)(void *, void *, void *, void *) = dlsym(dlopen(REAL, RTLD_NOW), #name); \\
    return real(a, b, c, d) & 0xFF | 0x5A00; }
WRAP(PL_call) WRAP(PL_call_predicate) WRAP(PL_chars_to_term) WRAP(PL_get_nchars) WRAP(PL_put_chars)
"""
TRUTHS = """
from botalk.compiler.bridge.swipl import Prolog
prolog = Prolog()
prolog.run('assertz((user:no(_) :- fail)), assertz(user:no_text(f(x))), assertz(user:text("t"))')
print([prolog.run(goal) for goal in ('true', 'fail', 'oops(')])
print([prolog.call('user', name) for name in ('text', 'no', 'no_text')])
"""


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs Linux and a C compiler")
def test_failure_is_seen_whether_prolog_returns_an_int_or_a_bool(python, tmp_path):
    found = python("from pyswip import core; print(core._lib._name); print(core.SWI_HOME_DIR)")
    library, home = found[1].splitlines()
    (tmp_path / "bool.c").write_text(ONE_BYTE_RESULTS)
    build = ["cc", "-shared", "-fPIC", f'-DREAL="{library}"', "bool.c", "-o", "bool.so", "-ldl"]
    subprocess.run([*build, "-Wl,--no-as-needed", library], cwd=tmp_path, check=True)
    expected = (0, "[True, False, False]\n['t', None, None]\n", "")
    assert python(TRUTHS) == expected
    # The real library is loaded first, so that its calls to itself do not go through the wrappers.
    wrapped = {"LD_PRELOAD": library, "LIBSWIPL_PATH": str(tmp_path / "bool.so"), "SWI_HOME_DIR": home}
    assert python(TRUTHS, **wrapped) == expected


FORK = """
import faulthandler, os, sys, threading
from botalk.compiler.source import Source
def work():
    check()
    Source(Path('a.bt'), 'a').position(0)
    from botalk.compiler.bridge import queries
    queries.catalogue()
function, reached, forking = sys.argv[1], threading.Event(), threading.Event()
def pause(frame, event, _):
    if event == 'call' and frame.f_code.co_name == function:
        reached.set()
        forking.wait()
def paused_work():
    sys.setprofile(pause)
    work()
# The latest to be registered runs first. The thread cannot go on until the one that forks has to wait.
os.register_at_fork(before=forking.set)
sys.setswitchinterval(100)
thread = threading.Thread(target=paused_work)
thread.start()
reached.wait()
if (child := os.fork()) == 0:
    faulthandler.dump_traceback_later(30, exit=True)
    work()
    print(ascii(check()), flush=True)
    os._exit(0)
os.waitpid(child, 0)
thread.join()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("function", ["parse", "_import_core", "_text", "_line_starts"])
def test_a_child_can_compile_wherever_another_thread_was_at_the_fork(python, function):
    assert python(CHECK + FORK, function, PYTHONWARNINGS="ignore::DeprecationWarning") == FINE
