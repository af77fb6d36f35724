"""The tile engine: any rule on any grid, at a cost that follows the activity and not the area.

Space is cut into tiles of 52x52 cells. With a halo of six cells copied from its neighbours, a tile is 64
words, and takes six generations in vector registers before it needs them again. A tile whose surroundings
were the same six generations ago sleeps, so empty space and common ash cost nothing; empty tiles are dropped
when the arrays fill. Life has its own adder, Life-like rules share another, and the rest run as circuits. The
overlapping tiles are an idea from Goucher's lifelib.
"""

from itertools import product

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.errors import LifeSearchError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.jit.kernels import Kernels
from lifesearch.simulate.tile_arrays import (
    AWAKE,
    CELLS,
    CHANGED,
    COUNT,
    GRID_WIDTH,
    LEAP,
    POPULATION,
    RECORD,
    ROWS_BEFORE,
    SIDE,
    STATE,
    blank_sheets,
    gates_for,
    outcomes_for,
)

kernels = Kernels("lifesearch.simulate.tile_kernels")

# This many tiles take about 1.4 GB.
MAX_TILES = 2**21
_FIRST_TILES = 256
_LEAPS_A_CALL = 2**14
_NEVER = 2**62
_WAKE_ALL = -1


class TooLarge(LifeSearchError):
    """The pattern has outgrown the engine."""


def advance(pattern: Pattern, rule: Rule, generations: int) -> Pattern:
    universe = Universe(pattern, rule)
    universe.advance(generations)
    return universe.pattern()


