"""The settings of a match, as the engine wants them."""

from dataclasses import dataclass
from typing import Any

from botalk.worlds.zeroad.installation import Installation

_CONQUEST = ("scripts/TriggerHelper.js", "scripts/ConquestCommon.js", "scripts/Conquest.js")
_BIOME = "generic/temperate"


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
    own = installation.map_settings(match.map)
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
    biomes = own.get("SupportedBiomes", "generic/")
    if isinstance(biomes, list):
        settings["Biome"] = _BIOME if _BIOME in biomes else biomes[0]
    else:
        settings["Biome"] = _BIOME if _BIOME.startswith(biomes) else installation.first_biome(biomes)
    settings["Size"] = match.size
    if placements := own.get("PlayerPlacements"):
        settings["PlayerPlacement"] = placements[0]
    return {"mapType": "random", "map": f"maps/{match.map}", "script": own["Script"], "settings": settings}
