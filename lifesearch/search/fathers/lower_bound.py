"""Ever higher lower bounds on an ancestor's population, and at last the smallest ancestor, by MaxSAT."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from lifesearch.sat.maxsat import lower_bounds, one_for_each
from lifesearch.sat.sites import TooLarge
from lifesearch.sat.solver import Answer, Engine
from lifesearch.search.fathers.method import AncestorMethod, AncestorSituation
from lifesearch.search.fathers.models import AncestorSolver
from lifesearch.search.fathers.problem import AncestorProblem
from lifesearch.workers.method import ANY_CONSTRAINT, Bound, Candidate, Covered, Events, Share, Turn


@dataclass(frozen=True)
class LowerBound(AncestorMethod):
    name = "lower bound"
    known_constraints = ANY_CONSTRAINT

    @classmethod
    def applies(cls, problem: AncestorProblem, situation: AncestorSituation) -> Iterator[tuple[Self, Share]]:
        yield cls(problem), Share(workers=1)

    def run(self, turn: Turn) -> Events:
        try:
            solver = AncestorSolver(self.problem.spacetime(), Engine.GLUCOSE)
        except TooLarge:
            return Covered()
        with solver:
            for step in lower_bounds(solver, one_for_each(solver, solver.oldest)):
                if isinstance(step, int):
                    yield Bound(step)
            assert step is Answer.SATISFIABLE
            yield Candidate(solver.ancestor())
        return Covered()
