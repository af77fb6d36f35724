"""Every stator from which no cells can be left out.

Nearly every completion of the rotor's template is a smaller one with stray still lifes round it. So each
model is thinned until no cells can go, and is then ruled out together with all that hold its cells.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.pattern import Pattern
from lifesearch.sat.cardinality import Totalizer
from lifesearch.sat.solver import Answer, Engine, Solver
from lifesearch.search.stators.judge import Checked, checked
from lifesearch.search.stators.problem import StatorProblem
from lifesearch.workers.method import ANY_CONSTRAINT, Candidate, Covered, Events, Method, Turn

# Answers with up to so many cells more than the given one come first, as long as they come this easily.
_LEAN_EXCESS, _LEAN_CONFLICTS = 6, 20_000


@dataclass(frozen=True)
class ListStators(Method[StatorProblem, None]):
    problem: StatorProblem
    seed: int
    # Answers that need not come again.
    known: tuple[Pattern, ...]
    name = "minimal stators"
    known_constraints = ANY_CONSTRAINT

    def checker(self) -> Callable[[Pattern], Checked]:
        return partial(checked, problem=self.problem)

    def run(self, turn: Turn) -> Events:
        box, template = self.problem.box, self.problem.as_template(self.problem.most_cells)
        space = template.spacetime()
        formula, literals = space.encode(self.seed)
        grid = literals[space.places_in(template.box)[0]]
        too_many = self.problem.given.population + _LEAN_EXCESS + 1
        is_lean = -Totalizer(formula, grid.ravel(), too_many).at_least(too_many)
        for each in self.known:
            formula.add(-grid[each.grid(box)])
        with Solver(formula, Engine.GLUCOSE) as solver:
            for assumed, conflicts in ((np.array([is_lean]), _LEAN_CONFLICTS), (None, None)):
                while solver.solve(assumed, conflicts=conflicts) is Answer.SATISFIABLE:
                    yield Candidate(Pattern.from_grid(_thinned(solver, grid), box.x, box.y))
        return Covered()


def _thinned(solver: Solver, grid: Ints) -> Bools:
    """A part of the last model that has no smaller part. It is ruled out, as is all that holds it."""
    while True:
        live = solver.read(grid)
        solver.add(np.unique(-grid[live]))
        if solver.solve(np.unique(-grid[~live])) is Answer.UNSATISFIABLE:
            return live
