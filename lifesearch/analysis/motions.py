"""What the classifier shares with its kernels. Importing this does not import numba."""

from lifesearch.jit.kernels import Kernels

# A row of `motions`: a box at generation 0, and the velocity at which it moves. Two things that share
# a velocity and a CLASS are known not to meet.
LEFT, TOP, RIGHT, BOTTOM, VX, VY, CLASS = range(7)
# Cells further apart than this share no neighbour.
REACH = 2

kernels = Kernels("lifesearch.analysis.kernels")
