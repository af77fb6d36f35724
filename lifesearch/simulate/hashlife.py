"""HashLife: any rule on the plane, at a cost that grows with the distinct squares, not the generations.

The universe is a quadtree in which equal squares are one node. A square of side 2^n decides its middle half
for the next 2^(n-2) generations, and that result is worked out once, from thirteen results of half the size,
and remembered (Gosper, 1984). A pattern that repeats itself in space or time thus leaps ahead exponentially.

The recursion ends at 64x64 cells, which take 16 generations in vector registers sooner than smaller squares
could be looked up. When the memory is full, the squares in use and the results that have proved useful are
kept, and the rest is forgotten.
"""

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.errors import LifeSearchError
from lifesearch.core.quadtree import MAX_LEVEL, Quadtree
from lifesearch.core.rule import Rule
from lifesearch.jit.kernels import Kernels
from lifesearch.simulate.hashlife_arrays import (
    DONE,
    FRAME,
    LEAF_BYTES,
    LEAF_LEVEL,
    LEAF_SIDE,
    LEAVES,
    LEVEL,
    MOST_AT_ONCE,
    NODE,
    NODE_BYTES,
    NODES,
    SQUARE,
    STATE,
    TAG_BITS,
    UNOPENED,
)
from lifesearch.simulate.tile_arrays import SPARE, blank_sheets, gates_for

kernels = Kernels("lifesearch.simulate.hashlife_kernels")

# The kernel comes back after making this many squares: a few hundredths of a second.
_SQUARES_A_CALL = 2**16
_FIRST_SLOTS, _MOST_SLOTS = 2**16, 2**30
_MOST_LOAD = 0.6
# A garbage collection may keep this share of the bytes that were in use.
_KEPT = 0.5
_SECONDS_A_LEAF = 5e-7
_LEAST_LEVEL = LEAF_LEVEL + 2
# Above the root's frames is one that only holds the root, so that a collection keeps it and renumbers it.
_ROOT_FRAME = MAX_LEVEL + 8


class OutOfRoom(LifeSearchError):
    """The pattern itself, with nothing remembered, is too large for the memory allowed."""


