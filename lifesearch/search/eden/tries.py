"""The tries at shrinking an orphan.

A try drops cells in one order: from the outside in, or at random, and by whole orbits first if the patch is
symmetric. Then, many times over, it puts back the cells near some point and drops the old ones before them.
Beyond one generation each test is slow, so a try always starts with orbits and puts nothing back.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lifesearch.check.refutations import require_no_ancestor
from lifesearch.core.arrays import Floats, Ints
from lifesearch.core.patch import DONT_CARE, LIVE, Patch
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import Symmetry
from lifesearch.search.eden.pruning import as_set, pruner
from lifesearch.workers.method import Candidate, Covered, Events, Fact, Method, Turn

_ROUNDS = 6
# A slow try reports its patch whenever only this fraction of the last one's cells is left.
_WORTH_REPORTING = 0.96


@dataclass(frozen=True)
class Smaller(Fact):
    """A checked patch on the way to a minimal one, in case time runs out."""

    patch: Patch


@dataclass(frozen=True)
class Shrink(Method[Any, None]):
    """Each task is one try, and each Candidate is minimal."""

    patch: Patch
    rule: Rule
    generations: int
    fewest: str
    tries: int
    seed: int
    name = "shrink"

    @property
    def tasks(self) -> int:
        return self.tries

    def size(self, patch: Patch) -> tuple[int, ...]:
        return (*self._ranked(patch.defined, patch.population), patch.box.area)

    def run(self, turn: Turn) -> Events:
        random, is_deep = np.random.default_rng([self.seed, turn.task]), self.generations > 1
        pruning, live = pruner(self.patch, self.rule, self.generations), as_set(self.patch.states == LIVE)
        first = reported = pruning.whole
        for first in pruning.dropping(pruning.whole, self._first_order(random, turn.task)):
            if is_deep and turn.task == 0 and first.bit_count() < _WORTH_REPORTING * reported.bit_count():
                yield Smaller(self._checked(pruning.states(reported := first)))
        if turn.task == 0:
            yield Candidate(self._checked(pruning.states(first)))
        best = first
        for _ in range(0 if is_deep else _ROUNDS):
            kept = pruning.states(best) != DONT_CARE
            near = self._distances(random.choice(np.argwhere(kept))) <= random.uniform(2, 5)
            order = _singly(self._urgency + 2 * kept + random.random(kept.shape))
            again = pruning.pruned(best | as_set(near) & pruning.whole, order)
            best = min(
                again, best, key=lambda each: self._ranked(each.bit_count(), (each & live).bit_count())
            )
        if turn.task or best != first:
            yield Candidate(self._checked(pruning.states(best)))
        return Covered(1)

    def _first_order(self, random: np.random.Generator, number: int) -> list[int]:
        states, spread = self.patch.states, number % 4
        live = np.argwhere(states == LIVE)
        middle = live.mean(axis=0) if len(live) else np.array(states.shape) / 2
        priority = self._urgency + self._distances(middle + random.normal(0, spread, 2))
        priority += random.normal(0, 0.1 + spread, states.shape)
        symmetry = Symmetry.of(states) if number % 2 or self.generations > 1 else Symmetry.C1
        orbits = symmetry.orbits(*states.shape[::-1])
        ranked = dict.fromkeys(orbits.flat[np.argsort(-priority, axis=None)].tolist())
        return [*(as_set(orbits == each) for each in ranked), *_singly(priority)]

    @property
    def _urgency(self) -> Floats:
        return np.asarray((self.patch.states == LIVE) * (1000.0 * (self.fewest == "live")))

    def _ranked(self, defined: int, live: int) -> tuple[int, int]:
        return (defined, live) if self.fewest == "defined" else (live, defined)

    def _distances(self, centre: Floats) -> Floats:
        y, x = np.indices(self.patch.states.shape)
        return np.asarray(np.hypot(y - centre[0], x - centre[1]))

    def _checked(self, states: Ints) -> Patch:
        patch = Patch(states, *self.patch.box[:2]).trimmed()
        require_no_ancestor(patch, self.rule, self.generations)
        return patch


def _singly(priority: Floats) -> list[int]:
    return [1 << place for place in np.argsort(-priority, axis=None).tolist()]
