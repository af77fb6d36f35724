"""Random soups. Each is a hash of the seed and its own number, so any machine can make any of them alone."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from lifesearch.analysis.cycle import Cycle
from lifesearch.core.arrays import Ints
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import FLIP_X, FLIP_Y, HALF_TURN, Symmetry

SIDE = 16


class BatchCounts(NamedTuple):
    """What a batch of soups left."""

    objects: Counter[str]
    # Soups that did not settle, by their fate.
    unsettled: Counter[str]
    # The number of the first soup to give each object or fate, and each object's cycle.
    first_soups: dict[str, int]
    cycles: dict[str, Cycle]


@dataclass(frozen=True)
class Soups:
    rule: Rule
    symmetry: Symmetry
    seed: int

    def cells(self, number: int) -> Ints:
        """The live (x, y) of a soup, in which each cell is live half the time."""
        digest = hashlib.sha256(f"{self.seed}_{number}".encode()).digest()
        cells, orbits = self._boxes[number % len(self._boxes)]
        return cells.compress(np.unpackbits(np.frombuffer(digest, np.uint8))[orbits], axis=0)

    @cached_property
    def _boxes(self) -> list[tuple[Ints, Ints]]:
        """For each box in turn, its cells and the random bit that each takes.

        A centre on a cell gives other objects than a centre between cells, so a mirrored side is 16 and 15 by
        turns.
        """
        topology, transforms = self.rule.topology, set(self.symmetry.transforms)
        sides = []
        for bound, flip in ((topology.width, FLIP_X), (topology.height, FLIP_Y)):
            side = min(bound or SIDE, SIDE)
            sides.append((side, max(side - 1, 1)) if transforms & {flip, HALF_TURN} else (side,))
        return [
            (
                np.argwhere(np.ones((height, width)))[:, ::-1].copy(),
                self.symmetry.orbits(width, height).ravel(),
            )
            for width, height in product(*sides)
            if self.symmetry.fits(width, height)
        ]
