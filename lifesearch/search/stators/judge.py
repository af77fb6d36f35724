"""An oscillator that is offered as an answer, checked and named."""

from typing import NamedTuple

from lifesearch.analysis.identify import identify
from lifesearch.analysis.identity import pattern_id, thinnest_phases
from lifesearch.analysis.results import Classification
from lifesearch.check.patterns import require_periodic
from lifesearch.check.stators import require_same_rotor
from lifesearch.core.pattern import Pattern
from lifesearch.search.stators.problem import StatorProblem


class Checked(NamedTuple):
    id: str
    pattern: Pattern
    classification: Classification


def checked(pattern: Pattern, problem: StatorProblem) -> Checked:
    """Raises CheckError if it is no answer."""
    rule, period, populations = problem.rule, problem.period, range(problem.most_cells + 1)
    require_periodic(
        pattern, rule, period, (0, 0), box=problem.box, symmetry=problem.symmetry, populations=populations
    )
    require_same_rotor(pattern, problem.given, rule, period)
    return Checked(id_of(pattern, problem), pattern, identify(pattern, rule))


def id_of(pattern: Pattern, problem: StatorProblem) -> str:
    return pattern_id(thinnest_phases(pattern, problem.rule, problem.period), problem.rule)
