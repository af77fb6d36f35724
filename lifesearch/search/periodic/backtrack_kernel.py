"""The inner loop of `backtrack`: choose a cell, draw every consequence from a table, and undo on failure.

The arrays are unsigned, which spares numba its test for a negative index.
"""

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.jit.decorator import kernel
from lifesearch.search.periodic.backtrack_arrays import (
    ASSIGNED,
    CONTRADICTION,
    DEAD,
    DECIDED,
    DEPTH,
    DRAWN,
    EXHAUSTED,
    FAILED,
    HASH,
    LEVEL,
    LIVE,
    LIVE_LEVELS,
    LIVING,
    NEXT,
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


@kernel()
def _draw_consequences(tables: Tables, state: State) -> bool:
    """Assign all that the trail's newest states force. False if they contradict the rule or the limit."""
    states, codes, trail, counters, uses = (
        state.states,
        state.codes,
        state.trail,
        state.counters,
        tables.uses,
    )
    assigned, drawn, possible = np.uint64(counters[ASSIGNED]), np.uint64(counters[DRAWN]), True
    one = np.uint64(1)
    while possible and drawn < assigned:
        variable = trail[drawn]
        value = states[variable]
        drawn += one
        if value == LIVE:
            state.living[counters[LIVING]] = variable
            counters[LIVING] += 1
            possible = _count(tables, state, variable, 1) <= tables.most
        for use in range(tables.first_use[variable], tables.first_use[variable + one]):
            transition = uses[use, 0]
            code = np.uint16(codes[transition] + uses[use, 1] * value)
            codes[transition] = code
            forced = tables.forced[code]
            if forced and possible:
                possible = forced != CONTRADICTION
                member = np.uint64(0)
                while forced > 0:
                    if forced & 3:
                        other = tables.members[transition, member]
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
def _count(tables: Tables, state: State, variable: int, times: int) -> int:
    """Add the variable to the populations so many times, and return the least of them."""
    least = tables.most + 1 if len(state.populations) else 0
    for phase in range(len(state.populations)):
        state.populations[phase] += times * tables.weights[variable, phase]
        least = min(least, state.populations[phase])
    return least


@kernel()
def _undo(tables: Tables, state: State, length: int) -> None:
    states, codes, trail, counters, uses = (
        state.states,
        state.codes,
        state.trail,
        state.counters,
        tables.uses,
    )
    for place in range(np.uint64(length), np.uint64(counters[DRAWN])):
        variable = trail[place]
        value = states[variable]
        if value == LIVE:
            counters[LIVING] -= 1
            _count(tables, state, variable, -1)
        for use in range(tables.first_use[variable], tables.first_use[variable + np.uint64(1)]):
            codes[uses[use, 0]] -= uses[use, 1] * value
    for place in range(np.uint64(length), np.uint64(counters[ASSIGNED])):
        states[trail[place]] = UNKNOWN
    counters[ASSIGNED] = counters[DRAWN] = length


@kernel()
def _is_promising(tables: Tables, states: Ints) -> bool:
    """False once an image is sure to read greater, the period to be short, or the front to be all dead."""
    for symmetry in range(len(tables.images)):
        for place in range(tables.images.shape[1]):
            own, image = states[tables.order[place]], states[tables.images[symmetry, place]]
            if own == DEAD and image == LIVE:
                return False
            if own != image or own == UNKNOWN:
                break
    if tables.watches_period and not _has_full_period(tables.witnesses, states, True):
        return False
    place = 0
    while place < len(tables.front) and states[tables.front[place]] == DEAD:
        place += 1
    return place < len(tables.front)


@kernel()
def _choose(tables: Tables, state: State) -> int:
    """The next variable to decide, or 0 if the pattern is whole."""
    counters, states = state.counters, state.states
    if not (tables.grows and counters[LIVING]):
        while counters[NEXT] < len(tables.order):
            if states[tables.order[counters[NEXT]]] == UNKNOWN:
                return int(tables.order[counters[NEXT]])
            counters[NEXT] += 1
        return 0
    best, lowest = 0, SETTLED
    for place in range(counters[LIVING]):
        variable = state.living[place]
        for use in range(tables.first_use[variable], tables.first_use[variable + np.uint64(1)]):
            urgency = tables.urgency[state.codes[tables.uses[use, 0]]]
            if urgency < lowest:
                best, lowest = int(tables.uses[use, 0]), urgency
    for member in range(10 if lowest < SETTLED else 0):
        if states[tables.members[best, member]] == UNKNOWN:
            return int(tables.members[best, member])
    return 0


@kernel()
def _has_full_period(witnesses: Ints, states: Ints, may_change: bool) -> bool:
    """An unknown cell may be anything if `may_change`, and is otherwise dead."""
    for witness in range(len(witnesses)):
        cycles = 0
        for cycle in range(witnesses.shape[1]):
            for pair in range(witnesses.shape[2]):
                one, other = witnesses[witness, cycle, pair, 0], witnesses[witness, cycle, pair, 1]
                is_open = may_change and one != other and (states[one] == UNKNOWN or states[other] == UNKNOWN)
                if is_open or (states[one] == LIVE) != (states[other] == LIVE):
                    cycles += 1
                    break
        if cycles == witnesses.shape[1]:
            return True
    return False


@kernel()
def advance(tables: Tables, state: State, part: int, parts: int, nodes: int) -> int:
    """Carry on until `state.states` is a solution, the part is exhausted, or the count reaches `nodes`."""
    counters, choices = state.counters, state.choices
    # It pauses only at a node that has yet to be looked at, so that the path alone is a bookmark.
    while counters[NODES] < nodes or counters[FAILED]:
        is_replaying = counters[DECIDED] < counters[REPLAY]
        counters[NODES] += not is_replaying
        depth = counters[DEPTH]
        if counters[FAILED] or not (
            _draw_consequences(tables, state) and _is_promising(tables, state.states)
        ):
            if depth == 0:
                return EXHAUSTED
            depth = counters[DEPTH] = depth - 1
            variable, value = choices[depth, 0], LIVE
            _undo(tables, state, choices[depth, 1])
            counters[NEXT], counters[LEVEL] = choices[depth, 2], choices[depth, 3]
            counters[HASH], counters[DECIDED], counters[REPLAY] = choices[depth, 4], choices[depth, 5], 0
        else:
            variable, value = _choose(tables, state), DEAD
            if not variable:
                counters[FAILED] = True
                is_ours = counters[LEVEL] >= SPLIT_LEVEL or counters[HASH] % parts == part
                is_enough = counters[LIVING] > 0 and _count(tables, state, variable, 0) >= tables.least
                if is_ours and is_enough and _has_full_period(tables.witnesses, state.states, False):
                    return SOLVED
                continue
            if is_replaying and state.path[counters[DECIDED]] == LIVE:
                value = LIVE
            else:
                choices[depth, 0], choices[depth, 1] = variable, counters[ASSIGNED]
                choices[depth, 2], choices[depth, 3] = counters[NEXT], counters[LEVEL]
                choices[depth, 4], choices[depth, 5] = counters[HASH], counters[DECIDED]
                counters[DEPTH] += 1
        state.states[variable], state.trail[counters[ASSIGNED]] = value, variable
        state.path[counters[DECIDED]] = value
        counters[ASSIGNED] += 1
        counters[DECIDED] += 1
        counters[FAILED] = False
        if counters[LEVEL] < SPLIT_LEVEL:
            counters[LEVEL] += LIVE_LEVELS if value == LIVE else 1
            counters[HASH] = (counters[HASH] * 48271 + value) % 2147483647
            counters[FAILED] = counters[LEVEL] >= SPLIT_LEVEL and counters[HASH] % parts != part
    return PAUSED
