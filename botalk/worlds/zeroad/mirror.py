"""Keeps a board and the players equal to the game's, from the reports of feed.js.

The game gives an entity a new id when it is promoted, built or slaughtered. The board keeps its first.
"""

from copy import copy
from typing import Any, Self

from botalk.worlds.rts.board import Board
from botalk.worlds.rts.model import (
    ENDLESS,
    Activity,
    Entity,
    Player,
    Prices,
    QueueItem,
    Statistics,
    Template,
)
from botalk.worlds.rts.prices import USUAL_PRICING
from botalk.worlds.rts.saved import redeliver, undelivered
from botalk.worlds.zeroad.figures import by_resource, phase_of, read_figures, read_price, read_pricing

Facts = dict[str, Any]

# A unit's state is a path, such as INDIVIDUAL.GATHER.APPROACHING. Its last part that is listed here decides.
_ACTIVITIES: dict[str, Activity] = {
    "IDLE": "Idle",
    "CHEERING": "Idle",
    "RETURNRESOURCE": "Returning",
    "RETURNINGRESOURCE": "Returning",
    "GATHER": "Gathering",
    "COLLECTTREASURE": "Gathering",
    "REPAIR": "Building",
    "COMBAT": "Attacking",
    "HEAL": "Healing",
    "FLEEING": "Fleeing",
}


def read_template(name: str, facts: Facts) -> Template:
    figures = ("hitpoints", "speed", "vision", "range", "damage", "radius", "population", "capacity")
    numbers: Facts = {figure: facts.get(figure) or 0 for figure in figures}
    return Template(
        name,
        classes=tuple(facts["classes"]),
        phase=phase_of(facts["needs"]),
        gather_rates={kind.partition(".")[2]: rate for kind, rate in facts.get("rates", {}).items() if rate},
        accepts=tuple(resource.title() for resource in facts.get("accepts", ())),
        researches=tuple(facts.get("researches", ())),
        holds=tuple(facts.get("holds", "").split()),
        **read_price(facts),
        **read_figures(facts),
        **numbers,
    )


def read_statistics(players: list[Facts]) -> dict[int, Statistics]:
    return {
        player: Statistics(**{**facts, "gathered": by_resource(facts["gathered"])})
        for player, facts in enumerate(players, 1)
    }


def _queue_item(name: str, count: int, done: float) -> QueueItem:
    return QueueItem(name, count, 100 * done)


def _activity(state: str) -> Activity:
    return next((_ACTIVITIES[part] for part in reversed(state.split(".")) if part in _ACTIVITIES), "Walking")


