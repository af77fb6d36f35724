"""Every measured share, delay and threshold that decides which method runs when.

They were measured on two cores with the rows of `scripts/benchmark`, in Life and, for orphans, in HighLife
too. Every method that suits a problem gets some time, since other rules behave otherwise. The weights for
orphans and periodic patterns also decide which answer a seed gives, so `catalogs/` depends on them.
"""

# Orphans. The weights divide estimated seconds.
FIRST, LEADING, SECOND, TRAILING = 100.0, 1.0, 0.25, 0.05
# Bits of candidates that the funnel covers in seconds, and that it or the join may get a good way into.
QUICK_BITS, HOPEFUL_BITS = 25, 42
# With fewer bits than this, the funnel is done before a shortlist could gain anything. With more, it yields.
SHORTLIST_BITS, BEHIND_A_SHORTLIST = 22, 10.0
# Up to this area, so many cells more make orphans about twice as easy to meet. A part's weight follows that.
AMPLE_AREA, CELLS_A_DOUBLING = 100, 4
# The side of the largest part of a box that the funnel is tried on.
FUNNEL_SIDE = 14
# The side from which annealing beats the other methods.
ROOMY_SIDE = 11
# The sides of the boxes that are annealed, with their weights. The larger ones are for harder rules.
ANNEALED_SIDES = ((24, 0.05), (16, 0.25), (12, 1.0))
# Under a limit on live cells only small boxes are annealed, since a larger one needs more of them.
SPARSE_SIDE, SPARSE_SYMMETRIES = 16, ("D4X", "C4")
# In strips as thin as this, only beams that are mirrored lengthwise have ended in an orphan.
THIN_SIDE = 5
# The beam's height, by the least length of a strip. Each row more makes its sets three times larger.
BEAM_HEIGHTS = ((16, 8), (12, 9), (0, 10))
# Planting is quickest in a square of about this side. The other scales are for easier and harder rules.
PLANTED_SIDE, PLANTED_SIDE_A_GENERATION = 13, 4
PLANTED_SCALES = ((1.6, 0.05), (0.5, 0.05), (1.0, 1.0))
# The best come first.
PLANTED_SYMMETRIES = ("C4", "D4+", "D8", "D4X", "C2", "D2-", "D2|", "D2/", "D2\\", "C1")

# Fathers. The delays are the seconds for which the method that suits a target has the cores to itself.
SHORT_DELAY, NEAREST_DELAY, LONG_DELAY = 1.0, 2.0, 6.0
# That of natural fathers, for two generations. It grows with the square of their number.
HEAD_START = 1.0
# How long a non-trivial ancestor is looked for, where it is only preferred.
NONTRIVIAL_SECONDS = 6.0
# Words keep their exact shape for this long, or for this share of the timeout if that is less.
GIVE_WAY_DELAY, GIVE_WAY_SHARE = 20.0, 0.4
# Up to this many live cells, a solver is likely to answer sooner than the compiled methods can load.
SMALL_POPULATION = 100
# With no more room than this, one formula for all generations is the quickest way.
CRAMPED_AREA = 100

# Periodic patterns. The weights divide effort, which counts nodes of backtracking.
WHOLE_BOX, GROWTH, ALL_NARROWER_BOXES = 1.0, 1.0, 2.0
# The solver gets this part of what its box gets.
SOLVER = 0.25
# The weight of the descent to the largest still life. Backtracking cannot see that a box is too sparse.
DENSEST = 30.0
# A range of up to so many rules is also swept rule by rule.
MOST_RULES_TO_SWEEP = 256
# So many boxes of each series are open at once, and each gets this part of the one before it.
OPEN_BOXES, NEXT_BOX = 3, 0.25
# The weight of the easiest strip of a search by rows. With no width, boxes are better for slanted ships.
STRIPS, SLANTED_STRIPS = 2.0, 0.2
# So many strips of each series are open at once. Each further unknown cell in a row leaves this part.
OPEN_STRIPS, NEXT_STRIP = 2, 0.3
# A strip with no mirror is half as wide for its unknown cells, so it counts as having more.
EXTRA_BITS = {"symmetric": 0, "glide": 0, "asymmetric": 2}
# The part of a series that stops short of the width that was asked for, as the odd do of an even one.
NARROWER_SERIES = 0.2
# The least part that the strips of the whole width get.
WIDEST_STRIP = {"symmetric": 1.0, "glide": 0.25, "asymmetric": 0.1}
# When every answer is wanted, a method that cannot have the last word gets this many times less.
LISTING_HANDICAP = 20
# Boxes soon give every period up to this one. The weight of hasslers is a power of the excess over it.
LONGEST_IN_A_BOX, HASSLERS_RISE = 8, 2
# For an even period, shuttles get this part of that weight besides.
SHUTTLES = 0.6
# The least side of a box in which hasslers are looked for.
ROOM_FOR_A_HASSLER = 13
# A hunt for many periods tries boxes for so many at once. Their weights fall with this power of the period.
OPEN_PERIODS, BOXES_FALL_OFF, HASSLERS_IN_A_HUNT = 3, 6, 20.0
# The effort of a first turn, and of one that takes about a second.
FIRST_TURN, LONGEST_TURN = 20_000, 3_000_000
# The effort of setting up one cell of one generation.
EFFORT_A_CELL = {"sweep": 30, "growth": 20, "solver": 1500, "descent": 1500}
ROW_WORK_AN_EFFORT = 10
EFFORT_A_CONFLICT, EFFORT_A_SOLUTION = 400, 5000
