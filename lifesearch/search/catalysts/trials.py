"""Thousands of still lifes run against a reaction at once, one in each bit of a machine word.

Each trial has a window round its still life, which loses a cell on every side in each generation, so that
what is left of it is exact. Nearly all trials fail, and only the others need to be looked at one by one.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lifesearch.check.catalysts import CLEARANCE
from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.rule import OFFSETS, Rule
from lifesearch.search.catalysts.course import Course, near
from lifesearch.simulate.circuit import gates

_CELLS_AT_ONCE = 2**22
_LONGEST_HOLD = 24


def survivors(course: Course, shapes: Bools, trials: Ints) -> Ints:
    """Those of the trials whose still life is whole and clear in time, and for long enough as far as was run.

    A trial is a row of first contact, y, x and an index into `shapes`.
    """
    # The first pass has the smaller windows, and leaves the second little to do.
    for hold in (0, min(course.problem.hold, _LONGEST_HOLD)):
        side = max(shapes.shape[1:]) + 2 * (course.problem.within + hold + CLEARANCE + 1)
        size = max(_CELLS_AT_ONCE // side**2, 64)
        parts = [trials[at : at + size] for at in range(0, len(trials), size)]
        trials = np.concatenate([trials[:0], *(each[_recover(course, shapes, each, hold)] for each in parts)])
    return trials


def _recover(course: Course, shapes: Bools, trials: Ints, hold: int) -> Bools:
    steps, (contact, y, x, numbers) = course.problem.within + hold + 1, trials.T
    padded = np.pad(shapes, ((0, 0), (CLEARANCE, CLEARANCE), (CLEARANCE, CLEARANCE)))
    still, zone = _in_bits(padded[numbers]), _in_bits(near(padded, CLEARANCE)[numbers])
    height, width = padded.shape[1:]
    windows = sliding_window_view(course.grids, (height + 2 * steps, width + 2 * steps), axis=(1, 2))
    cells = _in_bits(windows[contact - 1, y - CLEARANCE - steps, x - CLEARANCE - steps])
    cells[steps:-steps, steps:-steps] |= still
    clear = []
    for margin in range(steps - 1, -1, -1):
        cells = _step(cells, course.problem.rule)
        wrong = (cells[margin : margin + height, margin : margin + width] ^ still) & zone
        clear.append(~np.bitwise_or.reduce(wrong, axis=(0, 1)))
    held = np.bitwise_and.reduce(sliding_window_view(np.array(clear), hold + 1, axis=0), axis=-1)
    words = np.bitwise_or.reduce(held)
    return np.unpackbits(words.view(np.uint8), count=len(trials), bitorder="little").astype(bool)


def _in_bits(grids: Bools) -> Ints:
    """From [trial, y, x] to [y, x, word]."""
    planes = np.zeros((-(-len(grids) // 64) * 8, *grids.shape[1:]), np.uint8)
    for bit in range(8):
        part = grids[bit::8].view(np.uint8)
        planes[: len(part)] |= part * np.uint8(1 << bit)
    return np.ascontiguousarray(planes.transpose(1, 2, 0)).view(np.uint64)


def _step(cells: Ints, rule: Rule) -> Ints:
    """The next generation of all but the outermost cells."""
    height, width = cells.shape[0] - 2, cells.shape[1] - 2
    wires = [cells[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width].copy() for dx, dy in OFFSETS]
    wires += [np.zeros_like(wires[0]), ~np.zeros_like(wires[0])]
    for cell, low, high in gates(rule.table):
        wire = wires[low] ^ wires[high]
        wire &= wires[cell]
        wire ^= wires[low]
        wires.append(wire)
    return wires[-1]
