"""The game's maps, and the settings that each needs. The engine aborts on a bad one, so we check first."""

import difflib
import json
import re
from typing import Any

from botalk.worlds.rts.game import SetupError
from botalk.worlds.zeroad.installation import Installation

_MAP_FILE = re.compile(r"maps/(random/[^/]+)\.json|maps/(skirmishes/[^/]+)\.xml")
_SCRIPT_SETTINGS = re.compile(r"<ScriptSettings><!\[CDATA\[(.*?)\]\]>", re.DOTALL)
_BIOMES = "maps/random/rmbiome/"
_USUAL_BIOME = "generic/temperate"
_USUAL_PLACEMENT = "circle"
# Of the attackers that some maps send: Medium, as the game's own menu has it.
_TRIGGER_DIFFICULTY = 3


def map_files(installation: Installation) -> dict[str, str]:
    """By the map's name, such as random/mainland."""
    matches = filter(None, map(_MAP_FILE.fullmatch, installation.names()))
    return {match[1] or match[2]: match[0] for match in matches}


def map_settings(installation: Installation, name: str, players: int) -> dict[str, Any]:
    """As the map itself gives them. Raises SetupError if so many players cannot have a match on it."""
    files = map_files(installation)
    if name not in files:
        raise SetupError(f"0 A.D. has no map {name!r}. {_suggestion(name, list(files))}")
    text = installation.read(files[name])
    if name.startswith("random/"):
        settings: dict[str, Any] = json.loads(text).get("settings", {})
        if "Script" not in settings:
            raise SetupError(f"{name} is part of another map, and cannot be played")
        return settings
    found = _SCRIPT_SETTINGS.search(text)
    settings = json.loads(found[1]) if found else {}
    if (seats := _player_count(settings.get("PlayerData", []))) != players:
        raise SetupError(f"{name} is a map for {seats} players, and this match has {players}")
    return settings


def _player_count(listed: list[Any]) -> int:
    """Many maps list nature first: by name, or as null or an empty string."""
    natures = [first for first in listed[:1] if not isinstance(first, dict) or first.get("Civ") == "gaia"]
    return len(listed) - len(natures)


def generator_settings(installation: Installation, own: dict[str, Any]) -> dict[str, Any]:
    """The choices that a random map leaves to the game's menu. `own` is from `map_settings`."""
    chosen: dict[str, Any] = {"Biome": _biome(installation, own.get("SupportedBiomes", "generic/"))}
    if placements := own.get("PlayerPlacements"):
        chosen["PlayerPlacement"] = _USUAL_PLACEMENT if _USUAL_PLACEMENT in placements else placements[0]
    if "SupportedTriggerDifficulties" in own:
        chosen["TriggerDifficulty"] = _TRIGGER_DIFFICULTY
    if "SeaLevelRise" in own:
        chosen["SeaLevelRiseTime"] = own["SeaLevelRise"]["Default"]
    return chosen


def _biome(installation: Installation, supported: str | list[str]) -> str:
    """`supported` is a list of names, or the start of them."""
    if isinstance(supported, str):
        files = [name for name in installation.names() if name.startswith(_BIOMES + supported)]
        supported = sorted(name[len(_BIOMES) : -len(".json")] for name in files if name.endswith(".json"))
    return _USUAL_BIOME if _USUAL_BIOME in supported or not supported else supported[0]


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
