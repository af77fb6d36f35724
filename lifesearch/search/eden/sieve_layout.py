"""What the sieve shares with its kernel. Importing this does not import numba."""

# What a step asks of its target cell, besides 0 and 1.
BRANCH, REPEAT, ANYTHING = 2, 3, 4
