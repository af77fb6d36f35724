"""The frozen clauses that tie a cell to its neighbourhood one generation earlier.

A clause is a row of ten signs: for the nine cells in reading order, and then for the outcome. 1 says that the
cell is live, -1 that it is dead, and 0 leaves it out. Before a rule's clauses are used, they are tried on all
512 neighbourhoods with both outcomes, so nothing depends on the way that they were chosen being right.
"""

from functools import cache

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.errors import CheckError

# Each neighbourhood as nine signs, in the order of a rule's table.
_NEIGHBOURHOODS = ((np.arange(512)[:, None] >> np.arange(8, -1, -1)) & 1) * 2 - 1


@cache
def rule_clauses(table: bytes) -> Ints:
    """The audited clauses: those that force a live outcome, then those that force a dead one."""
    clauses = np.concatenate([_clauses_for(table, 1), _clauses_for(table, -1)])
    audit(clauses, table)
    return clauses


def audit(clauses: Ints, table: bytes) -> None:
    """Require that the clauses allow each neighbourhood the table's outcome, and forbid it the other."""
    for outcome in (1, -1):
        settings = np.column_stack([_NEIGHBOURHOODS, np.full(512, outcome)])
        # The product is as low as this only if each literal of the clause is false.
        is_broken = clauses @ settings.T == -np.abs(clauses).sum(axis=1, keepdims=True)
        if (~is_broken.any(axis=0)).tolist() != [each == (outcome == 1) for each in table]:
            raise CheckError("the checker's clauses disagree with the rule; please report this command")


def _clauses_for(table: bytes, outcome: int) -> Ints:
    """A clause for each cube of a greedy cover of the neighbourhoods that have this outcome."""
    cubes = _largest_cubes(table, outcome == 1)
    holds = cubes @ _NEIGHBOURHOODS.T == np.abs(cubes).sum(axis=1, keepdims=True)
    chosen = holds[:, holds.sum(axis=0) == 1].any(axis=1)
    uncovered = holds.any(axis=0) & ~holds[chosen].any(axis=0)
    while uncovered.any():
        best = holds[:, uncovered].sum(axis=1).argmax()
        chosen[best] = True
        uncovered &= ~holds[best]
    return np.column_stack([-cubes[chosen], np.full(chosen.sum(), outcome)]).astype(np.int32)


def _largest_cubes(table: bytes, live: bool) -> Ints:
    """The ways to fix some of the nine cells that settle this outcome, and from which no cell can go."""
    # Along each axis, index 0 is a dead cell, 1 a live one and 2 one that is left free.
    settles = np.frombuffer(table, np.uint8).reshape((2,) * 9) == live
    for axis in range(9):
        settles = np.concatenate([settles, settles.all(axis=axis, keepdims=True)], axis=axis)
    largest = settles.copy()
    for axis in range(9):
        np.moveaxis(largest, axis, 0)[:2] &= ~np.moveaxis(settles, axis, 0)[2]
    return np.array([-1, 1, 0])[np.argwhere(largest)]
