"""Every civilisation of the installed release, in two matches of eight players."""

from collections import defaultdict
from math import floor
from pathlib import Path

import pytest
from worlds.real_game import ONE_AT_A_TIME, ZeroADStagehand, require_game
from worlds.scene import SERVICE, Scene, ids
from worlds.test_zeroad_engine import IN_RANGE, SIMULATION

from botalk.match.bot import load_bot
from botalk.match.playing import Match
from botalk.runtime import Command
from botalk.worlds.rts import arguments
from botalk.worlds.zeroad.installation import find_installation
from botalk.worlds.zeroad.launching import launch
from botalk.worlds.zeroad.seats import Seat
from botalk.worlds.zeroad.settings import MatchSettings

pytestmark = ONE_AT_A_TIME

PLAYERS = range(1, 9)
# Queues each offer in the game itself, and gives what left the player's stock and the seconds that are to go.
CHARGES = """(id, offers) => offers.map(([name, kind, count]) => {
    const owner = QueryOwnerInterface(id), queue = Engine.QueryInterface(id, IID_ProductionQueue);
    owner.SetResourceCounts({ food: 1e5, wood: 1e5, stone: 1e5, metal: 1e5 });
    if (!queue.AddItem(name, kind, count))
        return null;
    const charge = [Object.entries(owner.GetResourceCounts()), queue.GetQueue()[0].timeRemaining / 1000];
    queue.ResetQueue();
    return charge;
})"""


class Eight(ZeroADStagehand):
    """Two teams of four, so that each player also has its allies' bonuses."""

    def __init__(self, half):
        require_game()
        civs = find_installation().civilisations()
        assert len(civs) <= 2 * len(PLAYERS)
        seats = [Seat(1 + n % 2, civ) for n, civ in enumerate(civs[:8] if half == 0 else civs[-8:])]
        self.game = launch(MatchSettings(seed=1, seats=tuple(seats), size=256), list(PLAYERS))


@pytest.fixture(scope="module", params=[0, 1], ids=["first eight", "last eight"])
def hand(request):
    hand = Eight(request.param)
    try:
        yield hand
    finally:
        hand.game.close()


def test_each_gathers_builds_and_trains(hand):
    game = hand.game

    def lacking():
        return [
            (game.players[player].civ, figures)
            for player, figures in game.statistics().items()
            if not (figures.gathered["Food"] and figures.buildings_built and figures.units_trained)
        ]

    match = Match(game, dict.fromkeys(PLAYERS, load_bot(Path(__file__).with_name("settler"))), 0)
    while lacking() and game.time < 120:
        for _ in range(25):
            match.step()
    assert lacking() == []
    assert [side.world.faults for side in match.sides] == [0] * len(PLAYERS)
    assert game.process.errors() == []


def test_players_and_allies_are_those_of_the_engine(hand):
    hand.game.board.changed_ids.update(hand.game.board.entities)
    scene = Scene(hand, [1])
    for player in 2, 3:
        scene.spawn(
            f"structures/{hand.game.players[player].civ}/house", scene.at(50, 25 * player - 60), player
        )
    _, own, *_ = states = hand.script(SIMULATION)["players"]
    assert scene.ask(SERVICE, "Players") == [
        {
            "Id": player,
            "Civ": states[player]["civ"],
            "Relation": "self" if player == 1 else "enemy" if own["isEnemy"][player] else "ally",
            "Defeated": states[player]["state"] == "defeated",
        }
        for player in PLAYERS
    ]
    for name, relation in ("Allies", "isAlly"), ("Enemies", "isEnemy"):
        owners = [player for player in PLAYERS[1:] if own[relation][player]]
        assert ids(scene.ask(scene.centre, name)) == hand.script(IN_RANGE, scene.centre, owners) != []


def test_each_pays_what_it_is_told_in_every_building(hand):
    game = hand.game
    owned = list(game.board.entities.values())
    buildings = []
    for player in PLAYERS:
        builder = next(each for each in owned if each.owner == player and "Infantry" in each.template.classes)
        buildings += [hand.spawn(name, player, builder.x, builder.z) for name in builder.builds]
    game.advance([])
    singly = defaultdict(list)
    for building in map(game.board.entities.get, buildings):
        offers = [(name, "unit", count) for name in building.trains for count in (1, 7)]
        offers += [(name, "technology", 1) for name in building.researches]
        charges = hand.script(CHARGES, building.id, offers) if offers else []
        # A hero comes only singly.
        for (name, _, count), charge in filter(lambda pair: pair[1], zip(offers, charges, strict=True)):
            cost, time = {resource.title(): 1e5 - left for resource, left in charge[0]}, charge[1]
            template, what = game.template(building.owner, name), (building.template.name, name, count)
            price = building.price(template, count)
            assert (price.cost, price.time) == (cost, pytest.approx(time)), what
            if count == 1:
                singly[template].append((sum(cost.values()), time, cost))
    assert len(singly) > 400
    for template, charges in singly.items():
        _, time, cost = max(charges, key=lambda charge: charge[:2])
        rounded = {name: floor(amount) for name, amount in template.cost.items()}
        assert (rounded, template.time) == (cost, pytest.approx(time)), template.name


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("support_female_citizen_house", "support_civilian_house"),
        ("unlock_females_house", "unlock_civilians_house"),
        ("ship_trireme", "ship_arrow"),
    ],
)
def test_both_names_find_the_type_that_each_is_offered(hand, old, new):
    game = hand.game
    for player in PLAYERS:
        civ = game.players[player].civ
        makers = [game.template(player, f"structures/{civ}/{name}") for name in ("house", "dock")]
        offered = {name for maker in makers for name in (*maker.trains, *maker.researches)}
        found = {
            arguments.template(Command(None, "Template", (), {"Type": name}, False), game, player).name
            for name in (old, new)
        }
        assert len(found) == 1, civ
        assert found <= offered, civ
