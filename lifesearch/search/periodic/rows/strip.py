"""A strip along a ship's way, and the order in which the rows of its phases are chosen.

The strip is turned so that the ship moves up, by k rows in p generations. Row y of generation t then takes
the place p * y + k * t, as in David Eppstein's gfind ("Searching for spaceships", 2000). In that order, each
new row is bound by three earlier ones: the two above it, and what the lower of those must become. A ship that
moves at the speed of light has no such order from its front, so it is built from its tail.

Each row of a diagonal ship starts one cell further right than the row above, or two for a knightship.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import gcd

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import WEIGHTS, Rule
from lifesearch.core.symmetry import SQUARE_TRANSFORMS, Transform

# The tables for this many unknown cells in a row take 150 MB, and each further cell about triples that.
MOST_BITS = 14
# Each cell of shear makes the tables larger too.
_MOST_SHEAR = 2


class Form(StrEnum):
    """A mirror lies along the middle of the strip."""

    ASYMMETRIC = "asymmetric"
    SYMMETRIC = "symmetric"
    GLIDE = "glide"


def turn_for(period: int, shift: tuple[int, int]) -> Transform | None:
    """From the strip to the plane, unless the ship's slope is another than 0, 1 or 2 cells for each row."""
    for each in SQUARE_TRANSFORMS:
        dx, dy = np.array(shift) @ np.reshape(each, (2, 2))
        if dy and dx % dy == 0 and 0 <= dx // dy <= _MOST_SHEAR and (dy > 0) == (abs(dy) == period):
            return each
    return None


@dataclass(frozen=True)
class Strip:
    rule: Rule
    period: int
    shift: tuple[int, int]
    width: int
    form: Form

    @property
    def label(self) -> str:
        return f"width {self.width} {self.form}"

    @property
    def bits(self) -> int:
        """The unknown cells in a row. Those of a symmetric one run outwards from its middle."""
        return (self.width + 1) // 2 if self.form is Form.SYMMETRIC else self.width

    @cached_property
    def turn(self) -> Transform:
        turn = turn_for(self.period, self.shift)
        assert turn is not None
        return turn

    @cached_property
    def _motion(self) -> list[int]:
        motion: list[int] = (np.array(self.shift) @ np.reshape(self.turn, (2, 2))).tolist()
        return motion

    @property
    def shear(self) -> int:
        return self._motion[0] // self._motion[1]

    @property
    def phases(self) -> int:
        """A glide's second half is the mirror image of its first."""
        return self.period // 2 if self.form is Form.GLIDE else self.period

    @property
    def climb(self) -> int:
        """How far the ship moves up in `phases` generations."""
        return -self._motion[1] * self.phases // self.period

    @cached_property
    def outcomes(self) -> Ints:
        """The rule by [above, middle, below], each three cells with the leftmost in the lowest bit."""
        offsets = np.array([(x, y) for y in (1, 0, -1) for x in (-1, 0, 1)])
        x, y = self.turn.apply(offsets).T + 1
        index = (np.arange(512)[:, None] >> np.arange(9) & 1) @ np.array(WEIGHTS)[3 * y + x]
        return np.reshape(self.rule.lookup[index], (8, 8, 8))

    @cached_property
    def has_mirror(self) -> bool:
        reverse = [0, 4, 2, 6, 1, 5, 3, 7]
        return not self.shear and bool((self.outcomes[np.ix_(*[reverse] * 3)] == self.outcomes).all())

    def place(self, generation: int, y: int) -> int:
        """Rows that the formula would put in one place, as those of 2c/4, follow each other by generation."""
        phases = self.phases
        return phases * y + self.climb * generation + generation % phases * gcd(phases, self.climb) // phases

    def is_mirrored(self, generation: int) -> bool:
        return self.form is Form.GLIDE and generation // self.phases % 2 == 1

    def cells_of(self, rows: Ints) -> Ints:
        """Whole rows, from left to right in the lowest bit upwards, for rows of `bits` bits."""
        if self.form is not Form.SYMMETRIC:
            return rows
        return np.asarray(reflected(rows, self.bits) | rows << (self.width - self.bits))

    def history(self, path: Sequence[int]) -> list[Pattern]:
        """Generations 0 to `period`, as far as a path of rows reaches."""
        return [self._pattern(*self._rows_of(t, path)) for t in range(self.period + 1)]

    def loose_ends(self, path: Sequence[int]) -> list[Pattern]:
        """For each of those generations, the cells that hang on rows which the path has not reached."""
        ends = []
        for t in range(self.period + 1):
            first = min(self._reach(t, path), self._reach(t - 1, path) - 1)
            beyond = np.arange(first, first + 4)
            ends.append(self._pattern(beyond, np.full(len(beyond), -1), margin=1 + self.shear))
        return ends

    def _reach(self, generation: int, path: Sequence[int]) -> int:
        """The first row of this generation that the path does not hold."""
        return -((self.place(generation, 0) - len(path)) // self.phases)

    def _rows_of(self, generation: int, path: Sequence[int]) -> tuple[Ints, Ints]:
        start = self.place(generation, 0)
        places = np.arange(start % self.phases, len(path), self.phases)
        rows = np.array(path, np.int64)[places]
        rows = reflected(rows, self.bits) if self.is_mirrored(generation) else rows
        return (places - start) // self.phases, self.cells_of(rows)

    def _pattern(self, ys: Ints, rows: Ints, margin: int = 0) -> Pattern:
        at, x = np.nonzero(rows[:, None] >> np.arange(self.width + 2 * margin) & 1)
        return Pattern(self.turn.apply(np.column_stack([x - margin + self.shear * ys[at], ys[at]])))


def reflected(rows: Ints, bits: int) -> Ints:
    mirror_images: Ints = (rows[:, None] >> np.arange(bits) & 1) @ (1 << np.arange(bits))[::-1]
    return mirror_images