class Universe:
    """A pattern that is being run."""

    def __init__(self, pattern: Pattern, rule: Rule, *, max_tiles: int = MAX_TILES) -> None:
        self.rule = rule
        self._max_tiles = max_tiles
        topology = rule.topology
        # A torus narrower than the halo is run as several copies of itself.
        sides = topology.width, topology.height
        copies = [-(-LEAP // side) if side and topology.wraps else 1 for side in sides]
        self._copies = np.array(list(product(*map(range, copies)))) * sides
        self._state = np.zeros(STATE, np.int64)
        self._state[GRID_WIDTH:] = sides[0] * copies[0], sides[1] * copies[1], topology.wraps
        self._rule_tables = gates_for(rule), outcomes_for(rule)
        self._work = blank_sheets(ROWS_BEFORE + SIDE + 1)
        self._work[ROWS_BEFORE:][np.tri(SIDE + 1, SIDE, -1, bool)] = 2**64 - 1
        self._envelopes = self._no_envelopes = blank_sheets(0)
        self._listed = np.empty((3, 1024), np.int64)
        self._allocate(_FIRST_TILES)
        self.restart(pattern.cells if topology.is_plane else Pattern(topology.confine(pattern.cells)).cells)

    def restart(self, cells: Ints) -> None:
        """Go back to generation 0 with these cells, which must be distinct and on the grid."""
        self.generation = 0
        self._slots.fill(0)
        self._state[:GRID_WIDTH] = 1, _WAKE_ALL, 0
        if len(self._copies) > 1:
            cells = (cells + self._copies[:, None]).reshape(-1, 2)
        cells = np.ascontiguousarray(cells)
        while len(
            cells := cells[kernels.place(self._sheets, self._tiles, self._slots, self._state, cells) :]
        ):
            self._make_room()

    @property
    def population(self) -> int:
        return int(self._state[POPULATION]) // len(self._copies)

    @property
    def active_tiles(self) -> int:
        """How many tiles changed in the last six generations. Each costs some 30 ns a generation in Life."""
        return int(self._state[COUNT if self._state[CHANGED] == _WAKE_ALL else CHANGED])

    def pattern(self) -> Pattern:
        return Pattern(self._list(self._sheets)[:2].T)

    def keys(self) -> Ints:
        return np.sort(self._list(self._sheets)[2])

    def advance(self, generations: int) -> None:
        leaps, rest = divmod(generations, LEAP)
        while leaps and self._state[CHANGED]:
            leaps -= len(self.leap(min(leaps, _LEAPS_A_CALL)))
        self.generation += leaps * LEAP
        if rest:
            # A sleeping tile is known to be the same only after a whole leap, so a shorter step wakes all.
            self._state[CHANGED] = _WAKE_ALL
            self._run(rest, 1, _NEVER, _NEVER)

    def leap(self, leaps: int, *, max_population: int = _NEVER, steady_leaps: int = _NEVER) -> Ints:
        """The population after each leap of six generations.

        It stops early past `max_population`, or when the last `steady_leaps` had period 2 or 1.
        """
        copies = len(self._copies)
        populations = self._run(LEAP, leaps, min(max_population * copies, _NEVER), steady_leaps)
        return populations // copies if copies > 1 else populations

    def envelope(self, generations: int) -> Ints:
        """Advance, and return the keys of every cell that was live at some time, the start included."""
        count = self._state[COUNT]
        self._envelopes = self._spare_envelopes
        self._envelopes[:count] = self._sheets[:count]
        self._state[CHANGED] = _WAKE_ALL
        self.advance(generations)
        envelopes, self._envelopes = self._envelopes, self._no_envelopes
        keys = np.sort(self._list(envelopes)[2])
        envelopes[: self._state[COUNT]] = 0
        return keys

    def _run(self, generations: int, leaps: int, max_population: int, steady_leaps: int) -> Ints:
        populations, done = np.empty(leaps, np.int64), 0
        while True:
            arrays = self._sheets, self._envelopes, self._tiles, self._slots, self._lists, self._state
            limits = generations, populations, done, max_population, steady_leaps
            done = kernels.run(*arrays, self._work, *self._rule_tables, *limits)
            if done >= 0:
                self.generation += done * generations
                return populations[:done]
            done = ~done
            self._make_room()

    def _list(self, sheets: Ints) -> Ints:
        while (count := kernels.list_cells(sheets, self._tiles, self._state, self._listed)) > len(
            self._listed[0]
        ):
            self._listed = np.empty((3, count + count // 4), np.int64)
        listed = self._listed[:, :count]
        if len(self._copies) > 1:
            for axis, side in enumerate((self.rule.topology.width, self.rule.topology.height)):
                listed = listed[:, listed[axis] < side] if side else listed
        return listed

    def _allocate(self, capacity: int) -> None:
        self._sheets = blank_sheets(capacity)
        # Never touched, and so never in memory, unless an envelope is asked for.
        self._spare_envelopes = blank_sheets(capacity)
        self._tiles = np.zeros((capacity, RECORD), np.int64)
        self._slots = np.zeros(1 << (2 * capacity - 1).bit_length(), np.int32)
        self._lists = np.zeros((2, capacity), np.uint32)

    def _make_room(self) -> None:
        """Move the tiles that are live or awake to new arrays, which have room for twice as many."""
        sheets, envelopes, tiles = self._sheets, self._envelopes, self._tiles
        # The tiles that an unfinished leap woke are kept too, or it would stop at the same place again.
        wanted = (tiles[:, CELLS] > 0) | (tiles[:, AWAKE] > 0)
        kept = np.flatnonzero(wanted | envelopes.any(axis=1) if len(envelopes) else wanted)
        if len(kept) > self._max_tiles * 0.9:
            raise TooLarge(f"the pattern needs more than {self._max_tiles:,} tiles of 52x52 cells")
        self._allocate(min(max(2 * len(kept), len(tiles)), self._max_tiles))
        self._state[COUNT], self._state[CHANGED] = 1, _WAKE_ALL
        kernels.adopt(self._sheets, self._tiles, self._slots, self._state, sheets[kept], tiles[kept])
        if len(envelopes):
            self._envelopes = self._spare_envelopes
            self._envelopes[1 : len(kept) + 1] = envelopes[kept]
