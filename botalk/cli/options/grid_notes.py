"""Notes for agents and a grid that were meant for each other, and do not meet."""

from collections.abc import Iterable
from pathlib import Path

from botalk import stdlib
from botalk.cli.display.streams import note
from botalk.project import did_you_mean
from botalk.runtime import Module
from botalk.runtime.values.code import with_dependencies
from botalk.world_choice import WorldChoice


def note_grid_slips(modules: Iterable[Module], world: WorldChoice | None) -> None:
    bodied = {each.name for each in with_dependencies(modules) if any(map(_is_grid, each.lineage))}
    if bodied and world is None:
        note("These agents use Grid, and have no world to answer them: add --world grid.")
    teams = world.grid.teams if world and world.grid else {}
    teamless = sorted(bodied - {"Grid"} - {name for team in teams.values() for name in team.modules})
    for name, team in teams.items():
        for module in team.modules:
            if module not in bodied and (hint := did_you_mean(module, teamless)):
                note(f"The team {name} lists `{module}`, which none of these agents is; {hint}")


def _is_grid(module: Module) -> bool:
    return module.name == "Grid" and stdlib.contains(Path(module.source))
