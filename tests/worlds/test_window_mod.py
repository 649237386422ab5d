"""Opening a window on Windows, where the mod goes into the game's own folder. A script is the game."""

import pytest
from command_line import PATIENCE, files_under, write

from botalk.worlds.rts.game import SetupError
from botalk.worlds.zeroad.installation import Installation
from botalk.worlds.zeroad.packaging import WindowsProgram
from botalk.worlds.zeroad.process import GameProcess
from botalk.worlds.zeroad.window_mod import WindowMatch

MENU = "mods/user/gui/page_pregame.xml"


@pytest.fixture
def data(open_folder, monkeypatch):
    """The game's data folder. The game fails at once, and says whether it found the mod."""
    data = open_folder / "data"
    write(data / "config/user.cfg", 'windowed = "false"\n')
    script = f"#!/bin/sh\ngrep -q botalk '{data / MENU}' && echo 'ERROR: found the mod'\nexit 3\n"
    write(open_folder / "system/pyrogenesis", script).chmod(0o755)
    monkeypatch.setenv("DISPLAY", "unused")
    return data


def open_window(data):
    installation = Installation(WindowsProgram(data.parent / "system/pyrogenesis"), data, "0.28.0")
    with pytest.raises(SetupError) as raised:
        GameProcess(installation, window=WindowMatch({}, 2))
    return str(raised.value)


@pytest.mark.parametrize("own", ["mods/public/mod.json", "mods/user/gui/session/own.js"])
def test_the_mod_is_taken_away_and_nothing_else(data, own):
    write(data / own, "own")
    before = files_under(data)
    assert "found the mod" in open_window(data)
    assert files_under(data) == before


def test_a_main_menu_of_the_players_own_is_not_replaced(data):
    write(data / MENU, "own")
    before = files_under(data)
    assert f"would replace {data / MENU}" in open_window(data)
    assert files_under(data) == before


def test_what_a_killed_botalk_left_goes_with_the_next_window(data):
    for name in MENU, "mods/user/gui/botalk/match.json", "mods/user/moddata/botalk.json":
        write(data / name, "left")
    assert "found the mod" in open_window(data)
    assert files_under(data / "mods") == {}


def test_a_game_that_fails_an_assertion_while_the_map_loads_is_not_waited_for(data, monkeypatch):
    script = f"#!/bin/sh\necho 'Assertion failed\nLocation: Map.cpp:1\n\nCall stack:'\nsleep {PATIENCE}\n"
    write(data.parent / "system/pyrogenesis", script)
    monkeypatch.setattr(GameProcess, "is_listening", lambda _: True)
    assert open_window(data) == "the match did not start. 0 A.D. stopped: Assertion failed, in Map.cpp:1"
