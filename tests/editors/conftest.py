import shutil

import pytest
from command_line import ROOT, spawn
from system_programs import require


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A checkout in which `make vsix` has run. Its tests are one xdist group, so it is made once."""
    require("node", "npm")
    checkout = tmp_path_factory.mktemp("checkout")
    for folder in ("editors", "scripts"):
        shutil.copytree(
            ROOT / folder, checkout / folder, ignore=shutil.ignore_patterns("node_modules", "dist")
        )
    shutil.copy(ROOT / "Makefile", checkout)
    result = spawn("vsix", command=["make"], cwd=checkout)
    assert result.status == 0, result.out + result.err
    return checkout
