"""Beam search along a thin box.

The target grows a cell at a time. Each prefix keeps the exact set of its fathers' frontiers, and the prefixes
with the lightest sets stay in the beam. An empty set is an orphan. The cost is the number of frontiers kept,
times the cells. At first the sets are too large for the beam to hold many, so annealing picks the opening.
A beam with room for enough of them does better with no opening, and then weights drawn by lot make it vary.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.patch import DEAD, DONT_CARE, Patch
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import FLIP_Y, Symmetry
from lifesearch.sat.constraints.equal import Symmetric
from lifesearch.search import tuning
from lifesearch.search.eden.anneal import cooling
from lifesearch.search.eden.frontiers import LEANING, MIN_HEIGHT, strip
from lifesearch.search.eden.landscape import annealed
from lifesearch.search.eden.method import OrphanMethod, OrphanSituation
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.workers.method import Candidate, Covered, Events, Share, Turn

# Each task has more room than the last. The most takes about a gigabyte.
_FIRST_ROOM, _GROWTH, _MOST_ROOM = 150_000, 1.3, 16_000_000
_SECONDS_PER_FRONTIER = 2e-8
_LONGEST_STRIP = 400
_OPENING_COLUMNS, _ANNEALED_COLUMNS, _OPENING_SWEEPS = 3, 7, 300
# Every second task takes no opening, once it has room for so many of the largest sets.
_FREE_SETS, _LEANINGS = 32, (1.0, 2.0)


@dataclass(frozen=True)
class Beam(OrphanMethod):
    """For symmetries that keep the axes. One that exchanges the box's ends leaves half of it to search."""

    name = "beam"
    needs = f"sides of at least {MIN_HEIGHT} and a symmetry that keeps the axes"
    known_constraints = (Symmetric,)

    @classmethod
    def applies(cls, problem: OrphanProblem, situation: OrphanSituation) -> Iterator[tuple[Self, Share]]:
        short, long = sorted((problem.width, problem.height))
        if min(short, long // 2) < MIN_HEIGHT or any(each.swaps_axes for each in problem.symmetry.transforms):
            return
        height = next(height for least, height in tuning.BEAM_HEIGHTS if long >= least)
        is_lying = problem.width >= problem.height
        part = problem.on_plane.part(*(_LONGEST_STRIP, height)[:: 1 if is_lying else -1])
        mirror = Symmetry.D2_HORIZONTAL if is_lying else Symmetry.D2_VERTICAL
        if short <= tuning.THIN_SIDE and situation.any_symmetry and part.rule.has(mirror):
            yield cls(replace(part, symmetry=mirror), situation.seed), Share(tuning.LEADING)
            yield cls(part, situation.seed), Share(tuning.TRAILING)
        else:
            # Annealing is ahead only where it has both room and symmetry.
            is_symmetric = situation.any_symmetry or problem.symmetry is not Symmetry.C1
            is_behind = short >= tuning.ROOMY_SIDE and is_symmetric
            yield cls(part, situation.seed), Share(tuning.SECOND if is_behind else tuning.LEADING)

    def cost(self, turn: Turn) -> float:
        tasks = turn.task + 1
        growing = min(tasks, (_MOST_ROOM / _FIRST_ROOM) ** (1 / _GROWTH))
        room = _FIRST_ROOM * (growing + 0.5) ** (_GROWTH + 1) / (_GROWTH + 1) + _MOST_ROOM * (tasks - growing)
        return float(0.5 + room * self.problem.box.area * _SECONDS_PER_FRONTIER)

    def run(self, turn: Turn) -> Events:
        upright = self.problem.height > self.problem.width
        problem = self.problem.transposed if upright else self.problem
        mirrored = FLIP_Y in problem.symmetry.transforms
        swap = next((each for each in problem.symmetry.transforms if each.xx < 0), None)
        random = np.random.default_rng([self.seed, turn.task])
        room = int(min(_FIRST_ROOM * (turn.task + 1) ** _GROWTH, _MOST_ROOM))
        if turn.task % 2 and room >= _FREE_SETS * 4**problem.height:
            opening, leaning = np.zeros((problem.height, 0), int), random.uniform(*_LEANINGS)
        else:
            symmetry = Symmetry.D2_HORIZONTAL if mirrored else Symmetry.C1
            start = OrphanProblem(_ANNEALED_COLUMNS, problem.height, problem.rule, symmetry)
            opening, leaning = (
                annealed(start, random, cooling(_OPENING_SWEEPS))[:, :_OPENING_COLUMNS],
                LEANING,
            )
        length = problem.width // 2 if swap else problem.width
        states = grow(problem.rule, opening, length, room, mirrored, leaning)
        if states is not None:
            states = np.maximum(states, states[::-1] if mirrored else DEAD).clip(min=DEAD)
            if swap:
                states = np.hstack(
                    [states, np.full((problem.height, problem.width % 2), DEAD), swap.image(states)]
                )
            yield Candidate(Patch(states.T if upright else states))
        return Covered(1)


def grow(
    rule: Rule, opening: Ints, length: int, room: int, mirrored: bool = False, leaning: float = LEANING
) -> Ints | None:
    """An orphan of at most `length` columns that starts with `opening`, with `room` frontiers in the beam."""
    height = len(opening)
    steps = strip(rule, height, leaning)
    sets = steps.everything()
    # Each prefix's last column, and for each cell the children that were kept.
    columns = np.zeros(1, np.int64)
    history: list[Ints] = []
    for cell in range(height * length):
        x, row = divmod(cell, height)
        sets, weights = steps.branch(sets, row)
        children = np.arange(len(weights))
        if x < opening.shape[1]:
            children = children[(children & 1) == opening[row, x]]
        elif mirrored and 2 * row >= height:
            children = children[(children & 1) == (columns[children >> 1] >> (2 * row - height)) & 1]
        # Equal weights almost always mean equal sets.
        children = children[np.unique(weights[children], return_index=True)[1]]
        children = children[: max(np.searchsorted(sets.sizes[children].cumsum(), room), 1)]
        history.append(children)
        if not sets.sizes[children[0]]:
            return _traced(history, height)
        sets, columns = sets.chosen(children), ((columns[children >> 1] << 1) | (children & 1)) & 0xFFFF
    return None


def _traced(history: list[Ints], height: int) -> Ints:
    """The cells that led to the lightest set of the last step."""
    cells = np.full(-(-len(history) // height) * height, DONT_CARE)
    place = 0
    for cell in reversed(range(len(history))):
        place, cells[cell] = divmod(history[cell][place], 2)
    return cells.reshape(-1, height).T
