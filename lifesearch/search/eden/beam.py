"""Beam search along a thin box.

The target grows a cell at a time. Each prefix keeps the exact set of its fathers' frontiers, and the prefixes
with the lightest sets stay in the beam. An empty set is an orphan. The cost is the number of frontiers kept,
times the cells. At first the sets are too large for the beam to hold many, so annealing picks the opening.
"""

from dataclasses import dataclass

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.patch import DEAD, DONT_CARE
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import FLIP_Y, Symmetry
from lifesearch.search.eden.anneal import annealed
from lifesearch.search.eden.frontiers import strip
from lifesearch.search.eden.space import Findings, Heuristic, Space

# Each task has more room than the last. The most takes about a gigabyte.
_FIRST_ROOM, _GROWTH, _MOST_ROOM = 150_000, 1.3, 16_000_000
_SECONDS_PER_FRONTIER = 2e-8
_OPENING_COLUMNS, _ANNEALED_COLUMNS, _OPENING_SWEEPS = 3, 7, 300


@dataclass(frozen=True)
class Beam(Heuristic):
    """For symmetries that keep the axes. One that exchanges the box's ends leaves half of it to search."""

    space: Space
    seed: int
    name = "beam"

    def cost(self, tasks: int) -> float:
        growing = min(tasks, (_MOST_ROOM / _FIRST_ROOM) ** (1 / _GROWTH))
        room = _FIRST_ROOM * (growing + 0.5) ** (_GROWTH + 1) / (_GROWTH + 1) + _MOST_ROOM * (tasks - growing)
        return float(0.5 + room * self.space.box.area * _SECONDS_PER_FRONTIER)

    def run(self, task: int) -> Findings:
        upright = self.space.height > self.space.width
        space = self.space.transposed if upright else self.space
        mirrored = FLIP_Y in space.symmetry.transforms
        swap = next((each for each in space.symmetry.transforms if each.xx < 0), None)
        start = Space(_ANNEALED_COLUMNS, space.height, space.rule, Symmetry("D2-" if mirrored else "C1"))
        opening = annealed(start, np.random.default_rng([self.seed, task]), _OPENING_SWEEPS)
        room = int(min(_FIRST_ROOM * (task + 1) ** _GROWTH, _MOST_ROOM))
        length = space.width // 2 if swap else space.width
        states = grow(space.rule, opening[:, :_OPENING_COLUMNS], length, room, mirrored)
        if states is not None:
            states = np.maximum(states, states[::-1] if mirrored else DEAD).clip(min=DEAD)
            if swap:
                states = np.hstack(
                    [states, np.full((space.height, space.width % 2), DEAD), swap.image(states)]
                )
            yield self.space.proved(states.T if upright else states)
        return 1


def grow(rule: Rule, opening: Ints, length: int, room: int, mirrored: bool = False) -> Ints | None:
    """An orphan of at most `length` columns that starts with `opening`, with `room` frontiers in the beam."""
    height = len(opening)
    steps = strip(rule, height)
    sets = steps.everything()
    # Each prefix's last column, and for each cell the children that were kept.
    columns = np.zeros(1, np.int64)
    history: list[Ints] = []
    for cell in range(height * length):
        x, row = divmod(cell, height)
        sets, weights = steps.branch(sets, row)
        children = np.arange(len(weights))
        if x < opening.shape[1]:
            children = children[children & 1 == opening[row, x]]
        elif mirrored and 2 * row >= height:
            children = children[children & 1 == columns[children >> 1] >> 2 * row - height & 1]
        # Equal weights almost always mean equal sets.
        children = children[np.unique(weights[children], return_index=True)[1]]
        children = children[: max(np.searchsorted(sets.sizes[children].cumsum(), room), 1)]
        history.append(children)
        if not sets.sizes[children[0]]:
            return _traced(history, height)
        sets, columns = sets.chosen(children), (columns[children >> 1] << 1 | children & 1) & 0xFFFF
    return None


def _traced(history: list[Ints], height: int) -> Ints:
    """The cells that led to the lightest set of the last step."""
    cells = np.full(-(-len(history) // height) * height, DONT_CARE)
    place = 0
    for cell in reversed(range(len(history))):
        place, cells[cell] = divmod(history[cell][place], 2)
    return cells.reshape(-1, height).T
