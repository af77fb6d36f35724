"""An estimate of how many fathers a box has, quick enough to anneal on.

The exact father count of every 4x4 window is a product of row-transfer vectors. A box's log count is then
about the sum over its windows, less the overlaps between neighbouring windows, plus the overlaps of those
(Kikuchi's approximation). It overcounts the father's free outer ring, so it ranks boxes well but not sharply.

Windows that overlap answer for equal shares of the overlap, so a window and its turned image have one value.
Its table therefore depends on the sides on which it has a neighbour. Its cells index the table in reading
order, from the highest bit down.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lifesearch.core.arrays import Floats, Ints
from lifesearch.core.rule import Rule

WINDOW_SIDE = 4
# Values are whole numbers, and this many of them make one bit.
BIT = 256
# The count given to a window with no father: far below any real one, yet finite.
_NO_FATHER = 2.0**-20


class Estimate(NamedTuple):
    """The window at [y, x] reads the flat positions `cells[y, x]`, lowest bit first.

    It adds `tables[kinds[y, x], bits]`, and the sum is the estimate's log2.
    """

    cells: Ints
    kinds: Ints
    tables: Ints


def estimate(rule: Rule, width: int, height: int) -> Estimate:
    columns, rows = min(WINDOW_SIDE, width), min(WINDOW_SIDE, height)
    windows = sliding_window_view(np.arange(width * height).reshape(height, width), (rows, columns))
    y, x = np.indices(windows.shape[:2])
    kinds = 8 * (y > 0) + 4 * (y < y.max()) + 2 * (x > 0) + (x < x.max())
    return Estimate(windows.reshape(*y.shape, -1)[..., ::-1], kinds, _tables(rule, columns, rows))


@lru_cache(maxsize=8)
def _tables(rule: Rule, columns: int, rows: int) -> Ints:
    """By whether a window has a neighbour above, below, to the left and to the right."""
    # The part that a window shares with no neighbour, with the one before it, and with the one after it.
    cuts = [(0, 0), (0, 1), (1, 0)]
    shares = np.array([(1, -before / 2, -after / 2) for before, after in product((0, 1), repeat=2)])
    logs = [
        _log_counts(rule, columns, rows, across, down).ravel() for down, across in product(cuts, repeat=2)
    ]
    values: Floats = np.rint((BIT * np.kron(shares, shares)).astype(np.float32) @ np.array(logs))
    return values.astype(np.int16)


def _log_counts(
    rule: Rule, columns: int, rows: int, across: tuple[int, int], down: tuple[int, int]
) -> Floats:
    """For each window, the log count of what remains of it without so many columns and rows at each end."""
    kept = np.zeros((rows, columns), bool)
    kept[down[0] : rows - down[1], across[0] : columns - across[1]] = True
    if not kept.any():
        return np.zeros(1 << kept.size, np.float32)
    logs = np.log2(window_counts(rule, columns - sum(across), rows - sum(down)).clip(min=_NO_FATHER))
    return np.broadcast_to(logs.reshape(1 + kept.ravel()), (2,) * kept.size)


def row_outcomes(rule: Rule, width: int) -> Ints:
    """The row of `width` cells that each [above, middle, below] triple of father rows gives."""
    above, middle, below = np.ix_(*[np.arange(1 << (width + 2), dtype=np.uint16)] * 3)
    outcomes = np.zeros((1 << (width + 2),) * 3, np.uint8)
    for shift in range(width):
        around = (((above >> shift) & 7) << 6) | (((middle >> shift) & 7) << 3) | ((below >> shift) & 7)
        outcomes |= rule.lookup[around] << shift
    return outcomes


@lru_cache(maxsize=4)
def window_counts(rule: Rule, width: int, height: int) -> Floats:
    """The father count of every window, indexed by its cells in reading order from the highest bit.

    The upper and lower halves of the window are counted apart, for each pair of father rows that they share.
    One matrix product then sums over those pairs.
    """
    outcomes, above = row_outcomes(rule, width), height // 2
    upper = _half_counts(outcomes, width, above)
    lower = _half_counts(outcomes.T, width, height - above).T
    pairs = len(outcomes) ** 2
    return np.ravel(upper.reshape(pairs, -1).T @ lower.reshape(-1, pairs).T)


def _half_counts(outcomes: Ints, width: int, rows: int) -> Floats:
    """Count fathers of so many rows, by [the father's last row but one, its last, each row of the window]."""
    kinds, side = np.arange(1 << width, dtype=np.uint8), len(outcomes)
    counts: Floats = np.ones((side, side), np.float32)
    for _ in range(rows):
        longer = np.empty((*counts.shape, len(kinds)), np.float32)
        # A middle row at a time, since fresh pages for all at once would cost more than the sums.
        for middle in range(side):
            gives = (outcomes[:, middle, :, None] == kinds).astype(np.float32)
            longer[middle] = np.moveaxis(np.tensordot(counts[:, middle], gives, (0, 0)), -2, 0)
        counts = longer
    return counts
