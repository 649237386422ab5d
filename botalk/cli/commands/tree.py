"""`botalk tree`."""

import sys

import click

from botalk.cli import status
from botalk.cli.display.escaping import escape, escape_lines
from botalk.cli.display.streams import note, show_diagnostics, wants_colour
from botalk.cli.display.tree import outline
from botalk.cli.options.inputs import read_stdin, source_file, stdin_filename_option, stdin_path
from botalk.compiler import syntax
from botalk.compiler.bridge.terms import term
from botalk.compiler.report import Report
from botalk.compiler.source import Source, decode_source, read_source


@click.command(
    epilog="""\b
Examples:
  botalk tree guard.bt
  botalk tree guard.bt --format tokens"""
)
@click.argument("file")
@click.option(
    "--format",
    "form",
    type=click.Choice(["rich", "prolog", "lark", "tokens"]),
    default="rich",
    show_default=True,
    help="The syntax tree drawn or as a Prolog term, the grammar's rules, or the tokens.",
)
@stdin_filename_option
def command(file: str, form: str, stdin_filename: str | None) -> int:
    """Show the syntax tree of a Botalk file, with positions.

    The FILE - is standard input. After a syntax error it shows what could be read, and which tokens were
    expected.
    """
    piped = stdin_path([file], stdin_filename)
    source, errors = decode_source(piped, read_stdin()) if piped else read_source(source_file(file))
    expected: tuple[str, ...] = ()
    if not errors:
        parsed = syntax.parse(source)
        errors, expected = parsed.errors, parsed.expected
        if form == "tokens":
            _print_tokens(source)
        elif parsed.tree:
            _print_tree(source, parsed.tree, form)
    sys.stdout.flush()
    show_diagnostics([Report(source, errors)], sys.stderr)
    if expected:
        note(f"Expected where the parser first stopped: {', '.join(expected)}")
    return status.FAILED if errors else status.FINE


def _print_tree(source: Source, tree: syntax.Node, form: str) -> None:
    if form == "rich":
        sys.stdout.writelines(outline(source, tree, coloured=wants_colour(sys.stdout)))
    elif form == "prolog":
        print(f"{term(tree)}.")
    else:
        print(escape_lines(syntax.lark_text(source)).rstrip("\n"))


def _print_tokens(source: Source) -> None:
    for token in syntax.tokens(source):
        line, column = source.position(token.start)
        kind = "" if token.kind == token.text else f"{token.kind} "
        print(f"{f'{line}:{column}':<8} {kind}{escape(token.text)}")
