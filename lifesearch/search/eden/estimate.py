"""An estimate of how many fathers a box has, quick enough to anneal on.

The exact father count of every small window is a product of row-transfer vectors. A box's log count is then
about the sum over its windows, less the overlaps between neighbouring windows, plus the overlaps of those
(Kikuchi's approximation). Each window's table has its overlaps to the left and above taken out already.
It overcounts the father's free outer ring, so it ranks boxes well but not sharply.

A window's cells index its table in reading order, from the highest bit down. Which of four tables it uses
depends on where it lies in the box:

    bits of a 4x5 window        table, by the window's place
        19 18 17 16                 0 1 1 ...
        15 14 13 12                 2 3 3
        11 10  9  8                 2 3 3
         7  6  5  4                 ...
         3  2  1  0
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lifesearch.core.arrays import Floats, Ints
from lifesearch.core.rule import Rule

WINDOW_WIDTH, WINDOW_HEIGHT = 4, 5
# The count given to a window with no father: far below any real one, yet finite.
_NO_FATHER = 2.0**-20


class Estimate(NamedTuple):
    """Window i reads the flat positions `cells[i]`, lowest bit first, and adds `values[starts[i] + bits]`.

    The sum is the estimate's log2.
    """

    cells: Ints
    starts: Ints
    values: Floats


@lru_cache(maxsize=8)
def estimate(rule: Rule, width: int, height: int) -> Estimate:
    columns, rows = min(WINDOW_WIDTH, width), min(WINDOW_HEIGHT, height)
    windows = sliding_window_view(np.arange(width * height).reshape(height, width), (rows, columns))
    y, x = np.indices(windows.shape[:2])
    starts = (2 * (y > 0) + (x > 0)) << (columns * rows)
    return Estimate(
        windows.reshape(-1, columns * rows)[:, ::-1], starts.ravel(), _values(rule, columns, rows)
    )


@lru_cache(maxsize=4)
def _values(rule: Rule, columns: int, rows: int) -> Floats:
    """Four tables: for the first window, for the rest of the first row and column, and for the others."""
    tables = np.empty((2, 2, 1 << (columns * rows)), np.float32)
    tables[:] = _log_counts(rule, columns, rows, 0, 0)
    if columns == WINDOW_WIDTH:
        tables[:, 1] -= _log_counts(rule, columns, rows, 1, 0)
    if rows == WINDOW_HEIGHT:
        tables[1] -= _log_counts(rule, columns, rows, 0, 1)
    if (columns, rows) == (WINDOW_WIDTH, WINDOW_HEIGHT):
        tables[1, 1] += _log_counts(rule, columns, rows, 1, 1)
    return tables.ravel()


def _log_counts(rule: Rule, columns: int, rows: int, right: int, bottom: int) -> Floats:
    """For each window, the log count of what remains of it without `right` columns and `bottom` rows."""
    logs = np.log2(window_counts(rule, columns - right, rows - bottom).clip(min=_NO_FATHER))
    shape = [
        2 if x < columns - right and y < rows - bottom else 1 for y in range(rows) for x in range(columns)
    ]
    return np.broadcast_to(logs.reshape(shape), (2,) * len(shape)).ravel()


def row_outcomes(rule: Rule, width: int) -> Ints:
    """The row of `width` cells that each [above, middle, below] triple of father rows gives."""
    above, middle, below = np.ix_(*[np.arange(1 << (width + 2), dtype=np.uint16)] * 3)
    outcomes = np.zeros((1 << (width + 2),) * 3, np.uint8)
    for shift in range(width):
        around = (((above >> shift) & 7) << 6) | (((middle >> shift) & 7) << 3) | ((below >> shift) & 7)
        outcomes |= rule.lookup[around] << shift
    return outcomes


def window_counts(rule: Rule, width: int, height: int) -> Floats:
    """The father count of every window, indexed by its cells in reading order from the highest bit.

    The upper and lower halves of the window are counted apart, for each pair of father rows that they share.
    One matrix product then sums over those pairs.
    """
    gives = (row_outcomes(rule, width)[..., None] == np.arange(1 << width)).astype(np.float32)
    rows = len(gives)
    upper = gives.sum(axis=0)  # [middle, below, window rows so far]
    for _ in range(height // 2 - 1):
        upper = upper.transpose(1, 2, 0) @ gives.transpose(1, 0, 2, 3).reshape(rows, rows, -1)
        upper = upper.reshape(rows, -1, rows, 1 << width).transpose(0, 2, 1, 3).reshape(rows, rows, -1)
    lower = np.ones((rows, rows, 1), np.float32)  # [above, middle, window rows still to come]
    for _ in range(height - max(height // 2, 1)):
        lower = gives.transpose(1, 0, 3, 2).reshape(rows, -1, rows) @ lower
        lower = lower.reshape(rows, rows, -1).transpose(1, 0, 2)
    counts: Floats = (upper.reshape(rows * rows, -1).T @ lower.reshape(rows * rows, -1)).ravel()
    return counts