class Mirror:
    def __init__(self) -> None:
        self.board = Board()
        self.players: dict[int, Player] = {}
        self.templates: dict[tuple[int, str], Template | None] = {}
        self._first_ids: dict[int, int] = {}
        self._game_ids: dict[int, int] = {}

    def __copy__(self) -> Self:
        """A report replaces what an entity or a player holds, and never changes it, so copies share that."""
        made: Self = type(self)()
        for entity in self.board.entities.values():
            made.board.add(copy(entity))
        redeliver(made.board, undelivered(self.board))
        made.players = {number: copy(player) for number, player in self.players.items()}
        made.templates = dict(self.templates)
        made._first_ids, made._game_ids = dict(self._first_ids), dict(self._game_ids)
        return made

    def game_id(self, entity_id: int) -> int:
        return self._game_ids.get(entity_id, entity_id)

    def _first_id(self, game_id: int) -> int:
        return self._first_ids.get(game_id, game_id)

    def seat(self, players: list[Facts], leaders: list[int]) -> None:
        """Before the first report. `leaders` has, for each player, the first player of its alliance."""
        teams = sorted(set(leaders))
        for number, (facts, leader) in enumerate(zip(players, leaders, strict=True), 1):
            self.players[number] = Player(number, facts["civ"], team=teams.index(leader) + 1)

    def apply(self, report: Facts) -> None:
        for player, name, facts in report["templates"]:
            self.templates[player, name] = read_template(name, facts)
        for player, facts in enumerate(report["players"], 1):
            self._update_player(player, facts)
        for old, new in report["renamed"]:
            first = self._first_ids[new] = self._first_id(old)
            self._game_ids[first] = new
        entities = self.board.entities
        self._announce_buildings(report["entities"])
        for game_id, (x, z) in report["moved"]:
            if (entity := entities.get(self._first_id(game_id))) is not None and self.game_id(
                entity.id
            ) == game_id:
                self.board.move(entity, x, z)
        for facts in report["entities"]:
            self._update_entity(facts)
        for trainer, units in report["trained"]:
            for unit in units:
                self._tell(trainer, "Trained", Id=self._first_id(unit))
        for target, attacker in report["attacked"]:
            self._tell(target, "Attacked", By=self._first_id(attacker))
        described = {facts["id"] for facts in report["entities"]}
        # An entity may be renamed to something that we do not follow, such as rubble.
        for game_id in [*report["gone"], *(new for _, new in report["renamed"] if new not in described)]:
            first = self._first_id(game_id)
            if self.game_id(first) == game_id and first in entities:
                self.board.remove(entities[first])

    def _tell(self, game_id: int, kind: str, **details: object) -> None:
        if (entity := self.board.entities.get(self._first_id(game_id))) is not None:
            self.board.tell(entity.owner, entity.id, kind, **details)

    def _announce_buildings(self, described: list[Facts]) -> None:
        """Sends the Built events, before the update, while builders still target the foundation."""
        entities = self.board.entities
        for facts in described:
            site = entities.get(self._first_id(facts["id"]))
            if site is not None and site.progress is not None and "progress" not in facts:
                builders = [
                    each for each in entities.values() if each.target == site.id and each.owner == site.owner
                ]
                for each in (site, *builders):
                    self.board.tell(site.owner, each.id, "Built", Id=site.id)

    def _update_player(self, number: int, facts: Facts) -> None:
        player = self.players[number]
        player.defeated = facts["state"] == "defeated"
        player.phase = facts["phase"]
        player.population, player.population_limit, player.population_max = facts["population"]
        player.resources = by_resource(facts["resources"])
        prices = facts.get("prices")
        player.prices = prices and Prices(by_resource(prices["buy"]), by_resource(prices["sell"]))
        if "available" in facts:
            player.available = frozenset(facts["available"])
        if "researched" in facts:
            learnt = set(facts["researched"]).difference(player.researched)
            player.researched = tuple(facts["researched"])
            for entity in self.board.entities.values():
                # Those that take no time finish together.
                for item in entity.queue or ():
                    if entity.owner == number and item.type in learnt:
                        self.board.tell(number, entity.id, "Researched", Type=item.type)

    def _update_entity(self, facts: Facts) -> None:
        template = self.templates.get((facts["owner"], facts["type"]))
        if template is None:
            return
        entity_id = self._first_id(facts["id"])
        known = self.board.entities.get(entity_id)
        entity = known or Entity(entity_id, template, facts["owner"], 0, 0)
        indexed_as = entity.owner, entity.kind, entity.placed
        entity.template, entity.owner, entity.placed = template, facts["owner"], "place" in facts
        entity.hitpoints, entity.max_hitpoints = facts.get("health", (None, None))
        resource, entity.kind, amount = facts.get("supply", (None, None, 0))
        entity.resource = resource and resource.title()
        entity.amount = ENDLESS if amount is None else amount
        entity.progress = facts.get("progress")
        entity.capture_points = tuple(facts["capture"]) if "capture" in facts else None
        self._update_private_facts(entity, facts)
        x, z = facts.get("place", (entity.x, entity.z))
        if known is None:
            entity.x, entity.z = x, z
            self.board.add(entity)
            return
        self.board.move(entity, x, z)
        if indexed_as != (entity.owner, entity.kind, entity.placed):
            self.board.reindex(entity)

    def _update_private_facts(self, entity: Entity, facts: Facts) -> None:
        entity.vision = facts.get("vision", 0)
        state, target, load = facts.get("state"), facts.get("target"), facts.get("load")
        entity.activity = None if state is None else _activity(state) if entity.placed else "Garrisoned"
        entity.stance = facts.get("stance")
        entity.target = self._first_id(target) if isinstance(target, int) and target else None
        entity.carrying = load and (load[0].title(), load[1])
        queue, inside = facts.get("queue"), facts.get("garrisoned")
        entity.queue = None if queue is None else tuple(_queue_item(*each) for each in queue)
        entity.upgrading = _queue_item(*facts["upgrading"]) if "upgrading" in facts else None
        entity.rally_points = tuple(map(tuple, facts.get("rally", ())))
        entity.garrisoned = None if inside is None else tuple(map(self._first_id, inside))
        entity.builds = tuple(facts.get("builds", ()))
        entity.pricing = read_pricing(*facts["pricing"]) if "pricing" in facts else USUAL_PRICING
        entity.trains = tuple(facts.get("trains", ()))
        entity.researches = tuple(facts.get("researches", ()))
