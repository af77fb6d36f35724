"""One incremental solver that tests many patches of one size, with their cells as assumptions."""

from functools import lru_cache

import numpy as np

from lifesearch.check.claims import NoAncestor
from lifesearch.check.stages import StagedSolver
from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import DONT_CARE, LIVE, Patch
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import HALF_TURN, Symmetry
from lifesearch.sat.constraints.equal import Symmetric
from lifesearch.sat.sites import cells_of
from lifesearch.sat.solver import FOR_REFUTING, Answer, Engine, Solver
from lifesearch.sat.spacetime import Spacetime
from lifesearch.search.eden.descent import descent
from lifesearch.search.eden.problem import OrphanProblem


class Tester:
    """With a `symmetry`, for patches that have it, and only fathers that have it count.

    With more `generations`, a patch counts as an orphan if it has no ancestor that far back.
    """

    def __init__(self, rule: Rule, box: Box, symmetry: Symmetry = Symmetry.C1, generations: int = 1) -> None:
        space = Spacetime.cone(cells_of(box), rule, generations).with_(Symmetric(symmetry, box))
        formula, literals = space.encode(backwards=True)
        self._cells = literals[space.places_in(box)[-1]]
        # One cell of each orbit is enough to assume.
        self._first = np.zeros(self._cells.shape, bool)
        self._first.flat[np.unique(self._cells, return_index=True)[1]] = True
        is_quick = generations == 1
        self._solver = Solver(formula, Engine.MINISAT) if is_quick else Solver(formula, settings=FOR_REFUTING)

    def is_orphan(self, states: Ints) -> bool:
        literals = np.where(states == LIVE, self._cells, -self._cells)
        return self._solver.solve(literals[self._first & (states != DONT_CARE)]) is Answer.UNSATISFIABLE

    def core(self) -> Bools:
        """After an orphan: cells of it that are enough to make one."""
        return np.isin(self._cells, np.abs(self._solver.core()))

    def successor(self) -> Bools:
        """After a patch with a father: what that father becomes, don't-care cells included."""
        return self._solver.read(self._cells)


class StagedTester:
    """The same as a Tester, by the checker's stages, with a fresh solver for each patch."""

    def __init__(self, rule: Rule, box: Box, generations: int) -> None:
        self._rule, self._box, self._generations = rule, box, generations
        self._states = self._successor = np.zeros((box.height, box.width), np.int8)

    def is_orphan(self, states: Ints) -> bool:
        self._states = states
        with StagedSolver(NoAncestor(Patch(states, *self._box[:2]), self._rule, self._generations)) as solver:
            if solver.solve_all() is Answer.UNSATISFIABLE:
                return True
            self._successor = descent(solver.ancestor(), self._rule, self._generations)[-1].states
        return False

    def core(self) -> Bools:
        return np.asarray(self._states != DONT_CARE)

    def successor(self) -> Bools:
        return np.asarray(self._successor == LIVE)


def tester_for(rule: Rule, box: Box, generations: int) -> Tester | StagedTester:
    """From three generations on, the stages gain more than a kept solver remembers."""
    if generations > 2:
        return StagedTester(rule, box, generations)
    return Tester(rule, box, generations=generations)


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
