"""Where each way of installing the game puts it, and how to start that with a home folder of its own.

The game reads its settings from the home folder and writes there, so a private one spares the player's own.
"""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import platformdirs

_FLATPAK = "com.play0ad.zeroad"
_SYSTEM_FLATPAKS = Path("/var/lib/flatpak")
_SNAPS = (Path("/snap"), Path("/var/lib/snapd/snap"))
# Where scripts/get_0ad.sh unpacks each release.
_UNPACKED = Path("/opt/0ad")
_USUAL_PLACES = (
    "/usr/games/pyrogenesis",
    "/usr/local/games/pyrogenesis",
    "/opt/0ad/binaries/system/pyrogenesis",
    "/Applications/0 A.D..app/Contents/MacOS/pyrogenesis",
    "~/Applications/0 A.D..app/Contents/MacOS/pyrogenesis",
    "~/AppData/Local/0 A.D. Empires Ascendant/binaries/system/pyrogenesis.exe",
    "~/AppData/Local/0 A.D. alpha/binaries/system/pyrogenesis.exe",
)
# Relative to the program's folder, unless absolute.
_DATA_FOLDERS = (
    "../data",
    "../Resources/data",
    "../share/games/0ad",
    "../share/0ad/data",
    "../share/0ad",
    "/usr/share/games/0ad",
    "/usr/share/0ad/data",
)
_ARCHIVE = "mods/public/public.zip"


@dataclass(frozen=True)
class Package:
    """A game that runs as it is: a Linux distribution's, or one built by hand."""

    # What a player runs.
    program: Path

    def engine(self) -> Path:
        return self.program.resolve()

    def archive(self) -> Path | None:
        """The game's data."""
        places = (self.engine().parent / folder / _ARCHIVE for folder in _DATA_FOLDERS)
        return next((place.resolve() for place in places if place.is_file()), None)

    def homes(self) -> Path | None:
        """Where a private home can be, if not in the system's folder for temporary files."""
        return None

    def command(self, home: Path) -> list[str]:
        return [str(self.program)]

    def environment(self, home: Path) -> dict[str, str]:
        return {**os.environ, **_private_folders(home)}

    def replays(self, home: Path) -> Path:
        """A folder somewhere above the replays."""
        return home

    def user_data(self, home: Path) -> Path:
        """Where the game looks for the user's mods."""
        return home / "data/0ad"

    def settings(self, home: Path) -> Path | None:
        """Where the game looks for the user's settings, if that is in the private home."""
        return home / "config/0ad/config"

    def own_settings(self) -> Path:
        """The folder of the player's own."""
        return platformdirs.user_config_path("0ad") / "config"


class MacApplication(Package):
    def user_data(self, home: Path) -> Path:
        return home / "Library/Application Support/0ad"

    def settings(self, home: Path) -> Path:
        return self.user_data(home) / "config"

    def environment(self, home: Path) -> dict[str, str]:
        # macOS's libraries take the home folder from this, and ignore HOME.
        return {**super().environment(home), "CFFIXED_USER_HOME": str(home)}


class WindowsProgram(Package):
    """No variable moves Windows' folders for certain, so the game is told to write beside its own data."""

    def command(self, home: Path) -> list[str]:
        return [str(self.program), "-writableRoot"]

    def replays(self, home: Path) -> Path:
        return self.user_data(home) / "replays"

    def user_data(self, home: Path) -> Path:
        return self.engine().parent.parent / "data"

    def settings(self, home: Path) -> None:
        return None


class _Sandboxed(Package):
    """The sandbox needs the player's real home and sets its own folders, so ours are set inside it."""

    def environment(self, home: Path) -> dict[str, str]:
        return dict(os.environ)

    def _assignments(self, home: Path) -> list[str]:
        return [f"{name}={value}" for name, value in _private_folders(home).items()]


class Flatpak(_Sandboxed):
    def engine(self) -> Path:
        return self.program.parents[2] / "app" / _FLATPAK / "current/active/files/bin/pyrogenesis"

    def own_settings(self) -> Path:
        return Path.home() / ".var/app" / _FLATPAK / "config/0ad/config"

    def command(self, home: Path) -> list[str]:
        whose = "--system" if self.program.is_relative_to(_SYSTEM_FLATPAKS) else "--user"
        options = [whose, "--die-with-parent", f"--filesystem={home}", "--command=env"]
        return ["flatpak", "run", *options, _FLATPAK, *self._assignments(home), "pyrogenesis"]


class Snap(_Sandboxed):
    def engine(self) -> Path:
        return self.program.parents[1] / "0ad/current/binaries/system/pyrogenesis"

    def homes(self) -> Path:
        # A snap has a /tmp of its own.
        return Path.home() / "snap/0ad/common"

    def own_settings(self) -> Path:
        return Path.home() / "snap/0ad/current/.config/0ad/config"

    def command(self, home: Path) -> list[str]:
        script = f'exec env {shlex.join(self._assignments(home))} "$SNAP/binaries/system/pyrogenesis" "$@"'
        return ["snap", "run", "--shell", "0ad", "-c", script, "sh"]


def _private_folders(home: Path) -> dict[str, str]:
    return {
        "HOME": str(home),
        **{f"XDG_{kind.upper()}_HOME": str(home / kind) for kind in ("config", "data", "cache", "state")},
    }


def package_of(program: Path) -> Package:
    if program.name == _FLATPAK:
        return Flatpak(program)
    if any(program.parent == folder / "bin" for folder in _SNAPS):
        return Snap(program)
    kinds: dict[str, type[Package]] = {"win32": WindowsProgram, "darwin": MacApplication}
    return kinds.get(sys.platform, Package)(program)


def installed_packages() -> Iterator[Package]:
    flatpaks = (platformdirs.user_data_path("flatpak"), _SYSTEM_FLATPAKS)
    places: tuple[str | Path, ...] = (
        "pyrogenesis",
        *_USUAL_PLACES,
        *(folder / "exports/bin" / _FLATPAK for folder in flatpaks),
        *(folder / "bin/0ad" for folder in _SNAPS),
        *sorted(_UNPACKED.glob("*/root/usr/games/run")),
    )
    for place in places:
        # On Windows, `which` takes only a string before Python 3.12.
        if found := shutil.which(str(Path(place).expanduser())):
            yield package_of(Path(found).absolute())
