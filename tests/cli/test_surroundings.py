"""The command in a process of its own: locales, odd folders, pipes and signals."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, ROOT, agent, call, files_under, spawn, write

from botalk.cli.verbs import VERBS

C_LOCALE = {"LC_ALL": "C", "LANG": "C"}
# Python otherwise takes the C locale to mean UTF-8.
STRICT_C_LOCALE = C_LOCALE | {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
needs_ascii_checkout = pytest.mark.skipif(
    not str(ROOT).isascii(), reason="in that locale Python cannot import from this checkout"
)
SESSION = [
    ["compile", "foreman.bt", "builder.bt", "lookout.bt", "poet.bt"],
    ["run", "foreman.py", "builder.py:3", "lookout.py", "poet.py"],
    ["check", "wrong.bt"],
]


def session(folder, run, monkeypatch):
    """What some commands print and write in a new folder."""
    shutil.copytree(ROOT / "examples" / "village", folder, ignore=shutil.ignore_patterns("*.py", "*_modules"))
    monkeypatch.chdir(folder)
    write("poet.bt", agent("+Var: Größe = {b: '兵 😀', a: \"é\"}; !Log[Größe.keys + [Größe]];", name="Poète"))
    write("wrong.bt", agent("+Var: Année = 1; +Var: Annéa = 2; !Log[Annee]; !Mix[1, 2];"))
    results = [run(*arguments) for arguments in SESSION]
    assert [result.status for result in results] == [0, 0, 1], results
    return results, files_under()


@pytest.fixture
def usual(tmp_path, monkeypatch):
    return session(tmp_path / "usual", call, monkeypatch)


@pytest.mark.parametrize(
    ("folder", "env"),
    [
        ("plain", {"PYTHONHASHSEED": "0"}),
        ("plain", {"PYTHONHASHSEED": "4242"}),
        ("plain", {"PYTHONIOENCODING": "latin-1", "PYTHONHASHSEED": "1"}),
        ('Zoë\'s "best" $HOME bots', {}),
        ('Zoë\'s "best" $HOME bots', C_LOCALE),
        pytest.param("Zoë", STRICT_C_LOCALE, marks=needs_ascii_checkout),
    ],
    ids=str,
)
def test_the_same_output_anywhere(folder, env, usual, tmp_path, monkeypatch):
    env = env | {"BOTALK_CACHE_DIR": str(tmp_path / f"{folder} cache")}
    assert session(tmp_path / folder, lambda *words: spawn(*words, env=env), monkeypatch) == usual


@pytest.mark.parametrize("verb", VERBS)
def test_python_files_in_the_folder_hide_no_module(cli, verb):
    for name in ("queue", "random", "signal", "json", "click", "rich"):
        write(f"{name}.py", "raise SystemExit(9)")
    assert spawn(verb, "--help").status == 0


def test_a_users_init_file_has_no_effect(usual, tmp_path, monkeypatch):
    home = tmp_path / "home"
    write(
        home / ".config/swi-prolog/init.pl", ":- writeln(mine).\n:- set_prolog_flag(double_quotes, codes).\n"
    )
    env = {"HOME": str(home), "XDG_CONFIG_HOME": str(home / ".config")}
    assert spawn("-g", "halt", command=["swipl", "-q"], env=env).out.startswith("mine")
    assert session(tmp_path / "other", lambda *words: spawn(*words, env=env), monkeypatch) == usual


@pytest.mark.parametrize(
    "env", [C_LOCALE, pytest.param(STRICT_C_LOCALE, marks=needs_ascii_checkout)], ids=["C", "strict C"]
)
def test_an_odd_path_is_shown_as_it_is(cli, env):
    name = 'Zoë\'s "x"/é.bt'
    write(name, agent("!Fail['ü'];"))
    assert spawn("run", name, env=env) == (1, "", f"{name}:3: fault in A#1, turn 1: ü\n")


@needs_ascii_checkout
def test_a_module_name_that_the_locale_cannot_spell(cli):
    write("a.bt", agent("", uses="Été"))
    write("Été.bt", "Agent: Été")
    assert spawn("compile", "a.bt", env=C_LOCALE).status == 0
    result = spawn("run", "a.py", env=STRICT_C_LOCALE)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "Été.py" in result.err


def test_without_prolog_only_compiling_fails(cli, tmp_path):
    write("a.bt", agent("!Log[1];"))
    cli("compile", "a.bt")
    env = {"PATH": str(tmp_path), "SWI_HOME_DIR": str(tmp_path / "uninstalled")}
    write("a.bt", agent("!Log[2];"))
    result = spawn("compile", "a.bt", env=env)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "SWI-Prolog" in result.err
    assert spawn("run", "a.py", env=env) == (0, "[1] A#1: 1\n", "")


PRINTING = [["run", "a.bt"], ["compile", "a.bt", "-o", "-"], ["check", "a.bt"], ["tree", "a.bt"], ["--help"]]


@pytest.fixture
def talker(cli):
    write("a.bt", agent("+Var: Unused = 1; !Log['x'];", clauses="*Repeat: true"))


@pytest.mark.parametrize("arguments", PRINTING, ids=lambda arguments: arguments[0])
def test_closed_pipe(talker, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = spawn(*arguments, stdout=writer)
    os.close(writer)
    assert result.status == 141
    assert "Error" not in result.err
    assert "botalk:" not in result.err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", PRINTING, ids=lambda arguments: arguments[0])
def test_full_disk(talker, arguments):
    with Path("/dev/full").open("w") as full:
        result = spawn(*arguments, stdout=full)
    assert result.status == 2
    assert result.err.splitlines()[-1] == "botalk: cannot write the output: No space left on device"


def test_closed_streams(talker):
    assert spawn(*BOTALK, "compile", "a.bt", command=["sh", "-c", '"$@" <&- >&- 2>&-', "sh"]).status == 0
    assert Path("a.py").exists()


def start(*arguments):
    return subprocess.Popen(
        [*BOTALK, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # The tests themselves may be a background job, which ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def assert_interrupted(process):
    process.send_signal(signal.SIGINT)
    _, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, err) == (130, "botalk: interrupted\n")


def test_ctrl_c_while_running(talker):
    with start("run", "a.bt", "--turns", str(10**12)) as process:
        assert process.stdout.readline() == "[1] A#1: x\n"
        assert_interrupted(process)


def test_ctrl_c_while_compiling(cli):
    os.mkfifo("a.bt")
    with start("compile", "a.bt") as process:
        # This returns only once the compiler is reading.
        write("a.bt", agent("!Log[1 + 2];\n" * 40_000))
        assert_interrupted(process)
    assert list(files_under()) == ["a.bt"]
