"""The inner loop of `backtrack`: choose a cell, draw every consequence from a table, and undo on failure.

The arrays are unsigned, which spares numba its test for a negative index.
"""

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.jit.decorator import kernel
from lifesearch.search.periodic.backtrack_layout import (
    ASSIGNED,
    CONTRADICTION,
    DEAD,
    DEPTH,
    DRAWN,
    EXHAUSTED,
    FAILED,
    LEVEL,
    LIVE,
    LIVING,
    NEXT,
    NODES,
    PATH,
    PAUSED,
    SETTLED,
    SOLVED,
    UNKNOWN,
    Problem,
    Search,
)

# Shares part ways at this level, some 5,000 nodes down. A live choice leads to less, so it counts for more.
_SPLIT_LEVEL, _LIVE_LEVELS = 22, 3


@kernel()
def _draw_consequences(problem: Problem, search: Search) -> bool:
    """Of the trail's newest states, one after another. False if they contradict the rule or the limit."""
    states, codes, trail, counters, uses = (
        search.states,
        search.codes,
        search.trail,
        search.counters,
        problem.uses,
    )
    assigned, drawn, possible = np.uint64(counters[ASSIGNED]), np.uint64(counters[DRAWN]), True
    one = np.uint64(1)
    while possible and drawn < assigned:
        variable = trail[drawn]
        state = states[variable]
        drawn += one
        if state == LIVE:
            search.living[counters[LIVING]] = variable
            counters[LIVING] += 1
            possible = _count(problem, search, variable, 1) <= problem.most
        for use in range(problem.first_use[variable], problem.first_use[variable + one]):
            constraint = uses[use, 0]
            code = np.uint16(codes[constraint] + uses[use, 1] * state)
            codes[constraint] = code
            forced = problem.forced[code]
            if forced and possible:
                possible = forced != CONTRADICTION
                member = np.uint64(0)
                while forced > 0:
                    if forced & 3:
                        other = problem.members[constraint, member]
                        if states[other] == UNKNOWN:
                            states[other], trail[assigned] = forced & 3, other
                            assigned += one
                        elif states[other] != forced & 3:
                            possible = False
                    forced >>= 2
                    member += one
    counters[ASSIGNED], counters[DRAWN] = assigned, drawn
    return possible


@kernel()
def _count(problem: Problem, search: Search, variable: int, times: int) -> int:
    """Add the variable to the populations so many times, and return the least of them."""
    least = problem.most + 1 if len(search.populations) else 0
    for phase in range(len(search.populations)):
        search.populations[phase] += times * problem.weights[variable, phase]
        least = min(least, search.populations[phase])
    return least


@kernel()
def _undo(problem: Problem, search: Search, length: int) -> None:
    states, codes, trail, counters, uses = (
        search.states,
        search.codes,
        search.trail,
        search.counters,
        problem.uses,
    )
    for place in range(np.uint64(length), np.uint64(counters[DRAWN])):
        variable = trail[place]
        state = states[variable]
        if state == LIVE:
            counters[LIVING] -= 1
            _count(problem, search, variable, -1)
        for use in range(problem.first_use[variable], problem.first_use[variable + np.uint64(1)]):
            codes[uses[use, 0]] -= uses[use, 1] * state
    for place in range(np.uint64(length), np.uint64(counters[ASSIGNED])):
        states[trail[place]] = UNKNOWN
    counters[ASSIGNED] = counters[DRAWN] = length


@kernel()
def _may_lead(problem: Problem, states: Ints) -> bool:
    """Whether this may yet be the one guise of a pattern that is looked for."""
    for symmetry in range(len(problem.images)):
        for place in range(problem.images.shape[1]):
            own, image = states[problem.order[place]], states[problem.images[symmetry, place]]
            if own == DEAD and image == LIVE:
                return False
            if own != image or own == UNKNOWN:
                break
    if problem.watches_period and not _has_full_period(problem.witnesses, states, True):
        return False
    place = 0
    while place < len(problem.front) and states[problem.front[place]] == DEAD:
        place += 1
    return place < len(problem.front)


