"""What the classifier shares with its kernels. Importing this does not import numba."""

from lifesearch.jit.kernels import Kernels

# A row of `moving_boxes` is a shape's box at generation 0, its velocity, and its period if it is a spaceship
# or else 0. Two shapes with the same velocity and SHIP_PERIOD keep their distance, so they never meet.
LEFT, TOP, RIGHT, BOTTOM, VX, VY, SHIP_PERIOD = range(7)
# Cells further apart than this share no neighbour.
REACH = 2

kernels = Kernels("lifesearch.analysis.kernels")
