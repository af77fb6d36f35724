"""Finitely many live cells, with every other cell dead."""

import reprlib
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from lifesearch.core.arguments import fitted, whole
from lifesearch.core.arrays import Bools, Ints, numbers_in
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError, InputTypeError
from lifesearch.core.symmetry import Transform

MAX_GRID_CELLS = 2**28
_PAIRS = "a Pattern is made from (x, y) pairs"


class Pattern:
    """An immutable set of live (x, y) cells. Equal patterns have the same cells in the same place.

    It is made from pairs. For a grid of 0 and 1, use `Pattern.from_grid`.
    """

    def __init__(self, cells: Iterable[tuple[int, int]] | Ints = ()) -> None:
        array = _pairs(cells)
        if not _in_reading_order(array):
            array = _sorted_once(array)
        array.flags.writeable = False
        self._cells = array

    @classmethod
    def from_grid(cls, grid: ArrayLike, x: int = 0, y: int = 0) -> "Pattern":
        """The non-zero cells of a [y, x] array whose top left lies at (x, y)."""
        array = numbers_in(grid, "a grid is rows of numbers")
        if array.ndim != 2:
            raise InputError(f"a grid has rows and columns, and this has the shape {array.shape}")
        if array.dtype.kind in "fO" and len(odd := _fractions(array)):
            raise InputError(f"{odd[0]} in a grid is neither live nor dead: compare first, as in grid > 0.5")
        x, y = whole(x, "x"), whole(y, "y")
        _require_in_range(x, y, x + array.shape[1] - 1, y + array.shape[0] - 1)
        return cls(np.argwhere(array)[:, ::-1] + (x, y))

    @property
    def cells(self) -> Ints:
        """A read-only array with a row (x, y) for each live cell, in reading order."""
        return self._cells

    @property
    def population(self) -> int:
        return len(self._cells)

    @cached_property
    def box(self) -> Box:
        """The smallest rectangle around the live cells."""
        if not self.population:
            return Box(0, 0, 0, 0)
        left, right = int(self._cells[:, 0].min()), int(self._cells[:, 0].max())
        top, bottom = int(self._cells[0, 1]), int(self._cells[-1, 1])
        return Box(left, top, right - left + 1, bottom - top + 1)

    def grid(self, box: Box | None = None) -> Bools:
        """The cells inside `box` (default: the pattern's own) as a [y, x] array."""
        x, y, width, height = self.box if box is None else fitted(box, Box, "box")
        if width < 0 or height < 0:
            raise InputError(f"a box cannot be {width}x{height}")
        if width * height > MAX_GRID_CELLS:
            raise InputError(f"a {width}x{height} box is past the limit of {MAX_GRID_CELLS:,} cells")
        _require_in_range(x, y, x + width - 1, y + height - 1)
        cells = self._cells - (x, y)
        cells = cells[((cells >= 0) & (cells < (width, height))).all(axis=1)]
        grid = np.zeros((height, width), bool)
        grid[cells[:, 1], cells[:, 0]] = True
        return grid

    def shifted(self, dx: int, dy: int) -> "Pattern":
        dx, dy = whole(dx, "dx"), whole(dy, "dy")
        if not ((dx or dy) and self.population):
            return self
        x, y, width, height = self.box
        _require_in_range(x + dx, y + dy, x + dx + width - 1, y + dy + height - 1)
        # The shift itself may be past 64 bits. Since the sums are not, they come out right modulo 2^64.
        return Pattern(self._cells + np.array((dx % 2**64, dy % 2**64), np.uint64).view(np.int64))

    def at_origin(self) -> "Pattern":
        return self.shifted(-self.box.x, -self.box.y)

    def transformed(self, transform: Transform) -> "Pattern":
        is_far = max(map(abs, self.box)) >= 2**60
        # Python's own integers cannot wrap.
        return Pattern(transform.apply(self._cells.astype(object) if is_far else self._cells))

    def __or__(self, other: "Pattern") -> "Pattern":
        return Pattern(np.concatenate([self._cells, fitted(other, Pattern, "each side of |").cells]))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Ints:
        """`np.asarray(pattern)` is its grid."""
        if copy is False:
            raise InputError("a pattern keeps no grid, so an array of it is always a copy")
        return np.asarray(self.grid(), dtype)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for x, y in self._cells.tolist())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and np.array_equal(self._cells, other._cells)

    def __hash__(self) -> int:
        return hash(self._cells.tobytes())

    def __reduce__(self) -> tuple[type["Pattern"], tuple[Ints]]:
        # A large pattern reaches a worker sooner in narrow integers.
        narrow = self.population > 1000 and self._cells.min() >= -(2**15) and self._cells.max() < 2**15
        return Pattern, (self._cells.astype(np.int16) if narrow else self._cells,)

    def __repr__(self) -> str:
        x, y, width, height = self.box
        return f"<Pattern of {self.population} cells, {width}x{height} at ({x}, {y})>"


