"""What a game with a window finds in its private home: our mod, the match, and the player's settings.

The mod, in the folder mod/, changes only the game's interface.
"""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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


def install_mod(package: Package, home: Path, match: WindowMatch, match_id: str) -> Path:
    """Gives the file that appears once the match has loaded. Raises OSError."""
    mod = package.user_data(home) / _MOD
    # Without the files' modes, which may be read-only.
    for source in (ours := Path(__file__).with_name("mod")).rglob("*.*"):
        (target := mod / source.relative_to(ours)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    wanted = {"attributes": match.attributes | {"matchID": match_id}, "player": match.player}
    (mod / _MATCH).write_text(json.dumps(wanted), encoding="utf-8")
    (mod / _LOADED).unlink(missing_ok=True)
    return mod / _LOADED


def copy_settings(package: Package, home: Path) -> None:
    """So that the player has their own keys, graphics and language, and the game cannot change them."""
    if (private := package.settings(home)) is None:
        return
    private.mkdir(parents=True, exist_ok=True)
    for name in _SETTINGS:
        with suppress(OSError):
            lines = (package.own_settings() / name).read_bytes().splitlines(keepends=True)
            # The lobby's have a password among them.
            (private / name).write_bytes(b"".join(each for each in lines if not each.startswith(b"lobby.")))
