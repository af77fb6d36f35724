"""Objects grown from one live cell, as Matthew Cook and Mark Niemiec counted still lifes.

Only cells that share a neighbourhood with a live one are ever decided, so the empty plane costs nothing and
no loose debris is tried. With a limit on the population, the tree is finite with no box at all: two groups of
cells more than twice the period apart never meet, so an object of n cells lies within 2p(n - 1) of its first.
Each further cell multiplies the cost by a constant.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from lifesearch.core.pattern import Pattern
from lifesearch.core.symmetry import Symmetry
from lifesearch.sat.formula import Formula
from lifesearch.search.periodic.backtrack import answers, bookmark_at_start, pose
from lifesearch.search.periodic.backtrack_layout import Problem
from lifesearch.search.periodic.goal import Goal
from lifesearch.search.periodic.judge import Found, Judge
from lifesearch.search.periodic.spacetime import Spacetime
from lifesearch.search.periodic.turn import Turn, Turnout

# About 200 MB of tables.
_MOST_CELLS = 500_000


def room_to_grow(goal: Goal, population: int) -> Goal | None:
    """A box for every object of this population whose first cell is `_first_cell`, unless it is too large."""
    reach = goal.steps * (2 * population - 1)
    width, height = 2 * reach + 1, reach + goal.steps + 1
    if width * height * goal.steps > _MOST_CELLS:
        return None
    return replace(goal, size=(width, height), symmetry=Symmetry.C1, glide=False, population=population)


def grow(turn: Turn) -> Turnout:
    judge = Judge(turn.goal)

    def judged(pattern: Pattern) -> Iterator[Found]:
        return filter(None, [judge.object(pattern)])

    problem, space = _posed(turn.box)
    earlier = space.literals[0].ravel()[: _first_cell(space)]
    return (
        yield from answers(problem, space, turn, turn.bookmark or bookmark_at_start(problem, earlier), judged)
    )


def _first_cell(space: Spacetime) -> int:
    """In reading order: the middle of a row that leaves the other phases room above it."""
    return space.goal.steps * space.width + space.width // 2


@lru_cache(maxsize=1)
def _posed(room: Goal) -> tuple[Problem, Spacetime]:
    space = Spacetime(room, Formula(), starts_thinnest=True)
    return pose(space, np.abs(space.literals[0].ravel()[[_first_cell(space)]]), grows=True), space
