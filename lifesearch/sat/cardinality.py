"""Bounds on how many literals are true.

A totalizer (Bailleux and Boufkhad, 2003) adds the literals in unary, up a balanced tree. Cut off at a limit
k, it takes about 2nk clauses for n literals.
"""

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.sat.formula import FALSE, TRUE, Formula


class Totalizer:
    """Counts the true literals as far as `limit`. A literal that is there twice counts twice."""

    def __init__(self, formula: Formula, literals: Ints, limit: int) -> None:
        self._known = int((literals == TRUE).sum())
        unknown = literals[np.abs(literals) != TRUE]
        self._most = self._known + len(unknown)
        self._sum = _unary_sum(formula, unknown, max(limit - self._known, 1))

    def at_least(self, number: int) -> int:
        """A literal that holds exactly if this many are true, for a number up to the limit."""
        if number <= self._known:
            return TRUE
        return FALSE if number > self._most else int(self._sum[number - self._known - 1])


def _unary_sum(formula: Formula, literals: Ints, limit: int) -> Ints:
    if len(literals) <= 1:
        return literals
    middle = len(literals) // 2
    left, right = (
        np.concatenate([[TRUE], _unary_sum(formula, half, limit), [FALSE]])
        for half in (literals[:middle], literals[middle:])
    )
    total = formula.fresh(min(len(literals), limit))
    i, j = np.indices((len(left) - 1, len(right) - 1)).reshape(2, -1)
    up, down = (i + j > 0) & (i + j <= len(total)), i + j < len(total)
    formula.add_all(np.column_stack([-left[i[up]], -right[j[up]], total[(i + j)[up] - 1]]))
    formula.add_all(np.column_stack([left[i[down] + 1], right[j[down] + 1], -total[(i + j)[down]]]))
    return total
