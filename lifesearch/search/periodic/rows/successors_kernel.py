"""Filling the tables of successors, and reading them."""

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.jit.decorator import kernel
from lifesearch.search.periodic.rows.arrays import HALF, Successors


@kernel()
def fill(
    tables: Successors,
    entry: int,
    rule: Ints,
    above: Ints,
    middle: Ints,
    below: Ints,
    below_rows: Ints,
    outcomes: Ints,
    first: int,
    bits: int,
    joint: int,
) -> None:
    """One half, from `entry` on. Of its columns, `bits` from the `first` lie in the strip.

    `rule` has a bit for each three cells below. `outcomes` is room for that of each row below.
    """
    starts, rows, beside = tables.starts, tables.rows, ~(((1 << bits) - 1) << first)
    for upper in range(len(above)):
        for lower in range(len(middle)):
            outcomes[:] = 0
            for column in range(len(below)):
                lives = np.uint32(rule[above[upper, column] << 3 | middle[lower, column]])
                for row in range(len(outcomes)):
                    outcomes[row] |= np.uint32(
                        np.uint32(lives >> (below[column, row] & 7) & 1) << (column & 31)
                    )
            # The rows below are sorted by their outcome, by counting. A birth beside the strip sorts nowhere.
            for row in range(len(outcomes)):
                if not outcomes[row] & beside:
                    at = np.uint32(entry + (outcomes[row] >> first))
                    starts[np.uint32(at + 1)] += 1
                    tables.joints[at] |= 1 << (below_rows[row] >> joint & 3)
            total = starts[entry]
            for outcome in range(1 << bits):
                at = np.uint32(entry + outcome + 1)
                starts[at], total = total, total + starts[at]
            for row in range(len(outcomes)):
                if not outcomes[row] & beside:
                    at = np.uint32(entry + (outcomes[row] >> first) + 1)
                    rows[starts[at]] = below_rows[row]
                    starts[at] += 1
            entry += 1 << bits


@kernel(inline=True)
def key_of(tables: Successors, above: int, middle: int, outcome: int) -> int:
    keys = tables.keys
    return int(keys[0, np.uint32(above)] + keys[1, np.uint32(middle)] + keys[2, np.uint32(outcome)])


@kernel(inline=True)
def has_successor(tables: Successors, key: int) -> bool:
    return bool(tables.joints[np.uint32(key)] & tables.joints[np.uint32(key >> HALF)])


@kernel(inline=True)
def spare_list(tables: Successors, number: int) -> int:
    """Where that spare list begins in `rows`."""
    return int(tables.spare + number * (tables.keys.shape[1] + 1))


@kernel(inline=True)
def successors(tables: Successors, key: int, spare: int) -> tuple[int, int]:
    """Where they begin and end in `rows`. They may be written to the spare list of that number."""
    starts, rows, left, right = tables.starts, tables.rows, np.uint32(key), np.uint32(key >> HALF)
    if not tables.shared:
        return np.int64(starts[left]), np.int64(starts[np.uint32(left + 1)])  # type: ignore[return-value]
    start = end = spare_list(tables, spare)
    if has_successor(tables, key):
        for one in range(starts[left], starts[np.uint32(left + 1)]):
            for other in range(starts[right], starts[np.uint32(right + 1)]):
                rows[np.uint32(end)] = rows[np.uint32(one)] | rows[np.uint32(other)]
                end += (rows[np.uint32(one)] ^ rows[np.uint32(other)]) & tables.shared == 0
    return start, end
