"""Bounds on the number of live cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from lifesearch.core.arrays import Ints
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.sat.cardinality import Totalizer
from lifesearch.sat.formula import Formula
from lifesearch.sat.spacetime import Constraint, Spacetime


@dataclass(frozen=True)
class Population(Constraint):
    """The thinnest of the first so many generations has from `least` to `most` live cells."""

    most: int
    least: int = 0
    generations: int = 1

    def add_clauses(self, formula: Formula, space: Spacetime, literals: Ints) -> None:
        if self.most >= len(space.oldest) and not self.least:
            return
        self.require(formula, self.count(formula, space, literals))

    def count(self, formula: Formula, space: Spacetime, literals: Ints) -> list[Totalizer]:
        """A total for each generation that counts. They also serve any lower `most`."""
        counted = space.by_generation(literals)[: self.generations]
        return [Totalizer(formula, each, self.most + 1) for each in counted]

    def require(self, formula: Formula, totals: Sequence[Totalizer]) -> None:
        formula.add([-each.at_least(self.most + 1) for each in totals])
        for each in totals:
            formula.add([each.at_least(self.least)])

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        return self.least <= min(each.population for each in history[: self.generations]) <= self.most
