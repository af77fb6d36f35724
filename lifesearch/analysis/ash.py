"""Proving that a pattern has settled: that it consists of periodic parts, of which no two will ever meet.

The pattern is run for a window of generations. Its envelope, the cells that are live at some time in the
window, falls into clusters of cells that lie within two of each other. Different clusters have not affected
one another in that time. So if each is back within the window, the still lifes and oscillators never will.
The spaceships are boxes that move in straight lines, so the times at which they meet can be solved for.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import inf, lcm

import numpy as np

from lifesearch.analysis.clusters import clusters
from lifesearch.analysis.cycle import Cycle
from lifesearch.analysis.kernel_arrays import REACH, SHIP_PERIOD, kernels
from lifesearch.analysis.shapes import Shape, shape_of
from lifesearch.core.arrays import Bools, Floats, Ints
from lifesearch.core.rule import Rule
from lifesearch.simulate.keys import NO_KEYS, among, coordinates, pattern_of
from lifesearch.simulate.tiles import Universe

SHORT_WINDOW = 30
# A spaceship may have shed a spark that dies out this far from it. Neither is periodic without the other.
SPARK_REACH = 16


@dataclass(frozen=True, eq=False)
class Ash:
    """Periodic shapes. Adding `anchors[i]` to the keys of `shapes[i]` puts it where it lies."""

    rule: Rule
    shapes: list[Shape]
    anchors: Ints

    @cached_property
    def moving_boxes(self) -> Floats:
        moving_boxes = np.array([each.moving_box for each in self.shapes]).reshape(-1, SHIP_PERIOD + 1)
        kernels.shift_boxes(moving_boxes, self.anchors)
        return moving_boxes

    @property
    def first_meeting(self) -> float:
        return float(kernels.first_meeting(self.moving_boxes))

    @property
    def objects(self) -> list[Cycle]:
        return [each for shape in self.shapes for each in shape.objects]

    def meeting(self, target: list[float]) -> Bools:
        """Which shapes ever come near a box, given as its left, top, right and bottom, then its velocity."""
        meets = np.empty(len(self.shapes), bool)
        kernels.which_meet(self.moving_boxes, np.array([target], float), meets)
        return meets

    def at(self, generation: int) -> Ints:
        """The cells, if the shapes passed through one another. The generation may be negative."""
        anchors = defaultdict(list)
        for shape, anchor in zip(self.shapes, self.anchors.tolist(), strict=True):
            anchors[shape].append(anchor)
        parts = [np.add.outer(each, shape.cycle.at(generation)).ravel() for shape, each in anchors.items()]
        return np.sort(np.concatenate([NO_KEYS, *parts]))

    @property
    def joint_motion(self) -> tuple[int, int, int] | None:
        """The period and the displacement of the whole, unless its parts drift apart."""
        cycles = {each.cycle for each in self.shapes}
        period = lcm(*(each.period for each in cycles))
        moves = {(each.dx * period // each.period, each.dy * period // each.period) for each in cycles}
        return (period, *moves.pop()) if len(moves) == 1 else None

    def only(self, chosen: Bools) -> "Ash":
        return Ash(self.rule, [self.shapes[at] for at in np.flatnonzero(chosen)], self.anchors[chosen])

    def __or__(self, other: "Ash") -> "Ash":
        return Ash(self.rule, self.shapes + other.shapes, np.concatenate([self.anchors, other.anchors]))


def split_periodic(
    keys: Ints, rule: Rule, window: int, max_period: int, reach: int = REACH
) -> tuple[Ash, Ints]:
    """The clusters that are periodic, and the cells of the others."""
    envelope = Universe(pattern_of(keys), rule).envelope(window)
    cells, anchors = clusters(keys, envelope, rule.topology, reach)
    known = {each: shape_of(each, rule, max_period) for each in set(cells)}
    shapes = [known[each] for each in cells]
    is_periodic = np.array([each is not None for each in shapes], bool)
    rest = [np.frombuffer(cells[at], np.int64) + anchors[at] for at in np.flatnonzero(~is_periodic)]
    ash = Ash(rule, [each for each in shapes if each], anchors[is_periodic])
    return ash, np.sort(np.concatenate([NO_KEYS, *rest]))


def settled(keys: Ints, rule: Rule, max_period: int) -> Ash | None:
    """The cells as ash, if they are certain to have settled into shapes of at most this period."""
    ash, rest = split_periodic(keys, rule, SHORT_WINDOW, min(max_period, SHORT_WINDOW))
    if not len(rest) and ash.first_meeting == inf:
        return ash
    if max_period <= SHORT_WINDOW:
        return None
    # Spaceships that have escaped are set aside, since they would only enlarge the long window's envelope.
    is_ship = ash.moving_boxes[:, SHIP_PERIOD] > 0
    staying = np.concatenate([rest, ash.only(~is_ship).at(0)])
    escaped = ash.only(is_ship & ~ash.meeting([*box_of(staying), 0, 0]) if len(staying) else is_ship & False)
    ash, rest = split_periodic(keys[~among(keys, escaped.at(0))], rule, max_period, max_period)
    with_sparks, rest = split_periodic(rest, rule, max_period, max_period, SPARK_REACH)
    together = ash | with_sparks | escaped
    return together if not len(rest) and together.first_meeting == inf else None


def box_of(keys: Ints) -> list[float]:
    """The left, top, right and bottom of the cells' bounding box."""
    x, y = coordinates(keys)
    return [x.min(), y.min(), x.max(), y.max()]
