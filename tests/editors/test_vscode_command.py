"""Which `botalk` the extension starts: its own code for that, under Node.js, on real files."""

import json
import os

import pytest
from command_line import ROOT, spawn, write
from system_programs import require

EXTENSION = ROOT / "editors/vscode"
SCRIPT = "console.log(JSON.stringify(require('./locate').locate(...JSON.parse(process.argv[1]))))"
VENV, WINDOWS_VENV, ON_PATH = "$& project/.venv/bin/botalk", "second/.venv/Scripts/botalk.exe", "bin/botalk"


@pytest.fixture
def locate(tmp_path):
    require("node")

    def locate(setting, *programs, trusted=True, search=("bin",)):
        for name in programs:
            write(tmp_path / name, "").chmod(0o755)
        surroundings = {
            "folders": [str(tmp_path / name) for name in ("$& project", "second")],
            "home": str(tmp_path / "home"),
            "searchPath": os.pathsep.join([".", "", *(str(tmp_path / name) for name in search)]),
            "trusted": trusted,
        }
        result = spawn("-e", SCRIPT, json.dumps([setting, surroundings]), command=["node"], cwd=EXTENSION)
        assert result.status == 0, result.err
        return {key: os.path.relpath(path, tmp_path) for key, path in json.loads(result.out).items()}

    return locate


@pytest.mark.parametrize(
    ("setting", "best", "others"),
    [
        ("", VENV, [ON_PATH]),
        ("", WINDOWS_VENV, [ON_PATH]),
        ("", ON_PATH, []),
        ("botalk", ON_PATH, [VENV]),
        ("~/tools/botalk", "home/tools/botalk", [VENV]),
        ("${workspaceFolder}/env/botalk", "$& project/env/botalk", [VENV, "second/env/botalk"]),
        ("${workspaceFolder}/env/botalk", "second/env/botalk", [VENV]),
        ("env/botalk", "$& project/env/botalk", [VENV]),
    ],
)
def test_the_command_is_found(locate, setting, best, others):
    assert locate(setting, best, *others) == {"command": best}


@pytest.mark.parametrize("setting", ["nothing", "/no/such/botalk", "${workspaceFolder}/.venv", "~/notes"])
def test_a_wrong_setting_is_not_replaced_by_a_guess(locate, setting, tmp_path):
    write(tmp_path / "home/notes", "")
    assert locate(setting, VENV, ON_PATH) == {}


@pytest.mark.parametrize(
    "setting", ["", "botalk", ".venv/bin/botalk", "${workspaceFolder}/.venv/bin/botalk", "~/link"]
)
def test_nothing_is_started_from_a_workspace_that_is_not_trusted(locate, setting, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/link").symlink_to(tmp_path / VENV)
    assert list(locate(setting, VENV, trusted=False, search=[VENV.removesuffix("/botalk")])) == ["withheld"]


def test_without_trust_the_command_on_path_serves(locate):
    assert locate("", VENV, WINDOWS_VENV, ON_PATH, trusted=False) == {"command": ON_PATH}


def test_a_workspace_that_is_not_trusted_cannot_name_the_command():
    manifest = json.loads((EXTENSION / "package.json").read_text("utf-8"))
    assert manifest["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"] == ["botalk.path"]
