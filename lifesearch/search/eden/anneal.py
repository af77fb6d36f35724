"""Simulated annealing on the estimate, with a solver's verdict on the best box of each run.

It is the quickest way from about 11x11 up. In smaller boxes the estimate's minima lie below the true orphans.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from lifesearch.core.arrays import Floats
from lifesearch.core.patch import Patch
from lifesearch.core.symmetry import Symmetry
from lifesearch.sat.constraints.equal import Symmetric
from lifesearch.sat.constraints.population import Population
from lifesearch.search import tuning
from lifesearch.search.eden.landscape import annealed
from lifesearch.search.eden.method import OrphanMethod, OrphanSituation
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.search.eden.tester import seems_orphan
from lifesearch.workers.method import Candidate, Covered, Events, Share, Turn

# A symmetric candidate is quick to test, so there many short runs beat a few long ones.
_PLAIN_SWEEPS, _SYMMETRIC_SWEEPS = (1000,) * 3, (15, 15, 30, 30, 60, 120) * 4
# In bits of the estimate, for each cell that a move flips.
_HOT, _COLD = 0.5, 0.15
# Under a limit on population a live cell has a price in bits, which moves until half of the runs keep it.
_FIRST_PRICE, _PRICE_STEP, _PRICED_REPEATS = 0.25, 0.02, 8


@dataclass(frozen=True)
class Anneal(OrphanMethod):
    name = "anneal"
    known_constraints = (Symmetric, Population)

    @classmethod
    def applies(cls, problem: OrphanProblem, situation: OrphanSituation) -> Iterator[tuple[Self, Share]]:
        weighed = _sparse_parts if problem.max_population else _parts
        for part, weight in weighed(problem.on_plane, situation.any_symmetry):
            yield cls(part, situation.seed), Share(weight)

    def cost(self, turn: Turn) -> float:
        return 0.5 + (0.6 if self.problem.symmetry is Symmetry.C1 else 0.2) * (turn.task + 1)

    def run(self, turn: Turn) -> Events:
        problem = self.problem
        random = np.random.default_rng([self.seed, turn.task])
        runs: tuple[int, ...] = _PLAIN_SWEEPS if problem.symmetry is Symmetry.C1 else _SYMMETRIC_SWEEPS
        most, price = problem.max_population, 0.0
        if most is not None:
            runs, price = runs * _PRICED_REPEATS, _FIRST_PRICE
        for sweeps in runs:
            states = annealed(problem, random, cooling(sweeps), price)
            too_many = most is not None and states.sum() > most
            if most is not None:
                price = max(price + (_PRICE_STEP if too_many else -_PRICE_STEP), 0.0)
            if not too_many and seems_orphan(problem, states, problem.box):
                yield Candidate(Patch(states))
        return Covered(len(runs))


def _parts(problem: OrphanProblem, any_symmetry: bool) -> Iterator[tuple[OrphanProblem, float]]:
    is_roomy = min(problem.width, problem.height) >= tuning.ROOMY_SIDE
    for side, weight in tuning.ANNEALED_SIDES:
        parts = problem.part(side, side).symmetric_parts(any_symmetry)
        parts = [each for each in parts if each.symmetry in (Symmetry.C4, Symmetry.C2, problem.symmetry)]
        best = min(parts, key=lambda each: each.bits)
        for part in parts:
            yield part, weight * (tuning.LEADING if is_roomy and part == best else tuning.TRAILING)


def _sparse_parts(problem: OrphanProblem, any_symmetry: bool) -> Iterator[tuple[OrphanProblem, float]]:
    for side in (tuning.SPARSE_SIDE, tuning.ROOMY_SIDE):
        for part in problem.part(side, side).symmetric_parts(any_symmetry):
            yield part, tuning.LEADING if part.symmetry in tuning.SPARSE_SYMMETRIES else tuning.TRAILING


def cooling(sweeps: int) -> Floats:
    return np.geomspace(_HOT, _COLD, sweeps)
