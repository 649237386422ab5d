"""`botalk debug`."""

import click

from botalk.cli import status
from botalk.cli.display.streams import take_for_protocol
from botalk.cli.signals import deferred_signals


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
        # An exception at any point of a request could leave the program's threads waiting for ever.
        with deferred_signals() as is_signalled:
            serve(incoming, outgoing, VerbLauncher(), is_signalled)
    except FramingError as error:
        raise status.Refusal(f"the input is not the Debug Adapter Protocol: {error}") from None
    return status.FINE
