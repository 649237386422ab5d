"""The hybrid agents of "ICE": reactions, objectives, command, and a time slice a frame."""

import copy
import sys
from itertools import groupby

import pytest
from command_line import ROOT, call
from docs.harness import run_page

import botalk

FOLDER = ROOT / "examples" / "hybrid"
sys.path.append(str(FOLDER))

import battle  # noqa: E402
from battlefield import MINE, Battlefield  # noqa: E402

seeds = pytest.mark.parametrize("seed", range(5))


class WatchedField(Battlefield):
    def __init__(self):
        super().__init__()
        self.orders = []
        self.said = []

    def end_turn(self, orders):
        self.orders.append([(order.agent.id, str(order)) for order in orders])
        super().end_turn(orders)

    def speak(self, agent, text):
        self.said.append((agent.turn, text))

    def fault(self, report):
        pytest.fail(str(report))


def play(game, turns):
    for _ in range(turns):
        if not game.lost:
            assert game.frame(None)
    return game


def orders_of(game, id):
    """Those of the last turn."""
    return [text for agent, text in game.field.orders[-1] if agent == id]


def duties(game, id):
    return set(game.society.beliefs(id, "Order"))


@pytest.fixture
def peace(monkeypatch):
    """A battle with full stores, and no raiders but the test's own."""
    monkeypatch.setattr(battle, "WAVE_SIZE", 0)
    game = battle.Battle(WatchedField(), 0)
    game.field.resources = 100
    return game


@pytest.fixture
def rewrite(tmp_path, monkeypatch):
    """Changes a piece of one module, for a control."""

    def change(kind, old, new):
        (tmp_path / "walker.bt").write_bytes((FOLDER / "walker.bt").read_bytes())
        text = (FOLDER / f"{kind.lower()}.bt").read_text(encoding="utf-8")
        assert old in text
        (tmp_path / "changed.bt").write_text(text.replace(old, new), encoding="utf-8")
        changed, usual = botalk.load(tmp_path / "changed.bt"), battle.module
        monkeypatch.setattr(battle, "module", lambda each: changed if each == kind else usual(each))

    return change


def test_the_readme_runs(tmp_path):
    assert run_page(FOLDER / "README.md", tmp_path) == 1


def test_it_has_no_warning():
    assert call("check", FOLDER, "--format", "json") == (0, "[]\n", "")


@seeds
def test_a_game_in_slices_equals_the_game_in_whole_turns(seed):
    whole, sliced = battle.Battle(WatchedField(), seed), battle.Battle(WatchedField(), seed)
    pauses = 0
    for _ in range(150):
        play(whole, 1)
        before = copy.deepcopy(sliced.field.bodies)
        while not sliced.frame(0):
            pauses += 1
            assert sliced.society.paused
            assert sliced.field.bodies == before
        assert vars(sliced.field) == vars(whole.field)
    assert pauses > 3 * 150
    assert whole.field.said


@pytest.mark.parametrize(
    ("side", "reaction"), [(-1, "Turn['Side': -1]"), (0, "Shoot"), (1, "Turn['Side': 1]")]
)
def test_a_reaction_goes_before_the_step_of_a_plan(peace, side, reaction):
    soldier = peace.soldiers[0]
    body = play(peace, 2).field.bodies[soldier]
    place = body.place
    peace.society.tell(soldier, "Noise", "Me", {"Side": side})
    assert orders_of(play(peace, 1), soldier) == [reaction, "Move"]
    assert body.place == place


def test_control_a_reaction_of_low_priority_comes_too_late(rewrite, request):
    rewrite("Soldier", "*Priority: 10", "*Priority: -1")
    game = play(request.getfixturevalue("peace"), 2)
    game.society.tell(game.soldiers[0], "Noise", "Me", {"Side": 0})
    assert orders_of(play(game, 1), game.soldiers[0]) == ["Move", "Shoot"]


