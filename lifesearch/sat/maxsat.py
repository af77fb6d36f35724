"""The model with the fewest true literals among some, by core-guided search.

Assume them all false. Each refutation names a set of which one must be true: the lower bound rises by one,
and a totalizer over the set lets exactly one through. The first model is optimal. This is OLL (Morgado,
Dodaro and Marques-Silva, 2014). Unlike PySAT's RC2 it tells each bound, and can give up.
"""

from collections.abc import Iterator

import numpy as np

from lifesearch.core.arrays import Ints, distinct
from lifesearch.sat.formula import TRUE, Formula
from lifesearch.sat.solver import Answer, ITotalizer, Solver

_CONFLICTS_TO_SHRINK_A_CORE = 1000


def lower_bounds(solver: Solver, literals: Ints, conflicts: int | None = None) -> Iterator[int | Answer]:
    """Ever higher bounds, and last the answer. After SATISFIABLE, the model meets the last bound (or 0).

    `conflicts` limits each call of the solver.
    """
    # Each assumption, with the totalizer that it caps and how many it lets through.
    assumed: dict[int, tuple[ITotalizer, int] | None] = dict.fromkeys((-literals).ravel().tolist())
    bound = 0
    while (answer := solver.solve(np.array(list(assumed), int), conflicts=conflicts)) is Answer.UNSATISFIABLE:
        if not (core := _shrunk(solver, solver.core())):
            break
        bound += 1
        yield bound
        spent = [cap for each in core if (cap := assumed.pop(each))]
        spent.append((ITotalizer([-each for each in core], 0, solver.variables), 0))
        _load(solver, spent[-1][0])
        for totalizer, through in spent:
            if through + 1 < len(totalizer.lits):
                totalizer.increase(through + 1, solver.variables)
                _load(solver, totalizer)
                assumed[-totalizer.rhs[through + 1]] = totalizer, through + 1
    yield answer


def one_for_each(solver: Solver, literals: Ints) -> Ints:
    """The search counts each variable once, so literals that are equal or known get a variable each."""
    if len(distinct(literals[literals > TRUE])) == len(literals):
        return literals
    more = Formula(solver.variables)
    costs = more.fresh(len(literals))
    more.add_all(np.column_stack([-literals, costs]))
    solver.load(more)
    return costs


def fewest(solver: Solver, literals: Ints, conflicts: int | None = None) -> Answer:
    """Run the whole search. After SATISFIABLE, the solver's model is optimal."""
    *_, answer = lower_bounds(solver, literals, conflicts)
    assert isinstance(answer, Answer)
    return answer


def _load(solver: Solver, totalizer: ITotalizer) -> None:
    for clause in totalizer.cnf.clauses:
        solver.add(clause)
    totalizer.cnf.clauses.clear()
    solver.variables = max(solver.variables, totalizer.top_id)


def _shrunk(solver: Solver, core: list[int]) -> list[int]:
    """Single cells are dropped before totalizers, which keeps the cores of one object together."""
    for literal in sorted(core, reverse=True):
        if len(core) > 1 and literal in core:
            rest = np.array([each for each in core if each != literal])
            answer = solver.solve(rest, conflicts=_CONFLICTS_TO_SHRINK_A_CORE)
            if answer is Answer.UNDECIDED:
                break
            if answer is Answer.UNSATISFIABLE:
                core = solver.core()
    return core