class HashLife:
    """A pattern that is being run. Its tables take at most `memory` bytes."""

    def __init__(self, tree: Quadtree, rule: Rule, memory: int) -> None:
        self._memory = memory
        # The hash table takes from an eighth to a quarter of the memory, and the squares take the rest as one
        # block, whose pages cost nothing until they are written.
        self._most_slots = min(1 << ((memory // 16).bit_length() - 1), _MOST_SLOTS)
        rows = min(memory - 4 * self._most_slots, 32 * _MOST_SLOTS) // LEAF_BYTES
        block = blank_sheets(rows // 4).view(np.uint32).ravel()
        self._leaves = block.reshape(-1, LEAF_SIDE)
        self._nodes = block[: len(block) - len(block) % NODE].view(np.int32).reshape(-1, NODE)
        self._state = np.ones(STATE, np.int64)
        self._frames = np.zeros((_ROOT_FRAME + 1, FRAME), np.int64)
        self._work, self._gates = blank_sheets(SPARE + 1), gates_for(rule)
        self._new_table(min(_FIRST_SLOTS, self._most_slots))
        self._centre = tree.centre
        self.generation = 0
        # The generations of the step that is under way, if one is.
        self.under_way = 0
        self._load(tree.centred_on(*self._centre, _LEAST_LEVEL))

    def _load(self, tree: Quadtree) -> None:
        bitmaps, tiers = tree.bitmaps(), tree.tiers[LEAF_LEVEL - 3 :]
        self._reserve(sum(map(len, tiers)), len(bitmaps))
        numbers = np.empty(len(bitmaps), np.int64)
        kernels.add_leaves(self._leaves, self._slots, self._state, bitmaps, numbers)
        for tier in tiers:
            numbers = self._join(numbers[tier])
        self._root, self._level = int(numbers[-1]), tree.level

    def work(self, goal: int) -> None:
        """Work for a moment towards generation `goal`, which must stay the same until it is reached."""
        if not self.under_way:
            # Steps of 1, 2, 4 and so on, each taken once or twice: small ones while the pattern is small.
            left = goal - self.generation
            self._begin(min(left & -left, 1 << max(self.generation.bit_length() - 1, 0)))
        room = self._reserve(4 * MOST_AT_ONCE, 4 * MOST_AT_ONCE)
        tables = self._nodes, self._leaves, self._slots, self._state, self._frames, self._work, self._gates
        kernels.run(*tables, self._top, self.under_way.bit_length() - 1, min(room, _SQUARES_A_CALL))
        if self._state[LEVEL] > self._top:
            self._root, self._level = int(self._frames[self._top + 1, 0]), self._top - 1
            self.generation += self.under_way
            self.under_way = 0

    @property
    def seconds_to_hand_over(self) -> float:
        # The time for each remembered leaf is short, since the pattern uses only a small share of them.
        return int(self._state[LEAVES]) * _SECONDS_A_LEAF

    def cells(self) -> Quadtree:
        """The cells after the last whole step."""
        squares, tiers = np.unique([0, self._root]), []
        for _ in range(self._level, LEAF_LEVEL, -1):
            quarters = np.abs(self._nodes[squares, :4])
            squares, numbers = np.unique(quarters, return_inverse=True)
            tiers.append(numbers.reshape(-1, 4).astype(np.int32))
        x, y = (each - 2 ** (self._level - 1) for each in self._centre)
        return Quadtree.from_bitmaps(self._leaves[-1 - squares], tiers[::-1], x, y)

    @property
    def _root(self) -> int:
        return int(self._frames[_ROOT_FRAME, SQUARE])

    @_root.setter
    def _root(self, square: int) -> None:
        self._frames[_ROOT_FRAME, SQUARE] = square

    def _begin(self, generations: int) -> None:
        self._frames[:_ROOT_FRAME] = 0
        least = max(generations.bit_length(), _LEAST_LEVEL)
        self._reserve(5 * (abs(self._level - least) + 2), 0)
        while self._level > least:
            parts = self._nodes[self._nodes[self._root, :4], :4]
            inner = np.fliplr(parts).diagonal()
            if np.count_nonzero(parts) > np.count_nonzero(inner):
                break
            self._root, self._level = self._join(inner[None])[0], self._level - 1
        # Two more rings of space, since the result is only the middle and the pattern may grow into one ring.
        self._top = max(self._level, least) + 2
        if self._top > MAX_LEVEL + 1:
            raise OutOfRoom(f"the pattern would be more than 2^{MAX_LEVEL} cells wide")
        square = self._root
        for _ in range(self._level, self._top):
            square = self._join(self._join(np.fliplr(np.diag(self._nodes[square, :4])))[None])[0]
        self._frames[self._top, SQUARE], self._frames[self._top, DONE] = square, UNOPENED
        self._state[LEVEL], self.under_way = self._top, generations

    def _join(self, quarters: Ints) -> Ints:
        numbers = np.empty(len(quarters), np.int64)
        kernels.add_nodes(
            self._nodes, self._slots, self._state, np.array(quarters, np.int64, order="C"), numbers
        )
        return numbers

    def _reserve(self, nodes: int, leaves: int) -> int:
        """Make room for so many more, and return how many squares of either kind would fit."""
        if not self._fits(nodes, leaves):
            self._collect(int(self._bytes(0, 0) * _KEPT))
            # With less than this to spare, the time would all go on collecting.
            if not self._fits(nodes + self._state[NODES] // 8, leaves + self._state[LEAVES] // 8):
                raise OutOfRoom(f"the pattern needs more than {self._memory / 2**20:,.0f} MB: raise --memory")
        count = int(self._state[NODES] + self._state[LEAVES])
        while count + nodes + leaves > len(self._slots) * _MOST_LOAD:
            self._new_table(min(4 * len(self._slots), self._most_slots))
        return min(
            int(len(self._slots) * _MOST_LOAD) - count,
            (self._leaves.nbytes - self._bytes(0, 1)) // LEAF_BYTES,
        )

    def _bytes(self, nodes: int, leaves: int) -> int:
        return int((self._state[NODES] + nodes) * NODE_BYTES + (self._state[LEAVES] + leaves) * LEAF_BYTES)

    def _fits(self, nodes: int, leaves: int) -> bool:
        count = self._state[NODES] + self._state[LEAVES] + nodes + leaves
        return (
            count <= self._most_slots * _MOST_LOAD and self._bytes(nodes, leaves + 1) <= self._leaves.nbytes
        )

    def _collect(self, size: int) -> None:
        self._frames[: self._state[LEVEL]] = 0
        self._slots.fill(0)
        stack = np.empty(4 * len(self._frames), np.int64)
        kernels.collect(self._nodes, self._leaves, self._slots, self._state, self._frames, stack, size)
        self._new_table(len(self._slots))

    def _new_table(self, slots: int) -> None:
        self._slots = np.zeros(slots, np.int32)
        self._state[TAG_BITS] = 32 - slots.bit_length()
        kernels.rehash(self._nodes, self._leaves, self._slots, self._state, np.zeros((16, 2), np.int64))
