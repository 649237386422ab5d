from itertools import count

import pytest
from hosted import Host, counter

NUMBERS = count(1)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("class")) as host:
        yield host
        assert host.stop() == 143
        assert "Traceback" not in host.output
        assert "Internal error" not in host.output


@pytest.fixture(scope="module")
def _witness(host):
    witness = host.add("Witness")
    witness.send(counter())
    witness.hears("count 1$")
    return witness


@pytest.fixture
def witness(_witness):
    """Another member, who must notice nothing of what the test does."""
    yield _witness
    _witness.assert_undisturbed()


@pytest.fixture
def member(host):
    member = host.add(f"Member {next(NUMBERS)}")
    yield member
    if member.team():
        host.act("remove", member.name)
