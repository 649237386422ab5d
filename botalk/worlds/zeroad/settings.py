"""The settings of a match, as the engine wants them."""

from dataclasses import dataclass
from typing import Any

from botalk.worlds.zeroad.installation import Installation
from botalk.worlds.zeroad.maps import generator_settings, map_settings

_CONQUEST = ("scripts/TriggerHelper.js", "scripts/ConquestCommon.js", "scripts/Conquest.js")


@dataclass(frozen=True)
class MatchSettings:
    map: str = "random/mainland"
    seed: int = 0
    civs: tuple[str, str] = ("athen", "athen")
    # Of a random map, in tiles of 4 metres.
    size: int = 128
    # The level of Petra as player 2, from 0 to 5; None leaves that player to a bot, or idle.
    petra: int | None = None


def game_attributes(installation: Installation, match: MatchSettings) -> dict[str, Any]:
    """Raises SetupError for a map or civilisation that the game does not have."""
    own = map_settings(installation, match.map, len(match.civs))
    players: list[dict[str, Any]] = []
    for number, civ in enumerate(match.civs, 1):
        installation.check_civilisation(civ)
        players.append({"Name": f"Player {number}", "Civ": civ, "Team": -1, "AI": ""})
    if match.petra is not None:
        players[1].update(AI="petra", AIDiff=match.petra, AIBehavior="balanced")
    settings = {
        "mapName": own.get("Name", match.map),
        "Seed": match.seed,
        "AISeed": match.seed,
        "CircularMap": own.get("CircularMap", True),
        "CheatsEnabled": False,
        "PopulationCap": 300,
        "StartingResources": 300,
        "VictoryConditions": ["conquest"],
        "TriggerScripts": list(dict.fromkeys([*_CONQUEST, *own.get("TriggerScripts", ())])),
        "PlayerData": players,
    }
    if not match.map.startswith("random/"):
        return {"mapType": "skirmish", "map": f"maps/{match.map}", "settings": settings}
    settings |= generator_settings(installation, own) | {"Size": match.size}
    return {"mapType": "random", "map": f"maps/{match.map}", "script": own["Script"], "settings": settings}
