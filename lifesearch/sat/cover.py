"""A rule's table as few short clauses, with no extra variables.

A cube fixes some of the nine cells and leaves the rest free. Each cube whose neighbourhoods all have the
same outcome is one clause. The largest such cubes (prime implicants) are found over all 3^9 at once,
and a greedy cover picks among them. Life takes 84 for a live outcome and 106 for a dead one.
"""

from functools import cache

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.errors import CheckError

_FREE = 2


@cache
def prime_cubes(table: bytes, outcome: bool) -> Ints:
    """Every largest cube with this outcome: a row of nine, 1 for live, -1 for dead, 0 for free."""
    holds = np.frombuffer(table, np.uint8).reshape((2,) * 9) == outcome
    for axis in range(9):
        holds = np.concatenate([holds, holds.all(axis=axis, keepdims=True)], axis=axis)
    prime = holds.copy()
    for axis in range(9):
        np.moveaxis(prime, axis, 0)[:_FREE] &= ~np.moveaxis(holds, axis, 0)[_FREE]
    return np.array([-1, 1, 0], np.int32)[np.argwhere(prime)]


@cache
def cover(table: bytes, outcome: bool) -> Ints:
    """Enough of the prime cubes to hold every neighbourhood with this outcome."""
    cubes = prime_cubes(table, outcome)
    inside = neighbourhoods_in(cubes)
    chosen = np.asarray(inside[:, inside.sum(axis=0) == 1].any(axis=1))
    inside = inside[:, inside.any(axis=0) & ~inside[chosen].any(axis=0)]
    while inside.size:
        best = inside.sum(axis=1).argmax()
        chosen[best] = True
        inside = inside[:, ~inside[best]]
    cubes = np.compress(chosen, cubes, axis=0)
    if neighbourhoods_in(cubes).any(axis=0).tolist() != [each == outcome for each in table]:
        raise CheckError("the search's clauses disagree with the rule; please report this command")
    return cubes


def neighbourhoods_in(cubes: Ints) -> Bools:
    """For each cube, which of the 512 neighbourhoods it holds."""
    signs = ((np.arange(512)[:, None] >> np.arange(8, -1, -1)) & 1) * 2 - 1
    return np.asarray(cubes @ signs.T == np.abs(cubes).sum(axis=1, keepdims=True))
