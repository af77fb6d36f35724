"""The tile engine for a long run: when the whole pattern comes back, the repeats are skipped.

On a bounded grid, where HashLife does not run, everything comes back in the end. Every few thousand
generations the cells are compared with a copy that is taken ever more seldom (Brent's cycle finding).
"""

from lifesearch.core.errors import LifeSearchError
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import MAX_CELLS, MAX_COORDINATE, Quadtree
from lifesearch.core.rule import Rule
from lifesearch.simulate.recurrence import unbounded_shift_between
from lifesearch.simulate.tile_arrays import LEAP
from lifesearch.simulate.tiles import TooLarge, Universe

# A multiple of the common periods, so that ash is the same at each comparison.
_GENERATIONS_A_COMPARISON = 5040
# A turn of this many leaps, summed over the tiles, takes about two hundredths of a second.
_TILE_LEAPS_A_TURN = 2**16
_FIRST_LEAPS = 32
# A tile takes a sheet, a record and table entries, and while the arrays grow the old ones are there too.
_BYTES_A_TILE = 1400
_FEWEST_TILES = 256
# The time to list one cell, with some to spare for a busy machine.
_SECONDS_A_LISTED_CELL = 5e-7


class CyclingTiles:
    def __init__(self, pattern: Pattern, rule: Rule, memory: int) -> None:
        self._memory = memory
        self.generation = 0
        # How far the skipped repeats would have moved the pattern.
        self._drift = (0, 0)
        self._copy, self._copied_at = pattern, 0
        self._outgrown = False
        try:
            self._universe = Universe(pattern, rule, max_tiles=max(memory // _BYTES_A_TILE, _FEWEST_TILES))
        except TooLarge:
            raise self._out_of_room() from None

    def work(self, goal: int) -> None:
        universe = self._universe
        to_comparison = _GENERATIONS_A_COMPARISON - universe.generation % _GENERATIONS_A_COMPARISON
        # Early turns are short, since a few tiles can grow into millions.
        leaps = min(_TILE_LEAPS_A_TURN // (universe.active_tiles + 1), _FIRST_LEAPS + self.generation // 16)
        generations = min(goal - self.generation, to_comparison, LEAP * max(leaps, 1))
        try:
            universe.advance(generations)
        except TooLarge:
            self._revert_to_copy()
            raise self._out_of_room() from None
        if universe.population > MAX_CELLS:
            self._revert_to_copy()
            raise TooLarge(f"the tile engine holds at most {MAX_CELLS:,} live cells")
        self.generation += generations
        if generations == to_comparison:
            self._skip_repeats(goal)

    @property
    def seconds_to_hand_over(self) -> float:
        return self._universe.population * _SECONDS_A_LISTED_CELL

    def cells(self) -> Pattern | Quadtree:
        pattern = self._copy if self._outgrown else self._universe.pattern()
        if max(map(abs, self._drift)) < MAX_COORDINATE:
            return pattern.shifted(*self._drift)
        return Quadtree.from_pattern(pattern).shifted(*self._drift)

    def _skip_repeats(self, goal: int) -> None:
        universe, copy = self._universe, self._copy
        if universe.population == copy.population:
            pattern = universe.pattern()
            if shift := unbounded_shift_between(copy.cells, pattern.cells, universe.rule.topology):
                (dx, dy), period = shift, self.generation - self._copied_at
                repeats = (goal - self.generation) // period
                self.generation += repeats * period
                self._drift = self._drift[0] + repeats * dx, self._drift[1] + repeats * dy
                self._copy, self._copied_at = pattern, self.generation
        if self.generation >= 2 * self._copied_at:
            self._copy, self._copied_at = universe.pattern(), self.generation

    def _revert_to_copy(self) -> None:
        """Give up the tiles' cells, since they were left in mid-leap or are too many to list."""
        self._outgrown, self.generation = True, self._copied_at

    def _out_of_room(self) -> LifeSearchError:
        return TooLarge(f"the pattern needs more than {self._memory >> 20:,} MB: raise --memory")
