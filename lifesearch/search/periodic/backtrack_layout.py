"""What `backtrack` shares with its kernel. Importing this does not import numba."""

from typing import NamedTuple

from lifesearch.core.arrays import Ints

UNKNOWN, DEAD, LIVE = 0, 1, 2
CONTRADICTION = -1
SETTLED = 99
EXHAUSTED, SOLVED, PAUSED = 0, 1, 2
# The places in `Search.counters`.
ASSIGNED, DRAWN, LIVING, DEPTH, NEXT, LEVEL, PATH, FAILED, NODES = range(9)


class Problem(NamedTuple):
    """A constraint is nine cells and their outcome; its code holds their ten states in base 3."""

    members: Ints  # [constraint, 10]: variables
    first_use: Ints  # [variable]: where its run begins in `uses`
    uses: Ints  # [use]: a constraint, and the sum of the powers of 3 that the variable has there
    forced: Ints  # [code]: CONTRADICTION, or two bits a member, holding the state that it must take
    urgency: Ints  # [code]: when growing, the lowest is chosen from first
    weights: Ints  # [variable, phase]: its share of the population of each phase that is counted
    witnesses: Ints  # [witness, cycle, pair, 2]: one witness must have, in each cycle, a pair that differs
    order: Ints  # the variables to choose in turn; when growing, only until one is live
    images: Ints  # [symmetry, place]: variables that must not read greater than `order` does
    front: Ints  # variables that must not all be dead
    grows: bool
    watches_period: bool  # whether to look for a shorter period at every node, not only at the end
    least: int
    most: int


class Search(NamedTuple):
    states: Ints
    codes: Ints
    trail: Ints  # the variables that have a state, in order
    living: Ints  # the live ones among them
    populations: Ints
    choices: Ints  # [depth]: the variable that is yet to be tried live, and the counters to go back to
    counters: Ints
