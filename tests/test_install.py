"""Installing as a user does. pip fetches the dependencies, so these tests need a package index."""

import shutil
import sys
import zipfile

import pytest
from command_line import ROOT, agent, spawn, write
from system_programs import find

NOT_SOURCE = shutil.ignore_patterns(
    ".git", ".venv", ".*_cache", ".hypothesis", "__pycache__", "*.egg-info", "build", "dist", "node_modules"
)


def succeed(*command, **options):
    result = spawn(command=command, **options)
    assert result.status == 0, result.out + result.err
    return result


def assert_installs_and_works(requirement, checkout, tmp_path):
    venv = tmp_path / "Zoë's venv"
    succeed(sys.executable, "-m", "venv", "--without-pip", venv)
    succeed(
        sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", "--no-compile", requirement
    )
    shutil.rmtree(checkout)
    work = tmp_path / "work"
    write(work / "a.bt", agent("!Log[!Twice[21]];", uses="Sums"))
    write(work / "sums.bt", "Agent: Sums InitCommands: { +Command: Twice['X'] { return 2 * X; } }")
    options = {"cwd": work, "env": {"BOTALK_CACHE_DIR": str(tmp_path / "cache"), "LC_ALL": "C"}}
    succeed(venv / "bin/botalk", "compile", "a.bt", **options)
    assert succeed(venv / "bin/botalk", "run", "a.py", **options).out == "[1] A#1: 42\n"


def test_from_a_wheel(tmp_path):
    checkout = shutil.copytree(ROOT, tmp_path / "checkout", ignore=NOT_SOURCE)
    succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, checkout)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = set(archive.namelist())
    assert {name.partition("/")[0] for name in shipped if ".dist-info" not in name} == {"botalk"}
    sources = {
        path.relative_to(checkout).as_posix().removeprefix("botalk/")
        for folder in ("botalk", "grammar", "lsp", "prolog", "stdlib")
        for path in (checkout / folder).rglob("*")
        if path.is_file()
    }
    assert {f"botalk/{name}" for name in sources} - shipped == set()
    assert_installs_and_works(wheel, checkout, tmp_path)


def test_from_a_git_url(tmp_path):
    checkout = shutil.copytree(ROOT, tmp_path / "checkout", ignore=NOT_SOURCE)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "All"]):
        succeed(*git, *step, cwd=checkout)
    assert_installs_and_works(f"git+{checkout.as_uri()}", checkout, tmp_path)


def test_make_demo_in_an_awkward_folder(tmp_path):
    checkout = shutil.copytree(ROOT, tmp_path / 'Zoë\'s "new" bots', ignore=NOT_SOURCE)
    make = ["make", "demo", f"PYTHON={sys.executable}"]
    first = succeed(*make, cwd=checkout)
    assert "Making .venv" in first.err
    assert "warning[" not in first.err
    assert "says: The village stands" in first.out
    assert "botalk-report-format" in (checkout / "build/report.html").read_text(encoding="utf-8")
    assert ".venv" not in succeed(*make, cwd=checkout).err

    # With no Python to make it from, the attempt to remake .venv shows without the cost of doing it.
    with (checkout / "pyproject.toml").open("a") as settings:
        settings.write("\n# changed\n")
    assert "needs Python 3.11" in spawn("demo", "PYTHON=false", command=["make"], cwd=checkout).err


@pytest.fixture
def bare_machine(tmp_path):
    """Runs the installer with nothing on PATH but the given scripts."""

    def install(wanted="swipl", **programs):
        for name, body in programs.items():
            write(tmp_path / name.replace("_", "-"), f"#!/bin/sh\n{body}\n").chmod(0o755)
        script = ROOT / "scripts/ensure_installed.sh"
        env = {"PATH": str(tmp_path), "HOME": str(tmp_path / "my home")}
        return spawn(script, wanted, command=["/bin/sh"], cwd=tmp_path, env=env)

    return install


def test_prolog_is_installed_when_absent_and_said_first(bare_machine):
    result = bare_machine(
        id="echo 1000",
        sudo='echo sudo >&2; "$@"',
        apt_get='echo "apt-get $1" >&2; [ "$1" = update ] || /bin/ln -s id swipl',
    )
    announcement, *done = result.err.splitlines()
    assert result.status == 0
    assert "SWI-Prolog is missing. Installing it with: sudo apt-get" in announcement
    assert done == ["sudo", "apt-get update", "sudo", "apt-get install"]
    assert bare_machine() == (0, "", "")


@pytest.mark.parametrize("managers", [{}, {"dnf": "exit 1"}, {"brew": "exit 0"}], ids=str)
def test_prolog_cannot_be_installed(bare_machine, managers):
    result = bare_machine(id="echo 0", **managers)
    assert result.status == 2
    assert "Install SWI-Prolog 9" in result.err.splitlines()[-1]


@pytest.mark.parametrize("manager", ["micromamba", "mamba", "conda"])
def test_code_server_is_installed_where_the_tests_look(bare_machine, manager, monkeypatch, tmp_path):
    assert "Install micromamba" in bare_machine("code-server", id="echo 0", apt_get="exit 1").err
    create = 'until [ "$1" = -p ]; do shift; done; /bin/mkdir -p "$2/bin"; /bin/cp id "$2/bin/code-server"'
    assert bare_machine("code-server", **{manager: create}).status == 0
    assert bare_machine("code-server") == (0, "", "")
    monkeypatch.setenv("HOME", str(tmp_path / "my home"))
    assert find("code-server").startswith(str(tmp_path))
