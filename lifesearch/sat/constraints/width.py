"""A bound on a ship's breadth across its direction of travel."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.sat.formula import Formula
from lifesearch.sat.spacetime import Constraint, Spacetime


@dataclass(frozen=True)
class Width(Constraint):
    """All generations together lie within so many lanes: the lines of cells that run along the shift."""

    lanes: int
    shift: tuple[int, int]

    def lane_of(self, cells: Ints) -> Ints:
        dx, dy = self.shift
        return np.asarray(cells @ (dy, -dx) // gcd(dx, dy))

    def add_clauses(self, formula: Formula, space: Spacetime, literals: Ints) -> None:
        lanes = self.lane_of(space.sites.cells)
        lanes -= lanes.min()
        is_used = formula.fresh(lanes.max() + 1)
        for cells in space.by_generation(literals):
            formula.add_all(np.column_stack([-cells, is_used[lanes]]))
        left, right = np.triu_indices(len(is_used), self.lanes)
        formula.add_all(np.column_stack([-is_used[left], -is_used[right]]))

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        lanes = self.lane_of(np.concatenate([each.cells for each in history]))
        return not len(lanes) or bool(np.ptp(lanes) < self.lanes)
