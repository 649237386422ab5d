"""`botalk join`."""

import os
import sys
import time
from collections import Counter
from typing import NoReturn

import click

from botalk.cli import status
from botalk.cli.display.escaping import escape_lines
from botalk.cli.display.streams import counted, note, show_diagnostics
from botalk.cli.options.agents import file_and_count
from botalk.cli.options.inputs import distinct
from botalk.files import is_source_name
from botalk.hosting.client import Client, Refused, Unavailable
from botalk.hosting.gathering import gather, reports_of
from botalk.hosting.upload import Upload

_RETRY_SECONDS = 1
# Between two requests for lines, to stay well within the rate that the host allows.
_REST_SECONDS = 0.1


@click.command(
    epilog="""\b
Examples:
  botalk join LINK miner.bt:4
  botalk join LINK scout.bt miner.bt:3 --detach
  botalk join LINK
  botalk join LINK --withdraw"""
)
@click.argument("url")
@click.argument("members", metavar="[FILE[:COUNT]]...", nargs=-1)
@click.option("--detach", is_flag=True, help="End once the agents are in, and do not follow their log.")
@click.option("--reload-values", is_flag=True, help="Apply the starting values that you have changed.")
@click.option("--restart", is_flag=True, help="Start the agents anew, in place of reloading them.")
@click.option("--withdraw", is_flag=True, help="Take your agents out of the world.")
def command(
    url: str, members: tuple[str, ...], detach: bool, reload_values: bool, restart: bool, withdraw: bool
) -> int:
    """Send agents to a world that `botalk host` serves, and follow their log.

    URL is the link that the host gave you; its token, after the #, may be in BOTALK_TOKEN instead. Each FILE
    goes with the modules that it uses. Sending again reloads the agents, and they stay when you leave. With
    no FILE, it only follows the log.
    """
    if withdraw and members:
        raise click.UsageError("--withdraw takes no files.")
    if not members and (detach or reload_values or restart):
        raise click.UsageError("Missing argument 'FILE[:COUNT]...'.")
    try:
        client = Client.of_link(url, os.environ.get("BOTALK_TOKEN", ""))
        if withdraw:
            note(f"{client.withdraw().name} has no agents in the world now.")
            return status.FINE
        after = _send(client, members, restart, reload_values) if members else 0
        if after is None:
            return status.FAILED
        if not detach:
            _follow(client, after)
    except Refused as error:
        raise status.Refusal(str(error)) from error
    return status.FINE


def _send(client: Client, members: tuple[str, ...], restart: bool, reload_values: bool) -> int | None:
    """Gives where the log then stood, or None if the source has errors."""
    counts = [file_and_count(member) for member in members]
    if other := next((path for path, _ in counts if not is_source_name(path.name)), None):
        raise status.Refusal(f"a hosted world takes only Botalk source, in .bt files: not {other}")
    sources, agents = gather(distinct(path for path, _ in counts)), Counter[str]()
    for path, count in counts:
        agents[path.name] += count
    files = {name: source.text for name, source in sources.items()}
    try:
        receipt = client.send(Upload(files, dict(agents), restart, reload_values))
    except Refused as error:
        if not error.findings:
            raise
        show_diagnostics(reports_of(error.findings, sources), sys.stderr)
        note("Not accepted: any agents that you sent before go on.")
        return None
    show_diagnostics(reports_of(receipt.findings, sources), sys.stderr)
    verb = "Reloaded" if receipt.reloaded else "Started"
    note(
        f"{verb} {counted(agents.total(), 'agent')} for {receipt.name}. Open your link in a browser to watch."
    )
    if receipt.status != "running":
        note(f"The round is {receipt.status}, so they wait for the host.")
    return receipt.number


def _follow(client: Client, after: int) -> NoReturn:
    # At once, so that a wrong link is an error and is not tried again and again.
    first = client.log(0)
    note("Following the log. Ctrl-C ends that, and the agents stay.")
    after, is_lost = after or first.number - len(first.lines), False
    while True:
        try:
            log = client.log(after)
        except Unavailable as error:
            if not is_lost:
                note(f"Trying again: {error}.")
            is_lost = True
            time.sleep(_RETRY_SECONDS)
            continue
        if is_lost:
            note("The world answers again.")
        if log.missed:
            note(f"Missed {counted(log.missed, 'line')}.")
        after, is_lost = log.number, False
        # Also to a file, since a line may hold what another member's agent said.
        for kind, text in log.lines:
            print(escape_lines(text), file=sys.stdout if kind == "log" else sys.stderr, flush=True)
        time.sleep(_REST_SECONDS)
