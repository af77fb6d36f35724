"""The phases of a pattern that comes back, in place or moved."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from lifesearch.core.arrays import Ints, distinct
from lifesearch.core.rule import Rule
from lifesearch.simulate.bitboard import evolve
from lifesearch.simulate.keys import moved, pack, pattern_of
from lifesearch.simulate.recurrence import Ending, watch

# Going through every phase takes about half a minute at this many cells. Each phase adds the cost of 1,000.
_MAX_LISTED_CELLS, _CELLS_FOR_A_PHASE = 2**26, 1000


def is_too_long(period: int, population: int) -> bool:
    """Whether it would take too long to go through every phase."""
    return period * (population + _CELLS_FOR_A_PHASE) > _MAX_LISTED_CELLS


@dataclass(frozen=True, eq=False)
class Cycle:
    """A pattern that is back after `period` generations and no sooner, moved by (dx, dy)."""

    rule: Rule
    period: int
    dx: int
    dy: int
    # Every phase, or only the first if all would take too much memory.
    kept: tuple[Ints, ...]

    @property
    def start(self) -> Ints:
        return self.kept[0]

    @property
    def moves(self) -> bool:
        return bool(self.dx or self.dy)

    def phases(self) -> Iterator[Ints]:
        if len(self.kept) == self.period:
            return iter(self.kept)
        return islice(evolve(self.start, self.rule, compiled=True), self.period)

    def phases_from(self, phase: int) -> Iterator[Ints]:
        """One period's generations, which start at this one."""
        if len(self.kept) == self.period:
            return map(self.at, range(phase, phase + self.period))
        return islice(evolve(self.at(phase), self.rule, compiled=True), self.period)

    def envelope(self) -> Ints:
        """The cells that are live in some phase of a cycle that does not move."""
        if len(self.kept) == self.period:
            return distinct(np.concatenate(self.kept))
        from lifesearch.simulate.tiles import Universe

        return Universe(pattern_of(self.start), self.rule).envelope(self.period)

    def at(self, generation: int) -> Ints:
        """The cells at any generation, which may be negative."""
        laps, phase = divmod(generation, self.period)
        if phase < len(self.kept):
            keys = self.kept[phase]
        else:
            from lifesearch.simulate.tiles import advance

            keys = pack(advance(pattern_of(self.start), self.rule, phase).cells)
        return moved(keys, laps * self.dx, laps * self.dy, self.rule.topology)

    def steps(self) -> Iterator[tuple[Ints, Ints]]:
        """Each phase with the generation after it."""
        phases = self.phases()
        before = next(phases)
        for after in phases:
            yield before, after
            before = after
        yield before, moved(self.start, self.dx, self.dy, self.rule.topology)


def find_cycle(
    keys: Ints, rule: Rule, max_period: int, *, compiled: bool = False, max_cells: float = math.inf
) -> Cycle | None:
    """The cycle that these cells are on, if they are back within `max_period` generations and `max_cells`."""
    found = watch(
        islice(evolve(keys, rule, compiled=compiled), max_period + 1), rule.topology, max_cells=max_cells
    )
    return Cycle(rule, found.period, *found.shift, found.phases) if found.ending is Ending.BACK else None
