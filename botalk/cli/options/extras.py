"""Options that need a library that is not always installed."""

import re
from importlib.util import find_spec

import click

from botalk.cli import status
from botalk.cluster import LOCAL

_ADDRESS = re.compile(r"(?:[\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})")


def require(library: str, *, extra: str, by: str) -> None:
    if find_spec(library) is None:
        raise status.Refusal(
            f"{by} needs {library.title()}. To install it, run this in Botalk's source folder: "
            f'pip install ".[{extra}]"'
        )


def _cluster(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is not None:
        address = _ADDRESS.fullmatch(text)
        if text != LOCAL and not (address and 0 < int(address[1]) < 2**16):
            raise click.BadParameter(f"{text!r} is neither {LOCAL} nor HOST:PORT")
        require("ray", extra="cluster", by="--cluster")
    return text


cluster_option = click.option(
    "--cluster",
    metavar="ADDRESS",
    callback=_cluster,
    help=f"Work on the Ray cluster at HOST:PORT; {LOCAL} starts one here.",
)
