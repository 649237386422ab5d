"""The lines that docs/editors.md and docs/debugger.md tell users to copy."""

import json
import os
import re
import shlex
import tomllib

import debugger_manual
import pytest
from command_line import BOTALK, ROOT, agent, spawn, write
from docs.harness import run_page
from markdown_it import MarkdownIt
from system_programs import require

PAGE = ROOT / "docs/editors.md"


def examples(language):
    return [part.content for part in MarkdownIt().parse(PAGE.read_text("utf-8")) if part.info == language]


def run_neovim(tmp_path, *arguments, more_settings=""):
    """With the page's lines in its init.lua."""
    require("nvim")
    release = re.search(r"v(\d+)\.(\d+)", spawn("--version", command=["nvim"]).out).groups()
    current, older = examples("lua")
    lines = current if tuple(map(int, release)) >= (0, 11) else older
    settings = write(tmp_path / "init.lua", lines + more_settings)
    write(tmp_path / "bin/botalk", f'#!/bin/sh\nexec {shlex.join(BOTALK)} "$@"\n').chmod(0o755)
    env = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    env["PATH"] = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return spawn("--headless", "-n", "-u", settings, *arguments, command=["nvim"], cwd=tmp_path, env=env)


def test_neovim_gets_a_diagnostic_and_a_completion(tmp_path):
    write(tmp_path / "a.bt", agent("!Log['Zoë 🏰']; !Speek['Halt!'];"))
    user = write(tmp_path / "user.lua", (ROOT / "tests/editors/neovim_user.lua").read_text("utf-8"))

    result = run_neovim(tmp_path, "a.bt", "-S", user)

    seen = json.loads((tmp_path / "seen.json").read_text("utf-8"))
    assert seen, result.err
    assert (seen["code"], seen["marked"]) == ("unknown-command", "Speek")
    assert any(word.startswith("Speak") for word in seen["offered"])


def test_neovim_starts_the_debugger_and_runs_back_to_a_sender(tmp_path):
    speaks, sends = debugger_manual.write_example(tmp_path)
    stand_in = (ROOT / "tests/editors/neovim_debugger.lua").read_text("utf-8")
    settings = stand_in + "".join(debugger_manual.examples("lua"))

    result = run_neovim(tmp_path, "captain.bt", "+lua DebugAsAUser()", "+qall!", more_settings=settings)

    assert (tmp_path / "seen.txt").exists(), result.err
    seen = (tmp_path / "seen.txt").read_text("utf-8").splitlines()
    assert seen == [
        f"captain.bt:{speaks}",
        "the first turn is 1",
        f"scout.bt:{sends}",
        f"captain.bt:{speaks}",
    ]


def test_helix_is_given_a_server_that_exists(cli):
    (settings,) = map(tomllib.loads, examples("toml"))
    (name,) = settings["language"][0]["language-servers"]
    server = settings["language-server"][name]
    assert server["command"] == "botalk"
    assert cli(*server["args"], "--help").status == 0


def test_the_pygments_example(tmp_path):
    assert run_page(PAGE, tmp_path) == 1


@pytest.mark.parametrize(("in_ci", "outcome"), [("", pytest.skip), ("1", pytest.fail)], ids=["make", "ci"])
def test_a_missing_program_is_skipped_but_not_in_ci(in_ci, outcome, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("BOTALK_TESTS_MUST_RUN", in_ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="needs nvim") as stopped:
        require("nvim")
    assert stopped.type is outcome.Exception
