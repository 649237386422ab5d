"""What a game needs for a window: a display, our mod, the match, and a copy of the player's settings.

The mod, in the folder mod/, changes only the game's interface.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from botalk.worlds.rts.game import SetupError
from botalk.worlds.zeroad.packaging import Package

# The game always loads the mod of this name, and leaves it out of replays.
_MOD = "mods/user"
_MATCH = "gui/botalk/match.json"
# The mod writes it when the match is on the screen.
_LOADED = "moddata/botalk.json"
_SETTINGS = ("local.cfg", "user.cfg")


@dataclass(frozen=True)
class WindowMatch:
    # As `game_attributes` gives them.
    attributes: dict[str, Any]
    # The window shows what this player sees, and gives orders as this player.
    player: int


@contextmanager
def prepared(package: Package, home: Path, match: WindowMatch, match_id: str) -> Iterator[Path]:
    """Stands around the game's process, and gives the file that appears once the match has loaded.

    Raises SetupError.
    """
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise SetupError("0 A.D.'s window needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set")
    mod, ours = package.user_data(home) / _MOD, Path(__file__).with_name("mod")
    wanted = {"attributes": match.attributes | {"matchID": match_id}, "player": match.player}
    files = {mod / _MATCH: json.dumps(wanted).encode()}
    files |= {mod / source.relative_to(ours): source.read_bytes() for source in ours.rglob("*.*")}
    # On Windows the folder is not private. If it has our match, its files were left by a killed Botalk.
    if not (mod / _MATCH).exists() and (taken := next(filter(Path.exists, files), None)):
        raise SetupError(f"cannot prepare 0 A.D.'s window: it would replace {taken}")
    with ExitStack() as stack:
        stack.callback(_remove, mod, [mod / _LOADED, *reversed(files)])
        try:
            _copy_settings(package, home)
            (mod / _LOADED).unlink(missing_ok=True)
            for file, content in files.items():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
        except OSError as error:
            raise SetupError(f"cannot prepare 0 A.D.'s window: {error}") from error
        yield mod / _LOADED


def _remove(mod: Path, files: list[Path]) -> None:
    """And the folders that this leaves empty."""
    for file in files:
        with suppress(OSError):
            file.unlink(missing_ok=True)
            for folder in file.relative_to(mod).parents:
                (mod / folder).rmdir()


def _copy_settings(package: Package, home: Path) -> None:
    """So that the player has their own keys, graphics and language, and the game cannot change them."""
    if (private := package.settings(home)) is None:
        return
    private.mkdir(parents=True, exist_ok=True)
    for name in _SETTINGS:
        with suppress(OSError):
            lines = (package.own_settings() / name).read_bytes().splitlines(keepends=True)
            # The lobby's settings hold the player's password.
            (private / name).write_bytes(b"".join(each for each in lines if not each.startswith(b"lobby.")))
