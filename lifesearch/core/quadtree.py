"""A pattern as a tree of squares in which equal squares are stored once.

It holds patterns with far more cells than memory has bytes: what HashLife makes and macrocell files
store. The tree is kept a level at a time, so that each operation is a few array steps per level.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lifesearch.core.arguments import whole
from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern

LEAF_LEVEL = 3
MAX_LEVEL = 1024
# These limits hold wherever cells are listed one by one.
MAX_CELLS = 2**25
MAX_COORDINATE = 2**61

_QUARTERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
_EVERY_ROW = 0x0101010101010101


@dataclass(frozen=True, eq=False, repr=False)
class Quadtree:
    """A square of side 2^level whose top left lies at (x, y).

    A leaf is 8x8 cells, with (x, y) at bit 8y + x. A *tier* is an array of the distinct squares of one size.
    Each of its rows holds the numbers of a square's quarters (NW, NE, SW, SE) in the tier before, or among
    the leaves. Number 0, and no other, is the empty square. The root is the last row of the last tier.
    """

    leaves: Ints
    tiers: tuple[Ints, ...]
    x: int = 0
    y: int = 0

    @classmethod
    def from_pattern(cls, pattern: Pattern) -> "Quadtree":
        x, y, width, height = pattern.box
        cells = pattern.at_origin().cells
        places, owner = _distinct(cells >> LEAF_LEVEL)
        bits = np.zeros(len(places), np.uint64)
        shifts = ((cells[:, 1] & 7) * 8 + (cells[:, 0] & 7)).astype(np.uint64)
        np.bitwise_or.at(bits, owner, np.uint64(1) << shifts)
        leaves, numbers = _numbered(bits[:, None])
        tiers = []
        for _ in range(max((max(width, height) - 1).bit_length() - LEAF_LEVEL, 1)):
            quarter = (places[:, 1] & 1) * 2 + (places[:, 0] & 1)
            places, owner = _distinct(places >> 1)
            rows = np.zeros((len(places), 4), np.int32)
            rows[owner, quarter] = numbers
            tier, numbers = _numbered(rows)
            tiers.append(tier)
        return cls(leaves.ravel(), tuple(tiers), x, y)

    @classmethod
    def from_bitmaps(cls, bitmaps: Ints, tiers: list[Ints], x: int, y: int) -> "Quadtree":
        """A tree whose lowest tier numbers squares of 32x32 cells, each given as 32 rows of 32 bits."""
        # The axes: square, y / 16, y / 8, y, x / 16, x / 8.
        bits = bitmaps.astype("<u4").view(np.uint8).reshape(-1, 2, 2, 8, 2, 2).transpose(0, 1, 4, 2, 5, 3)
        leaves, numbers = _numbered(np.ascontiguousarray(bits).view("<u8").reshape(-1, 1))
        made = []
        for _ in range(2):
            tier, numbers = _numbered(numbers.reshape(-1, 4))
            made.append(tier)
        return cls(leaves.ravel(), (*made, numbers[tiers[0]], *tiers[1:]), x, y)

    def bitmaps(self) -> Ints:
        """The squares of the second tier, as `from_bitmaps` takes them."""
        bits = (
            self.leaves[self.tiers[0][self.tiers[1]]].astype("<u8").view(np.uint8).reshape(-1, 2, 2, 2, 2, 8)
        )
        return np.ascontiguousarray(bits.transpose(0, 1, 3, 5, 2, 4)).reshape(-1, 128).view("<u4")

    @property
    def level(self) -> int:
        return LEAF_LEVEL + len(self.tiers)

    @property
    def root(self) -> int:
        return len(self.tiers[-1]) - 1

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + 2 ** (self.level - 1), self.y + 2 ** (self.level - 1)

    @cached_property
    def population(self) -> int:
        counts = np.bitwise_count(self.leaves).astype(np.int64)
        for tier in self.tiers:
            if counts.dtype != object and counts.max() >= 2**60:
                counts = counts.astype(object)
            counts = counts[tier].sum(axis=1)
        return int(counts[-1])

    @cached_property
    def box(self) -> Box:
        """The smallest rectangle around the live cells."""
        if not self.root:
            return Box(0, 0, 0, 0)
        left, right, top, bottom = (self._edge(axis, far) for axis in (0, 1) for far in (0, 1))
        return Box(self.x + left, self.y + top, right - left + 1, bottom - top + 1)

    def shifted(self, dx: int, dy: int) -> "Quadtree":
        moved = replace(self, x=self.x + whole(dx, "dx"), y=self.y + whole(dy, "dy"))
        if "population" in vars(self):
            vars(moved)["population"] = self.population
        return moved

    def to_pattern(self) -> Pattern:
        if self.population > MAX_CELLS:
            raise InputError(
                f"{self.population:,} live cells are past the limit of {MAX_CELLS:,} for a list of cells; "
                "only `run` and macrocell (.mc) files hold more"
            )
        x, y, width, height = self.box
        if max(-x, -y, x + width, y + height) > MAX_COORDINATE:
            raise InputError("cells lie more than 2^61 apart; only `run` and macrocell (.mc) files hold that")
        return self.blocks(0).shifted(x, y)

    def blocks(self, level: int, sample: int | None = None) -> Pattern:
        """Which of the tree's squares of side 2^level hold a live cell, with the first at x = 0 and y = 0.

        With `sample`, bands of rows are left out evenly, until about that many squares of each tier are left.
        """
        if not self.root:
            return Pattern()
        numbers, corners = np.array([self.root]), np.zeros((1, 2), np.int64)
        for tier in reversed(self.tiers[max(level - LEAF_LEVEL, 0) :]):
            quarters = tier[numbers]
            owner, quarter = np.nonzero(quarters)
            numbers, corners = quarters[owner, quarter], 2 * corners[owner] + _QUARTERS[quarter]
            # Corners are kept relative to the least, since the root may be wider than 64 bits can count.
            corners -= corners.min(axis=0)
            if sample and len(numbers) > sample:
                band = np.unique(corners[:, 1], return_inverse=True)[1]
                kept = band % -(-len(numbers) // sample) == 0
                numbers, corners = numbers[kept], corners[kept]
        if level < LEAF_LEVEL:
            owner, down, across = np.nonzero(_unpacked(self.leaves[numbers]))
            corners = (8 * corners[owner] + np.stack([across, down], axis=1)) >> level
        return Pattern(corners).at_origin()

    def centred_on(self, x: int, y: int, least_level: int = LEAF_LEVEL + 1) -> "Quadtree":
        """The same cells in a tree whose south-east quarter starts at (x, y)."""
        if self.centre == (x, y) and self.level >= least_level:
            return self
        left, top, width, height = self.box
        reach = max(x - left, y - top, left + width - x, top + height - y)
        level = max((reach - 1).bit_length() + 1, least_level)
        return self._window(x - 2 ** (level - 1), y - 2 ** (level - 1), level)

    def _window(self, x: int, y: int, level: int) -> "Quadtree":
        """The tree of the square of side 2^level whose top left is at (x, y).

        Each of its nodes is cut from a 2x2 block of this tree's nodes, at the same offset throughout a level.
        """
        distance = max(abs(x - self.x), abs(y - self.y))
        top = max(self.level, level, distance.bit_length())
        tiers = [*self.tiers, *[np.array([[0] * 4, [1, 0, 0, 0]])] * (top - self.level)]
        if top > self.level:
            tiers[len(self.tiers)] = np.array([[0] * 4, [self.root, 0, 0, 0]])
        dx, dy = x - self.x, y - self.y
        blocks = np.zeros((2, 4), np.int32)
        blocks[1, 2 * (dy < 0) + (dx < 0)] = len(tiers[-1]) - 1
        made = []
        for below in range(top - 1, LEAF_LEVEL - 1, -1):
            grids = tiers[below - LEAF_LEVEL][blocks].reshape(-1, 2, 2, 2, 2).swapaxes(2, 3).reshape(-1, 4, 4)
            corners = _QUARTERS[: 4 if below < level else 1] + np.array(
                [(dx >> below) & 1, (dy >> below) & 1]
            )
            cut = np.stack([grids[:, j : j + 2, i : i + 2] for i, j in corners], axis=1)
            blocks, numbers = _numbered(cut.reshape(-1, 4))
            if below < level:
                made.append(numbers.reshape(-1, 4))
        nw, ne, sw, se = self.leaves[blocks].T
        across, down = dx & 7, 8 * (dy & 7)
        kept = np.uint64((0xFF >> across) * _EVERY_ROW)
        upper, lower = (
            ((a >> across) & kept) | ((b << (8 - across)) & ~kept) for a, b in ((nw, ne), (sw, se))
        )
        leaves, numbers = _numbered(((upper >> down) | (lower << (64 - down)))[:, None])
        result = []
        for rows in reversed(made):
            tier, numbers = _numbered(numbers[rows])
            result.append(tier)
        return Quadtree(leaves.ravel(), tuple(result), x, y)

    def _edge(self, axis: int, far: int) -> int:
        """The least or greatest offset of a live cell along an axis."""
        outer = _QUARTERS[:, axis] == far
        numbers, offset = np.array([self.root]), 0
        for tier in reversed(self.tiers):
            quarters = tier[numbers]
            reached = bool(quarters[:, outer].any())
            offset = 2 * offset + (far if reached else 1 - far)
            numbers = np.flatnonzero(np.bincount(quarters[:, outer == reached].ravel()))
        lines = np.flatnonzero(_unpacked(self.leaves[numbers]).any(axis=(0, 1 + axis)))
        return 8 * offset + int(lines[-far])

    def __repr__(self) -> str:
        x, y, width, height = self.box
        return f"<Quadtree of {self.population} cells, {width}x{height} at ({x}, {y})>"


def _unpacked(leaves: Ints) -> Ints:
    return np.unpackbits(leaves.astype("<u8").view(np.uint8), bitorder="little").reshape(-1, 8, 8)


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """Like np.unique along axis 0 with the inverse, and several times faster."""
    order = np.lexsort(rows.T)
    rows = rows[order]
    first = np.ones(len(rows), bool)
    first[1:] = (rows[1:] != rows[:-1]).any(axis=1)
    inverse = np.empty(len(rows), np.int32)
    inverse[order] = np.cumsum(first) - 1
    return rows[first], inverse


def _numbered(rows: Ints) -> tuple[Ints, Ints]:
    """The distinct rows with the row of zeros first, and each given row's number among them."""
    distinct, numbers = _distinct(np.concatenate([np.zeros((1, rows.shape[1]), rows.dtype), rows]))
    return distinct, numbers[1:]
