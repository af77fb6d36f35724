"""A partial pattern to complete, which may span generations and name variables."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.patch import DEAD, LIVE
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.formats.lls import OFF, ON, UNKNOWN, Template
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
        cells, places = self.template.cells, self.places(space)
        space = space.exempted(places[self.template.exempt])
        # Backtracking takes the templates that have no variables, and it needs a variable for each cell.
        if not self.template.has_variables:
            return space
        named = np.abs(cells) > ON
        _, first, which = np.unique(cells[named], return_index=True, return_inverse=True)
        space = space.fixed(places[cells == ON], LIVE).fixed(places[cells == OFF], DEAD)
        return space.merged(places[named], places[named][first][which])

    def add_clauses(self, formula: Formula, space: Spacetime, literals: Ints) -> None:
        cells = self.template.cells
        names = np.concatenate([[FALSE, TRUE], formula.fresh(max(int(np.abs(cells).max()) - ON, 0))])
        wanted = names[np.abs(cells[cells != UNKNOWN])] * np.sign(cells[cells != UNKNOWN])
        actual = literals[self.places(space)[cells != UNKNOWN]]
        pairs = np.column_stack([actual, -wanted])
        pairs = pairs[np.sort(np.unique(pairs, axis=0, return_index=True)[1])]
        formula.add_all(pairs)
        formula.add_all(-pairs)

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        cells = self.template.cells
        grids = np.array([each.grid(Box(0, 0, *self.template.size)) for each in history[: len(cells)]])
        names, values = (
            np.abs(cells[cells != UNKNOWN]),
            grids[cells != UNKNOWN] ^ (cells[cells != UNKNOWN] < 0),
        )
        return bool(values[names == ON].all()) and not np.isin(names[values], names[~values]).any()
