"""Redraw whole bands of the oldest generation, for few faults and few live cells.

A band is swept cell by cell, keeping the cheapest ways to reach each setting of its last two columns: dynamic
programming, cut down to a beam. That is far quicker than a solver on the same cells, and never raises the
cost. Bands run both ways and at random offsets, so that each mends the seams of the others. A fault that
persists is fined more each time, until it is mended or moves to where it can be.
"""

import math
import time

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.patch import DONT_CARE, LIVE
from lifesearch.jit.kernels import Kernels
from lifesearch.search.fathers.puzzle import Puzzle

# A live cell costs 1 in each window around it. Paid all at once, it would be cut before it could be of use.
CELL = 8
# A fine that no saving of cells makes up for.
STRICT = 100_000

_KERNELS = Kernels("lifesearch.search.fathers.bands_kernel")
_LENGTH = 64
# Costs further than this above the least count as equal when the beam is cut.
_COSTS = 2048
_NO_WINDOW = 2
_BITS = np.arange(512)[:, None] >> np.arange(9) & 1
_PRICES = (_BITS.sum(axis=1) - _BITS[:, 4]).astype(np.int32)


class Bands:
    """Changes `values` in place. `fine` is the cost of a fault to begin with."""

    def __init__(self, puzzle: Puzzle, values: Ints, fine: int, random: np.random.Generator) -> None:
        self._puzzle, self._values, self._random = puzzle, values, random
        self._fine = fine
        self.fines = np.append(np.where(puzzle.layers[-2] == DONT_CARE, 0, fine), 0).astype(np.int32)

    def sweep(self, height: int, beam: int) -> None:
        """Redraw all around the live cells, in bands that are `height` cells across."""
        busy = (self._puzzle.split(self._values)[-2:] == LIVE).any(axis=0)
        cells = self._puzzle.canvas.cells[busy]
        if not len(cells):
            return
        along = int(self._random.integers(2))
        size = np.roll((_LENGTH, height), along)
        offset = self._random.integers(size)
        keys = (cells + offset) // size @ (1, 2**32)
        order = np.argsort(keys, kind="stable")
        for members in np.split(cells[order], np.flatnonzero(np.diff(keys[order])) + 1):
            corner, extent = (members[0] + offset) // size * size - offset, size.copy()
            corner[along], extent[along] = members[:, along].min() - 2, np.ptp(members[:, along]) + 5
            self.redraw(Box(*corner.tolist(), *extent.tolist()), beam)

    def mend(self, rounds: int, until: float = math.inf) -> bool:
        """Redraw around the oldest generation's faults, for some rounds. Return whether all are gone."""
        puzzle = self._puzzle
        ties = np.flatnonzero(puzzle.ties[:, 9] // puzzle.area == puzzle.generations - 1)
        for _ in range(rounds):
            faults = ties[puzzle.broken(self._values, ties)]
            if not len(faults):
                return True
            for tie in faults[:, None]:
                if time.monotonic() > until:
                    return False
                if puzzle.broken(self._values, tie)[0]:
                    site = int(puzzle.ties[tie[0], 9]) % puzzle.area
                    self.fines[site] += self._fine // 2
                    self.redraw(self.box_near(site, 7, 10), 600)
        return not puzzle.broken(self._values, ties).any()

    def box_near(self, site: int, height: int, length: int) -> Box:
        size = self._random.permutation((height, length))
        corner = self._puzzle.canvas.cells[site] + self._random.integers(-2, 3, 2) - size // 2
        return Box(*corner.tolist(), *size.tolist())

    def redraw(self, box: Box, beam: int) -> None:
        puzzle, values, grid = self._puzzle, self._values, self._puzzle.rule.topology
        if grid.wraps:
            # A band must not meet its own other end.
            box = box._replace(
                width=min(box.width, max(grid.width - 2, 1)) if grid.width else box.width,
                height=min(box.height, max(grid.height - 2, 1)) if grid.height else box.height,
            )
        forwards, downwards = self._random.choice((1, -1), 2)

        def turned(square: Ints) -> Ints:
            """Indexed [along, across]."""
            return (square if box.height > box.width else square.T)[::forwards, ::downwards]

        sites = turned(puzzle.canvas.grid(box.grown(2)))
        places, centres = puzzle.places(puzzle.generations, sites), sites[1:-1, 1:-1]
        free = np.zeros(sites.shape, bool)
        free[2:-2, 2:-2] = puzzle.is_open[places[2:-2, 2:-2]]
        outcomes, fines = np.full(sites.shape, _NO_WINDOW, np.uint8), np.zeros(sites.shape, np.int32)
        outcomes[2:, 2:] = values[puzzle.places(puzzle.generations - 1, centres)]
        fines[2:, 2:] = self.fines[centres]
        becomes = puzzle.rule.lookup[_BITS @ turned((256 >> np.arange(9)).reshape(3, 3)).ravel()]
        cells = values[places].ravel()
        band = cells, free.ravel(), outcomes.ravel(), fines.ravel(), becomes, _PRICES, sites.shape[1]
        room = 2 * beam + 4
        states, costs = np.zeros((2, room), np.int64), np.zeros((2, room), np.int32)
        trail = np.empty((len(cells), room), np.int32)
        _KERNELS.cheapest(*band, beam, states, costs, trail, np.zeros(_COSTS, np.int32))
        values[places[free]] = cells[free.ravel()]
