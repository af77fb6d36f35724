"""A periodic background, such as zebra stripes.

The spacetime's cells are then live where the pattern *differs* from the background. So there are finitely
many, and every other constraint applies as it stands. Only the rule sees the cells as they really are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import OFFSETS, WEIGHTS, Rule
from lifesearch.core.topology import Topology
from lifesearch.sat.constraints.equal import Equal
from lifesearch.sat.formula import Formula
from lifesearch.sat.sites import Sites, cells_of
from lifesearch.sat.spacetime import Constraint, Spacetime
from lifesearch.simulate.plain import step

MAX_TILE_SIDE, MAX_TILE_PERIOD = 64, 100


@dataclass(frozen=True, eq=False)
class Background(Constraint):
    """`phases[generation, y, x]` is one period of a tile, which has a top left corner at (0, 0)."""

    phases: Bools
    replaces_rule = True

    @classmethod
    def of(cls, tile: Pattern, box: Box, rule: Rule) -> Self:
        """The box's cells, repeated over the plane."""
        if not 0 < min(box.width, box.height) <= max(box.width, box.height) <= MAX_TILE_SIDE:
            raise InputError(
                f"a background's tile has sides from 1 to {MAX_TILE_SIDE}, not {box.width}x{box.height}"
            )
        torus = Rule(rule.table, Topology(box.width, box.height, wraps=True))
        phases = [Pattern.from_grid(tile.grid(box))]
        while (after := step(phases[-1], torus)) != phases[0]:
            if len(phases) == MAX_TILE_PERIOD:
                raise InputError(
                    f"the background, a {box.width}x{box.height} tile, does not come back within "
                    f"{MAX_TILE_PERIOD} generations of {rule} (its dead rows and columns belong to the tile)"
                )
            phases.append(after)
        return cls(np.array([each.grid(Box(0, 0, box.width, box.height)) for each in phases]))

    @property
    def size(self) -> tuple[int, int]:
        return self.phases.shape[2], self.phases.shape[1]

    def at(self, generation: Ints | int, cells: Ints) -> Bools:
        """Whether the background is live at each (x, y) of an array."""
        period, height, width = self.phases.shape
        return np.asarray(self.phases[generation % period, cells[..., 1] % height, cells[..., 0] % width])

    def has(self, equal: Equal) -> bool:
        # Two tilings that agree on a square as wide as the sum of their periods agree everywhere.
        cells = cells_of(Box(0, 0, 2 * max(self.size), 2 * max(self.size)))
        generations = np.arange(len(self.phases))[:, None]
        return np.array_equal(
            self.at(generations, cells), self.at(generations + equal.delay, equal.move(cells))
        )

    def add_clauses(self, formula: Formula, space: Spacetime, literals: Ints) -> None:
        generations, sites = np.divmod(space.transitions[:, 9], space.area)
        cells = space.sites.cells[sites]
        before = self.at(generations[:, None] - 1, cells[:, None] + np.array(OFFSETS))
        is_live = np.column_stack([before, self.at(generations, cells)])
        rows = literals[space.transitions]
        formula.obey(np.unique(np.where(is_live, -rows, rows), axis=0), space.rule)

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        sites = Sites(np.concatenate([each.cells for each in history]), rule.topology).grown(1)
        around = sites.cells[:, None] + np.array(OFFSETS)
        differs = [np.append(sites.marks(each.cells), False) for each in history]
        return all(
            np.array_equal(
                rule.lookup[(self.at(generation, around) ^ differs[generation][sites.neighbours]) @ WEIGHTS],
                self.at(generation + 1, sites.cells) ^ differs[generation + 1][:-1],
            )
            for generation in range(len(history) - 1)
        )
