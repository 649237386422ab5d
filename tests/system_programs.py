"""For tests that need a program which Botalk itself does not."""

import os
import shutil
from pathlib import Path

import pytest


def find(program):
    """Where scripts/ensure_installed.sh puts a program from conda-forge, or else on PATH."""
    environment = Path.home() / ".local/share/botalk/tools" / program
    return shutil.which(program, path=environment / "bin") or shutil.which(program)


def require(*programs):
    """Skips the test if one is absent. In CI, which installs them all, it fails instead."""
    missing = " ".join(program for program in programs if not find(program))
    if missing:
        cannot_run(f"needs {missing}; install with: sh scripts/ensure_installed.sh {missing}")


def cannot_run(reason):
    (pytest.fail if os.environ.get("BOTALK_TESTS_MUST_RUN") else pytest.skip)(reason)
