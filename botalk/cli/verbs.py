"""The table of verbs. Each is the `command` of commands/VERB.py, imported when it is called."""

from importlib import import_module

import click

from botalk.cli import status
from botalk.cli.display.streams import show_errors
from botalk.compiler.errors import CompileError

VERBS = {
    "compile": "Translate Botalk to Python.",
    "check": "Report errors and warnings, and write nothing.",
    "fmt": "Lay out files in the one style.",
    "run": "Run a society of agents, alone or in a world.",
    "repl": "Talk to agents between their turns.",
    "test": "Run tests that are written in Botalk.",
    "new": "Make a small bot to start from.",
    "play": "Play a match with a bot.",
    "tournament": "Play many matches, and count the wins.",
    "tune": "Search for better values of a bot's numbers.",
    "host": "Serve a lasting grid world, for a class or a contest.",
    "join": "Send agents to a hosted world.",
    "sweep": "Run a society over seeds and values, and write a CSV.",
    "tree": "Show how a file is parsed.",
    "debug": "Run the debugger, for an editor.",
    "lsp": "Run the language server, for an editor.",
}


class _Verbs(click.Group):
    """Holds an empty command for each verb, so that --help and suggestions import none of them."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, import_module(f"botalk.cli.commands.{name}").command, rest


@click.group(
    cls=_Verbs,
    commands=[click.Command(name, short_help=summary) for name, summary in VERBS.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="""\b
Examples:
  botalk check bots/
  botalk compile guard.bt
  botalk run captain.bt soldier.bt:5
  botalk run --help""",
)
@click.version_option(package_name="botalk", message="botalk %(version)s")
def botalk() -> None:
    """Botalk: a BDI agent language for real-time strategy games."""


def dispatch(arguments: list[str]) -> int:
    """Runs a verb and gives its status. Click's own `main` would give Ctrl-C and a closed pipe status 1."""
    try:
        with botalk.make_context("botalk", arguments) as context:
            result: int = botalk.invoke(context)
            return result
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return status.REFUSED
    except CompileError as error:
        show_errors(error)
        return status.FAILED
