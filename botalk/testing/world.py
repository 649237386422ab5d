"""The world of one test: a fresh society, and a scene and a bot if the test asks for them."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from botalk.helpers import Helpers
from botalk.match.bot import Bot
from botalk.project.helper_files import texts_of
from botalk.runtime import Agent, Command, Fault, FaultReport, Module, World
from botalk.runtime.hooks import ObservableSociety, RememberingWorld, SuppliedWorld
from botalk.runtime.values.code import with_dependencies
from botalk.runtime.values.kinds import FrozenList
from botalk.testing.library import Library
from botalk.testing.stage import Stage
from botalk.worlds.guarded import GuardedWorld
from botalk.worlds.rts import arguments
from botalk.worlds.rts.game import SetupError
from botalk.worlds.rts.model import DEFAULT_CIV, FIRST_SERVICE_ID
from botalk.worlds.rts.names import Translator
from botalk.worlds.rts.stagehand import BARE_LAND

if TYPE_CHECKING:
    from botalk.testing.scene import Scene
    from botalk.worlds.rts.game import Game

_KEPT_LINES = 100
_KEPT_FAULTS = 5
# The names of `!Gamestate` that make a scene if there is none. The others are then null.
_OF_THE_GAME = ("Player", "Map", "Time")
# The commands of stdlib/testing.bt. One of these names with other labels is some other module's.
_TOOLS = {
    "Start": ("Module",),
    "BeliefsOf": ("Id", "Name"),
    "WorldFigures": (),
    "Play": (),
    "PlayBot": ("Path",),
    "UseCivs": ("First", "Second"),
    "UseMap": ("Name",),
    "Put": ("Type", "Owner", "X", "Z"),
    "PutFoundation": ("Type", "Owner", "X", "Z"),
    "Kill": ("Id",),
    "SetHitpoints": ("Id", "Hitpoints"),
    "SetAmount": ("Id", "Amount"),
    "SetResources": ("Owner", "Resources"),
    "SetPhase": ("Owner", "Phase"),
    "Inspect": ("Id",),
    "Entities": ("Owner", "Class"),
    "OrderFor": ("Ids", "Order", "Arguments"),
}


def is_tool(command: Command) -> bool:
    return _TOOLS.get(command.name) == tuple(command.arguments)


@contextmanager
def _as_fault() -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        raise Fault(str(error)) from None


class TestWorld(World, RememberingWorld, SuppliedWorld):
    supplier: Helpers
    # The user's own world, if the test has one, and the turn after which that was over.
    chosen: GuardedWorld | None = None
    last_turn: int | None = None
    # Clear of the bot's services, which have the ids that they have in a match.
    _first_id = FIRST_SERVICE_ID + 1_000_000_000

    def __init__(self, library: Library, stage: Stage, test_file: Path, seed: int, helpers: Helpers) -> None:
        self.supplier = helpers
        self.society = ObservableSociety(self, seed=seed, first_id=self._first_id)
        self.faults: list[FaultReport] = []
        # The last lines that were logged or said, and how many there were in all.
        self.lines: deque[str] = deque(maxlen=_KEPT_LINES)
        self.line_count = 0
        # Gets each of those lines at once.
        self.echo: Callable[[str], None] | None = None
        self._library = library
        self._stage = stage
        self._file = test_file
        self._seed = seed
        self._civs = DEFAULT_CIV, DEFAULT_CIV
        self._scene: Scene | None = None
        self._bot: Bot | None = None
        self._with_agents: set[int] = set()
        # The agents that the test has started, its own among them.
        self._started: dict[int, Module] = {}
        # By whether it is for the bot's agents, which see the names that they would in a match.
        self._translators: dict[bool, Translator] = {}

    def start(self, module: Module) -> int:
        agent_id = self.society.add(module)
        self._started[agent_id] = module
        self._translators.pop(False, None)
        return agent_id

    def begin(self) -> None:
        """The test's own agent has been added. Raises SetupError."""

    def supply(self, module: Module) -> None:
        """Gives it the helpers of the test's project. Raises SetupError."""
        self.supplier.supply(self._library.helper_files(self._file), with_dependencies([module]))

    @property
    def at_rest(self) -> bool:
        """Whether no agent can ever act again. Where a bot plays, a birth or a death could wake one."""
        board = self._scene.game.board if self._scene and self._bot else None
        return self.society.idle and not (board and (board.entities or board.changed_ids))

    @property
    def game(self) -> "Game | None":
        """That of its scene, once it has one."""
        return self._scene.game if self._scene else None

    def step(self) -> None:
        """Raises SetupError if the bot's roles clash."""
        if self._scene is not None:
            for entity_id in self._scene.begin_turn():
                self._follow(self._scene, entity_id)
        self.society.step()
        if self._scene is not None:
            self._scene.end_turn()
        for translator in self._translators.values():
            translator.forget()

    def _follow(self, scene: "Scene", entity_id: int) -> None:
        entity = scene.game.board.entities.get(entity_id)
        if entity is None:
            # It may have had no agent, or one that said `!Die`.
            with suppress(KeyError):
                self.society.remove(entity_id)
        elif self._bot is not None and entity.owner == scene.player and entity_id not in self._with_agents:
            self._with_agents.add(entity_id)
            self.society.add(self._bot.module_for(entity.template.classes), id=entity_id)

    @contextmanager
    def looking(self) -> Iterator[None]:
        # A question may make a scene where there was none.
        scene = self._scene
        try:
            with nullcontext() if scene is None else scene.world.looking():
                yield
        finally:
            self._scene = scene

    def state(self, agent: Agent, name: str) -> object:
        if self._scene is None and name not in _OF_THE_GAME:
            return None
        return self._shown(agent, self._the_scene().world.state(agent, name))

    def call(self, command: Command) -> object:
        if is_tool(command):
            with self.society.unprofiled():
                return self._use(command)
        if command.is_order and self._scene is None:
            self._keep(f"[{command.agent.turn}] {command.agent} orders: {command}")
            return None
        return self._shown(command.agent, self._the_scene().world.call(command))

    def _shown(self, agent: Agent, value: object) -> object:
        bot = None if agent.id in self._started else self._bot
        of_bot = bot is not None
        if of_bot not in self._translators:
            own = (part for module in self._started.values() for part in module.lineage)
            scene = self._the_scene()
            helpers = bot.compiled.helpers if bot else self._library.helper_files(self._file)
            self._translators[of_bot] = Translator(
                scene.game.names(scene.player), bot.modules if bot else own, texts_of(helpers).values()
            )
        show = self._translators[of_bot].show
        return [*map(show, value)] if type(value) is list else show(value)

    def _use(self, command: Command) -> object:
        match command.name:
            case "Start":
                module = self._library.module(arguments.string(command, "Module"), self._file)
                with _as_fault():
                    self.supply(module)
                return self.start(module)
            case "BeliefsOf":
                agent_id, name = arguments.entity_id(command), arguments.string(command, "Name")
                try:
                    return FrozenList(self.society.beliefs(agent_id, name).values())
                except KeyError:
                    return FrozenList()
            case "WorldFigures":
                return self.chosen.figures() if self.chosen else {}
            case "Play":
                self._play(None)
            case "PlayBot":
                self._play(arguments.string(command, "Path"))
            case "UseCivs":
                civs = arguments.string(command, "First"), arguments.string(command, "Second")
                self._replace_scene(command, BARE_LAND, civs)
            case "UseMap":
                self._replace_scene(command, arguments.string(command, "Name"), self._civs)
            case _:
                return self._shown(command.agent, self._the_scene().use(command))
        return None

    def _play(self, path: str | None) -> None:
        if self._bot is not None:
            raise Fault("a bot is playing already")
        bot = self._library.bot(path, self._file)
        with _as_fault():
            self.supplier.supply(bot.compiled.helpers, bot.modules)
        self._bot = bot
        self.society.spawn_as = self._bot.as_service
        for agent_id, service in enumerate(self._bot.services, FIRST_SERVICE_ID):
            self.society.add(service, id=agent_id)
        board = self._the_scene().game.board
        board.changed_ids.update(board.entities)

    def _replace_scene(self, command: Command, map_name: str, civs: tuple[str, str]) -> None:
        if self._scene is not None and (self._scene.changed or self._scene.game.board.entities):
            raise Fault(f"`!{command.name}` must come before anything else changes the scene")
        with _as_fault():
            self._scene = self._stage.scene(map_name, self._seed, civs)
        self._civs = civs
        self._translators.clear()

    def _the_scene(self) -> "Scene":
        if self._scene is None:
            with self.society.unprofiled():
                self._scene = self._stage.scene(BARE_LAND, self._seed, self._civs)
        return self._scene

    def log(self, agent: Agent, text: str) -> None:
        self._keep(f"[{agent.turn}] {agent}: {text}")

    def speak(self, agent: Agent, text: str) -> None:
        self._keep(f"[{agent.turn}] {agent} says: {text}")

    def fault(self, report: FaultReport) -> None:
        if len(self.faults) < _KEPT_FAULTS:
            self.faults.append(report)

    def _keep(self, line: str) -> None:
        self.lines.append(line)
        self.line_count += 1
        if self.echo is not None:
            self.echo(line)
