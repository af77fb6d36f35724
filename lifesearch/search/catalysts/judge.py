"""Whether a still life in some place is a catalyst, and what comes of it, decided by simulation alone."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from lifesearch.analysis.classify import classify_here
from lifesearch.analysis.identify import identify
from lifesearch.analysis.identity import pattern_id, thinnest_phases
from lifesearch.analysis.results import Classification
from lifesearch.check.catalysts import CLEARANCE, require_catalyst
from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.pattern import Pattern
from lifesearch.formats.rle import pattern_json
from lifesearch.sat.sites import cells_of
from lifesearch.search.catalysts.course import course_of
from lifesearch.search.catalysts.problem import CatalystProblem
from lifesearch.simulate.bitboard import evolve
from lifesearch.simulate.keys import among, pack, pattern_of, same

# Outcomes are compared this long after the last hold could end, so that a dying spark makes no difference.
_SETTLING = 64
_LONGEST_PERIOD = 32
# How far the reaction and its catalyst are followed for their fate, and for a second contact.
_FATE, WATCHED = 5000, 256
_ZONE = cells_of(Box(0, 0, 1, 1).grown(CLEARANCE))


class Placed(NamedTuple):
    """What a method proposes: a stable pattern, and the generation of its first contact."""

    still_life: Pattern
    contact: int


@dataclass(frozen=True)
class Catalyst:
    """A still life in its place, which is first touched in generation `contact`.

    It is whole and clear from generation `recovered`. `left` is all the rest at the end of the hold.
    `disturbed` is the next generation that changes the still life or a cell beside it, if that comes within
    256 of the hold. `fate` classifies the reaction and the still life together.
    """

    still_life: Pattern
    apgcode: str | None
    contact: int
    recovered: int
    left: Pattern
    disturbed: int | None
    fate: Classification
    # Two catalysts have the same outcome if this is the same.
    outcome: str
    _placed: Placed = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        keys = {
            name: getattr(self, name) for name in ("apgcode", "contact", "recovered", "disturbed", "outcome")
        }
        patterns = {
            name: pattern_json(getattr(self, name), self.fate.rule) for name in ("still_life", "left")
        }
        return keys | patterns | {"fate": self.fate.fate and self.fate.fate.to_json()}


class Judge:
    """Remembers what it has seen, so that an outcome comes again only with a smaller catalyst."""

    def __init__(self, problem: CatalystProblem) -> None:
        self._problem, self._course = problem, course_of(problem)
        self._outcomes: dict[tuple[int, Pattern], str] = {}
        self._fewest: dict[str, int] = {}

    def catalyst(self, placed: Placed) -> Catalyst | None:
        cells = placed.still_life.population
        if cells > self._problem.most_cells or not (recovery := self.recovery(placed)):
            return None
        recovered, left = recovery
        outcome = self._outcome(left, recovered + self._problem.hold, placed.contact)
        if self._fewest.get(outcome, cells + 1) <= cells:
            return None
        self._fewest[outcome] = cells
        return self._described(placed, recovered, left, outcome)

    def generations(self, placed: Placed) -> Iterator[tuple[int, Ints]]:
        """The keys of the reaction and the still life together, from the first contact until they die."""
        before = self._course.history[placed.contact - 1] | placed.still_life
        return enumerate(islice(evolve(pack(before.cells), self._problem.rule), 1, None), placed.contact)

    def recovery(self, placed: Placed) -> tuple[int, Pattern] | None:
        """The first generation of a hold that ends with the reaction changed, and what is left of that."""
        problem, still, zone = self._problem, pack(placed.still_life.cells), _zone(placed.still_life, _ZONE)
        since = placed.contact
        for generation, keys in self.generations(placed):
            is_near = among(keys, zone)
            if not same(keys[is_near], still):
                since = generation + 1
            elif generation == since + problem.hold:
                if (left := pattern_of(keys[~is_near])) != self._course.history[generation]:
                    return since, left
                since += 1
            if since > placed.contact + problem.within:
                break
        return None

    def _outcome(self, left: Pattern, generation: int, contact: int) -> str:
        """What is left, run on alone to a time that all catalysts share, wherever and however it lies."""
        problem, rule = self._problem, self._problem.rule
        # A reaction that repeats has no clock of its own, and its mirror image may be met in another phase.
        end = contact + problem.within + problem.hold if problem.cycle else problem.end
        if (key := (end - generation, left)) not in self._outcomes:
            (keys,) = deque(islice(evolve(pack(left.cells), rule), end - generation + _SETTLING + 1), 1)
            later = pattern_of(keys)
            period = identify(later, rule, max_generations=_LONGEST_PERIOD).period
            self._outcomes[key] = pattern_id(thinnest_phases(later, rule, period or 1), rule)
        return self._outcomes[key]

    def _described(self, placed: Placed, recovered: int, left: Pattern, outcome: str) -> Catalyst:
        problem, rule = self._problem, self._problem.rule
        disturbed = self._next_disturbance(placed, recovered + problem.hold)
        dx, dy, sooner = self._nearer(placed)
        still_life, contact = placed.still_life.shifted(dx, dy), placed.contact - sooner
        require_catalyst(
            problem.reaction,
            still_life,
            rule,
            contact,
            range(recovered - sooner, recovered - sooner + problem.hold + 1),
            within=problem.within,
            size=problem.size,
            region=problem.region,
        )
        return Catalyst(
            still_life,
            identify(still_life, rule).apgcode,
            contact,
            recovered - sooner,
            left.shifted(dx, dy),
            disturbed and disturbed - sooner,
            classify_here(problem.reaction | still_life, rule, _FATE),
            outcome,
            placed,
        )

    def _next_disturbance(self, placed: Placed, after: int) -> int | None:
        still = pack(placed.still_life.cells)
        halo = _zone(placed.still_life, cells_of(Box(0, 0, 1, 1).grown(1)))
        watched = islice(
            self.generations(placed), after - placed.contact, after - placed.contact + WATCHED + 1
        )
        return next((at for at, keys in watched if not same(keys[among(keys, halo)], still)), None)

    def _nearer(self, placed: Placed) -> tuple[int, int, int]:
        """The move that brings a catalyst as near to a ship as it can start, and the generations saved."""
        period, dx, dy = self._problem.cycle or (0, 0, 0)
        if not (dx or dy):
            return 0, 0, 0
        zone, history = _zone(placed.still_life, _ZONE), self._course.history
        laps = max(
            at // period
            for at in range(0, placed.contact, period)
            if not among(pack(history[at].cells), zone).any()
        )
        return -laps * dx, -laps * dy, laps * period


def _zone(still_life: Pattern, offsets: Ints) -> Ints:
    return np.unique(pack((still_life.cells[:, None] + offsets).reshape(-1, 2)))
