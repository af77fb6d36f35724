"""A search's `none` as a claim that a proof can back."""

import numpy as np

from lifesearch.analysis.identify import identify
from lifesearch.check.patterns import require_steps
from lifesearch.check.periodic_claim import NonePeriodic
from lifesearch.check.periodic_formula import PeriodicFormula
from lifesearch.check.populous_claim import NonePopulous
from lifesearch.core.arrays import Bools
from lifesearch.core.errors import CheckError, ProofError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.formats.lls import to_lls
from lifesearch.search.periodic.islands import islands_to_rule_out
from lifesearch.search.periodic.judge import Judge
from lifesearch.search.periodic.problem import PeriodicProblem


def claim_of(problem: PeriodicProblem) -> NonePeriodic:
    assert problem.size is not None
    fields = (
        Patch(np.zeros(problem.size[::-1], bool)),
        problem.rule,
        problem.period,
        problem.shift,
        problem.symmetry,
        problem.glide,
        problem.population,
        problem.max_population,
        to_lls(problem.template) if problem.template else None,
    )
    least = problem.min_population or 0
    return NonePopulous(*fields, least) if least > 1 else NonePeriodic(*fields)


def why_unproved(problem: PeriodicProblem, model: Bools) -> ProofError:
    """What the formula admits instead of an answer. Raises CheckError if it is an answer after all."""
    literals = PeriodicFormula(claim_of(problem)).literals
    grids = model[np.abs(literals)] ^ (literals < 0)
    return ProofError(f"no proof was written: {_why_no_answer(list(map(Pattern.from_grid, grids)), problem)}")


def _why_no_answer(history: list[Pattern], problem: PeriodicProblem) -> str:
    require_steps(history, problem.rule, problem.exempt_cells)
    first, judge = history[0], Judge(problem)
    if judge.answer(history) or any(map(judge.object, islands_to_rule_out(history, problem))):
        raise CheckError(f"the search was wrong: there is a {problem}; please report this command")
    if not identify(first, problem.rule).is_one_object:
        return "several objects together fit, and a formula cannot tell them from one"
    if problem.population and min(each.population for each in history) < problem.population:
        return f"an object fits that has {problem.population} cells in one phase and fewer in another"
    return "a pattern that is no answer fits, and the formula cannot tell it from one"
