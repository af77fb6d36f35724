"""Cells that never change."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifesearch.core.box import Box
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.sat.sites import inside
from lifesearch.sat.spacetime import Constraint, Spacetime


@dataclass(frozen=True)
class StableOutside(Constraint):
    """Only the cells inside the box ever change, as in a billiard table."""

    box: Box

    def apply(self, space: Spacetime) -> Spacetime:
        stable = np.flatnonzero(~inside(space.sites.cells, self.box, space.rule.topology))
        later = space.places(np.arange(1, space.steps + 1)[:, None], stable)
        return space.merged(np.broadcast_to(stable, later.shape), later)

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        return (
            len({Pattern(each.cells[~inside(each.cells, self.box, rule.topology)]) for each in history}) == 1
        )
