"""From the options of `botalk sweep` to its runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import click

from botalk.cli import status
from botalk.cli.display.world import RelayingWorld
from botalk.cli.options.agents import Agents
from botalk.cli.options.declaring import option_group
from botalk.cli.options.grid_notes import note_grid_slips
from botalk.cli.options.helpers import Supply
from botalk.cli.options.matches import seeds_option
from botalk.cli.options.society import DEFAULT_TURNS
from botalk.cli.options.worlds import WORLD_OPTIONS, WorldOptions
from botalk.project.helper_files import texts_of
from botalk.runtime.hooks import PresetSociety
from botalk.sweeping.checking import check
from botalk.sweeping.measures import Measure, parse_measure
from botalk.sweeping.schedule import ScheduledRun, schedule
from botalk.sweeping.spec import Preset, Relay, RunSpec, Started
from botalk.sweeping.variables import Variable, WorldOption
from botalk.world_choice import WorldChoice, parse_options


@dataclass(frozen=True)
class SweepOptions:
    members: tuple[str, ...]
    variables: Sequence[Variable]
    measures: Sequence[Measure]
    seeds: list[int]
    turns: int
    world: str | None
    world_option: tuple[str, ...]

    def __post_init__(self) -> None:
        if not self.members and self.world is None:
            raise click.UsageError("Missing argument 'FILE[:COUNT]...'.")
        for name in parse_options(self.world_option):
            if any(each.target == WorldOption(name) for each in self.variables):
                raise status.Refusal(f"--vary and --world-option cannot both set {name}")

    def schedule(self) -> list[ScheduledRun]:
        """Raises CompileError, LoadError, SetupError or Refusal."""
        agents = Agents(self.members, traced=False)
        helpers = [file for supply in agents.supplies for file in supply.files]
        set_up = partial(_set_up, agents.supplies)
        measures = list(dict.fromkeys(self.measures))
        base = RunSpec(agents.members, self._world_with(()), set_up, {}, 0, self.turns, measures)
        note_grid_slips(agents.modules, base.world)
        digests = [file.digest() for file in helpers]
        runs = schedule(base, digests, self.variables, self.seeds, self._world_with)
        check(runs[0].spec, self.variables, texts_of(helpers).values())
        return runs

    def _world_with(self, options: tuple[str, ...]) -> WorldChoice | None:
        return WorldOptions(self.world, self.world_option + options).choose(self.members)


def _set_up(supplies: Sequence[Supply], spec: RunSpec, preset: Preset, relay: Relay) -> Started:
    """Each run imports the helpers anew, so that none sees another's state."""
    agents = Agents((), traced=False)
    agents.supplies += supplies
    given = set(agents.sources())
    world = RelayingWorld(relay, agents.import_helpers(has_world=spec.world is not None))
    society = PresetSociety(world, spec.seed, preset)
    if spec.world is not None:
        chosen = spec.world.make(spec.seed, loader=agents.load_for_world, on_print=world.show_printed)
        world.stand_for(chosen, society)
    return Started(society, world.chosen, lambda: sorted(agents.sources().keys() - given))


def _each(parse: Callable[[str], object]) -> Callable[[click.Context, click.Parameter, Any], object]:
    def parse_all(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> list[object]:
        try:
            return [*map(parse, texts)]
        except ValueError as error:
            raise click.BadParameter(str(error)) from error

    return parse_all


sweep_options = option_group(
    "wanted",
    SweepOptions,
    click.argument("members", metavar="FILE[:COUNT]...", nargs=-1),
    click.option(
        "--vary",
        "variables",
        metavar="NAME=VALUES",
        multiple=True,
        callback=_each(Variable.parse),
        help="NAME is [MODULE:]BELIEF|KEY|ENTRY, MODULE:count or an option of the world. "
        "VALUES are as 2,4,8 or 1-10 or 0-1:0.25 or true,false or red,blue. May be repeated.",
    ),
    click.option(
        "--measure",
        "measures",
        metavar="WHAT",
        multiple=True,
        callback=_each(parse_measure),
        help="[MODULE:]BELIEF|KEY|ENTRY at the end of a run, alone or in mean(), median(), sd(), "
        "min(), max(), sum() or count(); or count(MODULE). May be repeated.",
    ),
    seeds_option("1-10"),
    click.option(
        "--turns",
        metavar="N",
        type=click.IntRange(min=1),
        default=DEFAULT_TURNS,
        show_default=True,
        help="End each run after this turn.",
    ),
    *WORLD_OPTIONS,
)
