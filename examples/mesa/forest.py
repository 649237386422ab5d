"""A Mesa model of a forest fire. It knows nothing of Botalk."""

from typing import Any

import mesa  # type: ignore[import-untyped]
from mesa.discrete_space import CellAgent, FixedAgent, OrthogonalMooreGrid  # type: ignore[import-untyped]

BURNING_STEPS = 8


class Tree(FixedAgent):  # type: ignore[misc]
    def __init__(self, model: "Forest", cell: Any) -> None:
        super().__init__(model)
        self.cell = cell
        self.condition, self.fuel = "Green", BURNING_STEPS

    def burn(self) -> None:
        for other in self.cell.neighborhood.agents:
            if isinstance(other, Tree) and other.condition == "Green":
                other.condition = "Burning" if self.random.random() < self.model.spread else "Green"
        self.fuel -= 1
        if not self.fuel:
            self.condition = "Burnt"


class Firefighter(CellAgent):  # type: ignore[misc]
    """It goes to its target, a cell a step, and puts out a fire there from the next cell."""

    def __init__(self, model: "Forest", cell: Any) -> None:
        super().__init__(model)
        self.cell, self.target = cell, cell.coordinate

    def step(self) -> None:
        gaps = [to - at for at, to in zip(self.cell.coordinate, self.target, strict=True)]
        if max(map(abs, gaps)) > 1:
            self.move_relative(tuple((gap > 0) - (gap < 0) for gap in gaps))
            return
        for tree in self.model.grid[self.target].agents:
            if isinstance(tree, Tree) and tree.condition == "Burning":
                tree.condition = "Doused"


class Forest(mesa.Model):  # type: ignore[misc]
    def __init__(self, width: int, height: int, fires: int, spread: float, seed: int) -> None:
        super().__init__(rng=seed)
        self.spread = spread
        self.grid = OrthogonalMooreGrid((width, height), random=self.random)
        self.trees = [Tree(self, cell) for cell in self.grid.all_cells if self.random.random() < 0.8]
        self.crew: list[Firefighter] = []
        for tree in self.random.sample(self.trees, fires):
            tree.condition = "Burning"

    def having(self, condition: str) -> list[Tree]:
        return [tree for tree in self.trees if tree.condition == condition]

    def hire(self) -> Firefighter:
        self.crew.append(Firefighter(self, self.grid.all_cells.select_random_cell()))
        return self.crew[-1]

    def step(self) -> None:
        for firefighter in self.crew:
            firefighter.step()
        for tree in self.having("Burning"):
            tree.burn()
        self.running = bool(self.having("Burning"))
