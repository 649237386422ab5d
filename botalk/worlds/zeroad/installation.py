"""Finding the game on this machine, and the maps and civilisations that it has."""

import difflib
import json
import os
import re
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from botalk.worlds.rts.game import SetupError

SETTING = "BOTALK_0AD"
_USUAL_PLACES = (
    "/usr/games/pyrogenesis",
    "/usr/local/games/pyrogenesis",
    "/opt/0ad/binaries/system/pyrogenesis",
    "/Applications/0 A.D..app/Contents/MacOS/pyrogenesis",
    "~/AppData/Local/0 A.D. alpha/binaries/system/pyrogenesis.exe",
)
# Relative to the program's folder, unless absolute.
_DATA_FOLDERS = (
    "../data",
    "../Resources/data",
    "../share/games/0ad",
    "../share/0ad/data",
    "/usr/share/games/0ad",
    "/usr/share/0ad/data",
)
_MAP_FILE = re.compile(r"maps/(random/[^/]+)\.json|maps/(skirmishes/[^/]+)\.xml")
_CIV_FILE = re.compile(r"simulation/data/civs/([^/]+)\.json")
_SCRIPT_SETTINGS = re.compile(r"<ScriptSettings><!\[CDATA\[(.*?)\]\]>", re.DOTALL)


@dataclass(frozen=True)
class Installation:
    program: Path
    archive: Path

    def map_settings(self, name: str) -> dict[str, Any]:
        """A two-player map's own settings. The engine aborts on an unknown map, so we check first."""
        with self._open() as archive:
            maps = {
                match[1] or match[2]: match[0]
                for match in map(_MAP_FILE.fullmatch, archive.namelist())
                if match
            }
            if name not in maps:
                raise SetupError(f"0 A.D. has no map {name!r}. {_suggestion(name, list(maps))}")
            text = archive.read(maps[name]).decode("utf-8-sig")
        if name.startswith("random/"):
            settings: dict[str, Any] = json.loads(text).get("settings", {})
            if "Script" not in settings:
                raise SetupError(f"{name} is part of another map, and cannot be played")
            return settings
        found = _SCRIPT_SETTINGS.search(text)
        settings = json.loads(found[1]) if found else {}
        players = len(settings.get("PlayerData", ()))
        if players != 2:
            raise SetupError(f"{name} is a map for {players} players, and a match has 2")
        return settings

    def check_civilisation(self, name: str) -> None:
        with self._open() as archive:
            known = sorted(match[1] for match in map(_CIV_FILE.fullmatch, archive.namelist()) if match)
        if name not in known:
            raise SetupError(f"0 A.D. has no civilisation {name!r}. It has {', '.join(known)}.")

    def first_biome(self, family: str) -> str:
        folder = "maps/random/rmbiome/"
        with self._open() as archive:
            names = [
                name
                for name in archive.namelist()
                if name.startswith(folder + family) and name.endswith(".json")
            ]
        return min(names, default="").removeprefix(folder).removesuffix(".json")

    def _open(self) -> zipfile.ZipFile:
        try:
            return zipfile.ZipFile(self.archive)
        except (OSError, zipfile.BadZipFile) as error:
            raise SetupError(f"cannot read 0 A.D.'s data in {self.archive}: {error}") from error


def _suggestion(name: str, maps: list[str]) -> str:
    wanted = name.rpartition("/")[2].lower()
    by_stem = {each.rpartition("/")[2]: each for each in maps}
    close = [by_stem[stem] for stem in difflib.get_close_matches(wanted, by_stem)]
    close += [
        each for stem, each in sorted(by_stem.items()) if wanted and wanted in stem and each not in close
    ]
    if close:
        return f"Did you mean {' or '.join(close[:4])}?"
    return "Try random/mainland or skirmishes/libyan_oasis_2p."


def find_installation() -> Installation:
    program = _program()
    for folder in _DATA_FOLDERS:
        archive = program.resolve().parent / folder / "mods" / "public" / "public.zip"
        if archive.is_file():
            return Installation(program, archive)
    raise SetupError(
        f"found {program}, but not the game's data (mods/public/public.zip); is 0ad-data installed?"
    )


def _program() -> Path:
    if setting := os.environ.get(SETTING):
        if found := shutil.which(setting):
            return Path(found).absolute()
        raise SetupError(f"{SETTING} is {setting!r}, which is not a program; set it to 0 A.D.'s pyrogenesis")
    for place in ("pyrogenesis", *_USUAL_PLACES):
        if found := shutil.which(Path(place).expanduser()):
            return Path(found).absolute()
    raise SetupError(
        "0 A.D. is not installed. Install it (https://play0ad.com/download), "
        f"or set {SETTING} to the path of its pyrogenesis program."
    )
