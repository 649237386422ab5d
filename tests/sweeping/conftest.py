"""Each test has an agent and a world in its folder."""

import pytest
from command_line import write
from sweeping.societies import DICER, ROOM


@pytest.fixture(autouse=True)
def files(cli):
    write("dicer.bt", DICER)
    write("room.py", ROOM)


@pytest.fixture
def sweep(cli):
    """Takes the arguments as one string, split at spaces."""

    def sweep(arguments, status=0):
        ended = cli("sweep", "--seeds", "1", "--jobs", "1", *arguments.split())
        assert ended.status == status, ended.err
        return ended

    return sweep
