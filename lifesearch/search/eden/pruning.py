"""Drop an orphan's cells, in a given order, until none can go.

Each father that the solver finds gets some cells wrong, and every orphan inside the patch must keep one of
those. Remembering these sets, their images if the patch is symmetric, and the cells that each refutation
used, answers most later questions without the solver. The outcome depends on the order alone, not on what has
been learnt.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.patch import DONT_CARE, Patch
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import IDENTITY, Symmetry
from lifesearch.search.eden.tester import tester_for


class Pruner:
    """Sets of cells are integers, with a bit for each flat position."""

    def __init__(self, orphan: Patch, rule: Rule, generations: int = 1) -> None:
        self._orphan = orphan
        self._tester = tester_for(rule, orphan.box, generations)
        own = Symmetry.of(orphan.states).transforms if rule.topology.is_plane else (IDENTITY,)
        self._symmetries = [each for each in own if each in rule.transforms]
        self._wrong_cells: list[int] = []
        self._enough: list[int] = []
        self.whole = as_set(orphan.states != DONT_CARE)

    def pruned(self, kept: int, drops: Iterable[int]) -> int:
        """An orphan's cells, less each of the `drops` in turn that leaves an orphan."""
        return [kept, *self.dropping(kept, drops)][-1]

    def dropping(self, kept: int, drops: Iterable[int]) -> Iterator[int]:
        """What is left of an orphan after each of the `drops` that it can spare."""
        for drop in drops:
            if kept & drop and self._is_orphan(kept & ~drop):
                yield (kept := kept & ~drop)

    def states(self, cells: int) -> Ints:
        states = self._orphan.states
        bits = np.unpackbits(
            np.frombuffer(cells.to_bytes(states.size // 8 + 1, "little"), np.uint8), bitorder="little"
        )
        return np.where(bits[: states.size].reshape(states.shape), states, DONT_CARE)

    def _is_orphan(self, cells: int) -> bool:
        if any(cells & each == each for each in reversed(self._enough)):
            return True
        if not all(cells & each for each in self._wrong_cells):
            return False
        if self._tester.is_orphan(self.states(cells)):
            self._enough.append(as_set(self._tester.core()))
            return True
        wrong = self._tester.successor() != self._orphan.states
        self._wrong_cells += {as_set(each.image(wrong)) & self.whole for each in self._symmetries}
        return False


pruner = lru_cache(maxsize=1)(Pruner)


def as_set(cells: Bools) -> int:
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")
