"""`botalk debug`."""

import click

from botalk.cli import status
from botalk.cli.display.streams import take_for_protocol
from botalk.cli.signals import graceful_shutdown


@click.command()
def command() -> int:
    """Run the debugger on standard input and output, as a Debug Adapter Protocol server.

    An editor starts it for you, and tells it what to debug: `botalk run`, `play` or `test`, with the usual
    arguments.
    """
    incoming, outgoing = take_for_protocol()

    from botalk.cli.commands.debug.launcher import VerbLauncher
    from botalk.debugging.adapter.server import serve
    from botalk.debugging.adapter.transport import FramingError

    try:
        with graceful_shutdown():
            serve(incoming, outgoing, VerbLauncher())
    except FramingError as error:
        raise status.Refusal(f"the input is not the Debug Adapter Protocol: {error}") from None
    return status.FINE
