"""Cells whose states are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifesearch.core.patch import DEAD, DONT_CARE, LIVE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.sat.spacetime import Constraint, Spacetime


@dataclass(frozen=True)
class Given(Constraint):
    """One generation is exactly this pattern, or matches this patch."""

    shape: Pattern | Patch
    generation: int

    def apply(self, space: Spacetime) -> Spacetime:
        if isinstance(self.shape, Patch):
            defined = self.shape.states != DONT_CARE
            sites = space.sites.grid(self.shape.box)[defined]
            return space.fixed(space.places(self.generation, sites), self.shape.states[defined])
        live = space.places(self.generation, space.sites.numbers(self.shape.cells))
        every = space.places(self.generation, np.arange(space.area))
        return space.fixed(live, LIVE).fixed(every, space.sites.marks(self.shape.cells).astype(int))

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        cells, wrap = history[self.generation], rule.topology.wrap
        if isinstance(self.shape, Pattern):
            return cells == Pattern(wrap(self.shape.cells))
        dead = Pattern.from_grid(self.shape.states == DEAD, *self.shape.box[:2])
        live_cells, dead_cells = (set(Pattern(wrap(each.cells))) for each in (self.shape.live, dead))
        return live_cells <= set(cells) and dead_cells.isdisjoint(cells)
