"""The shape of the universe: the plane, a torus, a cylinder or a walled plane."""

from dataclasses import dataclass

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.symmetry import HALF_TURN, IDENTITY, SQUARE_TRANSFORMS, Transform


@dataclass(frozen=True)
class Topology:
    """A side of 0 is unbounded. A bounded side runs from 0, and either wraps or ends at a dead wall."""

    width: int = 0
    height: int = 0
    wraps: bool = False

    @property
    def is_plane(self) -> bool:
        return not (self.width or self.height)

    @property
    def is_finite(self) -> bool:
        return bool(self.width and self.height)

    @property
    def has_walls(self) -> bool:
        return not (self.is_plane or self.wraps)

    def confine(self, cells: Ints) -> Ints:
        """Cells wrapped onto the grid, or without those beyond its walls."""
        cells = cells.copy()
        for axis, side in enumerate((self.width, self.height)):
            if side and self.wraps:
                cells[:, axis] %= side
            elif side:
                cells = cells[(cells[:, axis] >= 0) & (cells[:, axis] < side)]
        return cells

    def wrap(self, cells: Ints) -> Ints:
        """Cells wrapped onto a torus. Those beyond a wall stay where they are."""
        return self.confine(cells) if self.wraps else cells

    def surround(self, grid: Ints, dead: int) -> Ints:
        """The grid with a ring of neighbours: its far edge along a side that wraps, else `dead`."""
        for side, padding in ((self.height, ((1, 1), (0, 0))), (self.width, ((0, 0), (1, 1)))):
            if side and self.wraps:
                grid = np.pad(grid, padding, "wrap")
            else:
                grid = np.pad(grid, padding, constant_values=dead)
        return grid

    def padded(self, box: Box, cells: int) -> Box:
        """The box grown by so many cells along an unbounded axis, and to the whole grid along the others."""
        x, y, width, height = box.grown(cells)
        return Box(
            0 if self.width else x, 0 if self.height else y, self.width or width, self.height or height
        )

    def allows(self, transform: Transform) -> bool:
        """Whether the transform maps the universe onto itself."""
        if self.is_plane or transform in (IDENTITY, HALF_TURN):
            return True
        return transform in SQUARE_TRANSFORMS and (self.width == self.height or not transform.swaps_axes)

    def __str__(self) -> str:
        return "" if self.is_plane else f":{'T' if self.wraps else 'P'}{self.width},{self.height}"


PLANE = Topology()
