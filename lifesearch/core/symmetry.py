"""Rotations and reflections, and the community's names for groups of them."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from lifesearch.core.arguments import fitted
from lifesearch.core.arrays import Ints
from lifesearch.core.errors import InputError


class Transform(NamedTuple):
    """The map (x, y) -> (xx * x + xy * y, yx * x + yy * y)."""

    xx: int
    xy: int
    yx: int
    yy: int

    def apply(self, cells: Ints) -> Ints:
        moved: Ints = cells @ np.array([[self.xx, self.yx], [self.xy, self.yy]])
        return moved

    def then(self, other: "Transform") -> "Transform":
        return Transform(
            other.xx * self.xx + other.xy * self.yx,
            other.xx * self.xy + other.xy * self.yy,
            other.yx * self.xx + other.yy * self.yx,
            other.yx * self.xy + other.yy * self.yy,
        )

    @property
    def swaps_axes(self) -> bool:
        return self.xx == 0

    def image(self, grid: Ints) -> Ints:
        """A grid turned or reflected within its rectangle. For the square's eight transforms only."""
        if self.swaps_axes:
            return grid.T[:: self.yx, :: self.xy]
        return grid[:: self.yy, :: self.xx]


def _group(*generators: Transform) -> tuple[Transform, ...]:
    members = [IDENTITY]
    for member in members:
        members.extend(new for new in map(member.then, generators) if new not in members)
    return tuple(members)


IDENTITY = Transform(1, 0, 0, 1)
QUARTER_TURN = Transform(0, -1, 1, 0)
HALF_TURN = Transform(-1, 0, 0, -1)
FLIP_X = Transform(-1, 0, 0, 1)
FLIP_Y = Transform(1, 0, 0, -1)
TRANSPOSE = Transform(0, 1, 1, 0)
ANTI_TRANSPOSE = Transform(0, -1, -1, 0)

SQUARE_TRANSFORMS = _group(QUARTER_TURN, FLIP_X)
# Golly draws a hexagonal grid sheared onto the square one, without the NE and SW neighbours.
HEXAGON_TRANSFORMS = _group(Transform(1, -1, 1, 0), TRANSPOSE)


class Symmetry(StrEnum):
    """A symmetry of a box about its centre. The sign in a D2's name draws its mirror line."""

    C1 = "C1"
    C2 = "C2"
    C4 = "C4"
    D2_HORIZONTAL = "D2-"
    D2_VERTICAL = "D2|"
    D2_RISING = "D2/"
    D2_FALLING = "D2\\"
    D4_PLUS = "D4+"
    D4_CROSS = "D4X"
    D8 = "D8"

    @classmethod
    def parse(cls, name: str) -> "Symmetry":
        name = fitted(name, str, "symmetry")
        try:
            return cls(name.strip().upper())
        except ValueError:
            raise InputError(f"unknown symmetry {name!r}: choose from {' '.join(cls)}") from None

    @classmethod
    def of(cls, grid: Ints) -> "Symmetry":
        """The greatest symmetry that a grid has."""
        kept = {each for each in SQUARE_TRANSFORMS if np.array_equal(each.image(grid), grid)}
        return next(symmetry for symmetry in cls if set(symmetry.transforms) == kept)

    @property
    def transforms(self) -> tuple[Transform, ...]:
        return _GROUPS[self]

    def fits(self, width: int, height: int) -> bool:
        return width == height or not any(each.swaps_axes for each in self.transforms)

    def orbits(self, width: int, height: int) -> Ints:
        """A grid of numbers from 0 up, equal where the symmetry makes cells equal."""
        if not self.fits(width, height):
            raise InputError(f"{self} symmetry needs a square box, and {width}x{height} is not one")
        cells = np.arange(width * height).reshape(height, width)
        first = np.min([each.image(cells) for each in self.transforms], axis=0)
        return np.unique(first, return_inverse=True)[1].reshape(height, width)


_GROUPS = {
    Symmetry.C1: _group(),
    Symmetry.C2: _group(HALF_TURN),
    Symmetry.C4: _group(QUARTER_TURN),
    Symmetry.D2_HORIZONTAL: _group(FLIP_Y),
    Symmetry.D2_VERTICAL: _group(FLIP_X),
    Symmetry.D2_RISING: _group(ANTI_TRANSPOSE),
    Symmetry.D2_FALLING: _group(TRANSPOSE),
    Symmetry.D4_PLUS: _group(FLIP_X, FLIP_Y),
    Symmetry.D4_CROSS: _group(TRANSPOSE, ANTI_TRANSPOSE),
    Symmetry.D8: SQUARE_TRANSFORMS,
}
