"""Choosing among the games on this machine, and reading the data of one."""

import json
import logging
import os
import re
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from botalk.worlds.rts.game import SetupError
from botalk.worlds.zeroad.packaging import Package, installed_packages, package_of
from botalk.worlds.zeroad.releases import NEWEST, OLDEST, Release, release_number, release_of

SETTING = "BOTALK_0AD"
_CIV_FILE = re.compile(r"simulation/data/civs/([^/]+)\.json")


@dataclass(frozen=True)
class Installation:
    package: Package
    archive: Path
    # Such as 0.28.0.
    version: str

    @property
    def number(self) -> int:
        return release_number(self.version)

    @property
    def release(self) -> Release:
        return release_of(self.version)

    def names(self) -> list[str]:
        """Of all the files in the game's data."""
        with _reading(self.archive):
            return _opened(self.archive, os.getpid()).namelist()

    def read(self, name: str) -> str:
        with _reading(self.archive):
            return _opened(self.archive, os.getpid()).read(name).decode("utf-8-sig")

    def civilisations(self) -> list[str]:
        return sorted(match[1] for match in map(_CIV_FILE.fullmatch, self.names()) if match)


@lru_cache(maxsize=1)
def _opened(path: Path, _process: int) -> zipfile.ZipFile:
    """Its index is slow to read. A forked process opens its own, or the two would share a position."""
    return zipfile.ZipFile(path)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, zipfile.BadZipFile, KeyError, TypeError, ValueError) as error:
        raise SetupError(f"cannot read 0 A.D.'s data in {path}: {error}") from error


def _installation(package: Package) -> Installation:
    program, archive = package.program, package.archive()
    if archive is None:
        raise SetupError(
            f"found {program}, but not the game's data (mods/public/public.zip); is 0ad-data installed?"
        )
    # Not from the program's `-version`, which prints nothing on Windows.
    with _reading(description := archive.with_name("mod.json")):
        version = json.loads(description.read_bytes())["version"]
        number = release_number(version)
    if number < OLDEST.number:
        raise SetupError(f"{program} is 0 A.D. {version}, and Botalk plays {OLDEST.title} to {NEWEST.title}")
    return Installation(package, archive, version)


def find_installation() -> Installation:
    """The one that BOTALK_0AD names by its path or its release, or else the newest that Botalk knows."""
    installation = _chosen(os.environ.get(SETTING, ""))
    if installation.number > NEWEST.number:
        _warn_once(
            f"botalk: warning: 0 A.D. {installation.version} is newer than any that Botalk knows, so it is "
            f"played as {NEWEST.title}. Names and figures that have changed may be read wrongly."
        )
    return installation


@cache
def _warn_once(text: str) -> None:
    logging.getLogger("botalk").warning(text)


def _chosen(setting: str) -> Installation:
    if setting and not setting.isdecimal():
        if program := shutil.which(setting):
            return _installation(package_of(Path(program).absolute()))
        raise SetupError(
            f"{SETTING} is {setting!r}, which is not a program; set it to 0 A.D.'s pyrogenesis, "
            f"or to the number of a release, such as {NEWEST.number}"
        )
    found, troubles = [], []
    for package in installed_packages():
        try:
            found.append(_installation(package))
        except SetupError as trouble:
            troubles.append(trouble)
    if wanted := [each for each in found if not setting or each.number == int(setting)]:
        return max(wanted, key=lambda each: (each.number <= NEWEST.number, each.number))
    if found:
        *others, last = map(str, sorted({each.number for each in found}))
        numbers = f"{', '.join(others)} and {last}" if others else last
        raise SetupError(f"{SETTING} asks for release {setting} of 0 A.D., and this machine has {numbers}")
    if troubles:
        raise troubles[0]
    raise SetupError(
        "0 A.D. is not installed. Install it (https://play0ad.com/download), "
        f"or set {SETTING} to the path of its pyrogenesis program."
    )
