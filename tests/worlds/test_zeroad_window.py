"""A person against a bot, in the game's window. The tests wait for turns, and never for a time."""

import json
import signal
import subprocess
import threading
import time
from contextlib import contextmanager
from math import dist
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, agent, files_under, write
from worlds.real_game import ONE_AT_A_TIME, require_game
from worlds.screen import virtual_screen, write_settings, xdotool

from botalk.cli.display.person import hosting
from botalk.match.bot import load_bot
from botalk.match.playing import Match
from botalk.match.result import finish
from botalk.match.setup import Setup
from botalk.stdlib import STANDARD_BOT
from botalk.worlds.rts.model import Order
from botalk.worlds.rts.orders import can_build

pytestmark = ONE_AT_A_TIME

BOT, PERSON = 1, 2
SETUP = Setup("0ad", against=("human",))
WIDTH, HEIGHT = 512, 384
# Every frame is drawn by the processor, so they are few, small and plain.
SETTINGS = {
    "xres": WIDTH,
    "yres": HEIGHT,
    "gui.scale": 0.5,
    "adaptivefps.session": 10,
    "adaptivefps.menu": 10,
    "materialmgr.quality": 0,
    "max_actor_quality": 100,
    "textures.quality": 0,
    **dict.fromkeys(("shadows", "postproc", "watereffects", "particles", "silhouettes", "fog"), "false"),
    # It does what closing the window does, for which there is no window manager here.
    "hotkey.exit": "F4",
    "lobby.password": "secret",
}


@pytest.fixture(scope="module")
def own_settings(tmp_path_factory):
    """Also gives the game a screen."""
    require_game()
    folder = tmp_path_factory.mktemp("config")
    write_settings(folder, SETTINGS)
    with virtual_screen(WIDTH, HEIGHT) as display, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", display)
        patch.setenv("XDG_CONFIG_HOME", str(folder))
        for name in "WAYLAND_DISPLAY", "BOTALK_0AD_SMOOTH":
            patch.delenv(name, raising=False)
        yield folder


@contextmanager
def time_limit():
    """Botalk waits for a window for ever, so a lost key or a game left paused would hang the tests."""
    usual = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("the game's window does not go on"))
    signal.alarm(2 * PATIENCE)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, usual)


@pytest.fixture(autouse=True)
def never_hanging():
    with time_limit():
        yield


def play(match, turns):
    for _ in range(turns):
        match.step()


def act(match, *actions):
    """Each is for xdotool. Two turns after it, the game has drawn a frame that knew of it."""
    for action in actions:
        xdotool(*action.split())
        play(match, 2)


def units(match, player):
    entities = match.game.board.entities.values()
    return [each for each in entities if each.owner == player and "Unit" in each.template.classes]


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="class")
def match(own_settings):
    before = files_under(own_settings)
    with time_limit():
        game = SETUP.start([BOT], {BOT: "A[Bot]"})
    try:
        yield Match(game, {BOT: load_bot(STANDARD_BOT)}, SETUP.seed)
    finally:
        game.close()
    assert files_under(own_settings) == before


