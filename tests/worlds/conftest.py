import tempfile
from pathlib import Path

import pytest
from worlds.arena_game import ArenaStagehand
from worlds.real_game import ONE_AT_A_TIME, ZeroADStagehand
from worlds.scene import Scene

# The contract tests run in each of these worlds.
STAGEHANDS = [
    pytest.param(ArenaStagehand, id="arena"),
    pytest.param(ZeroADStagehand, id="0ad", marks=ONE_AT_A_TIME),
]


@pytest.fixture
def open_folder():
    """One that the game can enter when root runs it as another user, which `tmp_path` is not."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture(scope="module", autouse=True)
def data_folder(tmp_path_factory):
    """Replays stay out of the user's own folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOTALK_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="module", params=STAGEHANDS)
def shared_scene(request, data_folder):
    stagehand = request.param()
    try:
        yield Scene(stagehand)
    finally:
        stagehand.game.close()


@pytest.fixture
def scene(shared_scene):
    shared_scene.reset()
    yield shared_scene
    assert shared_scene.faults == []
