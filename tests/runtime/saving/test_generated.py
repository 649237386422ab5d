"""Generated programs print the same whether or not they are saved and restored on the way."""

import copy
import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

import generated_goals
import generated_programs
import generated_waits
import pytest
from runtime.saving.structure import differences
from weather import TURNS, Weather, go_on

import botalk
from botalk.loading import Text, load_text

SPAWN = ["if (!Random < 0.1) !Spawn[T];"]
MAKERS = {
    "plans": lambda rng: generated_programs.program(rng, rng.choice([0, 0.5, 1]), SPAWN),
    "goals": lambda rng: generated_goals.program(rng, SPAWN),
    "sleepers": generated_goals.quiet_program,
    "waits": generated_waits.program,
}
RESTORING = """
import json, sys
import botalk
from weather import Weather, go_on
worlds = [Weather() for _ in sys.argv[1:]]
for path, world in zip(sys.argv[1:], worlds):
    go_on(botalk.Society.restore(path, world), world)
print(json.dumps([world.lines for world in worlds]))
"""


def begun(kind, seed, *, traced=False):
    source, world = MAKERS[kind](random.Random(seed)), Weather()
    module = load_text(Text(f"{kind}{seed}.bt", source), traced=traced)
    society = botalk.Society(world, seed=seed)
    for _ in range(3):
        society.add(module)
    return society, world


@pytest.mark.parametrize("kind", MAKERS)
def test_saved_at_any_turn_and_restored_in_another_process(kind, tmp_path):
    expected = {}
    for seed in range(12):
        society, world = begun(kind, seed)
        paths = []
        for turn in sorted(random.Random(seed).sample(range(TURNS), 5)):
            go_on(society, world, turn)
            paths.append(tmp_path / f"{seed}-{turn}")
            society.save(paths[-1])
        go_on(society, world)
        expected |= dict.fromkeys(paths, world.lines)
    tests = Path(__file__).parents[2]
    done = subprocess.run(
        [sys.executable, "-c", RESTORING, *expected], cwd=tests, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr.decode()
    assert dict(zip(expected, json.loads(done.stdout), strict=True)) == expected
    assert sum(map(len, expected.values())) > 400


@pytest.mark.parametrize("kind", MAKERS)
@pytest.mark.parametrize("traced", [False, True])
def test_copied_after_every_turn(kind, traced):
    for seed in range(100 * traced + 20, 100 * traced + 35):
        society, world = begun(kind, seed, traced=traced)
        copied, its_world = copy.deepcopy((society, world))
        for turn in range(1, TURNS + 1):
            go_on(society, world, turn)
            go_on(copied, its_world, turn)
            assert (its_world.lines, copied.idle) == (world.lines, society.idle), (seed, turn)
            pair = copied, its_world
            copied, its_world = pickle.loads(pickle.dumps(pair)) if turn % 16 == 0 else copy.deepcopy(pair)


@pytest.mark.parametrize("kind", MAKERS)
def test_a_copy_has_every_field_of_the_original(kind):
    for seed in range(50, 62):
        society, world = begun(kind, seed)
        for turn in range(0, TURNS, 4):
            go_on(society, world, turn)
            assert list(differences(society, copy.copy(society))) == [], (seed, turn)
