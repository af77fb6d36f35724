"""Guns and puffers: an engine that repeats, in place or moved, while its output keeps on piling up.

The periodic shapes are taken out of the pattern, and what is left is the engine. If that is back after a
period, then the whole pattern, seen from the engine, differs from its earlier self only beyond some distance,
the *horizon*. The oldest output and the debris of the start lie out there. A distant horizon is only evidence
of a gun or puffer. It is a proof once light cannot reach the engine from there in a period, and nothing
beyond it can ever return or collide.
"""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from math import inf, lcm
from typing import NamedTuple, TypeAlias

import numpy as np

from lifesearch.analysis.ash import SHORT_WINDOW, SPARK_REACH, Ash, box_of, settled, split_periodic
from lifesearch.analysis.canonical import apgcode
from lifesearch.analysis.facts import speed
from lifesearch.analysis.kernel_arrays import BOTTOM, LEFT, REACH, RIGHT, TOP, VX, VY
from lifesearch.analysis.results import Fate, FateKind, tally
from lifesearch.core.arrays import Bools, Floats, Ints
from lifesearch.core.rule import Rule
from lifesearch.simulate.keys import NO_KEYS, among, cell_of, coordinates, key_of, pattern_of, same
from lifesearch.simulate.tiles import Universe

# An engine's period may be a multiple of its population's: a gun that fires four ways in turn, say.
_HIDDEN_FACTOR = 24
_MAX_OUTPUT_PERIOD = 96
_SAMPLE_CELLS = 24
_DIRECTIONS = np.array([each for each in product(range(-4, 5), repeat=2) if any(each)])

