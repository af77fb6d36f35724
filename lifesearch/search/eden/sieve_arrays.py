"""What the sieve shares with its kernel. Importing this does not import numba."""

# A step's demand is the state that its cell of the target must have:
#
#     0, 1        dead or live, because all the candidates agree on this cell
#     BRANCH      either state that some candidate still has there; it is the next bit of the key
#     REPEAT      the state that an earlier BRANCH step gave to a cell of the same orbit
#     ANYTHING    none, because the step only chooses cells of the father
BRANCH, REPEAT, ANYTHING = 2, 3, 4
# The search remembers 2 to this power of the states that it has been in.
CACHE_BITS = 14
