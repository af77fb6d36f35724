"""A partial pattern to complete, which may span generations and name variables."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.formats.lls import ON, UNKNOWN, Template
from lifesearch.sat.formula import FALSE, TRUE, Formula
from lifesearch.sat.spacetime import Constraint, Spacetime


@dataclass(frozen=True)
class FollowsTemplate(Constraint):
    """The first generations agree with the template, whose top left is (0, 0)."""

    template: Template

    def places(self, space: Spacetime) -> Ints:
        """The places of the template's cells, by [generation, y, x]."""
        return space.places_in(Box(0, 0, *self.template.size))[: len(self.template.cells)]

    def apply(self, space: Spacetime) -> Spacetime:
        return space.exempted(self.places(space)[self.template.exempt])

    def add_clauses(self, formula: Formula, space: Spacetime, literals: Ints) -> None:
        cells = self.template.cells
        names = np.concatenate([[FALSE, TRUE], formula.fresh(max(int(np.abs(cells).max()) - ON, 0))])
        wanted = names[np.abs(cells[cells != UNKNOWN])] * np.sign(cells[cells != UNKNOWN])
        actual = literals[self.places(space)[cells != UNKNOWN]]
        formula.add_all(np.column_stack([actual, -wanted]))
        formula.add_all(np.column_stack([-actual, wanted]))

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        cells = self.template.cells
        grids = np.array([each.grid(Box(0, 0, *self.template.size)) for each in history[: len(cells)]])
        names, values = (
            np.abs(cells[cells != UNKNOWN]),
            grids[cells != UNKNOWN] ^ (cells[cells != UNKNOWN] < 0),
        )
        return bool(values[names == ON].all()) and not np.isin(names[values], names[~values]).any()
