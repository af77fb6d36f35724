"""What each shape does when it is alone, worked out once: ash is the same few shapes over and over."""

from functools import cached_property, lru_cache
from itertools import islice
from math import inf

import numpy as np

from lifesearch.analysis.clusters import clusters
from lifesearch.analysis.cycle import Cycle, find_cycle
from lifesearch.analysis.objects import separate
from lifesearch.core.arrays import Floats, Ints, distinct
from lifesearch.core.rule import Rule
from lifesearch.simulate.bitboard import evolve
from lifesearch.simulate.keys import coordinates, pattern_of, same
from lifesearch.simulate.recurrence import MAX_KEPT_CELLS, shift_between
from lifesearch.simulate.tile_arrays import LEAP
from lifesearch.simulate.tiles import Universe

# Up to this period and population, watching every generation is quicker than setting up the tile engine.
_SHORT_PERIOD, _FEW_CELLS = 16, 400
_MAX_REMEMBERED = 2**15


class Shape:
    """A periodic cluster of cells, with its first cell at 0 along the unbounded axes."""

    def __init__(self, cycle: Cycle) -> None:
        self.cycle = cycle

    @cached_property
    def objects(self) -> list[Cycle]:
        islands = self._islands()
        return [each for island in islands for each in island.objects] or separate(self.cycle).objects

    def _islands(self) -> list["Shape"]:
        """The parts that never touch, if each does alone what it does here, and otherwise none.

        Most such parts are common shapes, whose objects are known already, so this spares `separate`.
        """
        cycle, rule = self.cycle, self.cycle.rule
        if cycle.period > _SHORT_PERIOD or not rule.topology.is_plane:
            return []
        phases = [*cycle.phases(), cycle.at(cycle.period)]
        cells, anchors = clusters(cycle.start, distinct(np.concatenate(phases)), rule.topology, reach=1)
        if len(cells) == 1:
            return []
        islands = [shape for each in cells if (shape := shape_of(each, rule, cycle.period))]
        if len(islands) < len(cells):
            return []
        for generation, keys in enumerate(phases[1:], 1):
            alone = [each.cycle.at(generation) + at for each, at in zip(islands, anchors, strict=True)]
            if not same(np.sort(np.concatenate(alone)), keys):
                return []
        return islands

    @cached_property
    def moving_box(self) -> Floats:
        """The row for `kernels.first_meeting`: a box that holds every phase as it moves."""
        cycle, topology = self.cycle, self.cycle.rule.topology
        vx, vy = (
            0 if topology.width else cycle.dx / cycle.period,
            0 if topology.height else cycle.dy / cycle.period,
        )
        left = top = inf
        right = bottom = -inf
        for generation, keys in enumerate(cycle.phases() if cycle.moves else [cycle.envelope()]):
            x, y = coordinates(keys)
            left, right = min(left, x.min() - vx * generation), max(right, x.max() - vx * generation)
            top, bottom = min(top, y[0] - vy * generation), max(bottom, y[-1] - vy * generation)
        left, right = (-inf, inf) if topology.width else (left, right)
        top, bottom = (-inf, inf) if topology.height else (top, bottom)
        return np.array([left, top, right, bottom, vx, vy, cycle.period if vx or vy else 0], float)


def shape_of(keys: bytes, rule: Rule, max_period: int) -> Shape | None:
    """The shape of these cells, or None unless they are back within `max_period` generations."""
    if len(keys) > 8 * _FEW_CELLS:
        return _leap_until_back(np.frombuffer(keys, np.int64), rule, max_period)
    shape = _with_short_period(keys, rule)
    if shape or max_period <= _SHORT_PERIOD:
        return shape if shape and shape.cycle.period <= max_period else None
    return _leap_until_back(np.frombuffer(keys, np.int64), rule, max_period)


@lru_cache(_MAX_REMEMBERED)
def _with_short_period(keys: bytes, rule: Rule) -> Shape | None:
    cycle = find_cycle(np.frombuffer(keys, np.int64), rule, _SHORT_PERIOD)
    return Shape(cycle) if cycle else None


def _leap_until_back(keys: Ints, rule: Rule, max_period: int) -> Shape | None:
    """The tile engine shows every sixth generation, so each is compared with the first six."""
    phases = list(islice(evolve(keys, rule, compiled=True), LEAP))
    sizes = set(map(len, phases)) - {0}
    universe = Universe(pattern_of(keys), rule)
    while universe.generation < max_period and universe.population and len(phases) == LEAP:
        universe.leap(1)
        if universe.population not in sizes:
            continue
        later = universe.keys()
        for offset in reversed(range(LEAP)):
            period = universe.generation - offset
            if shift := shift_between(phases[offset], later, period, rule.topology):
                cycle = cycle_of(keys, rule, period, *shift) if period <= max_period else None
                return Shape(cycle) if cycle else None
    return None


def cycle_of(keys: Ints, rule: Rule, period: int, dx: int, dy: int) -> Cycle | None:
    """The cycle, if these cells are on it and do not merely lead to it. No shorter period is looked for."""
    if period * len(keys) <= MAX_KEPT_CELLS:
        return find_cycle(keys, rule, period, compiled=True)
    universe = Universe(pattern_of(keys), rule)
    universe.advance(period)
    is_back = shift_between(keys, universe.keys(), period, rule.topology)
    return Cycle(rule, period, dx, dy, (keys,)) if is_back else None
