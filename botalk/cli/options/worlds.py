"""`--world` and `--world-option`, for the verbs that run a society; and how a save holds their choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from botalk.cli import status
from botalk.cli.display.streams import note
from botalk.cli.options.declaring import option_group
from botalk.helpers.trust import Untrusted
from botalk.project.helper_files import read_helper_files
from botalk.runtime import SaveError
from botalk.world_choice import WorldChoice, choose_world

if TYPE_CHECKING:
    from botalk.cli.options.saved import SavedWorld

_GAMES = ("arena", "0ad")


@dataclass(frozen=True)
class WorldOptions:
    name: str | None = None
    options: tuple[str, ...] = ()

    def choose(self, members: Sequence[str]) -> WorldChoice | None:
        """`members` are the FILE[:COUNT] arguments. Raises SetupError, OSError or Refusal."""
        if self.name is None:
            if self.options:
                raise status.Refusal("--world-option needs --world")
            return None
        if self.name in _GAMES:
            raise status.Refusal(f"--world {self.name} is a game for bots, which `botalk play` plays")
        first = Path(members[0] if members else "")
        return choose_world(self.name, self.options, first if first.is_dir() else first.parent)


NO_WORLD = WorldOptions()

world_option_option = click.option(
    "--world-option",
    metavar="NAME=VALUE",
    multiple=True,
    help="A setting of the grid, or an argument of the class. VALUE is TOML, or else a string.",
)
WORLD_OPTIONS = (
    click.option(
        "--world",
        metavar="WORLD",
        help="Where the agents live: grid, a grid's FILE.toml, or FILE.py:CLASS, a botalk.World.",
    ),
    world_option_option,
)


def _world_options(world: str | None, world_option: tuple[str, ...]) -> WorldOptions:
    return WorldOptions(world, world_option)


# The verb gets a WorldOptions as `world`.
world_options = option_group("world", _world_options, *WORLD_OPTIONS)
# The same for `test`, whose scenes are of a game unless it is given another world.
world_or_game_options = option_group(
    "world",
    _world_options,
    click.option(
        "--world",
        metavar="WORLD",
        default=_GAMES[0],
        show_default=True,
        help=f"Where to play: {', '.join(_GAMES)}, grid, a grid's FILE.toml, or FILE.py:CLASS.",
    ),
    world_option_option,
)


def save_choice(choice: WorldChoice, first_agents: Sequence[tuple[str, int]]) -> "SavedWorld":
    """Of a world in Python it holds only the path, as of helpers."""
    import msgspec

    from botalk.cli.options.saved import SavedWorld
    from botalk.helpers.saved import save_files

    file = save_files([choice.file])[0] if choice.file else None
    grid = msgspec.to_builtins(choice.grid)
    return SavedWorld(list(first_agents), grid, file, choice.class_name, list(choice.options))


def restore_choice(saved: "SavedWorld", *, allow_python: bool) -> WorldChoice:
    """Call it within `reading_save`. Raises Untrusted, as anyone may have made the save."""
    if saved.file is None:
        from botalk.worlds.grid.settings import settings_from

        return WorldChoice(settings_from(saved.grid))
    path = saved.file.found()
    if not allow_python:
        raise Untrusted("what was saved", [str(path)], "a world in Python")
    if not path.is_file():
        raise SaveError(f"it needs the world in {path}, and there is no such file")
    note(f"Importing {path} anew: a save holds the state of a world, and not its code.")
    return WorldChoice(None, read_helper_files([path])[0], saved.class_name, tuple(saved.options))
