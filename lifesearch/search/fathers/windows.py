"""Mend and improve a candidate by solving small windows of it exactly, with all around them held still.

Each formula is small whatever the target's size, so the cost follows the number of live cells. A window that
has no solution proves nothing: it is tried again larger.
"""

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.budget import NEVER, Deadline
from lifesearch.sat.formula import FALSE, TRUE, Formula
from lifesearch.sat.maxsat import fewest
from lifesearch.sat.solver import Answer, Engine, Solver
from lifesearch.search.fathers.local import LocalSpacetime


def mend(space: LocalSpacetime, values: Ints, conflicts: int, deadline: Deadline = NEVER) -> bool:
    """Change the values until every transition holds. Return whether that worked before the deadline.

    `conflicts` limits the search in each window.
    """
    broken = space.broken(values)
    for transition in np.flatnonzero(broken).tolist():
        if broken[transition] and not _mend_around(space, values, broken, transition, conflicts, deadline):
            return False
    return True


def improve(space: LocalSpacetime, values: Ints, places: Ints, wanted: Ints, conflicts: int) -> None:
    """Set these places so that as few as can be differ from `wanted`, apart from its DONT_CAREs."""
    formula, literals = _encode(space, values, places, space.transitions_at(places))
    costs = np.where(wanted[places] == 1, -literals, literals)[wanted[places] >= 0]
    with Solver(formula, Engine.GLUCOSE) as solver:
        if fewest(solver, costs, conflicts) is Answer.SATISFIABLE:
            values[places] = solver.read(literals)


def _mend_around(
    space: LocalSpacetime, values: Ints, broken: Bools, transition: int, conflicts: int, deadline: Deadline
) -> bool:
    inner = space.window_at_fault(transition, 2)
    for radius in (3, 5, 7, 10, 14):
        if deadline.has_passed:
            break
        places = space.window_at_fault(transition, radius)
        transitions = np.union1d(space.transitions_at(places), [transition])
        # Other faults are left for their own turn, unless they lie well inside this window.
        kept = (
            ~broken[transitions]
            | np.isin(space.transitions[transitions, 4], inner)
            | (transitions == transition)
        )
        formula, literals = _encode(space, values, places, transitions[kept])
        with Solver(formula, Engine.MINISAT) as solver:
            solver.prefer(np.where(values[places], literals, -literals))
            answer = solver.solve(conflicts=conflicts)
            if answer is Answer.SATISFIABLE:
                values[places] = solver.read(literals)
                broken[transitions] = space.broken(values, transitions)
                return True
        if answer is Answer.UNDECIDED:
            break
    return False


def _encode(space: LocalSpacetime, values: Ints, places: Ints, transitions: Ints) -> tuple[Formula, Ints]:
    """These transitions over new variables at these sorted places."""
    formula = Formula()
    literals = formula.fresh(len(places))
    cells = space.transitions[transitions]
    inside = np.isin(cells, places)
    rows = np.where(values[cells], TRUE, FALSE).astype(np.int32)
    rows[inside] = literals[np.searchsorted(places, cells[inside])]
    formula.obey(rows, space.rule)
    return formula, literals
