"""Bounds on how far a pattern may stray from its first generation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.sat.cardinality import Totalizer
from lifesearch.sat.formula import Formula
from lifesearch.sat.spacetime import Constraint, Spacetime


@dataclass(frozen=True)
class MaxChange(Constraint):
    """In each generation, at most `change` cells differ from the first generation.

    Of those, at most `decay` were live at first, and at most `growth` were dead. None is no bound.
    """

    change: int | None = None
    decay: int | None = None
    growth: int | None = None

    def add_clauses(self, formula: Formula, space: Spacetime, literals: Ints) -> None:
        first, *later = space.by_generation(literals)
        for cells in later:
            was, now = first[first != cells], cells[first != cells]
            # Each holds unless its cell has died, or unless it has been born.
            kept, unborn = np.column_stack([-was, now]), np.column_stack([was, -now])
            for most, clauses in (
                (self.change, [kept, unborn]),
                (self.decay, [kept]),
                (self.growth, [unborn]),
            ):
                if most is not None and most < len(was):
                    differs = formula.fresh(len(was))
                    for each in clauses:
                        formula.add_all(np.column_stack([each, differs]))
                    formula.add([-Totalizer(formula, differs, most + 1).at_least(most + 1)])

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        first, *later = map(set, history)
        return all(
            most is None or len(differing) <= most
            for cells in later
            for most, differing in (
                (self.change, first ^ cells),
                (self.decay, first - cells),
                (self.growth, cells - first),
            )
        )
