"""The formula of a search for ancestors, for an outside solver."""

import os
from dataclasses import replace

from lifesearch.core.arguments import Given
from lifesearch.core.box import Box
from lifesearch.core.budget import DEFAULT_BUDGET, Budget
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.symmetry import Symmetry
from lifesearch.search.fathers.problem import AncestorProblem
from lifesearch.search.formulas import Dimacs, write_formula


def write_father_dimacs(
    target: Pattern | Patch | Given,
    path: str | os.PathLike[str],
    rule: Rule | str = LIFE,
    *,
    generations: int = 1,
    margin: int | None = None,
    box: Box | None = None,
    max_population: int | None = None,
    symmetry: str | None = None,
    mask: Patch | Given | None = None,
    budget: Budget = DEFAULT_BUDGET,
) -> Dimacs | None:
    """The arguments mean what they do in `father`. None means that time ran out.

    On the plane the margin is by default one more than the generations.
    """
    assert isinstance(target, Pattern | Patch) and isinstance(mask, Patch | None)
    problem = AncestorProblem(
        target,
        box or target.box,
        Rule.parse(rule),
        generations,
        margin,
        max_population,
        symmetry=Symmetry.parse(symmetry or "C1"),
        mask=mask,
    )
    if problem.is_endless:
        problem = replace(problem, margin=generations + 1)
    problem.spacetime().require_formula()
    title = f"father in {problem.rule}"
    return write_formula(problem.spacetime, path, title, budget, backwards=True, margin=problem.margin)
