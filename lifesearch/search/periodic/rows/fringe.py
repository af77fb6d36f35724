"""What is left of a search by rows, in little enough memory for a checkpoint.

The search goes in rounds, each of which allows a path more live cells, so thin ships come first and no
endless branch can trap it. Between rounds it keeps the top of its tree, less all that has died out. A subtree
that took little work shrinks to its root, and is searched again in the next round. So memory is bounded as in
iterative deepening, but most work is done once, as in a breadth-first search.
"""

import base64
import zlib
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.search.periodic.rows.arrays import DEPTH, GROWTH, WORK

# About how many nodes all tasks keep together, and at least each.
_NODES, _NODES_A_TASK = 2**16, 2**12
_LIGHTEST = 64
# More work than any subtree takes. It keeps a node from shrinking over the part of another task.
_HEAVY = 2**52


@dataclass(frozen=True)
class Fringe:
    """`nodes` has a row for each node, parents first: its depth, its row of cells, and the work below it."""

    nodes: Ints
    # The leaves before this node have had the present round.
    cursor: int = 0
    most_cells: int = 0
    # How many cells this round allows beyond the last.
    step: int = 4
    # A subtree of less work than this shrinks.
    light: int = _LIGHTEST
    # The work that this round had to repeat, and that it has done so far.
    repeated: int = _NODES_A_TASK
    spent: int = 0
    ships: int = 0
    # About how many nodes to keep.
    room: int = _NODES

    @classmethod
    def root(cls, seed: int = 0) -> Self:
        """The seed shifts the rounds, and with them the order in which ships are met."""
        return cls(np.array([[1, 0, 0]]), most_cells=seed % 7, step=4 + seed % 5)

    @classmethod
    def at(cls, bookmark: str) -> Self:
        numbers, _, packed = bookmark.rpartition(" ")
        planes = np.frombuffer(zlib.decompress(base64.b64decode(packed)), np.uint8).reshape(24, -1)
        return cls(np.ascontiguousarray(planes.T).view("<i8").astype(np.int64), *map(int, numbers.split()))

    @property
    def bookmark(self) -> str:
        # Bytes of one rank are much alike, so they are compressed side by side.
        planes = np.ascontiguousarray(self.nodes, "<i8").view(np.uint8).T.tobytes()
        _, *numbers = vars(self).values()
        return " ".join([*map(str, numbers), base64.b64encode(zlib.compress(planes, 1)).decode()])

    @property
    def leaves(self) -> Bools:
        return np.diff(self.nodes[:, DEPTH], append=0) <= 0

    @property
    def patience(self) -> int:
        """The work after which this round looks too long, if its step can still be cut."""
        return max(GROWTH**2 * self.repeated - self.spent, 1) if self.step > 1 else _HEAVY

    def among(self, tasks: int) -> Self:
        return replace(self, room=max(_NODES // tasks, _NODES_A_TASK))

    def walked(self, nodes: Ints, cursor: int, spent: int, ships: int) -> Self:
        """After a walk. A round that turns out too long, or a fringe too large, is reined in at once."""
        fringe = replace(self, nodes=nodes, cursor=cursor, spent=self.spent + spent, ships=self.ships + ships)
        if cursor == len(nodes):
            return fringe._next_round()
        if len(nodes) > 2 * self.room:
            fringe = replace(fringe, light=min(2 * self.light, _HEAVY // 2))
        if spent >= self.patience:
            cut = self.step // 2
            fringe = replace(fringe, most_cells=self.most_cells - cut, step=self.step - cut)
            return replace(fringe, repeated=2 * self.repeated)
        return fringe

    def _next_round(self) -> Self:
        step = (
            self.step + 1 + self.step // 4 if self.spent < GROWTH * self.repeated else self.step * 3 // 4 or 1
        )
        fullness = min(max(len(self.nodes) / self.room, 0.5), 2)
        return replace(
            self,
            cursor=0,
            most_cells=self.most_cells + step,
            step=step,
            light=min(max(int(self.light * fullness), _LIGHTEST), _HEAVY // 2),
            repeated=int(self.nodes[self.leaves, WORK].sum()) + len(self.nodes) + _NODES_A_TASK,
            spent=0,
        )

    def parts(self, count: int) -> list[Self]:
        """So many fringes, or one for each leaf, that share the leaves in turn."""
        leaves, nodes = np.flatnonzero(self.leaves), self.nodes.copy()
        count = min(count, len(leaves))
        nodes[~self.leaves, WORK] = _HEAVY
        parents = _parents(nodes[:, DEPTH].tolist())
        shares = (np.array(sorted(_with_ancestors(leaves[n::count].tolist(), parents))) for n in range(count))
        whole = replace(self, repeated=self.repeated // count + 1, spent=self.spent // count)
        return [replace(whole, nodes=nodes[each], cursor=int((each < self.cursor).sum())) for each in shares]


def _parents(depths: list[int]) -> list[int]:
    """The root is its own parent."""
    latest, parents = {0: 0}, []
    for node, depth in enumerate(depths):
        latest[depth] = node
        parents.append(latest[depth - 1])
    return parents


def _with_ancestors(leaves: list[int], parents: list[int]) -> set[int]:
    found = set()
    for node in leaves:
        while node not in found:
            found.add(node)
            node = parents[node]
    return found
