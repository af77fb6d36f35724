"""Where live cells may lie, and where some must."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifesearch.core.arrays import Ints, distinct
from lifesearch.core.box import Box
from lifesearch.core.patch import DEAD
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.sat.formula import Formula
from lifesearch.sat.sites import inside
from lifesearch.sat.spacetime import Constraint, Spacetime


@dataclass(frozen=True)
class Within(Constraint):
    """The first so many generations have no live cell outside the box."""

    box: Box
    generations: int

    def apply(self, space: Spacetime) -> Spacetime:
        return space.fixed(_places_outside(space, self.box, self.generations), DEAD)

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        return all(inside(each.cells, self.box, rule.topology).all() for each in history[: self.generations])


@dataclass(frozen=True)
class NotEmpty(Constraint):
    """One of the first so many generations has a live cell, which lies `outside` a box if one is given."""

    generations: int
    outside: Box = Box(0, 0, 0, 0)  # noqa: RUF009

    def add_clauses(self, formula: Formula, space: Spacetime, literals: Ints) -> None:
        formula.add(distinct(literals[_places_outside(space, self.outside, self.generations)]))

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        return not Within(self.outside, self.generations).holds(history, rule)


def _places_outside(space: Spacetime, box: Box, generations: int) -> Ints:
    sites = np.flatnonzero(~inside(space.sites.cells, box, space.rule.topology))
    return space.places(np.arange(generations)[:, None], sites).ravel()
