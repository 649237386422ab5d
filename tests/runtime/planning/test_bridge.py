"""The example in examples/bridge."""

from random import Random

import pytest
from command_line import ROOT, call
from docs.harness import run_page

import botalk
from botalk.runtime.planning import budget
from botalk.world_choice import choose_world

BRIDGE = ROOT / "examples" / "bridge"


def start(width, *, size=14, trees=None, seed=1, storm=True, together=True):
    """Gives a valley, which keeps what is said as `news`, and its society."""
    options = f"width={width} size={size} trees={trees or width + 2} storm={storm} together={together}"
    valley = choose_world(str(BRIDGE / "valley.py"), options.lower().split()).make(seed).inner
    valley.news = []
    valley.speak = lambda agent, text: valley.news.append((agent.turn, f"{agent.name}: {text}"))
    valley.fault = lambda report: pytest.fail(str(report))
    society = botalk.Society(valley)
    valley.join(society)
    return valley, society


def finish(valley, society):
    while not society.stopped:
        society.step()
        assert society.turn < 20_000
    return [text for _, text in valley.news]


def run(*options):
    return call(
        "run", "--seed=1", "--world", BRIDGE / "valley.py", *(f"--world-option={each}" for each in options)
    )


def test_the_readme(tmp_path):
    assert run_page(BRIDGE / "README.md", tmp_path) == 1


def test_the_agents_have_no_warning():
    result = call("check", *BRIDGE.glob("*.bt"))
    assert (result.status, result.out) == (0, "")


@pytest.mark.parametrize("width", [*range(1, 13), 19, 20, 21, 30, 45])
def test_any_width_is_bridged_though_a_tree_vanishes(width):
    valley, society = start(width, seed=width)
    news = finish(valley, society)
    assert sum("I plan again" in text for text in news) == 1
    assert news[-1] == "Foreman: the bridge stands"
    assert sum(log.state == "Laid" for log in valley.logs.values()) == width
    assert len(valley.terrain.path(valley.terrain.span(0), valley.terrain.span(width))) == width


@pytest.mark.parametrize("seed", range(12))
def test_a_log_may_vanish_at_any_stage(seed):
    random = Random(seed)
    valley, society = start(4, trees=7, storm=False, together=seed % 3 > 0)
    for _ in range(3):
        for _ in range(random.randint(1, 20)):
            society.step()
        worked_on = [worker.log for worker in valley.workers.values() if worker.log in valley.logs]
        unlaid = [name for name, log in valley.logs.items() if log.state != "Laid"]
        # As the storm does, between one turn's orders and what the agents see next.
        del valley.logs[random.choice(worked_on or unlaid)]
        valley.end_turn([])
    assert finish(valley, society)[-1] == "Foreman: the bridge stands"


def test_the_three_work_at_the_same_time():
    def most_at_once(together):
        valley, society = start(8, storm=False, together=together)
        most = 0
        while not society.stopped:
            society.step()
            most = max(most, valley.figures()["Working"])
        return most, society.turn

    (together, sooner), (apart, later) = most_at_once(True), most_at_once(False)
    assert (together, apart) == (3, 1)
    assert sooner < 0.6 * later


def test_planning_work_does_not_grow_with_the_tiles(monkeypatch):
    def work(width, size):
        charges = []
        monkeypatch.setattr(budget, "spend", charges.append)
        valley, society = start(width, size=size)
        society.step()
        assert valley.news == [(1, f"Foreman: a plan of {3 * width} steps")]
        return sum(charges)

    assert work(6, size=10) == work(6, size=300) < work(7, size=10)


@pytest.mark.parametrize(("trees", "left"), [("0", 6), ("5", 6), ("6", 4)])
def test_too_few_trees_end_cleanly(trees, left):
    result = run(f"trees={trees}")
    assert (result.status, result.err) == (0, "")
    assert f"says: no plan for the {left} spans that are left" in result.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["width=0"], "width must be at least 1"), (["size=6", "trees=99"], "no room for 99")],
)
def test_bad_options_are_refused(arguments, cause):
    result = run(*arguments)
    assert result.status == 2 and cause in result.err
