"""What stands behind the budget: with one that is set too high, the system's limits end the process."""

import pytest
from hosted import GRID, Host, program

pytestmark = pytest.mark.usefixtures("witness")


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("class"), GRID.replace("work = 20000", "work = 1000000000")) as host:
        yield host


def test_time_that_the_budget_allows_still_loses_turns(member):
    member.send(program("+Var: Sum = 0; for (0 >> I < 1000000) Sum += I;"))
    member.hears("Your agents lose turn")
    assert member.state()["lost_turns"] > 0


def test_a_turn_that_takes_too_long_ends_the_process(member):
    member.send(
        program("+Var: L = [I foreach (I in !Split['" + "x" * 5000 + "', ''])]; while (true) !Sort[L];")
    )
    member.hears("Your agents' process passed its limit on time. They start anew.")
