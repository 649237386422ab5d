"""A real VS Code for the tests: code-server on loopback, with its window in Chromium."""

import json
import os
import re
import secrets
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

import psutil
from chromium import launch_chromium
from command_line import PATIENCE, write
from system_programs import find
from vscode_window import Window

FLAGS = ["--disable-telemetry", "--disable-update-check", "--disable-proxy", "--bind-addr", "127.0.0.1:0"]
SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "chat.disableAIFeatures": True,
    "git.enabled": False,
    "remote.autoForwardPorts": False,
    "security.workspace.trust.startupPrompt": "never",
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.colorTheme": "Default Dark Modern",
    "editor.minimap.enabled": False,
    "editor.stickyScroll.enabled": False,
    "files.autoSave": "off",
}


@contextmanager
def open_vscode(vsix, project):
    """A window on the project, for a new user who has installed the extension."""
    # Not under pytest's own folder: VS Code makes sockets here, whose paths must be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        home, program = Path(name), Path(find("code-server"))
        env = _environment(program, home)
        write(home / "data/User/settings.json", json.dumps(SETTINGS))
        command = [program, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
        subprocess.run([*command, "--install-extension", vsix], env=env, check=True, timeout=PATIENCE)
        with launch_chromium() as chromium, _serve([*command, *FLAGS], env, home / "log") as address:
            window = Window(chromium.new_page(viewport={"width": 1160, "height": 640}), project)
            window.page.request.post(f"{address}login", form={"password": env["PASSWORD"]}, max_redirects=0)
            window.page.goto(f"{address}?{urlencode({'folder': project})}")
            yield window


def _environment(program, home):
    """It has none of the developer's settings, no gallery of extensions, and no `botalk` on PATH."""
    # conda-forge's code-server runs the first `node` on PATH, and needs its own.
    folders = [str(program.parent), *os.get_exec_path()]
    return {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "VSCODE_"))} | {
        "HOME": str(home),
        "TMPDIR": str(home),
        "PATH": os.pathsep.join(folder for folder in folders if not shutil.which("botalk", path=folder)),
        "EXTENSIONS_GALLERY": "{}",
        # VS Code has a terminal, which must not be open to the machine's other users.
        "PASSWORD": secrets.token_hex(),
    }


@contextmanager
def _serve(command, env, log):
    with log.open("w") as output:
        server = psutil.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(r"listening on (http://127\.0\.0\.1:\d+/)", log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield found[1]
    finally:
        _kill_tree(server)
        server.wait()


def _kill_tree(process):
    """Each is stopped first, so that it starts no child after they have been listed."""
    with suppress(psutil.NoSuchProcess):
        process.suspend()
        for child in process.children():
            _kill_tree(child)
        process.kill()
