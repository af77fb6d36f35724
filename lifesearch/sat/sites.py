"""The sites that a search looks at: any set of cells, so that empty space between objects costs nothing."""

from functools import cached_property

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.rule import OFFSETS
from lifesearch.core.topology import Topology
from lifesearch.simulate.keys import pack, unpack

MAX_SITES = 1_000_000
MAX_COORDINATE = 10**9


class TooLarge(InputError):
    """Past a stated limit of size."""


class Sites:
    """Cells of the grid, numbered in reading order. The number `len(sites)` stands for all others."""

    def __init__(self, cells: Ints, topology: Topology) -> None:
        self.topology = topology
        keys = np.sort(pack(topology.confine(cells)))
        self._keys = keys[np.diff(keys, prepend=keys[:1] - 1) != 0]
        require_room(len(self._keys))

    def __len__(self) -> int:
        return len(self._keys)

    @cached_property
    def cells(self) -> Ints:
        return unpack(self._keys)

    @cached_property
    def neighbours(self) -> Ints:
        """For each site, the nine of its neighbourhood."""
        return np.column_stack([self.numbers(self.cells + offset) for offset in OFFSETS])

    def numbers(self, cells: Ints) -> Ints:
        """The site of each (x, y)."""
        keys = pack(self.topology.confine(cells) if self.topology.wraps else cells)
        if not len(self):
            return np.zeros(len(keys), np.int32)
        sites = np.searchsorted(self._keys, keys)
        return np.where(self._keys.take(sites, mode="clip") == keys, sites, len(self)).astype(np.int32)

    def grid(self, box: Box) -> Ints:
        """The site at each [y, x] of a box."""
        return self.numbers(cells_of(box)).reshape(box.height, box.width)

    def marks(self, cells: Ints) -> Bools:
        """For each site, whether it is one of these cells."""
        marks = np.zeros(len(self) + 1, bool)
        marks[self.numbers(cells)] = True
        return marks[:-1]

    def grown(self, reach: int) -> "Sites":
        sites = self
        for _ in range(reach):
            for step in np.eye(2, dtype=np.int64):
                cells = sites.cells
                sites = Sites(np.concatenate([cells - step, cells, cells + step]), self.topology)
        return sites


def inside(cells: Ints, box: Box, topology: Topology) -> Bools:
    """Which cells lie in a box, which may wrap around."""
    offsets = cells - (box.x, box.y)
    offsets = topology.confine(offsets) if topology.wraps else offsets
    return np.asarray(((offsets >= 0) & (offsets < (box.width, box.height))).all(axis=1))


def clipped(box: Box, topology: Topology) -> Box:
    """The part of a box that lies on the grid, with no cell in it twice."""

    def span(start: int, length: int, side: int) -> tuple[int, int]:
        if not side or (topology.wraps and length < side):
            return start, length
        first, last = (0, side) if topology.wraps else (max(start, 0), min(start + length, side))
        return first, max(last - first, 0)

    (x, width), (y, height) = span(box.x, box.width, topology.width), span(box.y, box.height, topology.height)
    return Box(x, y, width, height)


def cells_of(box: Box) -> Ints:
    require_room(box.area)
    return np.argwhere(np.ones((box.height, box.width), bool))[:, ::-1] + (box.x, box.y)


def require_room(sites: int) -> None:
    if sites > MAX_SITES:
        raise TooLarge(f"the target and the room around it are past the limit of {MAX_SITES:,} cells")
