"""Backtracking over the cells of all generations at once, in the manner of David Bell's lifesrc.

It learns nothing from failure, but a node costs under a microsecond, and in the narrow, tightly bound boxes
of periodic searches that beats clause learning many times over. `sweep` and `growth` are its two ways to
choose the next cell. The table of consequences is exact for any rule: it has a row for each of the 3^10 ways
in which a neighbourhood and its outcome can be partly known.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple, Self

import numpy as np

from lifesearch.core.arrays import Ints, distinct
from lifesearch.core.pattern import Pattern
from lifesearch.core.ranges import LARGEST
from lifesearch.jit.kernels import Kernels
from lifesearch.sat.constraints.change import MaxChange
from lifesearch.sat.constraints.equal import Equal
from lifesearch.sat.constraints.period import ExactPeriod
from lifesearch.sat.constraints.population import Population
from lifesearch.sat.constraints.width import Width
from lifesearch.sat.constraints.within import NotEmpty
from lifesearch.sat.formula import FALSE
from lifesearch.search import tuning
from lifesearch.search.periodic.backtrack_arrays import (
    ASSIGNED,
    CONTRADICTION,
    DEAD,
    DECIDED,
    FAILED,
    LIVE,
    LIVE_LEVELS,
    NODES,
    PAUSED,
    REPLAY,
    SETTLED,
    SOLVED,
    SPLIT_LEVEL,
    UNKNOWN,
    State,
    Tables,
)
from lifesearch.search.periodic.literals import BoxLiterals
from lifesearch.search.periodic.method import BoxMethod, effort_of_turns
from lifesearch.workers.method import Candidate, Covered, Events, Layout, Paused, Turn

_KERNELS = Kernels("lifesearch.search.periodic.backtrack_kernel")

# The variable of every cell that is known to be dead.
OUTSIDE = -FALSE
NO_VARIABLES = np.zeros(0, np.uint32)
# What the kernel's tables can say, and the bounds on change and width, which the judge sees to.
BACKTRACKED_CONSTRAINTS = (Equal, NotEmpty, ExactPeriod, Population, MaxChange, Width)
# The order in which a neighbourhood's members are tried: the centre, the edges, the corners, the outcome.
_MEMBERS = [4, 1, 3, 5, 7, 0, 2, 6, 8, 9]


class Tree(NamedTuple):
    """All that decides which nodes a search has, and in what order."""

    tables: Tables
    # The variables of the first generation, by [y, x].
    first: Ints
    # The variables that are given.
    dead: Ints
    live: Ints
    digest: str


@dataclass(frozen=True)
class Backtracking(BoxMethod):
    """Each task is a part of the tree. Its bookmark is the path to the next node, as 0s and 1s."""

    parts: int
    is_complete = True

    def tree(self) -> Tree:
        raise NotImplementedError

    def objects_in(self, solution: Pattern) -> Iterable[Pattern | list[Pattern]]:
        return [solution]

    @property
    def tasks(self) -> int:
        return self.parts

    @property
    def layout(self) -> Layout:
        return {"parts": self.parts}

    def with_layout(self, layout: Layout) -> Self:
        return replace(self, parts=layout["parts"])

    def effort(self, turn: Turn) -> int:
        return self._spent(turn.number + 1) - self._spent(turn.number)

    def cost(self, turn: Turn) -> float:
        return self.parts * self._spent(turn.number + 1)

    def _spent(self, turns: int) -> int:
        return effort_of_turns(self.first_effort, turns)

    def run(self, turn: Turn) -> Events:
        tree, effort = self.tree(), self.effort(turn)
        state = _state_at(tree, turn.bookmark)
        while (outcome := _KERNELS.advance(tree.tables, state, turn.task, self.parts, effort)) == SOLVED:
            state.counters[NODES] += tuning.EFFORT_A_SOLUTION
            solution = Pattern.from_grid(state.states[tree.first] == LIVE)
            yield from map(Candidate, self.objects_in(solution))
        if outcome != PAUSED:
            return Covered(order=tree.digest)
        path = state.path[: state.counters[DECIDED]]
        return Paused("".join("1" if each == LIVE else "0" for each in path.tolist()), tree.digest)


def tree_of(
    literals: BoxLiterals,
    order: Ints,
    *,
    dead: Ints = NO_VARIABLES,
    live: Ints = NO_VARIABLES,
    grows: bool = False,
    images: Ints = NO_VARIABLES,
    front: Ints = NO_VARIABLES,
) -> Tree:
    """A `front` of no variables means all of `order`. If it `grows`, the first phase is the thinnest."""
    problem, grids = literals.problem, np.abs(literals.grids)
    members = np.abs(literals.transitions[:, _MEMBERS])
    count, variables = len(members), int(grids.max()) + 1
    uses, which = np.unique(members * np.int64(count) + np.arange(count)[:, None], return_inverse=True)
    powers = np.bincount(which.ravel(), np.tile(3 ** np.arange(10), count))
    counted = grids[: 0 if not problem.is_counted else 1 if grows else problem.counted_phases]
    weights = np.array([np.bincount(each.ravel(), minlength=variables) for each in counted], np.int32)
    forced, urgency = _consequences(problem.rule.table)
    packed = partial(np.ascontiguousarray, dtype=np.uint32)
    tables = Tables(
        members=packed(members),
        first_use=packed(np.searchsorted(uses // count, np.arange(variables + 1))),
        uses=packed(np.column_stack([uses % count, powers])),
        forced=forced,
        urgency=urgency,
        weights=np.ascontiguousarray(weights.reshape(-1, variables).T),
        witnesses=packed(_witnesses(literals, grows)),
        order=packed(order),
        images=packed(images.reshape(-1, max(len(order), 1))),
        front=packed(front if len(front) else order),
        grows=grows,
        watches_period=problem.rim > 0,
        least=problem.least_cells,
        most=problem.most_cells or LARGEST,
    )
    dead, live = np.append(np.abs(dead), OUTSIDE), np.abs(live)
    # The rest of the tables follow from these and from the search's options.
    deciding = tables.members, tables.order, tables.images, tables.front, (SPLIT_LEVEL, LIVE_LEVELS)
    digest = hashlib.sha256(b"".join(np.asarray(each, "<u4").tobytes() for each in deciding))
    return Tree(tables, grids[0], dead, live, digest.hexdigest()[:12])


def _state_at(tree: Tree, bookmark: str) -> State:
    variables = len(tree.tables.weights)
    state = State(
        states=np.zeros(variables, np.uint8),
        codes=np.zeros(len(tree.tables.members), np.uint16),
        trail=np.zeros(variables, np.uint32),
        living=np.zeros(variables, np.uint32),
        populations=np.zeros(tree.tables.weights.shape[1], np.int64),
        choices=np.zeros((variables, 6), np.int64),
        path=np.zeros(variables, np.uint8),
        counters=np.zeros(NODES + 1, np.int64),
    )
    given, path = distinct(np.append(tree.dead, tree.live)), bookmark[:variables]
    state.states[tree.dead], state.states[tree.live] = DEAD, LIVE
    state.trail[: len(given)], state.counters[ASSIGNED] = given, len(given)
    state.path[: len(path)], state.counters[REPLAY] = (
        [LIVE if each == "1" else DEAD for each in path],
        len(path),
    )
    state.counters[FAILED] = not set(tree.live.tolist()).isdisjoint(tree.dead.tolist())
    return state


def _witnesses(literals: BoxLiterals, grows: bool) -> Ints:
    """Pairs of variables whose differing shows that the period is exact; see `Tables`."""
    exact = ExactPeriod(literals.problem.period or 1, literals.problem.shift)
    cycles = exact.shorter_cycles
    if exact.needs_one_cell and not grows:
        cells = np.abs(exact.changing_cells(literals.space, literals.by_place))
        later = [np.stack([cells, np.roll(cells, each.delay, axis=1)], axis=-1) for each in cycles]
        return np.stack(later, axis=1)
    pairs = [np.abs(exact.compared(cycle, literals.space, literals.by_place)) for cycle in cycles]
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
    allows_all_dead = possible
    for axis in range(10):
        possible = np.concatenate([possible.any(axis=axis, keepdims=True), possible], axis=axis)
        allows_all_dead = allows_all_dead.take([0, 0, 1], axis=axis)
    forced, unknowns = np.zeros(3**10, np.int32), np.zeros(3**10, np.int8)
    for member in range(10):
        # In these views, the middle index is the member's state.
        is_ruled_out = ~possible.reshape(-1, 3, 3**member)
        state = LIVE * is_ruled_out[:, DEAD] + DEAD * is_ruled_out[:, LIVE]
        forced.reshape(is_ruled_out.shape)[:, UNKNOWN] |= state << (2 * member)
        unknowns.reshape(is_ruled_out.shape)[:, UNKNOWN] += 1
    urgency = np.where(unknowns, unknowns + 10 * allows_all_dead.ravel(), SETTLED)
    return np.where(possible.ravel(), forced, CONTRADICTION).astype(np.int32), urgency.astype(np.int8)
