"""What the search by rows shares with its kernels. Importing this does not import numba."""

from typing import NamedTuple

from lifesearch.core.arrays import Ints

# The most rows in a path, over all phases.
MOST_ROWS = 2**14
# The bits of a cost that lie below one live cell, and that only break ties.
TIE_BITS = 24
# A round should do this many times as much work as it repeats.
GROWTH = 4
# The columns of a fringe.
DEPTH, ROW, WORK = range(3)
# The columns of `Scratch.levels`.
(
    COST,  # of the path as far as this row
    BROKEN,  # a bit for each of `Order.repeats` that the path has broken
    BLANK,  # how many empty rows it ends with
    ENTRY,  # where it stands in the new fringe
    BEGAN,  # the count of work at which a search from nothing would have reached it
    ALIVE,  # whether anything below it is left for a later round
) = range(6)
# The places in `Scratch.counters`.
(
    SPENT,  # the work of this walk, which counts rows and lists of rows
    SPENT_BEYOND,  # the part of it that lay beyond the round's bound
    KEPT,  # the size of the new fringe
    CURSOR,  # how much of that has had this round
    SHIP_ROWS,  # the length of the path, if it is a ship
    LONGEST,  # that of `Scratch.longest`
) = range(6)
# The rows in `Order.reads`: three that bind the new row, then two for each generation of the look-ahead.
READS = 11
# The bits in `Successors.keys` that belong to the left half.
HALF = 32


class Successors(NamedTuple):
    """For two rows and what the lower must become, the rows that can lie below them.

    The `keys` of the three add up to an entry for each half of the width. A narrow strip has all its width in
    the left half. Otherwise two half rows fit together if they agree on the two cells that they share.
    """

    keys: Ints  # [above, middle or outcome; row]
    starts: Ints  # [entry]: where its run begins in `rows`
    joints: Ints  # [entry]: a bit for each state of the shared cells that its run has
    rows: Ints  # the runs, then from `spare` on room for whole rows that were put together
    spare: int
    shared: int  # the shared cells as a mask, or 0 if there is one half


class Order(NamedTuple):
    """An offset leads from the place of the new row in `Scratch.path`, and may reach into its mirror half."""

    reads: Ints  # [place in the period, READS]: offsets
    repeats: Ints  # [place in the period, repeat]: the offset of a row that equals the new one if it repeats
    mirror_images: Ints  # [row]
    costs: Ints  # [row]
    # A ship must have broken these repeats, or it has a shorter period.
    needed: int
    # Repeat 0 is that of the mirror. Where it is broken first, the lesser of the two images is kept.
    breaks_mirror: bool
    # Whether the same rows can go on differently at another place in the period.
    has_phases: bool
    # How many generations back the look-ahead reaches before the rows that it would guess are known.
    guesses: int
    window: int  # how many of the last rows decide what can follow
    margin: int  # how many empty rows stand before the path
    bits: int


class Scratch(NamedTuple):
    path: Ints  # the rows, then as many mirror images
    levels: Ints  # [depth]
    reads: Ints
    verdicts: Ints  # a cache of the look-ahead: nine rows and a bit. It is empty if they do not fit in a word
    # The cheapest known way to some states: a cost, and a window of rows with its place and broken repeats.
    seen_costs: Ints
    seen_states: Ints
    longest: Ints
    counters: Ints
