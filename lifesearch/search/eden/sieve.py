"""Strike off, all at once, the candidates that have a father of a given symmetry.

The candidates stand in a trie. One backtracking search builds fathers a cell of the target at a time and
follows the trie with what they produce, so candidates share the work on their common start. A whole father
removes its candidate, and a branch with no candidate left is never entered again. Only the father's cells
that later steps still read are kept, in one machine word, which also lets the search skip repeats.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.rule import WEIGHTS
from lifesearch.core.symmetry import Symmetry
from lifesearch.jit.kernels import Kernels
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.search.eden.sieve_arrays import CACHE_BITS

Cell: TypeAlias = tuple[int, int]

_KERNELS = Kernels("lifesearch.search.eden.sieve_kernel")
# The word's top bit is always 0, and stands in for cells that are not chosen yet.
_ZERO_SLOT = 63
# A step's options are the bits of one word, so it chooses at most six cells.
_CELLS_PER_STEP = 6
NO_ORBIT = -1


class Steps(NamedTuple):
    """The search's program, a row for each step."""

    # Where in the word the nine cells around the target cell are.
    slots: Ints
    # For each neighbourhood so far, the options that make the target cell live.
    live_options: Ints
    all_options: Ints
    # The bits that each option sets, and the bits that are still needed afterwards.
    option_bits: Ints
    kept_bits: Ints
    # The target's orbit that the step produces.
    orbits: Ints


@lru_cache(maxsize=16)
def program(problem: OrphanProblem, fathers: Symmetry) -> Steps | None:
    """The steps for fathers with this symmetry, or None if their frontier does not fit in a word."""
    variables = fathers.orbits(problem.width + 2, problem.height + 2)
    distinct = np.unique(fathers.orbits(problem.width, problem.height), return_index=True)[1]
    cells = [divmod(int(place), problem.width) for place in distinct]
    around = {(y, x): variables[y : y + 3, x : x + 3].ravel().tolist() for y, x in cells}
    middle_y, middle_x = (problem.height - 1) / 2, (problem.width - 1) / 2
    outwards = _tightest_first(problem, around, lambda y, x: (y - middle_y) ** 2 + (x - middle_x) ** 2)
    lengthwise = sorted(cells, key=lambda cell: cell[::-1] if problem.width > problem.height else cell)
    return _assemble(problem, outwards, around) or _assemble(problem, lengthwise, around)


def strike(steps: Steps, demands: Ints, places: Ints, keys: Ints, depth: int, patience: int) -> Ints:
    """The sorted `depth`-bit keys that are left, once those for which a father is found are struck off.

    A BRANCH or REPEAT step produces bit `places[step]` of the key. Each struck key earns `patience` steps,
    the cost of asking a solver instead. The search gives up once it has spent what it earned, or what a
    solver would need for all the keys that are left.
    """
    children = np.zeros((min(len(keys) * depth, 1 << depth) + 2, 2), np.int32)
    _KERNELS.build_trie(keys.astype(np.int64), depth, children, np.empty(depth + 1, np.int64))
    left, visited = np.ones(len(keys), bool), np.zeros(1 << CACHE_BITS, np.uint64)
    masks, numbers = np.zeros((3, len(demands)), np.uint64), np.zeros((2, len(demands)), np.int64)
    _KERNELS.search(steps, demands, places, children, masks, numbers, visited, left, patience)
    return keys[left]


def _tightest_first(
    problem: OrphanProblem, around: dict[Cell, list[int]], distance: Callable[[int, int], float]
) -> list[Cell]:
    """From the centre out, next taking the cell that adds the least freedom, so that dead ends show early."""
    orbits = problem.orbits
    waiting = sorted(around, key=lambda cell: distance(*cell))
    order: list[Cell] = []
    chosen: set[int] = set()
    produced: set[int] = set()
    while waiting:
        cell = min(waiting, key=lambda each: len(set(around[each]) - chosen) - (orbits[each] in produced))
        cell = cell if order else waiting[0]
        waiting.remove(cell)
        order.append(cell)
        chosen.update(around[cell])
        produced.add(orbits[cell])
    return order


def _assemble(problem: OrphanProblem, order: list[Cell], around: dict[Cell, list[int]]) -> Steps | None:
    last_read = {variable: cell for cell in order for variable in around[cell]}
    orbits = problem.orbits
    slots: dict[int, int] = {}
    free = list(range(_ZERO_SLOT))
    rows = []
    for cell in order:
        new = [variable for variable in dict.fromkeys(around[cell]) if variable not in slots]
        if len(new) > len(free):
            return None
        slots.update((variable, free.pop()) for variable in new)
        new, beforehand = new[:_CELLS_PER_STEP], new[_CELLS_PER_STEP:]
        if beforehand:
            rows.append(_step(problem, [], beforehand, slots, [], NO_ORBIT))
        spent = [slots[variable] for variable in dict.fromkeys(around[cell]) if last_read[variable] == cell]
        rows.append(_step(problem, around[cell], new, slots, spent, orbits[cell]))
        free += spent
    return Steps(*map(np.array, zip(*rows, strict=True)))


def _step(
    problem: OrphanProblem,
    around: list[int],
    new: list[int],
    slots: dict[int, int],
    spent: list[int],
    orbit: int,
) -> tuple[object, ...]:
    options = np.arange(1 << _CELLS_PER_STEP, dtype=np.uint64)
    added, bits = np.zeros_like(options), np.zeros_like(options)
    for place, variable in enumerate(new):
        is_live = (options >> place) & 1
        added += is_live * sum(
            weight for weight, each in zip(WEIGHTS, around, strict=False) if each == variable
        )
        bits += is_live << slots[variable]
    outcomes = problem.rule.lookup[np.arange(512, dtype=np.uint64)[:, None] | added]
    read = [_ZERO_SLOT if variable in new else slots[variable] for variable in around] or [_ZERO_SLOT] * 9
    return (
        np.array(read, np.uint8),
        (outcomes << options).sum(axis=1),
        np.uint64((1 << (1 << len(new))) - 1),
        bits,
        ~np.uint64(sum(1 << slot for slot in spent)),
        orbit,
    )
