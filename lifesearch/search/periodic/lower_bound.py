"""Ever higher lower bounds on an answer's population, and at last the smallest answer, by MaxSAT."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from lifesearch.core.pattern import Pattern
from lifesearch.sat.formula import TRUE
from lifesearch.sat.maxsat import lower_bounds, one_for_each
from lifesearch.sat.solver import Answer, Engine, Solver
from lifesearch.search.periodic.method import PeriodicMethod, PeriodicSituation
from lifesearch.search.periodic.narrower import label_of
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.workers.method import ANY_CONSTRAINT, Bound, Candidate, Covered, Events, Share, Turn


@dataclass(frozen=True)
class LowerBound(PeriodicMethod):
    """The smallest model may be a loose combination, which the judge drops. The bounds hold all the same."""

    name, doing = "lower bound", "bounding"
    known_constraints = ANY_CONSTRAINT
    optimises = True

    @classmethod
    def applies(cls, problem: PeriodicProblem, situation: PeriodicSituation) -> Iterator[tuple[Self, Share]]:
        if situation.smallest and problem.needs_solver and problem.counted_phases == 1:
            yield cls(problem, label_of(problem)), Share()

    def cost(self, turn: Turn) -> float:
        """Its one turn never pauses, so on a single core the descent must come first."""
        return float("inf")

    def run(self, turn: Turn) -> Events:
        space = self.problem.spacetime()
        formula, literals = space.encode()
        cells = literals[space.oldest]
        given = int((cells == TRUE).sum())
        with Solver(formula, Engine.GLUCOSE) as solver:
            yield Bound(given)
            for step in lower_bounds(solver, one_for_each(solver, cells[cells > TRUE])):
                if isinstance(step, int):
                    yield Bound(given + step)
            if step is Answer.SATISFIABLE:
                grids = solver.read(literals[space.places_in(self.problem.box)])
                yield Candidate([Pattern.from_grid(each) for each in grids])
        return Covered()
