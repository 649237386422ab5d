"""Every random map of the game either gives a match, or is refused before the game starts."""

import pytest
from worlds.real_game import require_game

from botalk.worlds.rts.game import SetupError
from botalk.worlds.zeroad.installation import find_installation
from botalk.worlds.zeroad.launching import launch
from botalk.worlds.zeroad.maps import map_files
from botalk.worlds.zeroad.settings import MatchSettings, game_attributes

# So that the workers can share the maps.
PARTS = 4


def trouble_with(installation, name):
    settings = MatchSettings(map=name)
    try:
        game_attributes(installation, settings)
    except SetupError as refusal:
        return None if "is part of another map" in str(refusal) else refusal
    game = launch(settings, [1])
    try:
        for _ in range(3):
            game.advance([])
        return game.process.errors() or ("it is over at once" if game.over else None)
    finally:
        game.process.discard()


@pytest.mark.parametrize("part", range(PARTS))
def test_every_random_map_loads_for_two_players_with_no_error(part):
    require_game()
    installation = find_installation()
    names = sorted(name for name in map_files(installation) if name.startswith("random/"))[part::PARTS]
    assert len(names) > 15
    assert {name: trouble for name in names if (trouble := trouble_with(installation, name))} == {}


def test_what_a_map_leaves_to_the_menu_gets_the_menus_own_choice():
    require_game()

    def settings(name):
        return game_attributes(find_installation(), MatchSettings(map=name))["settings"]

    assert settings("random/extinct_volcano")["SeaLevelRiseTime"] == 25
    assert settings("random/jebel_barkal")["TriggerDifficulty"] == 3
    assert settings("random/alpine_lakes")["Biome"].startswith("alpine/")
