"""A pattern that comes back is its own ancestor, however many generations are asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from lifesearch.analysis.cycle import find_cycle
from lifesearch.core.pattern import Pattern
from lifesearch.search.fathers.method import AncestorMethod, AncestorSituation
from lifesearch.search.fathers.problem import AncestorProblem
from lifesearch.simulate.keys import pack, pattern_of
from lifesearch.workers.method import ANY_CONSTRAINT, Candidate, Covered, Events, Share, Turn

_LONGEST_PERIOD = 60
# Cells times generations that the look ahead may cost.
_WORK = 15_000


@dataclass(frozen=True)
class Recurrence(AncestorMethod):
    name = "recurrence"
    known_constraints = ANY_CONSTRAINT

    @classmethod
    def applies(cls, problem: AncestorProblem, situation: AncestorSituation) -> Iterator[tuple[Self, Share]]:
        if cls.name not in situation.facts.tried:
            yield cls(problem), Share(workers=1)
        elif relaxed := problem.relaxed_after(situation.facts.none_in_bounds):
            yield cls(relaxed), Share(workers=1)

    def run(self, turn: Turn) -> Events:
        if found := earlier_phase(self.problem):
            yield Candidate(found)
        return Covered()


def earlier_phase(problem: AncestorProblem) -> Pattern | None:
    """If the target soon recurs, and that phase meets the constraints."""
    earlier = target = problem.live
    if target.population:
        longest = min(max(_WORK // (target.population + 1), 2), _LONGEST_PERIOD)
        if not (cycle := find_cycle(pack(target.cells), problem.rule, longest)):
            return None
        earlier = Pattern(problem.rule.topology.confine(pattern_of(cycle.at(-problem.generations)).cells))
    return earlier if problem.is_answered_by(earlier) else None