class TestOneMatch:
    """In this order, since the last ends it."""

    def test_the_person_selects_units_and_orders_them_while_the_bot_plays(self, match):
        game, requests = match.game, match.game.client.requests
        theirs = units(match, PERSON)
        act(match, "mousemove 120 110", "mousedown 1", "mousemove 380 275", "mouseup 1")
        places = [(each.x, each.z) for each in theirs]
        act(match, "mousemove 215 105", "click 3")
        play(match, 25)
        assert len(theirs) >= 9
        assert all(dist(place, (each.x, each.z)) > 5 for place, each in zip(places, theirs, strict=True))
        assert {each.activity for each in units(match, BOT)} & {"Gathering", "Building"}
        assert game.client.requests - requests <= match.sides[0].society.turn + 2
        assert game.process.errors() == []

    def test_the_person_is_not_told_of_the_bots_refused_orders(self, match):
        game = match.game
        centre = next(each for each in game.board.entities.values() if each.trains)
        game.advance([Order(BOT, centre.id, "Train", (centre.id,), type=centre.trains[0], count=100)])
        assert game.board.take_refusals()
        told = "id => Engine.QueryInterface(SYSTEM_ENTITY, IID_GuiInterface).GetTimeNotifications(id).length"
        assert game.client.call(told, BOT) > 0 == game.client.call(told, PERSON)

    def test_a_bot_that_looks_for_a_site_leaves_no_ghost(self, match):
        game, house = match.game, "structures/athen/house"
        # What is drawn and is no part of the match has an id from 2 ** 29 up.
        ghosts = """() => Array.from({ length: 5000 }, (_, id) => 2 ** 29 + id)
            .map(id => Engine.QueryInterface(SYSTEM_ENTITY, IID_TemplateManager).GetCurrentTemplateName(id))
            .filter(name => name.startsWith("preview|"))"""
        unit = units(match, BOT)[0]
        can_build(game, BOT, game.template(BOT, house), unit.x, unit.z, 0)
        assert game.client.call(ghosts) == []
        # The game's own way to try a site does leave one.
        preview = """site => Engine.QueryInterface(SYSTEM_ENTITY, IID_GuiInterface)
            .SetBuildingPlacementPreview(1, site)"""
        game.client.call(preview, {"template": house, "x": unit.x, "z": unit.z, "angle": 0})
        game.client.call(preview, {"template": ""})
        assert len(game.client.call(ghosts)) == 1

    def test_the_game_has_the_players_names_and_a_copy_of_the_settings(self, match):
        names = "() => [1, 2].map(id => QueryPlayerIDInterface(id, IID_Identity).GetName())"
        assert match.game.client.call(names) == ["ABot", "Human"]
        [copied] = (file.read_text() for file in match.game.process.home.rglob("user.cfg"))
        assert "hotkey.exit" in copied
        assert "secret" not in copied

    def test_a_pause_holds_the_bot_too(self, match):
        game, society = match.game, match.sides[0].society
        requests, turn, seconds = game.client.requests, society.turn, game.time
        xdotool("key", "Pause")
        (playing := threading.Thread(target=play, args=(match, 4), daemon=True)).start()
        wait_for(lambda: game.client.requests > requests + 6 or not playing.is_alive())
        paused_in = society.turn
        xdotool("key", "Pause")
        playing.join(PATIENCE)
        assert paused_in < turn + 4
        assert (society.turn, game.time) == (turn + 4, pytest.approx(seconds + 0.8))

    def test_the_speed_menu_changes_the_pace_and_the_bot_misses_no_turn(self, match):
        assert match.game.window.interval == 0.2
        act(
            match, "mousemove 378 8", "click 1", "mousemove 360 27", "click 1", "mousemove 350 113", "click 1"
        )
        seconds = match.game.time
        play(match, 1)
        assert match.game.window.interval < 0.2
        assert match.game.time == pytest.approx(seconds + 0.2)

    def test_the_window_outlasts_the_match_until_it_is_closed(self, match, capsys):
        game = match.game

        def close_later():
            wait_for(lambda: game.over)
            requests = game.client.requests
            wait_for(lambda: game.client.requests > requests + 4)
            xdotool("key", "F4")

        threading.Thread(target=close_later, daemon=True).start()
        with hosting(game, PERSON):
            game.client.call("id => ProcessCommand(id, { type: 'resign' })", PERSON)
            play(match, 1)
        assert "The match is over" in capsys.readouterr().err
        assert game.process.errors() == []
        result = finish(match, SETUP)
        assert (result["winner"], [each["name"] for each in result["players"]]) == (BOT, ["ABot", "human"])
        assert f'cmd {PERSON} {{"type":"walk"' in Path(result["replay"]).read_text()


def test_an_ally_who_closes_the_window_gets_the_result_and_none_of_the_bots_log(own_settings, tmp_path):
    bot = write(tmp_path / "a.bt", agent("!Log['my plan'];"))
    command = [*BOTALK, "play", bot, "--world", "0ad", "--ally", "human", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as playing:
        try:
            first = playing.stderr.readline()
            assert first == "You are player 3. Close the game's window to end the match.\n"
            xdotool("mousemove", 200, 200, "key", "F4")
            out, err = playing.communicate(timeout=PATIENCE)
        finally:
            playing.terminate()
    assert (playing.returncode, err) == (0, "")
    result = json.loads(out)
    assert (result["winner"], [each["name"] for each in result["players"]]) == (None, ["a", "idle", "human"])
