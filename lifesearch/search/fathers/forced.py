"""The cells on which all ancestors agree: the backbone of the formula.

Keep the cells on which the models so far agree, and ask for a model that differs on one of a small batch of
them. Each model strikes off many cells, and each refutation settles a batch for good, which makes the rest
easier.
"""

from dataclasses import replace

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.patch import DONT_CARE, EDEN_PADDING, Patch
from lifesearch.sat.solver import Answer, Solver
from lifesearch.search.fathers.problem import AncestorProblem

_BATCH = 30


def backbone(solver: Solver, literals: Ints) -> Ints:
    """For each literal 1 or 0 if all models agree, else DONT_CARE. The solver must have just found one."""
    states = solver.read(literals).astype(np.int8)
    agreed = np.where(states, literals, -literals)
    doubtful = np.ones(len(literals), bool)
    while doubtful.any():
        batch = np.flatnonzero(doubtful)[:_BATCH]
        solver.variables += 1
        switch = solver.variables
        solver.add([-switch, *-agreed[batch]])
        solver.prefer(-agreed[doubtful])
        if solver.solve(np.array([switch])) is Answer.SATISFIABLE:
            differs = ~solver.read(agreed)
            states[differs], doubtful[differs] = DONT_CARE, False
        else:
            doubtful[batch] = False
            for literal in agreed[batch]:
                solver.add([literal])
        solver.add([-switch])
    return states


def forced_cells(problem: AncestorProblem) -> Patch:
    """A task, for a target that has an ancestor. With no margin, infinite ancestors count too."""
    if problem.is_endless:
        problem = replace(problem, target=problem.part(problem.box.grown(EDEN_PADDING)))
    space = problem.spacetime()
    formula, literals = space.formula()
    with Solver(formula) as solver:
        answer = solver.solve()
        assert answer is Answer.SATISFIABLE
        # The cells beyond the margin are dead by assumption, so they are not reported as forced.
        states = np.full(space.area, DONT_CARE)
        states[space.oldest] = backbone(solver, literals[space.oldest])
    return space.patch(states)


def forces_itself(problem: AncestorProblem, forced: Patch) -> bool:
    """Whether every ancestor holds the target's rectangle, in the same place."""
    target = problem.target
    target = target if isinstance(target, Patch) else Patch.from_pattern(target, problem.box)
    wanted, held = (_cells(each, problem) for each in (target, forced))
    return wanted <= held


def _cells(patch: Patch, problem: AncestorProblem) -> set[tuple[int, ...]]:
    y, x = np.nonzero(patch.states != DONT_CARE)
    cells = np.column_stack([x + patch.box.x, y + patch.box.y, patch.states[y, x]])
    return set(map(tuple, problem.rule.topology.confine(cells).tolist()))
