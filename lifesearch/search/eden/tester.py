"""One incremental solver that tests many patches of one size, with their cells as assumptions."""

from functools import lru_cache

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import DONT_CARE, LIVE
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import HALF_TURN, Symmetry
from lifesearch.core.topology import Topology
from lifesearch.sat.formula import FALSE, UNCONSTRAINED, Formula
from lifesearch.sat.solver import Answer, Engine, Solver
from lifesearch.search.eden.space import Space


class Tester:
    """With a `symmetry`, for patches that have it, and only fathers that have it count."""

    def __init__(self, rule: Rule, box: Box, symmetry: Symmetry = Symmetry.C1) -> None:
        formula = Formula()
        orbits = symmetry.orbits(box.width, box.height)
        self._cells = formula.shared(orbits)
        self._first = np.zeros(orbits.shape, bool)
        self._first.flat[np.unique(orbits, return_index=True)[1]] = True
        father = _free_cells(formula, box.grown(1), rule.topology)
        father = np.minimum.reduce([each.image(father) for each in symmetry.transforms])
        formula.evolve(father, np.where(self._first, self._cells, UNCONSTRAINED), rule)
        self._solver = Solver(formula, Engine.MINISAT)

    def is_orphan(self, states: Ints) -> bool:
        literals = np.where(states == LIVE, self._cells, -self._cells)
        return self._solver.solve(literals[self._first & (states != DONT_CARE)]) is Answer.UNSATISFIABLE

    def culprits(self) -> Bools:
        """After an orphan: cells of it that are enough to make one."""
        return np.isin(self._cells, np.abs(self._solver.core()))

    def successor(self) -> Bools:
        """After a patch with a father: what that father becomes, don't-care cells included."""
        return self._solver.read(self._cells)


# A worker keeps its solvers, and what they have learnt, from task to task.
tester = lru_cache(maxsize=32)(Tester)


def seems_orphan(space: Space, states: Ints, place: Box) -> bool:
    """Whether a candidate has no father. A symmetric one is far quicker to find, so those are tried first."""
    own = space.symmetry if space.rule.topology.is_plane else Symmetry.C1
    halfway = Symmetry.C2 if HALF_TURN in own.transforms else own
    stages = dict.fromkeys([own, halfway, Symmetry.C1])
    return all(tester(space.rule, place, each).is_orphan(states) for each in stages)


def confirm_struck(space: Space, states: Ints, fathers: Symmetry = Symmetry.C1) -> None:
    """Require that a solver finds the father, of this symmetry, for which a sieve struck off a candidate."""
    if tester(space.rule, space.box, fathers).is_orphan(states):
        raise CheckError(
            "a solver finds no father for a candidate that was struck off; please report this command"
        )


def _free_cells(formula: Formula, box: Box, grid: Topology) -> Ints:
    """New variables for a box. They repeat where it wraps round the grid, and are FALSE beyond a wall."""
    x, y = np.arange(box.width), np.arange(box.height)
    if grid.wraps:
        x, y = x % (grid.width or box.width), y % (grid.height or box.height)
    cells = formula.fresh(y.max() + 1, x.max() + 1)[np.ix_(y, x)]
    if grid.width and not grid.wraps:
        cells[:, (box.x + x < 0) | (box.x + x >= grid.width)] = FALSE
    if grid.height and not grid.wraps:
        cells[(box.y + y < 0) | (box.y + y >= grid.height)] = FALSE
    return cells
