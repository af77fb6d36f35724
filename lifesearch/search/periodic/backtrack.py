"""Backtracking over the cells of all generations at once, in the manner of David Bell's lifesrc.

It learns nothing from failure, but a node costs under a microsecond, and in the narrow, tightly bound boxes
of periodic searches that beats clause learning many times over. `sweep` and `growth` are its two ways to
choose the next cell. The table of consequences is exact for any rule: it has a row for each of the 3^10 ways
in which a neighbourhood and its outcome can be partly known.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.pattern import Pattern
from lifesearch.jit.kernels import Kernels
from lifesearch.sat.formula import FALSE
from lifesearch.search.periodic.backtrack_layout import (
    ASSIGNED,
    CONTRADICTION,
    DEAD,
    FAILED,
    LIVE,
    NODES,
    PAUSED,
    SETTLED,
    SOLVED,
    UNKNOWN,
    Problem,
    Search,
)
from lifesearch.search.periodic.goal import shorter_cycles
from lifesearch.search.periodic.judge import Found
from lifesearch.search.periodic.spacetime import Spacetime
from lifesearch.search.periodic.turn import Bookmark, Turn, Turnout

_KERNELS = Kernels("lifesearch.search.periodic.backtrack_kernel")

OUTSIDE = -FALSE
NO_VARIABLES = np.zeros(0, np.uint32)
# What it costs to judge a solution.
_NODES_A_SOLUTION = 5000
# The order in which a neighbourhood's members are tried: the centre, the edges, the corners, the outcome.
_MEMBERS = [4, 1, 3, 5, 7, 0, 2, 6, 8, 9]


def pose(
    space: Spacetime,
    order: Ints,
    *,
    grows: bool = False,
    images: Ints = NO_VARIABLES,
    front: Ints = NO_VARIABLES,
) -> Problem:
    """The space as the kernel's tables. A `front` of no variables means all of `order`."""
    goal = space.goal
    members = np.abs(space.neighbourhoods()[:, _MEMBERS])
    count, variables = len(members), int(np.abs(space.literals).max()) + 1
    uses, which = np.unique(members * np.int64(count) + np.arange(count)[:, None], return_inverse=True)
    powers = np.bincount(which.ravel(), np.tile(3 ** np.arange(10), count))
    counted = np.abs(space.counted_phases())
    weights = np.array([np.bincount(each.ravel(), minlength=variables) for each in counted], np.int32)
    forced, urgency = _consequences(goal.rule.table)
    packed = partial(np.ascontiguousarray, dtype=np.uint32)
    return Problem(
        members=packed(members),
        first_use=packed(np.searchsorted(uses // count, np.arange(variables + 1))),
        uses=packed(np.column_stack([uses % count, powers])),
        forced=forced,
        urgency=urgency,
        weights=np.ascontiguousarray(weights.reshape(-1, variables).T),
        witnesses=packed(_witnesses(space, grows)),
        order=packed(order),
        images=packed(images.reshape(-1, max(len(order), 1))),
        front=packed(front if len(front) else order),
        grows=grows,
        watches_period=goal.rim > 0,
        least=goal.population or 0,
        most=goal.most_cells or 0,
    )


def bookmark_at_start(problem: Problem, dead: Ints = NO_VARIABLES, live: Ints = NO_VARIABLES) -> Bookmark:
    """A search that has yet to begin, with some variables given."""
    variables = len(problem.weights)
    search = Search(
        np.zeros(variables, np.uint8),
        np.zeros(len(problem.members), np.uint16),
        np.zeros(variables, np.uint32),
        np.zeros(variables, np.uint32),
        np.zeros(problem.weights.shape[1], np.int64),
        np.zeros((variables, 5), np.int64),
        np.zeros(NODES + 1, np.int64),
    )
    dead, live = np.append(np.abs(dead), OUTSIDE), np.abs(live)
    given = np.union1d(dead, live)
    search.states[dead], search.states[live] = DEAD, LIVE
    search.trail[: len(given)], search.counters[ASSIGNED] = given, len(given)
    search.counters[FAILED] = np.isin(live, dead).any()
    return tuple(search)


def answers(
    problem: Problem,
    space: Spacetime,
    turn: Turn,
    bookmark: Bookmark,
    judge: Callable[[Pattern], Iterable[Found]],
) -> Turnout:
    """Carry on from the bookmark for one turn, and judge the first generation of each solution."""
    search, start = Search(*bookmark), np.abs(space.literals[0])
    search.counters[NODES] = 0
    while (outcome := _KERNELS.advance(problem, search, turn.share, turn.shares, turn.effort)) == SOLVED:
        search.counters[NODES] += _NODES_A_SOLUTION
        yield from judge(Pattern.from_grid(search.states[start] == LIVE))
    return bookmark if outcome == PAUSED else None


def _witnesses(space: Spacetime, grows: bool) -> Ints:
    cycles = shorter_cycles(space.goal)
    if len(cycles) > 1 and not space.goal.moves and not grows:
        histories = np.abs(space.histories())
        histories = histories[(histories != histories[:, :1]).any(axis=1)]
        later = [np.stack([histories, np.roll(histories, each.delay, axis=1)], axis=-1) for each in cycles]
        return np.stack(later, axis=1)
    pairs = [np.abs(space.compared(cycle)) for cycle in cycles]
    whole = np.full((1, len(pairs), max(map(len, pairs), default=0), 2), OUTSIDE)
    for padded, each in zip(whole[0], pairs, strict=True):
        padded[: len(each)] = each
    return whole


@cache
def _consequences(table: bytes) -> tuple[Ints, Ints]:
    """For each partly known neighbourhood and outcome: what it forces, and how urgent it is.

    One that would break the rule if its unknown cells stayed dead is the most urgent.
    """
    outcomes = np.frombuffer(table, np.uint8).reshape((2,) * 9)
    possible = np.stack([outcomes == 0, outcomes == 1], axis=-1).transpose(_MEMBERS[::-1])
    for axis in range(10):
        possible = np.concatenate([possible.any(axis=axis, keepdims=True), possible], axis=axis)
    possible, codes = possible.ravel(), np.arange(3**10, dtype=np.int32)
    forced, unknowns, all_dead = np.zeros_like(codes), np.zeros_like(codes), codes.copy()
    for member in range(10):
        step = 3**member * (codes // 3**member % 3 == UNKNOWN)
        state = LIVE * ~possible[codes + step * DEAD] + DEAD * ~possible[codes + step * LIVE]
        forced |= state << 2 * member
        unknowns += step > 0
        all_dead += step * DEAD
    urgency = np.where(unknowns, unknowns + 10 * possible[all_dead], SETTLED)
    return np.where(possible, forced, CONTRADICTION).astype(np.int32), urgency.astype(np.int8)