@kernel()
def _choose(problem: Problem, search: Search) -> int:
    """The next variable to decide, or 0 if the pattern is whole."""
    counters, states = search.counters, search.states
    if not (problem.grows and counters[LIVING]):
        while counters[NEXT] < len(problem.order):
            if states[problem.order[counters[NEXT]]] == UNKNOWN:
                return int(problem.order[counters[NEXT]])
            counters[NEXT] += 1
        return 0
    best, lowest = 0, SETTLED
    for place in range(counters[LIVING]):
        variable = search.living[place]
        for use in range(problem.first_use[variable], problem.first_use[variable + np.uint64(1)]):
            urgency = problem.urgency[search.codes[problem.uses[use, 0]]]
            if urgency < lowest:
                best, lowest = int(problem.uses[use, 0]), urgency
    for member in range(10 if lowest < SETTLED else 0):
        if states[problem.members[best, member]] == UNKNOWN:
            return int(problem.members[best, member])
    return 0


@kernel()
def _has_full_period(witnesses: Ints, states: Ints, hopeful: bool) -> bool:
    """An unknown cell may be anything if `hopeful`, and is otherwise dead."""
    for witness in range(len(witnesses)):
        cycles = 0
        for cycle in range(witnesses.shape[1]):
            for pair in range(witnesses.shape[2]):
                one, other = witnesses[witness, cycle, pair, 0], witnesses[witness, cycle, pair, 1]
                is_open = hopeful and one != other and (states[one] == UNKNOWN or states[other] == UNKNOWN)
                if is_open or (states[one] == LIVE) != (states[other] == LIVE):
                    cycles += 1
                    break
        if cycles == witnesses.shape[1]:
            return True
    return False


@kernel()
def advance(problem: Problem, search: Search, share: int, shares: int, nodes: int) -> int:
    """Carry on until `search.states` is a solution, the share is exhausted, or the count reaches `nodes`."""
    counters, choices = search.counters, search.choices
    while counters[NODES] < nodes:
        counters[NODES] += 1
        depth = counters[DEPTH]
        if counters[FAILED] or not (
            _draw_consequences(problem, search) and _may_lead(problem, search.states)
        ):
            if depth == 0:
                return EXHAUSTED
            depth = counters[DEPTH] = depth - 1
            variable, state, levels = choices[depth, 0], LIVE, _LIVE_LEVELS
            _undo(problem, search, choices[depth, 1])
            counters[NEXT], counters[LEVEL], counters[PATH] = (
                choices[depth, 2],
                choices[depth, 3],
                choices[depth, 4],
            )
        else:
            variable, state, levels = _choose(problem, search), DEAD, 1
            if not variable:
                counters[FAILED] = True
                is_ours = counters[LEVEL] >= _SPLIT_LEVEL or counters[PATH] % shares == share
                is_enough = counters[LIVING] > 0 and _count(problem, search, variable, 0) >= problem.least
                if is_ours and is_enough and _has_full_period(problem.witnesses, search.states, False):
                    return SOLVED
                continue
            choices[depth, 0], choices[depth, 1] = variable, counters[ASSIGNED]
            choices[depth, 2], choices[depth, 3], choices[depth, 4] = (
                counters[NEXT],
                counters[LEVEL],
                counters[PATH],
            )
            counters[DEPTH] += 1
        search.states[variable], search.trail[counters[ASSIGNED]] = state, variable
        counters[ASSIGNED] += 1
        counters[FAILED] = False
        if counters[LEVEL] < _SPLIT_LEVEL:
            counters[LEVEL] += levels
            counters[PATH] = (counters[PATH] * 48271 + state) % 2147483647
            counters[FAILED] = counters[LEVEL] >= _SPLIT_LEVEL and counters[PATH] % shares != share
    return PAUSED
