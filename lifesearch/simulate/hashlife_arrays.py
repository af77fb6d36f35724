"""The arrays that HashLife shares with its kernels. Importing this does not import numba.

A square is a number: 0 if it is empty, positive for a row of `nodes`, and negative for a row of `leaves`,
counted back from the last. The two arrays are views of one block of memory, filled from opposite ends.
`slots` is the hash table of both. A slot holds a square's number above a few bits of its hash, so that a
search seldom has to look at a square that is not the one it wants.
"""

# A leaf is 32 rows of 32 bits, so that four of them make a sheet.
LEAF_LEVEL = 5
LEAF_SIDE = 2**LEAF_LEVEL

# A node starts with its quarters: NW, NE, SW, SE. RESULT is its middle 2^step generations later, where
# STAMP is twice that step, plus one if the result has been used again since the last collection.
RESULT, STAMP, NODE = range(4, 7)
NO_RESULT = -2
# A frame starts with the nine overlapping parts of its SQUARE and, after a gap, the four that they lead to.
# Each part before number DONE has been replaced by its result.
NINE, FOUR = 9, 10
SQUARE, DONE, FRAME = range(14, 17)
UNOPENED = -1
# The state ends with scratch space for a 4x4 grid of squares.
NODES, LEAVES, TAG_BITS, LEVEL, GRID = range(5)
STATE = GRID + 16

NODE_BYTES, LEAF_BYTES = 4 * NODE, 4 * LEAF_SIDE
# The most squares that one turn of the main loop makes.
MOST_AT_ONCE = 20
