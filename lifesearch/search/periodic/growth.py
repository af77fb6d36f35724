"""Objects grown from one live cell, as Matthew Cook and Mark Niemiec counted still lifes.

Only cells that share a neighbourhood with a live one are ever decided, so the empty plane costs nothing and
no loose debris is tried. With a limit on the population, the tree is finite with no box at all: two groups of
cells more than twice the period apart never meet, so an object of n cells lies within 2p(n - 1) of its first.
Each further cell multiplies the cost by a constant.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np

from lifesearch.core.symmetry import Symmetry
from lifesearch.search import tuning
from lifesearch.search.periodic.backtrack import BACKTRACKED_CONSTRAINTS, Backtracking, Tree, tree_of
from lifesearch.search.periodic.literals import BoxLiterals
from lifesearch.search.periodic.method import PeriodicSituation
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.workers.method import Share

# About 200 MB of tables.
_MOST_CELLS = 500_000


@dataclass(frozen=True)
class Growth(Backtracking):
    """It takes one population after another. The judge sees to the problem's box and symmetry."""

    name, doing = "growth", "growing"
    known_constraints = BACKTRACKED_CONSTRAINTS

    @classmethod
    def applies(cls, problem: PeriodicProblem, situation: PeriodicSituation) -> Iterator[tuple[Self, Share]]:
        if not (problem.most_cells and problem.is_free_to_move) or problem.several:
            return
        for cells in range(problem.least_cells or 1, problem.most_cells + 1):
            if (label := f"objects of {cells} cells") not in situation.covered:
                if room := room_to_grow(problem, cells):
                    yield cls(problem, label, room, situation.jobs), Share(tuning.GROWTH)
                return

    @property
    def is_exhaustive(self) -> bool:
        return room_to_grow(self.problem, self.problem.most_cells or 0) is not None

    @property
    def completes_the_search(self) -> bool:
        return self.box.population == self.problem.most_cells

    def tree(self) -> Tree:
        return _tree(self.box)


def room_to_grow(problem: PeriodicProblem, population: int) -> PeriodicProblem | None:
    """A box for every object of this population, from its first cell on, unless it is too large."""
    reach = problem.steps * (2 * population - 1)
    width, height = 2 * reach + 1, reach + problem.steps + 1
    if width * height * problem.steps > _MOST_CELLS:
        return None
    return replace(problem, size=(width, height), symmetry=Symmetry.C1, glide=False, population=population)


@lru_cache(maxsize=1)
def _tree(room: PeriodicProblem) -> Tree:
    literals = BoxLiterals.without_clauses(room)
    # In reading order: the middle of a row that leaves the other phases room above it.
    first_cell, cells = room.steps * room.box.width + room.box.width // 2, literals.grids[0].ravel()
    return tree_of(literals, np.abs(cells[[first_cell]]), dead=cells[:first_cell], grows=True)
