"""The rules that keep rooms apart can fail."""

import runpy
import shutil
import sys

import pytest
from command_line import ROOT, spawn, write

LINT = runpy.run_path(str(ROOT / "scripts/lint.py"))


@pytest.mark.parametrize(
    ("line", "refused"),
    [
        ("from botalk.runtime.bdi.mail import _open", True),
        ("def late():\n    from botalk.runtime.bdi.mail import post, _open as fine", True),
        ("from botalk.runtime._inner import name", True),
        ("import botalk.runtime._inner", True),
        ("from ..runtime.bdi.mail import _open", True),
        ("from . import _sibling", True),
        ("from botalk.runtime.bdi.mail import open_mail as _open", False),
        ("from botalk import __all__", False),
        ("from __future__ import annotations\nfrom os import _exit", False),
    ],
)
def test_a_private_name_cannot_be_imported(tmp_path, line, refused):
    write(tmp_path / "botalk/report/new.py", line)
    assert len(LINT["private_imports"](tmp_path / "botalk")) == refused


def test_imports_cannot_go_upward_round_or_past_the_observer(tmp_path):
    LINT["copy_installed_layout"](tmp_path)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name, imported in {
        "runtime/values/text.py": "runtime.society",
        "match/compiled.py": "match.compiling",
        "report/minds.py": "runtime.bdi.state",
    }.items():
        with (tmp_path / "botalk" / name).open("a") as file:
            file.write(f"if TYPE_CHECKING:\n    import botalk.{imported}\n")
    result = spawn("-c", LINT["LINT_IMPORTS"], "--no-cache", command=[sys.executable], cwd=tmp_path)
    assert result.status == 1
    for contract in ("runtime's rooms are layered", "round in a circle", "observer and hooks"):
        assert f"{contract} BROKEN" in result.out
    assert "botalk.match" in result.out.partition("Broken contracts")[2]
