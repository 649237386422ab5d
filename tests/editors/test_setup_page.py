"""The lines that docs/editors.md tells users to copy."""

import json
import os
import re
import shlex
import tomllib

import pytest
from command_line import BOTALK, ROOT, agent, spawn, write
from docs.harness import run_page
from markdown_it import MarkdownIt
from system_programs import require

PAGE = ROOT / "docs/editors.md"


def examples(language):
    return [part.content for part in MarkdownIt().parse(PAGE.read_text("utf-8")) if part.info == language]


def test_neovim_gets_a_diagnostic_and_a_completion(tmp_path):
    require("nvim")
    release = re.search(r"v(\d+)\.(\d+)", spawn("--version", command=["nvim"]).out).groups()
    current, older = examples("lua")
    settings = write(tmp_path / "init.lua", current if tuple(map(int, release)) >= (0, 11) else older)
    write(tmp_path / "bin/botalk", f'#!/bin/sh\nexec {shlex.join(BOTALK)} "$@"\n').chmod(0o755)
    write(tmp_path / "a.bt", agent("!Log['Zoë 🏰']; !Speek['Halt!'];"))
    user = write(tmp_path / "user.lua", (ROOT / "tests/editors/neovim_user.lua").read_text("utf-8"))
    env = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    env["PATH"] = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"

    result = spawn(
        "--headless", "-n", "-u", settings, "a.bt", "-S", user, command=["nvim"], cwd=tmp_path, env=env
    )

    seen = json.loads((tmp_path / "seen.json").read_text("utf-8"))
    assert seen, result.err
    assert (seen["code"], seen["marked"]) == ("unknown-command", "Speek")
    assert any(word.startswith("Speak") for word in seen["offered"])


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
