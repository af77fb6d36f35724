"""Find a patch with no ancestor N generations back by planting one N - 1 back.

Annealing shapes the planted ancestor (see `landscape`). Whether its patch then has no other line of ancestors
is largely luck, so the tests are ordered from the cheapest up, and one that drags on is given up.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from lifesearch.check.refutations import has_no_ancestor
from lifesearch.core.patch import Patch
from lifesearch.core.symmetry import Symmetry
from lifesearch.sat.constraints.equal import Symmetric
from lifesearch.sat.solver import FOR_REFUTING, Answer, Solver
from lifesearch.search import tuning
from lifesearch.search.eden.descent import descent
from lifesearch.search.eden.landscape import annealed
from lifesearch.search.eden.method import OrphanMethod, OrphanSituation
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.search.eden.tester import tester
from lifesearch.search.fathers.local import LocalSpacetime
from lifesearch.workers.method import Candidate, Covered, Events, Share, Turn

# For two generations: a run's sweeps and a solver's conflicts. Each generation more multiplies both.
_SWEEPS, _PATIENCE, _SLOWER = 1500, 30_000, 3
# In bits of the estimate, for each cell that a move flips.
_HOT, _COLD = 1.0, 0.35


@dataclass(frozen=True)
class Plant(OrphanMethod):
    """Each task is one run."""

    name = "plant"
    needs = "--generations 2 or more"
    known_constraints = (Symmetric,)

    @classmethod
    def accepts_generations(cls, generations: int) -> bool:
        return generations > 1

    @classmethod
    def applies(cls, problem: OrphanProblem, situation: OrphanSituation) -> Iterator[tuple[Self, Share]]:
        for scale, weight in tuning.PLANTED_SCALES:
            side = round(
                scale * (tuning.PLANTED_SIDE + tuning.PLANTED_SIDE_A_GENERATION * problem.generations)
            )
            # An odd side succeeds more often than the even sides next to it.
            side |= 1
            # A narrow box makes up for that in length.
            length = side * side // min(side, problem.width, problem.height)
            parts = problem.on_plane.part(length, length).symmetric_parts(situation.any_symmetry)
            for part in parts:
                is_best = part == min(parts, key=_promise)
                yield cls(part, situation.seed), Share(weight * (1 if is_best else tuning.TRAILING))

    def cost(self, turn: Turn) -> float:
        return 0.5 + (turn.task + 1) * self._effort * self.problem.bits / 250

    def run(self, turn: Turn) -> Events:
        problem, back = self.problem, self.problem.generations - 1
        temperatures = np.geomspace(_HOT, _COLD, _SWEEPS * self._effort)
        states = annealed(problem, np.random.default_rng([self.seed, turn.task]), temperatures)
        ancestor = Patch(states, -back, -back)
        is_orphan = tester(problem.rule, ancestor.box, problem.symmetry).is_orphan(states)
        if is_orphan and not self._may_have_symmetric_ancestor(self._patch_of(ancestor)):
            yield Candidate(ancestor)
        return Covered(1)

    def checker(self) -> Callable[[Patch], Patch | None]:
        """The checker's refutation is the last test too, since it takes most of the time."""
        problem = self.problem

        def proved(ancestor: Patch) -> Patch | None:
            patch = self._patch_of(ancestor)
            return (
                ancestor
                if has_no_ancestor(patch, problem.rule, problem.generations, self._patience)
                else None
            )

        return proved

    @property
    def _effort(self) -> int:
        return int(_SLOWER ** (self.problem.generations - 2))

    @property
    def _patience(self) -> int:
        return _PATIENCE * self._effort

    def _patch_of(self, ancestor: Patch) -> Patch:
        return descent(ancestor, self.problem.rule, self.problem.generations - 1)[-1]

    def _may_have_symmetric_ancestor(self, patch: Patch) -> bool:
        problem = self.problem
        if problem.symmetry is Symmetry.C1:
            return False
        space = LocalSpacetime.of_patch(patch, problem.rule, problem.generations)
        formula, _ = space.with_(Symmetric(problem.symmetry, patch.box)).formula()
        with Solver(formula, settings=FOR_REFUTING) as solver:
            return solver.solve(conflicts=self._patience // _SLOWER) is not Answer.UNSATISFIABLE


def _promise(part: OrphanProblem) -> tuple[int, int]:
    """The least is the best: the most cells, and then the symmetry that has done best."""
    return -part.box.area, tuning.PLANTED_SYMMETRIES.index(part.symmetry)