def _pairs(cells: Iterable[tuple[int, int]] | Ints) -> Ints:
    """A new int64 array with a row for each cell."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind == "i" and cells.shape[1:] == (2,):
        return np.array(cells, np.int64)
    if isinstance(cells, str | bytes) or not isinstance(cells, Iterable):
        raise InputTypeError(f"{_PAIRS}, not {reprlib.repr(cells)}: `parse` reads text, and `read` a file")
    array = numbers_in(cells if isinstance(cells, np.ndarray) else list(cells), _PAIRS)
    # A flat list, as Golly's scripts have, holds x and y in turn.
    is_paired = array.size % 2 == 0 if array.ndim < 2 else array.shape[-1] == 2
    if array.size and (array.dtype == bool or not is_paired):
        given = "True and False" if array.dtype == bool else f"an array of shape {array.shape}"
        raise InputError(f"{_PAIRS}, not {given}: for a grid of cells, use Pattern.from_grid")
    if array.size and array.dtype.kind != "i":
        if len(odd := _fractions(array)):
            raise InputError(f"coordinates are whole numbers, and {odd[0]} is not")
        least, most = int(array.min()), int(array.max())
        _require_in_range(least, least, most, most)
        if array.dtype.kind == "f" and max(-least, most) >= 2**53:
            raise InputError("a float past 2^53 is not an exact coordinate: give integers")
    return np.array(array, np.int64).reshape(-1, 2)


def _fractions(array: Ints) -> Ints:
    """The values that are not whole, such as 0.5, infinity and NaN."""
    with np.errstate(invalid="ignore"):
        odd: Ints = array[array % 1 != 0]
    return odd


def _require_in_range(left: int, top: int, right: int, bottom: int) -> None:
    if min(left, top) < -(2**63) or max(left, top, right, bottom) >= 2**63:
        raise InputError("a coordinate is past the limit: they run from -2^63 to 2^63 - 1")


def _sorted_once(cells: Ints) -> Ints:
    """In reading order, without repeats."""
    x, y = cells.T
    left, top = int(x.min()), int(y.min())
    bits = (int(x.max()) - left).bit_length()
    if bits + (int(y.max()) - top).bit_length() > 62:
        cells = cells[np.lexsort(cells.T)]
        return cells.compress(np.append(True, (cells[1:] != cells[:-1]).any(axis=1)), axis=0)
    # One key a cell sorts ten times faster than two.
    keys = (y - top) << bits | x - left
    keys.sort()
    keys = keys[np.append(True, keys[1:] != keys[:-1])]
    return np.stack([(keys & (1 << bits) - 1) + left, (keys >> bits) + top], axis=1)


def _in_reading_order(cells: Ints) -> bool:
    before, after = cells[:-1], cells[1:]
    further_along = (before[:, 1] == after[:, 1]) & (before[:, 0] < after[:, 0])
    return bool((further_along | (before[:, 1] < after[:, 1])).all())
