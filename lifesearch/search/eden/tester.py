"""One incremental solver that tests many patches of one size, with their cells as assumptions."""

from functools import lru_cache

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import DONT_CARE, LIVE
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import HALF_TURN, Symmetry
from lifesearch.sat.constraints.equal import Symmetric
from lifesearch.sat.sites import cells_of
from lifesearch.sat.solver import Answer, Engine, Solver
from lifesearch.sat.spacetime import Spacetime
from lifesearch.search.eden.problem import OrphanProblem


class Tester:
    """With a `symmetry`, for patches that have it, and only fathers that have it count."""

    def __init__(self, rule: Rule, box: Box, symmetry: Symmetry = Symmetry.C1) -> None:
        space = Spacetime.cone(cells_of(box), rule, 1).with_(Symmetric(symmetry, box))
        formula, literals = space.encode(backwards=True)
        self._cells = literals[space.places_in(box)[1]]
        # One cell of each orbit is enough to assume.
        self._first = np.zeros(self._cells.shape, bool)
        self._first.flat[np.unique(self._cells, return_index=True)[1]] = True
        self._solver = Solver(formula, Engine.MINISAT)

    def is_orphan(self, states: Ints) -> bool:
        literals = np.where(states == LIVE, self._cells, -self._cells)
        return self._solver.solve(literals[self._first & (states != DONT_CARE)]) is Answer.UNSATISFIABLE

    def core(self) -> Bools:
        """After an orphan: cells of it that are enough to make one."""
        return np.isin(self._cells, np.abs(self._solver.core()))

    def successor(self) -> Bools:
        """After a patch with a father: what that father becomes, don't-care cells included."""
        return self._solver.read(self._cells)


# A worker keeps its solvers, and what they have learnt, from task to task.
tester = lru_cache(maxsize=32)(Tester)


def seems_orphan(problem: OrphanProblem, states: Ints, position: Box) -> bool:
    """Whether a candidate has no father. A symmetric one is far quicker to find, so those are tried first."""
    own = problem.symmetry if problem.rule.topology.is_plane else Symmetry.C1
    halfway = Symmetry.C2 if HALF_TURN in own.transforms else own
    stages = dict.fromkeys([own, halfway, Symmetry.C1])
    return all(tester(problem.rule, position, each).is_orphan(states) for each in stages)


def require_father(problem: OrphanProblem, states: Ints, fathers: Symmetry = Symmetry.C1) -> None:
    """Require that a solver finds the father, of this symmetry, for which a sieve struck off a candidate."""
    if tester(problem.rule, problem.box, fathers).is_orphan(states):
        raise CheckError(
            "a solver finds no father for a candidate that was struck off; please report this command"
        )
