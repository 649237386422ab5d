"""Measuring what an order really takes."""


def paid(scene, agent, *order):
    player = scene.game.players[scene.entities[agent].owner]
    before = dict(player.resources)
    scene.order(agent, *order)
    return {name: before[name] - left for name, left in player.resources.items()}


def seconds_until(scene, agent, kind):
    """Until its next event of that kind. The real game looks at a queue once a second."""
    began, heard = scene.game.time, len(scene.events(agent, kind))
    scene.until(lambda: len(scene.events(agent, kind)) > heard, 1000)
    return scene.game.time - began
