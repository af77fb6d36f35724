"""Ancestors that really differ: not only by cells that do no work, or by being turned, reflected or moved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from lifesearch.analysis.identity import pattern_id
from lifesearch.core.pattern import Pattern
from lifesearch.search.fathers.listing import ever_wider
from lifesearch.search.fathers.method import AncestorMethod, AncestorSituation
from lifesearch.search.fathers.problem import AncestorProblem, live_of
from lifesearch.search.fathers.trivial import without_sparks
from lifesearch.workers.method import ANY_CONSTRAINT, Candidate, Covered, Events, Share, Turn


class Variety:
    def __init__(self, problem: AncestorProblem) -> None:
        self._problem = problem.unconstrained
        self._seen: set[str] = set()

    def is_new(self, ancestor: Pattern) -> bool:
        """Whether it differs from all that this has been asked about."""
        core = without_sparks(self._problem, without_sparks(self._problem, ancestor), single_cells=True)
        before = len(self._seen)
        self._seen.add(pattern_id([core], self._problem.rule))
        return len(self._seen) > before


@dataclass(frozen=True)
class ListAll(AncestorMethod):
    """It goes through every ancestor, and offers those that differ. It counts the margin that they need."""

    name = "list"
    known_constraints = ANY_CONSTRAINT

    @classmethod
    def applies(cls, problem: AncestorProblem, situation: AncestorSituation) -> Iterator[tuple[Self, Share]]:
        yield cls(problem), Share(workers=1, delay=situation.patience)

    def run(self, turn: Turn) -> Events:
        variety, widest = Variety(self.problem), 0
        for margin, ancestor in _every(self.problem):
            widest = margin or 0
            if variety.is_new(ancestor):
                yield Candidate(ancestor)
        return Covered(widest)


def count_if_fewer(problem: AncestorProblem, limit: int) -> int | None:
    """How many ancestors there are, copies included, unless that is as many as the limit."""
    count = sum(1 for _ in islice(_every(problem), limit))
    return count if count < limit else None


def _every(problem: AncestorProblem) -> Iterator[tuple[int | None, Pattern]]:
    first = replace(problem, margin=problem.generations) if problem.is_endless else problem
    return (
        (margin, live_of(shapes[0])) for margin, shapes in ever_wider(first, Pattern(), problem.is_endless)
    )
