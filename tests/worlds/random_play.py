"""A crowded arena, and random orders to give in it."""

from operator import attrgetter
from types import SimpleNamespace

from worlds.arena_game import ArenaStagehand

from botalk.runtime import Command
from botalk.worlds.arena.specs import specs
from botalk.worlds.rts.model import FIRST_SERVICE_ID, FORMATIONS, RESOURCES, STANCES

ORDERS = {
    "WalkTo": "X Z",
    "AttackWalk": "X Z",
    "Construct": "Type X Z Angle",
    "Train": "Type Count",
    "Research": "Type",
    "ChangeStance": "Stance",
    "Formation": "Name",
    "Halt": "",
    "UnloadAll": "",
    "Upgrade": "Type",
    "SetRallyPoint": "X Z",
    "UnsetRallyPoint": "",
    "Barter": "Sell Buy Amount",
    **dict.fromkeys(["Repair", "Gather", "ReturnResource", "Garrison", "Attack", "Heal", "Unload"], "Id"),
}


def random_command(game, player, rng):
    """Most are nearly sensible, or few would pass the checks."""
    entities = list(game.board.entities.values())
    own = [each for each in entities if each.owner == player]
    name = rng.choice(list(ORDERS))
    apt = {"Train": "trains", "Research": "researches", "Unload": "garrisoned", "Construct": "builds"}
    apt |= {"Heal": "template.healing", "Upgrade": "template.upgrades"}
    actor = rng.choice(list(filter(attrgetter(apt.get(name, "id")), own)) or own)
    if rng.random() < 0.2:
        actor = rng.choice(own)
    layers = {"Attack": [3 - player], "Gather": ["supplies", "treasures"]}.get(name, [1, 2])
    around = game.board.near(layers, actor.x, actor.z, 80)
    upgrades = [each.type for each in actor.template.upgrades]
    offered = {"Construct": actor.builds, "Train": actor.trains, "Upgrade": upgrades}.get(
        name, actor.researches
    )
    reach = rng.choice([40, 90, 600])
    values = {
        "X": actor.x + rng.uniform(-reach, reach),
        "Z": actor.z + rng.uniform(-reach, reach),
        "Angle": rng.uniform(-9, 9),
        "Type": rng.choice(offered or list(specs())),
        "Count": rng.choice([1, 1, 2, 5, 100]),
        "Sell": rng.choice(RESOURCES),
        "Buy": rng.choice(RESOURCES),
        "Amount": rng.choice([100, 500]),
        "Stance": rng.choice(STANCES),
        "Name": rng.choice(FORMATIONS),
        "Id": rng.choice(actor.garrisoned or [each.id for each in around or entities]),
    }
    arguments = {label: values[label] for label in ORDERS[name].split()}
    if rng.random() < 0.03:
        arguments = {label: rng.choice([None, "house", -1, 1e300, 0.5]) for label in arguments}
    options, agent = ("Queued",) * (rng.random() < 0.3), actor.id
    if name == "Formation" or rng.random() < 0.2:
        arguments["Ids"] = [actor.id, *(each.id for each in rng.choices(own, k=4))]
        agent = rng.choice([agent, FIRST_SERVICE_ID])
    return Command(SimpleNamespace(id=agent), name, options, arguments, True)


def crowded_arena(map_name, seed, rng):
    """Rich cities with one of everything, and enemies at each gate, so that every rule is soon in play."""
    hand = ArenaStagehand(map_name, seed)
    homes = {number: next(iter(player.buildings.values())) for number, player in hand.state.players.items()}
    for player, home in homes.items():
        hand.set_resources(player, 6000)
        hand.grant_phase(player, "town")
        hand.grant_phase(player, "city")
        for name in specs():
            for owner in {"units": (1, 2), "structures": (player,)}.get(name.partition("/")[0], ()):
                x, z = home.x + rng.uniform(-70, 70), home.z + rng.uniform(-70, 70)
                id = hand.spawn(name, owner, *hand.state.terrain.nearest_land(x, z))
                hand.set_hitpoints(id, specs()[name].template.hitpoints * rng.choice([0.02, 0.5, 1]))
    hand.game.refresh()
    return hand.game