def test_with_nothing_to_do_a_soldier_hunts_in_a_zigzag(peace):
    steps = [orders_of(play(peace, 1), peace.soldiers[0]) for _ in range(8)]
    assert steps == [["Move"], ["Turn['Side': 1]"], ["Move"], ["Turn['Side': -1]"]] * 2


def test_out_of_ammunition_he_runs_hides_and_then_hunts_again(peace):
    soldier = peace.soldiers[0]
    for _ in range(5):
        peace.society.tell(soldier, "Noise", "Me", {"Side": 0})
        assert orders_of(play(peace, 1), soldier)[0] == "Shoot"
    peace.society.tell(soldier, "Noise", "Me", {"Side": 0})
    steps = [order for _ in range(15) for order in orders_of(play(peace, 1), soldier)]
    assert "Shoot" not in steps
    assert "Move" in steps[steps.index("TakeCover") :]
    assert peace.society.beliefs(soldier, "Gun")["Me"].data["Ammo"] == peace.field.bodies[soldier].ammo == 5


def test_a_new_order_cuts_a_long_plan_short(peace):
    soldier = peace.soldiers[0]
    play(peace, 1).society.tell(soldier, "Gun", "Me", {"Ammo": 0})
    play(peace, 20)
    # His gun is really full, so no reload ends his wait under cover.
    assert orders_of(peace, soldier) == []
    peace.society.tell(soldier, "Order", "Recover")
    assert orders_of(play(peace, 2), soldier) != []


def test_objectives_go_by_priority_and_those_set_aside_are_resumed(peace):
    soldier, post = peace.soldiers[0], 30 + 2j
    body = peace.field.bodies[soldier]
    peace.society.tell(soldier, "Order", "Gather")
    peace.society.tell(soldier, "Order", "Defend", {"Position": {"X": post.real, "Z": post.imag}})
    peace.society.tell(soldier, "Order", "Recover")
    for met, goal in [("Recover", battle.BASE), ("Defend", post), ("Gather", MINE)]:
        route = [play(peace, 1) and body.place for _ in range(45)]
        visited = {each for each in (post, MINE) if any(abs(place - each) <= 1 for place in route[10:])}
        assert visited == {goal} - {battle.BASE}
        assert met != "Recover" or abs(body.place - goal) <= 1
        peace.society.forget(soldier, "Order", met)


def test_the_base_has_one_soldier_gather_until_its_stores_are_full(peace):
    play(peace, 5).field.resources = 19
    assert [duties(play(peace, 2), id) for id in peace.soldiers] == [{"Gather"}, set(), set()]
    stores = [play(peace, 1).field.resources for _ in range(100)]
    assert max(stores) >= 40
    assert duties(peace, peace.soldiers[0]) == set()


def test_a_raid_calls_the_collector_away_and_he_then_goes_back_to_work(peace):
    collector = peace.soldiers[0]
    peace.field.resources = 0
    play(peace, 5)
    raider = peace.enlist("Raider", battle.BASE - 5j)
    held = [duties(play(peace, 1), collector) for _ in range(60)]
    assert [each for each, _ in groupby(held)] == [{"Gather"}, {"Gather", "Defend"}, {"Gather"}]
    assert raider not in peace.field.bodies
    assert peace.field.resources > 0


@pytest.mark.parametrize(("health", "in_the_end"), [(4, 10), (5, 5)])
def test_the_base_recalls_heals_and_releases_only_the_badly_hurt(peace, health, in_the_end):
    soldier = peace.soldiers[2]
    body = play(peace, 10).field.bodies[soldier]
    body.health = health
    peace.society.tell(soldier, "Health", "Me", {"Points": health})
    play(peace, 40)
    assert (body.health, duties(peace, soldier)) == (in_the_end, set())


def losses():
    return sum(play(battle.Battle(WatchedField(), seed), 180).lost for seed in range(10))


def test_the_base_holds_through_three_waves():
    assert losses() == 0


def test_control_a_base_that_calls_nobody_falls_more_often_than_not(rewrite):
    rewrite("Base", "!Trigger[SaveLife];", "")
    assert losses() > 5
