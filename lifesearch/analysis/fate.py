"""Following a pattern until its fate is certain or a limit is reached.

The tile engine runs it and records the population. The run stops for inspections, each at 1.5 times the
generation of the last. There the record says what is worth trying: a proof that the pattern has settled, or
the search for the engine of a gun or puffer.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import lcm, log2
from typing import NamedTuple

import numpy as np

from lifesearch.analysis.ash import SHORT_WINDOW, Ash, box_of, settled, split_periodic
from lifesearch.analysis.guns import gun_or_puffer_fate
from lifesearch.analysis.kernel_arrays import kernels
from lifesearch.analysis.results import Fate, FateKind
from lifesearch.core.arrays import Ints
from lifesearch.core.rule import Rule
from lifesearch.simulate.keys import among, coordinates, pattern_of, same
from lifesearch.simulate.tile_arrays import LEAP
from lifesearch.simulate.tiles import TooLarge, Universe

_FIRST_INSPECTION = 60
# How long growth must have lasted to be called a fate: if it is regular, if it has a front that travels
# as a replicator's does, and otherwise, when it might be a methuselah's.
_REGULAR_GROWTH, _TRAVELLING_GROWTH, _IRREGULAR_GROWTH = 2**11, 2**12, 2**16
# A front is cells that are this far ahead of something moving at this speed, which chaos never is, since it
# only diffuses. Spaceships of up to this period do not count as a front.
_FRONT_LEAD, _FRONT_SPEED, _FRONT_WINDOW = 256, 1 / 16, 96
_IRREGULAR_DOUBLINGS = 4
_LEAST_SPREAD = 32
_MAX_TILES = 2**18


class Outcome(NamedTuple):
    fate: Fate
    # False while it might yet prove to have a long period.
    is_unstable: bool
    # If the pattern has settled, its parts as they are at `generation`.
    ash: Ash | None = None
    generation: int = 0


def follow(keys: Ints, rule: Rule, max_generations: int, max_population: int) -> Iterator[Outcome]:
    """What is known at each inspection. The last is certain, or names the limit that ended the run."""
    outcome = Outcome(Fate(FateKind.UNKNOWN, 0, population=len(keys)), False)
    try:
        run = _Run(keys, rule)
        while not (outcome.fate.proved or outcome.fate.limit):
            target = max(run.generation * 3 // 2, _FIRST_INSPECTION) // LEAP * LEAP
            run.advance_to(min(target, max_generations), max_population)
            if run.populations[-1] > max_population:
                outcome = _stopped(run.growth(), "population")
            elif run.generation == max_generations:
                outcome = _stopped(run.inspect(max_generations), "generations")
            else:
                outcome = run.inspect(run.generation // 2)
            yield outcome
    except TooLarge:
        yield _stopped(outcome, "size")


def _stopped(outcome: Outcome, limit: str) -> Outcome:
    return outcome if outcome.fate.proved else outcome._replace(fate=replace(outcome.fate, limit=limit))


class _Run:
    def __init__(self, keys: Ints, rule: Rule) -> None:
        self._rule = rule
        self._universe = Universe(pattern_of(keys), rule, max_tiles=_MAX_TILES)
        self._snapshots = {0: keys}
        self.generation = 0
        # The population after each leap of six generations.
        self.populations = np.array([len(keys)])

    def advance_to(self, generation: int, max_population: int) -> None:
        universe = self._universe
        leaps, rest = divmod(generation - self.generation, LEAP)
        self.populations = np.append(self.populations, universe.leap(leaps, max_population=max_population))
        if universe.population <= max_population:
            universe.advance(rest)
        self.generation = universe.generation
        self._snapshots[self.generation] = universe.keys()

    def inspect(self, max_period: int) -> Outcome:
        keys, (lag, rise, acceleration) = self._snapshots[self.generation], self._trend()
        if (
            rise > 0
            and not acceleration
            and self._rule.topology.is_plane
            and (fate := self._gun_or_puffer(lag))
        ):
            return Outcome(fate, True)
        growth = self.growth()
        if acceleration > 0 and growth.fate.kind is FateKind.GROWS:
            # Nothing more could be proved, and each step would cost more than the last.
            return _stopped(growth, "population")
        earlier, recent = np.split(self.populations, [len(self.populations) * 2 // 3 + 1])
        if recent.max(initial=0) > 1.1 * earlier.max() or (rise and lag):
            max_period = min(max_period, SHORT_WINDOW)
        if ash := settled(keys, self._rule, max_period):
            start = self._settling_time(ash)
            population = len(ash.at(start - self.generation))
            fate = Fate(FateKind.SETTLES if population else FateKind.DIES, start, None, True, population)
            return Outcome(fate, True, ash, self.generation)
        return growth

    def _trend(self) -> tuple[int, int, int]:
        """The population's trend over the last half of the run, or zeros if it has none.

        That is the least lag, in leaps, at which its second differences are constant, then its latest rise
        over that lag, and the second difference.
        """
        series = self.populations[len(self.populations) // 2 :]
        lag = kernels.least_lag(series)
        if not lag:
            return 0, 0, 0
        first, second, third = series[-1 - 2 * lag :: lag].tolist()
        return lag, third - second, third - 2 * second + first

    def _gun_or_puffer(self, lag: int) -> Fate | None:
        # Look when the population changes most, since at other times a gun may be only gliders and eaters.
        leaps = int(np.abs(np.diff(self.populations[-lag - 1 :])).argmax())
        universe = Universe(pattern_of(self._snapshots[self.generation]), self._rule)
        universe.advance(leaps * LEAP + LEAP // 2)
        fate = gun_or_puffer_fate(universe.keys(), self._rule, self.generation, lag * LEAP)
        return fate and replace(fate, population=self._universe.population)

    def growth(self) -> Outcome:
        """What can be said of a pattern that has not settled and shows no engine."""
        fate = Fate(FateKind.UNKNOWN, self.generation, population=self._universe.population)
        _, rise, acceleration = self._trend()
        if rise > 0 and acceleration >= 0 and self.generation >= _REGULAR_GROWTH:
            return Outcome(replace(fate, kind=FateKind.GROWS, order=2.0 if acceleration else 1.0), True)
        records = np.maximum.accumulate(self.populations)
        peaks = [int(records[(len(records) - 1) >> back]) for back in range(_IRREGULAR_DOUBLINGS + 1)]
        rising = all(later > earlier for later, earlier in pairwise(peaks))
        if rising and not self._rule.topology.is_finite and self._has_grown_long_enough():
            order = round(log2(peaks[0] / peaks[2]) / 2, 2)
            return Outcome(replace(fate, kind=FateKind.GROWS, order=order), True)
        return Outcome(fate, self._keeps_spreading())

    def _has_grown_long_enough(self) -> bool:
        if not _TRAVELLING_GROWTH <= self.generation < _IRREGULAR_GROWTH:
            return self.generation >= _IRREGULAR_GROWTH
        keys, (left, top, right, bottom) = self._snapshots[self.generation], box_of(self._snapshots[0])
        x, y = coordinates(keys)
        distances = np.max([left - x, x - right, top - y, y - bottom], axis=0)
        lead = _FRONT_LEAD + _FRONT_SPEED * self.generation
        # Choosing cells by distance may cut a spaceship in two, so cells close to the cut do not count.
        _, front = split_periodic(
            keys[distances > lead - _FRONT_WINDOW], self._rule, _FRONT_WINDOW, _FRONT_WINDOW
        )
        return bool(among(front, keys[distances > lead]).any())

    def _keeps_spreading(self) -> bool:
        first, *others = self._snapshots.values()
        if self._rule.topology.is_finite or not len(others[-1]):
            return False
        boxes = [box_of(keys) for keys in [first, *others[-3:]]]
        spans = [right - left + bottom - top for left, top, right, bottom in boxes]
        is_far = spans[-1] > 2 * spans[0] + _LEAST_SPREAD
        return bool(is_far and all(earlier < later for earlier, later in pairwise(spans)))

    def _settling_time(self, ash: Ash) -> int:
        """The generation from which the pattern has been this ash, by bisection."""

        def is_ash(keys: Ints, generation: int) -> bool:
            return same(keys, ash.at(generation - self.generation))

        # A passing spark may leave no trace in the cells, but it does in the population.
        lag = min(lcm(LEAP, *(each.cycle.period for each in ash.shapes)) // LEAP, len(self.populations))
        (breaks,) = np.nonzero(self.populations[lag:] != self.populations[:-lag])
        unsettled = [at for at, keys in self._snapshots.items() if not is_ash(keys, at)]
        before = max([*unsettled, *(breaks[-1:] * LEAP).tolist()], default=-1)
        if before < 0:
            return 0
        known = max(at for at in self._snapshots if at <= before)
        after, keys = min(at for at in self._snapshots if at > before), self._snapshots[known]
        while after - before > 1:
            middle = (before + after) // 2
            universe = Universe(pattern_of(keys), self._rule)
            universe.advance(middle - known)
            if is_ash(universe.keys(), middle):
                after = middle
            else:
                before, known, keys = middle, middle, universe.keys()
        return after
