"""The settings of a match, as the engine wants them."""

from dataclasses import dataclass
from typing import Any

from botalk.worlds.zeroad.installation import Installation
from botalk.worlds.zeroad.maps import generator_settings, map_settings
from botalk.worlds.zeroad.seats import Seat, has_allies, player_data

_CONQUEST = ("scripts/TriggerHelper.js", "scripts/ConquestCommon.js", "scripts/Conquest.js")


@dataclass(frozen=True)
class MatchSettings:
    map: str = "random/mainland"
    seed: int = 0
    # Players 1, 2 and so on.
    seats: tuple[Seat, ...] = (Seat(team=1), Seat(team=2))
    # Of a random map, in tiles of 4 metres.
    size: int = 128


def game_attributes(installation: Installation, match: MatchSettings) -> dict[str, Any]:
    """Raises SetupError for a map or civilisation that the game does not have."""
    own = map_settings(installation, match.map, len(match.seats))
    settings = {
        "mapName": own.get("Name", match.map),
        "Seed": match.seed,
        "AISeed": match.seed,
        "CircularMap": own.get("CircularMap", True),
        "CheatsEnabled": False,
        "PopulationCap": 300,
        "PopulationCapType": "player",
        "StartingResources": 300,
        "VictoryConditions": ["conquest"],
        "TriggerScripts": list(dict.fromkeys([*_CONQUEST, *own.get("TriggerScripts", ())])),
        "PlayerData": player_data(match.seats, installation.civilisations(), match.seed),
        "LockTeams": has_allies(match.seats),
    }
    if not match.map.startswith("random/"):
        return {"mapType": "skirmish", "map": f"maps/{match.map}", "settings": settings}
    settings |= generator_settings(installation, own) | {"Size": match.size}
    return {"mapType": "random", "map": f"maps/{match.map}", "script": own["Script"], "settings": settings}
