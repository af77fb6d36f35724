"""The frozen clauses that count live cells: the totalizer of Bailleux and Boufkhad (2003)."""

import numpy as np

from lifesearch.check.cnf import FALSE, TRUE, Cnf
from lifesearch.core.arrays import Ints


def count_up_to(cnf: Cnf, literals: Ints, limit: int) -> list[int]:
    """For each n from 0 to `limit`, a literal that holds exactly if at least n of these do."""
    known = int((literals == TRUE).sum())
    total = _unary_sum(cnf, literals[np.abs(literals) != TRUE], max(limit - known, 1))
    return [*[TRUE] * (known + 1), *total.tolist(), *[FALSE] * limit][: limit + 1]


def _unary_sum(cnf: Cnf, literals: Ints, limit: int) -> Ints:
    """Literals for at least 1, at least 2 and so on, up to `limit`."""
    if len(literals) <= 1:
        return literals
    middle = len(literals) // 2
    left = np.array([TRUE, *_unary_sum(cnf, literals[:middle], limit), FALSE], np.int32)
    right = np.array([TRUE, *_unary_sum(cnf, literals[middle:], limit), FALSE], np.int32)
    total = cnf.fresh(min(len(literals), limit))
    counts = np.indices((len(left) - 1, len(right) - 1)).reshape(2, -1)
    sums = counts.sum(axis=0)
    # At least i on the left and at least j on the right make at least i + j.
    i, j = counts[:, (sums > 0) & (sums <= len(total))]
    cnf.add_rows(np.column_stack([-left[i], -right[j], total[i + j - 1]]))
    # At most i on the left and at most j on the right make at most i + j.
    i, j = counts[:, sums < len(total)]
    cnf.add_rows(np.column_stack([left[i + 1], right[j + 1], -total[i + j]]))
    return total
