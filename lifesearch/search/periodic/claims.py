"""A search's `none` as a claim that a proof can back, and its formula for an outside solver."""

from pathlib import Path

import numpy as np

from lifesearch.analysis.identify import identify
from lifesearch.check.patterns import require_steps
from lifesearch.check.periodic_claim import NonePeriodic
from lifesearch.check.periodic_formula import PeriodicFormula
from lifesearch.check.proof import Satisfiable, write_proof
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.formats.lls import to_lls
from lifesearch.sat.formula import FALSE
from lifesearch.search.periodic.encoding import encode
from lifesearch.search.periodic.goal import Goal
from lifesearch.search.periodic.islands import islands_to_rule_out
from lifesearch.search.periodic.judge import Judge


def claim_of(goal: Goal) -> NonePeriodic:
    assert goal.size is not None
    return NonePeriodic(
        Patch(np.zeros(goal.size[::-1], bool)),
        goal.rule,
        goal.period,
        goal.shift,
        goal.symmetry,
        goal.glide,
        goal.population,
        goal.max_population,
        to_lls(goal.template) if goal.template else None,
    )


def prove_none(goal: Goal, folder: Path) -> str:
    """A task: write the proof that the goal has no answer, or else say what the formula admits instead.

    Raises CheckError if what it admits is an answer.
    """
    claim = claim_of(goal)
    try:
        write_proof(claim, folder)
    except Satisfiable as outcome:
        literals = PeriodicFormula(claim).literals
        grids = outcome.model[np.abs(literals)] ^ (literals < 0)
        return _why_no_answer([Pattern.from_grid(each) for each in grids], goal)
    return ""


def _why_no_answer(history: list[Pattern], goal: Goal) -> str:
    require_steps(history, goal.rule, goal.exempt_cells)
    first, judge = history[0], Judge(goal)
    whole = judge.completion(history) if goal.template else judge.object(first)
    if whole or any(map(judge.object, islands_to_rule_out(history, goal))):
        raise CheckError(f"the search was wrong: there is a {goal}; please report this command")
    if not identify(first, goal.rule).is_one_object:
        return "several objects together fit, and a formula cannot tell them from one"
    if goal.population and min(each.population for each in history) < goal.population:
        return f"an object fits that has {goal.population} cells in one phase and fewer in another"
    return "a pattern that is no answer fits, and the formula cannot tell it from one"


def write_dimacs(goal: Goal, path: Path) -> tuple[int, int]:
    """A task: write the goal's formula, and return its numbers of variables and clauses."""
    formula, space = encode(goal)
    times, ys, xs = np.nonzero(space.literals != FALSE)
    table = np.column_stack([space.literals[times, ys, xs], times, xs, ys])
    with path.open("w", encoding="ascii") as file:
        file.write(f"c lifesearch find: a {goal} in {goal.rule}. Variable 1 is true.\n")
        file.write("c Each line below: cell, variable, generation, x, y. Other cells are dead.\n")
        file.writelines(f"c cell {' '.join(map(str, row))}\n" for row in table.tolist())
        formula.write_dimacs(file)
    return formula.variables, len(formula)
