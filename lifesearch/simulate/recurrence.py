"""Whether a pattern has come back: the comparison of two generations, and the loop that watches for it.

A generation is given either as sorted keys, or as `Pattern.cells`, with a row (x, y) for each cell. Keys are
quicker, but they hold coordinates only up to 2^30. `lifesearch.check` has a loop of its own on purpose.
"""

from collections.abc import Iterable
from enum import Enum, auto
from itertools import islice
from math import inf
from typing import Any, NamedTuple

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.topology import Topology
from lifesearch.simulate.keys import among, cell_of, coordinates, key_of, moved, same

MAX_KEPT_CELLS = 2**22


class Ending(Enum):
    # The pattern is back at its start after `period` generations, moved by `shift`.
    BACK = auto()
    # `generation` is the first that repeats, and it does so `period` generations later. Where the grid wraps,
    # a spaceship in it has then gone all the way round.
    ENTERED_CYCLE = auto()
    # `generation` is the first with no cell.
    DIED = auto()
    # None of those happened up to `generation`.
    GAVE_UP = auto()


class Recurrence(NamedTuple):
    """How the watching of a pattern ended. `Ending` says what the numbers mean in each case."""

    ending: Ending
    generation: int
    # The generations from 0 up, without the one that was a repeat or was empty. If they have more than
    # MAX_KEPT_CELLS cells between them, only generation 0 is kept.
    phases: tuple[Ints, ...]
    period: int = 0
    shift: tuple[int, int] = (0, 0)


def watch(
    generations: Iterable[Ints],
    topology: Topology,
    *,
    max_cells: float = inf,
    any_cycle: bool = False,
    wrapping_moves: bool = True,
) -> Recurrence:
    """Take generations 0, 1, 2 and on, until the pattern comes back or dies.

    It gives up when the generations end, or once they have had more than `max_cells` cells between them.
    With `any_cycle` it also notices a cycle that the start only leads to, at the cost of a copy of each
    generation. With `wrapping_moves`, which needs keys, the pattern may come back moved along an axis that
    wraps; without, it must be back in the same place along every bounded axis.
    """
    later = iter(generations)
    start = next(later)
    phases, total, generation = [start], len(start), 0
    first_seen = {shape(start, topology): 0} if any_cycle else {}
    for generation, cells in enumerate(later, 1):
        if not len(cells):
            return Recurrence(Ending.DIED, generation, tuple(phases))
        if wrapping_moves:
            shift = shift_between(start, cells, generation, topology)
        else:
            shift = unbounded_shift_between(start, cells, topology)
        if shift:
            return Recurrence(Ending.BACK, 0, tuple(phases), generation, shift)
        if any_cycle and (first := first_seen.setdefault(shape(cells, topology), generation)) < generation:
            return Recurrence(Ending.ENTERED_CYCLE, first, tuple(phases), generation - first)
        total += len(cells)
        if total <= MAX_KEPT_CELLS:
            phases.append(cells)
        else:
            del phases[1:]
        if total > max_cells:
            break
    return Recurrence(Ending.GAVE_UP, generation, tuple(phases))


def shape(cells: Ints, topology: Topology) -> bytes:
    """Bytes that are the same for a pattern wherever it lies along the unbounded axes."""
    return (cells - _anchor(cells, topology)).tobytes() if len(cells) else b""


def unbounded_shift_between(before: Ints, after: Ints, topology: Topology) -> tuple[int, int] | None:
    """The move along the unbounded axes that turns one generation into the other, if there is one."""
    if len(before) != len(after):
        return None
    if not len(before):
        return 0, 0
    shift = _anchor(after, topology) - _anchor(before, topology)
    if before.ndim == 1:
        return cell_of(shift) if same(before + shift, after) else None
    return (int(shift[0]), int(shift[1])) if np.array_equal(before + shift, after) else None


def _anchor(cells: Ints, topology: Topology) -> Any:
    """The first cell, as a key or as a row like the others, with 0 for its place along a bounded axis."""
    if cells.ndim > 1:
        return cells[0] * (not topology.width, not topology.height)
    if topology.is_plane:
        return int(cells[0])
    x, y = cell_of(cells[0])
    return key_of(0 if topology.width else x, 0 if topology.height else y)


def shift_between(before: Ints, after: Ints, generations: int, topology: Topology) -> tuple[int, int] | None:
    """The move along any axis that turns one generation into a later one, if there is one. It takes keys.

    Where the grid wraps, an agar may match a moved copy of itself without going anywhere. So a move counts
    only if light could make it in so many `generations`, and no other move is as short.
    """
    if len(before) != len(after):
        return None
    if not topology.wraps or same(before, after):
        return unbounded_shift_between(before, after, topology)
    dx, dy = coordinates(after - before[0])
    for values, side in ((dx, topology.width), (dy, topology.height)):
        if side:
            values[:] = (values + side // 2) % side - side // 2
    (near,) = np.nonzero(np.maximum(abs(dx), abs(dy)) <= generations)
    moves = _matching_moves(before, after, dx[near], dy[near], topology)
    if not moves or (len(moves) > 1 and moves[0][0] == moves[1][0]):
        return None
    _, x, y = moves[0]
    half_way_round = (x and -2 * x == topology.width) or (y and -2 * y == topology.height)
    return None if half_way_round else (x, y)


def _matching_moves(
    before: Ints, after: Ints, dx: Ints, dy: Ints, topology: Topology
) -> list[tuple[int, int, int]]:
    """The two shortest of these moves that turn `before` into `after`, each as (squared length, dx, dy)."""
    sample = before[:: len(before) // 12 + 1]
    for key in sample.tolist():  # A few cells rule out most moves at once.
        x, y = coordinates(key + key_of(dx, dy))
        x, y = x % topology.width if topology.width else x, y % topology.height if topology.height else y
        fits = among(key_of(x, y), after)
        dx, dy = dx[fits], dy[fits]
        if not len(dx):
            return []
    moves = sorted(zip((dx * dx + dy * dy).tolist(), dx.tolist(), dy.tolist(), strict=True))
    return list(islice((move for move in moves if same(moved(before, *move[1:], topology), after)), 2))
