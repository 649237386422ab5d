"""Each test has two small bots in its folder, and can run a tournament between them."""

import json

import pytest
from command_line import agent, write


@pytest.fixture(autouse=True)
def bots(cli):
    write("calm.bt", agent(""))
    write("stopper.bt", agent("!Stop;"))


@pytest.fixture
def tournament(cli):
    def tournament(*options, status=0):
        ended = cli("tournament", *options, "--json")
        assert ended.status == status, ended.err
        return json.loads(ended.out)

    return tournament
