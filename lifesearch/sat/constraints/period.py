"""Ruling out the shorter periods that divide the one that is wanted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifesearch.core.arrays import Ints, distinct
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import IDENTITY
from lifesearch.sat.constraints.equal import Equal
from lifesearch.sat.formula import Formula
from lifesearch.sat.spacetime import Constraint, Spacetime


@dataclass(frozen=True)
class ExactPeriod(Constraint):
    """A pattern that is back after `period` generations, moved by `shift`, is not back sooner."""

    period: int
    shift: tuple[int, int] = (0, 0)

    @property
    def shorter_cycles(self) -> list[Equal]:
        """The longest repeats that would make the period inexact: one for each of its prime factors."""
        period, (dx, dy) = self.period, self.shift
        primes = [n for n in range(2, period + 1) if period % n == 0 and all(n % m for m in range(2, n))]
        return [Equal(IDENTITY, (dx // n, dy // n), period // n) for n in primes if dx % n == dy % n == 0]

    @property
    def needs_one_cell(self) -> bool:
        """Whether one cell must break every cycle, or a period 2 beside a period 3 would pass for 6."""
        return len(self.shorter_cycles) > 1 and self.shift == (0, 0)

    def changing_cells(self, space: Spacetime, literals: Ints) -> Ints:
        """A row for each distinct cell that may change, with its literals through one period."""
        rows = distinct(space.by_generation(literals)[: self.period].T, axis=0)
        return np.asarray(rows[(rows != rows[:, :1]).any(axis=1)])

    def compared(self, cycle: Equal, space: Spacetime, literals: Ints) -> Ints:
        """Rows of two literals, which are all equal exactly if the first generation has this cycle."""
        pairs = literals[np.column_stack(cycle.pairs(space, np.array([0])))]
        return distinct(np.sort(pairs[pairs[:, 0] != pairs[:, 1]], axis=1), axis=0)

    def add_clauses(self, formula: Formula, space: Spacetime, literals: Ints) -> None:
        if not self.needs_one_cell:
            for cycle in self.shorter_cycles:
                formula.add(_differences(formula, self.compared(cycle, space, literals)))
            return
        cells = self.changing_cells(space, literals)
        has_whole_period = formula.fresh(len(cells))
        for cycle in self.shorter_cycles:
            pairs = np.stack([cells[:, : -cycle.delay], cells[:, cycle.delay :]], axis=-1)
            differences = _differences(formula, pairs.reshape(-1, 2)).reshape(pairs.shape[:2])
            formula.add_all(np.column_stack([-has_whole_period, differences]))
        formula.add(has_whole_period)

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        if not self.needs_one_cell:
            return not any(each.holds(history[: each.delay + 1], rule) for each in self.shorter_cycles)
        phases = [set(each) for each in history[: self.period]]
        changing = [
            set().union(*(one ^ other for one, other in zip(phases, phases[cycle.delay :], strict=False)))
            for cycle in self.shorter_cycles
        ]
        return bool(set.intersection(*changing))


def _differences(formula: Formula, pairs: Ints) -> Ints:
    """For each pair of literals, a new one that holds only if they differ."""
    differs = formula.fresh(len(pairs))
    formula.add_all(np.column_stack([-differs, pairs]))
    formula.add_all(np.column_stack([-differs, -pairs]))
    return differs
