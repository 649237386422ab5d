"""A virtual screen for the game's window, with a mouse and keys."""

import os
import subprocess
from contextlib import contextmanager

from system_programs import require


@contextmanager
def virtual_screen(width, height):
    """Gives the value for DISPLAY. Xvfb picks one that is free."""
    require("Xvfb", "xdotool")
    ours, theirs = os.pipe()
    command = ["Xvfb", "-displayfd", str(theirs), "-screen", "0", f"{width}x{height}x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], pass_fds=[theirs], stderr=subprocess.DEVNULL) as server:
        os.close(theirs)
        try:
            with os.fdopen(ours) as announced:
                number = announced.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True)


def write_settings(config_home, settings):
    """As the player's own, for a game that is started with this XDG_CONFIG_HOME."""
    file = config_home / "0ad/config/user.cfg"
    file.parent.mkdir(parents=True)
    file.write_text("".join(f'{name} = "{value}"\n' for name, value in settings.items()))
    return file
