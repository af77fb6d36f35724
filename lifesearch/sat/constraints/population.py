"""Bounds on the number of live cells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.sat.cardinality import Totalizer
from lifesearch.sat.formula import FALSE, Formula
from lifesearch.sat.spacetime import Constraint, Spacetime


@dataclass(frozen=True)
class Population(Constraint):
    """The thinnest of the first so many generations has from `least` to `most` live cells."""

    # None is no upper bound.
    most: int | None
    least: int = 0
    generations: int = 1

    def add_clauses(self, formula: Formula, space: Spacetime, literals: Ints) -> None:
        if self.least or (self.most is not None and self.most < len(space.oldest)):
            self.require(formula, self.count(formula, space, literals))

    def count(self, formula: Formula, space: Spacetime, literals: Ints) -> list[Totalizer]:
        """A total for each generation that counts. They serve any bounds up to the higher of these."""
        counted = space.by_generation(literals)[: self.generations]
        if self.least not in (0, self.most):
            # A solver refutes a high density several times sooner from totals of squares than of rows.
            sites = np.flatnonzero((counted != FALSE).any(axis=0))
            counted = counted[:, _by_halves(sites, space.sites.cells)]
        limit = self.least if self.most is None else self.most + 1
        return [Totalizer(formula, each, limit) for each in counted]

    def require(self, formula: Formula, totals: Sequence[Totalizer]) -> None:
        if self.most is not None:
            formula.add([-each.at_least(self.most + 1) for each in totals])
        for each in totals:
            formula.add([each.at_least(self.least)])

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        cells = min(each.population for each in history[: self.generations])
        return self.least <= cells and (self.most is None or cells <= self.most)


def _by_halves(sites: Ints, cells: Ints) -> Ints:
    """The sites in an order in which each half, each quarter and so on lies close together."""
    if len(sites) <= 2:
        return sites
    longer = np.ptp(cells[sites], axis=0).argmax()
    sites = sites[np.lexsort((cells[sites, 1 - longer], cells[sites, longer]))]
    return np.concatenate([_by_halves(half, cells) for half in np.split(sites, [len(sites) // 2])])
