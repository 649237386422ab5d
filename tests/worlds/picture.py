"""Takes the README's picture of ABot in the real game: `make picture`."""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import ImageGrab
from worlds.screen import virtual_screen, write_settings, xdotool

from botalk.match.bot import load_bot
from botalk.match.playing import Match
from botalk.match.setup import Setup
from botalk.stdlib import STANDARD_BOT

SETUP = Setup("0ad", against=("petra:3",), seed=1, watch=True)
MINUTES = 11
WIDTH, HEIGHT = 1440, 810
SETTINGS = {
    "xres": WIDTH,
    "yres": HEIGHT,
    "adaptivefps.session": 360,
    "antialiasing": "fxaa",
    "shadowquality": 1,
    "silhouettes": "false",
    "view.zoom.default": 135,
    # From the map's edge, towards its middle.
    "view.rotate.y.default": 205,
    "gui.session.timeelapsedcounter": "true",
}


def play(match, seconds):
    while match.game.time < seconds:
        match.step()


def take(display):
    with closing(SETUP.start([1], {1: "ABot"})) as game, game.window.hurrying():
        match = Match(game, {1: load_bot(STANDARD_BOT)}, SETUP.seed)
        # A hidden window is not drawn, which would take hours.
        window = xdotool("search", "--name", "0 A.D.").split()[0]
        xdotool("windowunmap", "--sync", window)
        play(match, 60 * MINUTES)
        # The mouse would light up whatever it points at.
        xdotool("windowmap", "--sync", window, "mousemove", WIDTH // 3, 15)
        # Textures are loaded as they are first drawn.
        play(match, 60 * MINUTES + 4)
        return ImageGrab.grab(xdisplay=display)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, virtual_screen(WIDTH, HEIGHT) as display:
        write_settings(Path(folder), SETTINGS)
        os.environ.pop("WAYLAND_DISPLAY", None)
        os.environ.update(DISPLAY=display, XDG_CONFIG_HOME=folder, BOTALK_DATA_DIR=folder)
        take(display).save(sys.argv[1], quality=82, optimize=True)
