"""`botalk lsp`."""

import click

from botalk.cli import status
from botalk.cli.display.streams import take_for_protocol


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors pass it.")
def command() -> int:
    """Run the language server on standard input and output. An editor starts it for you."""
    incoming, outgoing = take_for_protocol()

    from botalk.lsp.main import serve

    return status.FINE if serve(incoming, outgoing) else status.FAILED
