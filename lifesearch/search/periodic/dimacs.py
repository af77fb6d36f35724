"""The formula of a search for periodic patterns, for an outside solver."""

import os
from typing import Any

from lifesearch.core.arguments import fitted
from lifesearch.core.budget import DEFAULT_BUDGET, Budget
from lifesearch.core.errors import InputError
from lifesearch.core.rule import Rule
from lifesearch.search.formulas import Dimacs, write_formula
from lifesearch.search.periodic.request import Periods, Wanted, parse_periods, problem_of


def write_find_dimacs(
    what: Wanted,
    path: str | os.PathLike[str],
    rule: Rule | str | None = None,
    *,
    budget: Budget = DEFAULT_BUDGET,
    **options: Any,
) -> Dimacs | None:
    """The options are those of `find`, that describe the answer. None means that time ran out."""
    period, several = parse_periods(fitted(options.pop("period", None), Periods, "period"))
    if several:
        raise InputError("--dimacs is about one period, not a range")
    problem = problem_of(what, rule, period=period, **options)
    if not problem.size:
        raise InputError("--dimacs is about one box, so it needs --size")
    cells = ". A cell is true where it differs from the background" * bool(problem.background)
    return write_formula(
        problem.spacetime, path, f"find: a {problem} in {problem.rule_in_words}{cells}", budget
    )
