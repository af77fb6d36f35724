"""The parts of a periodic pattern that are out of each other's reach, and the clauses that rule one out."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.pattern import Pattern
from lifesearch.core.symmetry import IDENTITY, Transform
from lifesearch.core.topology import Topology
from lifesearch.formats.lls import ON
from lifesearch.sat.constraints.equal import Equal
from lifesearch.sat.formula import FALSE, TRUE
from lifesearch.sat.sites import cells_of
from lifesearch.search.periodic.judge import generations, holds_given_cell
from lifesearch.search.periodic.literals import BoxLiterals
from lifesearch.search.periodic.problem import PeriodicProblem

# Two cells this close share a neighbour, so they may act on each other.
_REACH = 2


class Island:
    """Something periodic with nothing else in reach, so a model that holds more is a loose combination."""

    def __init__(self, pattern: Pattern, problem: PeriodicProblem) -> None:
        live, clear = [], []
        for generation, phase in enumerate(_period_of(pattern, problem)):
            # In an unknown rule, the first generation does not decide the others.
            if problem.partial_rule or not generation:
                live += [(generation, x, y) for x, y in phase]
            clear += [
                (generation, x, y)
                for x, y in sorted(_in_reach(phase.cells, problem.rule.topology) - set(phase))
            ]
        self._live, self._clear = (np.array(each, np.int64).reshape(-1, 3) for each in (live, clear))

    def clauses(
        self, literals: BoxLiterals, transform: Transform = IDENTITY, offsets: Ints | None = None
    ) -> Iterator[list[int]]:
        """For each offset, the clause against the island's image there. By default, just as it lies."""
        offsets = np.zeros((1, 1, 2), np.int64) if offsets is None else offsets[:, None]
        live = literals.at(self._live[:, 0], transform.apply(self._live[:, 1:]) + offsets)
        dead = literals.at(self._clear[:, 0], transform.apply(self._clear[:, 1:]) + offsets)
        for row in np.column_stack([-live, dead]).tolist():
            clause = set(row) - {FALSE}
            if TRUE not in clause:
                yield sorted(clause) or [FALSE]


def islands_to_rule_out(history: list[Pattern], problem: PeriodicProblem) -> list[Pattern]:
    """The islands of a solution, or none if it must be judged, and ruled out, as a whole.

    What a template gives as live may be several things, so there only the islands without any of it count.
    """
    template = problem.template
    if problem.needs_whole_models or problem.several:
        return []
    islands = islands_of(history, problem.rule.topology)
    if not all(_repeats(island, problem) for island in islands):
        return []
    if template and (template.cells == ON).any():
        return [each for each in islands if not holds_given_cell(template, _period_of(each, problem))]
    return islands


def _repeats(pattern: Pattern, problem: PeriodicProblem) -> bool:
    assert problem.period is not None
    history = generations(pattern, problem.rule, problem.period)
    return bool(pattern.population) and Equal(IDENTITY, problem.shift, problem.period).holds(
        history, problem.rule
    )


def _period_of(pattern: Pattern, problem: PeriodicProblem) -> list[Pattern]:
    return generations(pattern, problem.rule, (problem.period or 1) - 1)


@cache
def _steps(reach: int) -> Ints:
    return cells_of(Box(0, 0, 1, 1).grown(reach))


def _in_reach(cells: Ints, topology: Topology, reach: int = _REACH) -> set[tuple[int, int]]:
    return {(x, y) for x, y in topology.confine((cells[:, None] + _steps(reach)).reshape(-1, 2)).tolist()}


def islands_of(history: list[Pattern], topology: Topology, reach: int = _REACH) -> list[Pattern]:
    """The first generation, in parts whose cells never come within `reach` of one another's."""
    unseen = {cell for each in history for cell in each}
    islands = []
    while unseen:
        group = edge = {unseen.pop()}
        while edge := unseen & _in_reach(np.array(list(edge)), topology, reach):
            unseen -= edge
            group = group | edge
        islands.append(Pattern(group.intersection(history[0])))
    return islands
