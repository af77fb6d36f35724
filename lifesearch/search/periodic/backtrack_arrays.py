"""What `backtrack` shares with its kernel. Importing this does not import numba."""

from typing import NamedTuple

from lifesearch.core.arrays import Ints

UNKNOWN, DEAD, LIVE = 0, 1, 2
CONTRADICTION = -1
SETTLED = 99
EXHAUSTED, SOLVED, PAUSED = 0, 1, 2
# The places in `State.counters`.
(
    ASSIGNED,  # how long the trail is
    DRAWN,  # how much of the trail has had its consequences drawn
    LIVING,  # how many variables are live
    DEPTH,  # how many choices are yet to be tried live
    NEXT,  # where in `order` to look for the next variable
    LEVEL,  # how far down the tree the node is, as far as SPLIT_LEVEL
    HASH,  # of the choices down to that level; it tells which part the node belongs to
    DECIDED,  # how long the path is
    REPLAY,  # how much of the path is to be followed again, to get back to a bookmark
    FAILED,  # whether the node is known to be a dead end
    NODES,
) = range(11)
# The tasks' parts of the tree divide at this level, some 5,000 nodes down. A live choice has a smaller
# tree below it than a dead one, so it counts for more levels.
SPLIT_LEVEL, LIVE_LEVELS = 22, 3


class Tables(NamedTuple):
    """A transition is nine cells and their outcome; its code holds their ten states in base 3."""

    members: Ints  # [transition, 10]: variables
    first_use: Ints  # [variable]: where its run begins in `uses`
    uses: Ints  # [use]: a transition, and the sum of the powers of 3 that the variable has there
    forced: Ints  # [code]: CONTRADICTION, or two bits a member, holding the state that it must take
    urgency: Ints  # [code]: when growing, the lowest is chosen from first
    weights: Ints  # [variable, phase]: its part of the population of each phase that is counted
    witnesses: Ints  # [witness, cycle, pair, 2]: one witness must have, in each cycle, a pair that differs
    order: Ints  # the variables to choose in turn; when growing, only until one is live
    images: Ints  # [symmetry, place]: variables that must not read greater than `order` does
    front: Ints  # variables that must not all be dead
    grows: bool
    watches_period: bool  # whether to look for a shorter period at every node, not only at the end
    least: int
    most: int


class State(NamedTuple):
    states: Ints
    codes: Ints
    trail: Ints  # the variables that have a state, in order
    living: Ints  # the live ones among them
    populations: Ints
    choices: Ints  # [depth]: the variable that is yet to be tried live, and the counters to go back to
    path: Ints  # the state that was chosen at each node from the root down
    counters: Ints
