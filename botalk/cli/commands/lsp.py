"""`botalk lsp`."""

import os

import click

from botalk.cli import status


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors pass it.")
def command() -> int:
    """Run the language server on standard input and output. An editor starts it for you."""
    # The protocol gets copies of the two streams, so that nothing else, Prolog included, can touch them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)

    from botalk.lsp.main import serve

    return status.FINE if serve(incoming, outgoing) else status.FAILED
