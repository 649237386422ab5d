import sys
from pathlib import Path

from command_line import spawn

from botalk.cluster.fingerprint import covered_files

# Where a worker's code begins: a task, an actor, the world of a split society, the two games, and a sweep.
IMPORT_AND_LIST = """
import sys, botalk.cluster.tasks, botalk.tournament.spec, botalk.cluster.actors, botalk.cli.display.world
import botalk.worlds.arena.game, botalk.worlds.zeroad.game
import botalk.cli.options.sweeping, botalk.worlds.grid.world
for name, module in sys.modules.items():
    if name.partition(".")[0] == "botalk":
        print(module.__file__)
"""


def test_it_covers_every_module_that_a_worker_imports():
    listed = spawn(command=[sys.executable, "-c", IMPORT_AND_LIST])
    assert listed.status == 0, listed.err
    assert set(map(Path, listed.out.splitlines())) - set(covered_files()) == set()
