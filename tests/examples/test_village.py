"""The example of `make demo` works wherever its villagers happen to start."""

import re

import pytest
from command_line import ROOT, call

VILLAGE = ROOT / "examples" / "village"


def test_it_has_no_warning():
    assert call("check", VILLAGE, "--format", "json") == (0, "[]\n", "")


@pytest.mark.parametrize("builders", [1, 3, 8])
@pytest.mark.parametrize("seed", range(4))
def test_every_job_is_built_once_and_nobody_builds_in_a_raid(builders, seed):
    cast = [VILLAGE / "foreman.bt", f"{VILLAGE / 'builder.bt'}:{builders}", VILLAGE / "lookout.bt"]
    status, out, err = call("run", *cast, "--seed", seed)
    assert (status, err) == (0, "")
    assert sorted(re.findall(r"The (\w+) is finished", out)) == ["farm", "house", "market", "tower"]
    assert out.count("orders Garrison") == builders
    assert not re.search("WalkTo|Construct", out[out.index("orders Garrison") : out.index("All clear")])
    assert out.endswith("Supper, everyone!\n")
