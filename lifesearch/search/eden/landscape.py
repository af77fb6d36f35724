"""A walk among the candidates of a problem that favours those with a low estimate.

For an orphan the walk flips the box's own cells. For a patch with no ancestor N back, it flips those of an
ancestor N - 1 back, so the patch has that one by construction. The energy is then a weighted mean of the
estimates of every generation. The later ones make the planted ancestor nearly the only one, and the oldest
makes it an orphan. Near its edge an ancestor is never forced, so only its middle counts.

A *node* is an orbit of cells in one generation, and the oldest come first. Of each orbit of windows one is
kept, and weighs as much as all of them.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lifesearch.core.arrays import Floats, Ints
from lifesearch.jit.kernels import Kernels
from lifesearch.search.eden.estimate import BIT, WINDOW_SIDE, estimate
from lifesearch.search.eden.problem import OrphanProblem

_KERNELS = Kernels("lifesearch.search.eden.anneal_kernel")
_MOVES_AT_ONCE = 2**16
# By generations back, and the last for any more. Equal weights would shape the patch at its ancestors' cost.
_WEIGHTS = (2, 3, 4)
# The rings that do not count: of a father, and the further ones of each generation before it.
_FATHER_RINGS, _MORE_RINGS = 2, 4


class Links(NamedTuple):
    """For each entry from `first[k]` up to `first[k + 1]`, node k is these `bits` of one of the `readers`."""

    first: Ints
    readers: Ints
    bits: Ints


class Landscape(NamedTuple):
    # Who reads each node: the nodes of the next generation, and the windows.
    children: Links
    windows: Links
    rule: Ints
    # A window adds its weight times `values[start + bits]`.
    weights: Ints
    starts: Ints
    values: Ints


class Point(NamedTuple):
    """Where a walk stands: each node's state and 3x3 neighbourhood, and each window's place in `values`."""

    states: Ints
    neighbourhoods: Ints
    indices: Ints
    # What each node of the oldest generation adds to the energy if it is live.
    prices: Ints
    # Room for the nodes that one move flips.
    changed: Ints


class Stretch(NamedTuple):
    """Part of a walk: the node that each move flipped, the energy that this gave, and whether it was kept."""

    moves: Ints
    energies: Ints
    kept: Ints


def oldest_orbits(problem: OrphanProblem) -> Ints:
    """The orbits of the generation whose cells the walk flips."""
    return problem.symmetry.orbits(*problem.box.grown(problem.generations - 1)[2:])


def bit_of(problem: OrphanProblem) -> float:
    """The energy that the mean estimate has for each bit."""
    return BIT * sum(map(_weight, range(problem.generations))) / problem.generations


def walk(
    problem: OrphanProblem, random: np.random.Generator, temperatures: Floats, live_cost: float = 0
) -> Iterator[Stretch]:
    """From all dead, a sweep at each temperature. It and `live_cost` are in bits for each cell."""
    landscape, sizes = _landscape(problem), np.bincount(oldest_orbits(problem).ravel())
    nodes = len(landscape.children.first) - 1
    point = Point(
        np.zeros(nodes, np.uint8),
        np.zeros(nodes, np.uint32),
        landscape.starts.copy(),
        np.rint(sizes * bit_of(problem) * live_cost).astype(np.int64),
        np.zeros(nodes + 1, np.uint32),
    )
    energy, sweeps = 0, max(_MOVES_AT_ONCE // len(sizes), 1)
    for start in range(0, len(temperatures), sweeps):
        scales = np.repeat(temperatures[start : start + sweeps] * bit_of(problem) * sizes.max(), len(sizes))
        moves = random.integers(len(sizes), size=len(scales), dtype=np.uint32)
        allowances = (random.standard_exponential(len(moves)) * scales).astype(np.int64) + 1
        _KERNELS.make_moves(landscape, point, moves, allowances, rises := np.empty_like(allowances))
        kept = rises < allowances
        after = energy + np.cumsum(rises * kept)
        energy = int(after[-1])
        yield Stretch(moves, after + rises * ~kept, kept)


def annealed(
    problem: OrphanProblem, random: np.random.Generator, temperatures: Floats, live_cost: float = 0
) -> Ints:
    """The oldest generation, where a walk has the least energy."""
    orbits = oldest_orbits(problem)
    flips = best = np.zeros(orbits.max() + 1, int)
    least = 0
    for moves, energies, kept in walk(problem, random, temperatures, live_cost):
        moves, energies = moves[kept], energies[kept]
        if energies.min(initial=least) < least:
            least = energies.min()
            best = flips + np.bincount(moves[: energies.argmin() + 1], minlength=len(flips))
        flips = flips + np.bincount(moves, minlength=len(flips))
    return np.asarray(best[orbits] % 2, np.int8)


@lru_cache(maxsize=16)
def _landscape(problem: OrphanProblem) -> Landscape:
    symmetry, nodes, before = problem.symmetry, 0, None
    neighbourhoods, reads, weights, starts = [], [], [], []
    for back in reversed(range(problem.generations)):
        grid = nodes + symmetry.orbits(*problem.box.grown(back)[2:])
        if before is not None:
            around = sliding_window_view(before, (3, 3)).reshape(-1, 9)
            neighbourhoods.append(around[np.unique(grid, return_index=True)[1], ::-1])
        nodes, before = grid.max() + 1, grid
        rings = back and _FATHER_RINGS + _MORE_RINGS * (back - 1)
        middle = grid[rings : len(grid) - rings, rings : grid.shape[1] - rings]
        if back == 0 or min(middle.shape) >= WINDOW_SIDE:
            cells, kinds, tables = estimate(problem.rule, *middle.shape[::-1])
            orbits = symmetry.orbits(*kinds.shape[::-1])
            _, kept, sizes = np.unique(orbits, return_index=True, return_counts=True)
            reads.append(middle.ravel()[cells.reshape(kinds.size, -1)[kept]])
            weights.append(sizes * _weight(back))
            starts.append(kinds.ravel()[kept] * tables.shape[1])
    later = np.concatenate([np.zeros((0, 9), int), *neighbourhoods])
    return Landscape(
        _links(later, nodes, nodes - len(later)),
        _links(np.concatenate(reads), nodes),
        problem.rule.lookup.astype(np.uint8),
        np.concatenate(weights),
        np.concatenate(starts).astype(np.uint32),
        tables.ravel(),
    )


def _weight(back: int) -> int:
    return _WEIGHTS[min(back, len(_WEIGHTS) - 1)]


def _links(read: Ints, nodes: int, first_reader: int = 0) -> Links:
    """`read` has a row for each reader, with the node at each of its bits from the lowest up."""
    bits = np.zeros((nodes, len(read)), np.uint32)
    np.add.at(bits, (read, np.arange(len(read))[:, None]), 1 << np.arange(read.shape[1], dtype=np.uint32))
    node, reader = np.nonzero(bits)
    first = np.searchsorted(node, np.arange(nodes + 1))
    return Links(first.astype(np.uint32), (first_reader + reader).astype(np.uint32), bits[node, reader])
