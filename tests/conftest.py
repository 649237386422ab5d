import os
import shutil
import tempfile

import pytest
from command_line import call
from hypothesis import HealthCheck, settings

settings.register_profile(
    "botalk", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("botalk")


def pytest_configure(config):
    """The tests neither read nor fill the user's cache. Workers and subprocesses inherit the setting."""
    if not hasattr(config, "workerinput"):
        cache = os.environ["BOTALK_CACHE_DIR"] = tempfile.mkdtemp(prefix="botalk-tests-")
        config.add_cleanup(lambda: shutil.rmtree(cache, ignore_errors=True))
    for name in ("BOTALK_DEBUG", "NO_COLOR", "PYTHONUNBUFFERED"):
        os.environ.pop(name, None)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """The `botalk` command, called in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return call