# Each pass is a window and a reach with which `split_periodic` takes more shapes out of what is left.
_Passes: TypeAlias = tuple[tuple[int, int], ...]
_WAYS_TO_SPLIT: tuple[_Passes, ...] = (
    # Close-packed output is in the engine's cluster, so the third pass groups only the cells that touch.
    ((SHORT_WINDOW, REACH), (SHORT_WINDOW, SPARK_REACH), (1, 1), (SHORT_WINDOW, REACH)),
    # The passes above would take a Cordership apart, so these have a longer window.
    ((_MAX_OUTPUT_PERIOD, SPARK_REACH // 2), (SHORT_WINDOW, REACH)),
)


class _Parts(NamedTuple):
    keys: Ints
    ash: Ash
    engine: Ints


def gun_or_puffer_fate(keys: Ints, rule: Rule, generation: int, lag: int) -> Fate | None:
    """The fate of a gun or puffer, or None if no engine is found.

    The population must have risen by the same amount every `lag` generations for the last half of the run.
    """
    tries = (_fate_by_passes(passes, keys, rule, generation, lag) for passes in _WAYS_TO_SPLIT)
    return next(filter(None, tries), None)


def _fate_by_passes(passes: _Passes, keys: Ints, rule: Rule, generation: int, lag: int) -> Fate | None:
    before = _split_off_engine(keys, rule, passes)
    if not len(before.engine):
        return None
    universe, growth_rates = Universe(pattern_of(keys), rule), set()
    for period in (each for each in range(1, generation // 2) if _HIDDEN_FACTOR * lag % each == 0):
        universe.advance(period - universe.generation)
        later = universe.keys()
        if not _may_be_among(before.engine, later, period):
            continue
        after = _split_off_engine(later, rule, passes)
        shift = int(after.engine[0] - before.engine[0]) if len(after.engine) else 0
        if same(before.engine + shift, after.engine) and (
            fate := _fate(before, after, generation, period, *cell_of(shift))
        ):
            return fate
        # An engine that grows at a steady rate is stretching a wick, and will never be back.
        if (rate := (len(after.engine) - len(before.engine)) / period) > 0 and rate in growth_rates:
            break
        growth_rates.add(rate)
    return None


def _split_off_engine(keys: Ints, rule: Rule, passes: _Passes) -> _Parts:
    ash, rest = Ash(rule, [], NO_KEYS), keys
    for window, reach in passes:
        more, rest = split_periodic(rest, rule, window, _MAX_OUTPUT_PERIOD, reach)
        ash |= more
    return _Parts(keys, ash, rest)


def _may_be_among(engine: Ints, keys: Ints, period: int) -> bool:
    """A quick test: whether a sample of the engine's cells is among the keys, at most `period` cells away."""
    shifts = keys - engine[0]
    shifts = shifts[np.abs(coordinates(shifts)).max(axis=0) <= period]
    for key in engine[:: len(engine) // _SAMPLE_CELLS + 1]:
        shifts = shifts[among(shifts + key, keys)]
    return bool(len(shifts))


def _fate(before: _Parts, after: _Parts, generation: int, period: int, dx: int, dy: int) -> Fate | None:
    velocity = np.array([dx, dy]) / period
    objects = after.ash.objects
    counts = Counter(map(apgcode, objects))
    counts.subtract(map(apgcode, before.ash.objects))
    if not +counts or -counts:
        return None
    output = [each for each in set(objects) if counts[apgcode(each)]]
    speeds = [np.abs(np.array([each.dx, each.dy]) / each.period - velocity).max() for each in output]
    # Oscillators that only keep pace with the engine need not share its period, so they are left out.
    escorts = [_escorts(each.ash, velocity) for each in (before, after)]
    old, new = (
        parts.keys[~among(parts.keys, ash.at(0))] for parts, ash in zip((before, after), escorts, strict=True)
    )
    slowest = min(filter(None, speeds), default=inf)
    if _horizon(before.engine, old, new - key_of(dx, dy)) < slowest * generation / 4:
        return None
    laps = lcm(period, *(each.cycle.period for each in escorts[0].shapes)) // period
    proved = laps * period < generation and _is_proved(before, laps * period, laps * dx, laps * dy)
    fate = Fate(FateKind.GUN, generation, period, proved, len(before.keys), emits=tally(+counts))
    if not (dx or dy):
        return fate
    is_rake = all(each.moves for each in output)
    return replace(fate, kind=FateKind.PUFFER, dx=dx, dy=dy, speed=speed(period, dx, dy), rake=is_rake)


def _escorts(ash: Ash, velocity: Floats) -> Ash:
    """The shapes of period 2 or more that move with the engine, or stand still as a gun does."""
    changes = np.array([each.cycle.period > 1 for each in ash.shapes], bool)
    return ash.only(changes & _moving_at(ash, velocity))


def _moving_at(ash: Ash, velocity: Floats) -> Bools:
    chosen: Bools = (ash.moving_boxes[:, VX : VY + 1] == velocity).all(axis=1)
    return chosen


def _horizon(engine: Ints, old: Ints, new: Ints) -> float:
    """The distance from the engine's box to the nearest cell at which `old` and `new` differ."""
    x, y = coordinates(np.setxor1d(old, new, assume_unique=True))
    return float(_distances(np.column_stack([x, y, x, y]), box_of(engine)).min()) if len(x) else 0


def _distances(boxes: Floats, box: list[float]) -> Floats:
    gaps = [boxes[:, LEFT] - box[RIGHT], box[LEFT] - boxes[:, RIGHT]]
    gaps += [boxes[:, TOP] - box[BOTTOM], box[TOP] - boxes[:, BOTTOM]]
    distances: Floats = np.max(gaps, axis=0)
    return distances


def _is_proved(parts: _Parts, period: int, dx: int, dy: int) -> bool:
    """Whether the engine is certain to run for ever, by induction on its periods.

    Near the engine each period must be the same as the last, and further out no two shapes may ever meet.
    """
    ash, box, velocity = parts.ash, box_of(parts.engine), np.array([dx, dy]) / period
    universe = Universe(pattern_of(parts.keys), ash.rule)
    universe.advance(period)
    horizon = _horizon(parts.engine, parts.keys, universe.keys() - key_of(dx, dy))
    slack = (ash.moving_boxes[:, RIGHT : BOTTOM + 1] - ash.moving_boxes[:, LEFT : TOP + 1]).max() + 2 * REACH
    outer = horizon - 2 * slack
    inner = outer - 2 * (period + max(abs(dx), abs(dy)) + slack)
    if inner < 0:
        return False
    distances = _distances(ash.moving_boxes, box)
    zone = [box[LEFT] - outer, box[TOP] - outer, box[RIGHT] + outer, box[BOTTOM] + outer]
    if (ash.meeting([*zone, *velocity]) & (distances > outer + slack)).any():
        return False
    spreads = []
    for each in np.unique(ash.moving_boxes[distances > inner, VX : VY + 1], axis=0):
        chosen = _moving_at(ash, each) & (distances > inner)
        if not settled(ash.only(chosen).at(0), ash.rule, _MAX_OUTPUT_PERIOD):
            return False
        is_fed = bool((distances[chosen] <= outer).any())
        spreads.append(_spread(ash.moving_boxes[chosen], each - velocity, period if is_fed else 0))
    return all(_stay_apart(*pair) for pair in combinations(spreads, 2))


def _spread(moving_boxes: Floats, drift: Floats, period: int) -> tuple[Floats, Floats]:
    """How far shapes of one velocity reach in each direction, seen from the engine, and how fast that grows.

    With a period, the engine keeps feeding the stream, so its near end stays where it is.
    """
    corners = moving_boxes[:, [LEFT, TOP, RIGHT, TOP, LEFT, BOTTOM, RIGHT, BOTTOM]].reshape(-1, 2)
    extents = (corners @ _DIRECTIONS.T).max(axis=0) + np.abs(_DIRECTIONS).sum(axis=1) * REACH
    # Rounded, so that a drift at right angles to a direction gives exactly 0.
    rates = (_DIRECTIONS @ drift).round(12)
    return (extents + period * (-rates).clip(min=0), rates.clip(min=0)) if period else (extents, rates)


def _stay_apart(one: tuple[Floats, Floats], other: tuple[Floats, Floats]) -> bool:
    """Whether some line will always lie between two spreads. `_DIRECTIONS[::-1]` is `-_DIRECTIONS`."""
    return bool(((one[0] + other[0][::-1] < 0) & (one[1] + other[1][::-1] <= 0)).any())
