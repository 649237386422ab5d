"""From the arguments of a launch to a program, by the verbs' own definitions of their options."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.commands import play, run, test
from botalk.cli.commands.debug.programs import MatchProgram, SocietyProgram, TestsProgram
from botalk.cli.display.escaping import escape_lines
from botalk.cli.display.streams import show_errors
from botalk.cli.main import status_and_message
from botalk.cli.options.declaring import parse
from botalk.compiler.errors import CompileError
from botalk.debugging.adapter.launching import Program
from botalk.files import is_source_name, is_test_name
from botalk.match.compiling import compile_bot
from botalk.project import ProjectError, nearest_project_file, read_project

_VERBS = {
    "run": (run.command, SocietyProgram),
    "play": (play.command, MatchProgram),
    "test": (test.command, TestsProgram),
}
_REPLAYS = "the debugger plays turns again in order to go back"
_ONE_PROCESS = "the debugger follows one process"
_MOST_ERRORS_IN_A_MESSAGE = 5


class VerbLauncher:
    def verb_for(self, arguments: Sequence[str]) -> tuple[str, list[str]]:
        if not (arguments and is_source_name(arguments[0])):
            raise status.Refusal("give a `command` (run, play or test), or a .bt file as the first of `args`")
        # Its faults and other messages will name it so.
        file, options = _shortened(Path(arguments[0])), arguments[1:]
        if is_test_name(file.name):
            return "test", [str(file), *options]
        bot = _bot_of(file)
        return "play" if bot else "run", [str(bot or file), *options]

    def load(self, verb: str, arguments: Sequence[str]) -> Program:
        command, program = _VERBS[verb]
        options = parse(command, f"botalk {verb}", arguments)
        live = options.pop("live", None)
        hindrances = [
            (options.pop("profiling"), "--profile", "the debugger's own work would be in its times"),
            (live and live.reload, "--reload", _REPLAYS),
            (live and live.pace, "--pace", _REPLAYS),
            (options.pop("workers", None), "--workers", _ONE_PROCESS),
            (options.pop("cluster", None), "--cluster", _ONE_PROCESS),
        ]
        for is_given, option, reason in hindrances:
            if is_given:
                raise status.Refusal(
                    f"{option} cannot be debugged: {reason}. Run it without debugging (noDebug)."
                )
        made: Program = program(**options)
        return made

    def explain(self, error: Exception) -> tuple[int, str]:
        """For errors in the program, it also prints their diagnostics."""
        if os.environ.get("BOTALK_DEBUG") == "1":
            sys.excepthook(type(error), error, error.__traceback__)
        match error:
            case CompileError():
                show_errors(error)
                lines = str(error).split("\n")
                lines[_MOST_ERRORS_IN_A_MESSAGE:] = ["..."] * (len(lines) > _MOST_ERRORS_IN_A_MESSAGE)
                return status.FAILED, escape_lines("\n".join(lines))
            case click.ClickException():
                return status.REFUSED, error.format_message()
        return status_and_message(error)


def _shortened(file: Path) -> Path:
    with suppress(ValueError):
        if not str(relative := file.relative_to(Path.cwd())).startswith("-"):
            return relative
    return file


def _bot_of(file: Path) -> Path | None:
    """The botalk.toml of the bot that has this file. A bot with a mistake counts, so that it is shown."""
    project_file = nearest_project_file(file.parent)
    if project_file is None or not file.exists():
        return None
    with suppress(ProjectError, CompileError):
        if not read_project(project_file).is_bot:
            return None
        modules = compile_bot(project_file, traced=True).modules.values()
        if not any(file.samefile(each.path) for each in modules):
            return None
    return project_file
