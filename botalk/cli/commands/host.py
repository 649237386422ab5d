"""`botalk host`."""

import sys
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.streams import note
from botalk.cli.options.declaring import first_given
from botalk.cli.options.extras import require
from botalk.files import write_atomically
from botalk.hosting.saved import Result, scores_csv
from botalk.hosting.store import FILE_NAME as STORE_NAME
from botalk.hosting.store import Store, StoreError
from botalk.hosting.terms import read_hosted_settings
from botalk.worlds.grid.settings import FILE_NAME

ADDRESS, PORT = "127.0.0.1", 8420
_ON_MEMBERS = ("add", "renew", "remove")
_ACTIONS = (*_ON_MEMBERS, "pause", "resume", "round", "scores")


@click.command(
    epilog="""\b
Actions, which work whether or not the world is being served:
  add NAME...     Add members, and print the link of each.
  renew NAME...   Print a new link for each, which voids the old one.
  remove NAME...  Remove members, with their agents and source.
  pause, resume   Stop the turns, and go on.
  round           Start a new round, on grid.toml as it is now.
  scores          Print the members' scores in every round, as CSV.

\b
Examples:
  botalk host class
  botalk host class add Ann Bob
  botalk host class round"""
)
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("action", metavar="[ACTION]", type=click.Choice(_ACTIONS), required=False)
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option(
    "--bind", metavar="ADDRESS", default=ADDRESS, show_default=True, help="The address to listen on."
)
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    default=PORT,
    show_default=True,
    help="0 takes a free one.",
)
def command(folder: Path, action: str | None, names: tuple[str, ...], bind: str, port: int) -> int:
    """Serve the lasting grid world of FOLDER, to which members send agents with `botalk join`.

    A new FOLDER gets a grid.toml to start from. With an ACTION, it does that and ends.
    """
    if (action in _ON_MEMBERS) != bool(names):
        raise click.UsageError(
            f"`{action}` takes no names." if names else f"`{action}` needs a member's name."
        )
    if action and (option := first_given(["bind", "port"])):
        raise click.UsageError(f"{option} is for serving, and not for `{action}`.")
    try:
        return _act(folder, action, names) if action else _serve(folder, bind, port)
    except StoreError as error:
        raise status.Refusal(str(error)) from error


def _serve(folder: Path, address: str, port: int) -> int:
    for library in ("aiohttp", "psutil"):
        require(library, extra="host", by="`botalk host`")
    if not address.strip():
        raise status.Refusal("--bind needs an address")
    from botalk.hosting.serving import serve

    _make_if_new(folder)
    return status.SIGNALLED + serve(folder, read_hosted_settings(folder), address, port, _tell)


def _is_new(folder: Path) -> bool:
    return not any((folder / name).exists() for name in (FILE_NAME, STORE_NAME))


def _make_if_new(folder: Path) -> None:
    if _is_new(folder):
        with status.writing(folder / FILE_NAME):
            folder.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / FILE_NAME, (files("botalk.templates") / FILE_NAME).read_bytes())
        note(f"Wrote {folder / FILE_NAME}")


def _tell(line: str) -> None:
    # The world must go on when its output cannot be written, as to a file on a full disk.
    with suppress(OSError):
        note(line)


def _act(folder: Path, action: str, names: tuple[str, ...]) -> int:
    if action == "add":
        _make_if_new(folder)
    elif _is_new(folder):
        raise status.Refusal(f"there is no {folder / FILE_NAME}; `botalk host {folder}` starts a world there")
    with closing(Store(folder)) as store:
        match action:
            case "add" | "renew":
                url = (
                    read_hosted_settings(folder).host.url or store.control().url or f"http://{ADDRESS}:{PORT}"
                )
                tokens = store.add(names) if action == "add" else store.renew_tokens(names)
                for name, token in tokens.items():
                    print(f"{name}\t{url.rstrip('/')}/#{token}")
                note("A link is its member's password, and is shown only now.")
            case "remove":
                store.remove(names)
            case "pause" | "resume":
                store.set_paused(action == "pause")
            case "round":
                store.ask_for_round(read_hosted_settings(folder))
                note(f"Round {store.control().round} begins{', paused' if store.control().paused else ''}.")
            case "scores":
                sys.stdout.write(scores_csv(_results(store)))
    return status.FINE


def _results(store: Store) -> list[Result]:
    """The members of the present round may have changed since it was stored."""
    members, world = store.members(), store.world()
    if world is None:
        return [Result(store.control().round, 0, dict.fromkeys(members.values(), 0))]
    scores = {
        name: world.state.scores[name] if each in world.members else 0 for each, name in members.items()
    }
    return [*world.results, Result(world.round, world.state.turn, scores)]
