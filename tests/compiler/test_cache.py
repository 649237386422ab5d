"""Unchanged sources are not compiled again, and changed ones always are."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import pytest

from botalk.compiler.bridge import answer_cache
from botalk.compiler.program import compile_program

MAIN = "Agent: Main Uses: Voice InitPlans: { +Plan: Go { *Execute: { !Talk; } } !Trigger[Go]; }"
STARTED = "\nimport sys; print(sorted({'lark', 'pyswip'} & set(sys.modules)))"
RUN = "from botalk.cli.main import main; main(['run', 'main.bt'])"
LOAD = "import botalk; print(botalk.load('main.bt').name)"


def save(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def voice(word):
    return f"Agent: Voice InitCommands: {{ +Command: Talk {{ !Log['{word}']; }} }}"


def said(word):
    return f"[1] Main#1: {word}\n"


def python(script):
    """What a new process prints, and then which of Lark and Prolog it started."""
    command = [sys.executable, "-c", script + STARTED]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


@pytest.fixture
def program(cli):
    save("main.bt", MAIN)
    save("voice.bt", voice("one"))


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("BOTALK_CACHE_DIR", str(tmp_path / "cache"))
    return lambda: sorted((tmp_path / "cache").glob("program-*"))


def test_unchanged_sources_start_neither_lark_nor_prolog(program, entries):
    assert python(RUN) == said("one") + "['lark', 'pyswip']\n"
    assert python(RUN) == said("one") + "[]\n"
    assert python(LOAD) == "Main\n[]\n"
    assert entries()[0].stat().st_mode & 0o077 == 0


def test_unchanged_sources_do_not_even_import_the_parser(program, entries):
    script = RUN + "; import sys; print('botalk.compiler.syntax' in sys.modules)"
    assert [python(script).splitlines()[1] for _ in ("cold", "warm")] == ["True", "False"]


def test_a_file_that_the_process_had_already_read_is_cached_too(cli, program, entries):
    cli("check", "main.bt")
    cli("run", "main.bt")
    assert python(RUN) == said("one") + "[]\n"


def test_an_edit_counts_even_with_the_same_size_and_time(cli, program):
    assert cli("run", "main.bt").out == said("one")
    before = Path("voice.bt").stat()
    os.utime(save("voice.bt", voice("two")), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert cli("run", "main.bt").out == said("two")


def test_an_unchanged_file_is_checked_again_when_a_used_module_changes_or_goes(cli, program):
    assert cli("run", "main.bt").out == said("one")
    save("voice.bt", voice("one").replace("Talk", "Chat"))
    assert "there is no command `Talk`" in cli("run", "main.bt").err
    Path("voice.bt").unlink()
    assert "cannot find the module `Voice`" in cli("run", "main.bt").err


def test_the_project_file_and_a_shadowing_module_count(cli):
    save("main.bt", MAIN)
    for folder in ("near", "far"):
        save(f"{folder}/voice.bt", voice(folder))
    for folder in ("near", "far"):
        save("botalk.toml", f'paths = ["{folder}"]')
        assert cli("run", "main.bt").out == said(folder)
    save("voice.bt", voice("beside"))
    assert cli("run", "main.bt").out == said("beside")
    save("botalk.toml", "paths = 1")
    assert "must be a list" in cli("run", "main.bt").err


def test_warnings_are_repeated_until_a_neighbour_answers_them(cli):
    save("idle.bt", "Agent: Idle InitPlans: { +Plan: Go { *Execute: { +Var: Spare = 1; } } }")
    first = cli("compile", "idle.bt")
    assert "nothing triggers" in first.err
    assert cli("compile", "idle.bt") == first
    save("boss.bt", "Agent: Boss InitPlans: { !Trigger[Go]; }")
    later = cli("compile", "idle.bt").err
    assert "never read" in later
    assert "nothing triggers" not in later


def test_a_fault_names_the_file_where_it_is_now(cli):
    save("old/main.bt", "Agent: Main InitPlans: { !Log[1 / 0]; }")
    assert cli("run", "old/main.bt").err.startswith("old/main.bt:1:")
    Path("old").rename("new")
    assert cli("run", "new/main.bt").err.startswith("new/main.bt:1:")
    assert cli("run", str(Path("new/main.bt").absolute())).err.startswith(str(Path.cwd()))


def test_variants_are_cached_apart(cli):
    path = save("main.bt", "Agent: Main InitPlans: { +Plan: Go { *VerifyConditions: { 1 < 2 } } }")
    variants = [{}, {"traced": True}, {"indent": 2}]
    first, again = ([compile_program([path], **how).units["Main"] for how in variants] for _ in range(2))
    assert first == again
    assert len(set(first)) == len(variants)


@pytest.mark.parametrize(
    ("package", "file", "old", "new"),
    [
        ("prolog", "emit/module.pl", "Change the source", "Amend the source"),
        ("compiler", "syntax/lexer.py", "literal[1:-1]", "'Amend'"),
    ],
)
def test_a_change_to_the_compiler_counts(program, entries, package, file, old, new):
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(str(files("botalk")), "botalk", ignore=ignore)
    shutil.copytree(str(files(f"botalk.{package}")), f"botalk/{package}", ignore=ignore, dirs_exist_ok=True)
    script = "from botalk.cli.main import main; main(['compile', 'voice.bt', '-o', '-'])"
    assert "Amend" not in python(script)
    path = Path("botalk", package, file)
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert "Amend" in python(script)


def test_damage_only_costs_time(cli, program, entries, monkeypatch):
    cli("run", "main.bt")
    [entry] = entries()
    whole = entry.read_bytes()
    for damaged in (b"", whole[:-20], whole.replace(b"one", b"two")):
        entry.write_bytes(damaged)
        assert cli("run", "main.bt") == (0, said("one"), "")
        assert entry.read_bytes() == whole
    monkeypatch.setenv("BOTALK_CACHE_DIR", str(entry / "below-a-file"))
    assert cli("run", "main.bt") == (0, said("one"), "")


def test_runs_may_fill_the_cache_at_once(program, entries):
    with ThreadPoolExecutor(3) as pool:
        assert [out.startswith(said("one")) for out in pool.map(python, [RUN] * 3)] == [True] * 3
    assert python(RUN) == said("one") + "[]\n"


def test_the_programs_used_longest_ago_make_room(cli, entries):
    def add(number):
        before = set(entries())
        compile_program([save(f"{number}.bt", "Agent: A")])
        [entry] = set(entries()) - before
        os.utime(entry, (number, number))
        return entry

    mine = save("cache/program-notes.txt", "mine").absolute()
    first, second, *rest = [add(number) for number in range(answer_cache.MOST_PROGRAMS)]
    compile_program([Path("0.bt")])
    latest = add(answer_cache.MOST_PROGRAMS)
    assert set(entries()) == {mine, first, *rest, latest}

    os.truncate(latest, answer_cache.MOST_BYTES)
    add(answer_cache.MOST_PROGRAMS + 1)
    assert (first.exists(), second.exists(), latest.exists()) == (True, False, False)


def test_edits_do_not_pile_up(cli, program, entries):
    sizes = set()
    for number in range(5):
        save("voice.bt", voice(number))
        cli("run", "main.bt")
        [entry] = entries()
        sizes.add(entry.stat().st_size)
    assert len(sizes) == 1


def test_a_program_may_have_more_modules_than_prolog_stores_trees(cli):
    for number in range(40):
        uses = f"Uses: M{number + 1}" if number < 39 else ""
        save(f"m{number}.bt", f"Agent: M{number} {uses} InitPlans: {{ !Log[{number}]; }}")
    logged = [line.split()[-1] for line in cli("run", "m0.bt").out.splitlines()]
    assert logged == [str(number) for number in reversed(range(40))]
