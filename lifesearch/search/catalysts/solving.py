"""A catalyst made to measure by SAT, for boxes with too many still lifes to try.

One formula has one box and one generation of first contact, and covers the time from then until the first few
generations of the hold. A cell gets a variable of its own only where a contact may have spread to it. The
formula admits still lifes that fail later or change nothing, so the judge decides. Each model is then ruled
out together with all that agree with it wherever anything happened.
"""

import random
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lifesearch.check.catalysts import CLEARANCE
from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.box import Box
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import WEIGHTS
from lifesearch.sat.cardinality import Totalizer
from lifesearch.sat.formula import FALSE, TRUE, Formula
from lifesearch.sat.maxsat import fewest
from lifesearch.sat.sites import cells_of
from lifesearch.sat.solver import Answer, Solver
from lifesearch.sat.spacetime import MAX_TRANSITIONS_IN_A_FORMULA, Spacetime
from lifesearch.search.catalysts.course import Course, course_of, near
from lifesearch.search.catalysts.judge import Judge, Placed
from lifesearch.search.catalysts.method import CatalystMethod, CatalystSituation
from lifesearch.search.catalysts.problem import CatalystProblem
from lifesearch.simulate.keys import pattern_of
from lifesearch.workers.method import Candidate, Covered, Events, Paused, Share, Turn
from lifesearch.workers.portfolio import Tally

# Trying every still life covers a box of this area in about two minutes, and gets a head start in any.
_TRIED_AREA, _DELAY = 49, 1.0
# Most catalysts recover quickly, and a short formula is solved far sooner.
_QUICK_RECOVERY, _ENCODED_HOLD = 4, 4
_FIRST_CONFLICTS, _MODELS, _CONFLICTS_TO_THIN = 10_000, 20, 2000
# The places for a box are drawn from this part of them, which have the most cells that can be used.
_ROOMIEST = 0.25


@dataclass(frozen=True)
class SolveCatalyst(CatalystMethod):
    """In a region, task n has the nth generation of contact. Elsewhere each task draws a place at random."""

    most_cells: int
    name = "solver"

    @classmethod
    def applies(cls, problem: CatalystProblem, situation: CatalystSituation) -> Iterator[tuple[Self, Share]]:
        if problem.size[0] * problem.size[1] > _TRIED_AREA:
            share = Share(workers=(situation.jobs + 1) // 2, delay=_DELAY)
            yield cls(problem, situation.seed, situation.most_cells), share

    @property
    def id(self) -> str:
        return f"{self.name}, up to {self.most_cells} cells"

    @property
    def tasks(self) -> int | None:
        return len(self.problem.contact) if self.problem.region else None

    def covers(self, tally: Tally) -> int:
        return self.most_cells if tally.done == self.tasks else 0

    def run(self, turn: Turn) -> Events:
        problem, course = self.problem, course_of(self.problem)
        if problem.region:
            contact, box, effort = problem.contact[turn.task], problem.region.box, turn.number
        else:
            chance = random.Random(f"{self.seed} {turn.task}")
            contact = chance.choice(problem.contact)
            # As in Luby's restarts, each effort gets about the same time in all.
            box, effort = (
                _drawn_box(course, contact, chance),
                ((turn.task + 1) & ~turn.task).bit_length() // 2,
            )
        within = min(problem.within, _QUICK_RECOVERY * (effort + 1))
        stage = _Stage(course, box, contact, within)
        is_refuted = not stage.can_be_touched
        if not is_refuted and stage.fits_a_formula:
            is_refuted = (yield from self._solve(stage, effort)) and within == problem.within
        return Covered() if is_refuted or not problem.region else Paused()

    def _solve(self, stage: "_Stage", effort: int) -> Generator[Candidate, None, bool]:
        """Whether no model is left."""
        formula, still = stage.encode(self.seed + effort)
        cells, judge = still[stage.usable], Judge(self.problem)
        if self.most_cells < len(cells):
            formula.add([-Totalizer(formula, cells, self.most_cells + 1).at_least(self.most_cells + 1)])
        with Solver(formula) as solver:
            solver.prefer(-cells)
            for _ in range(_MODELS << effort):
                if (answer := solver.solve(conflicts=_FIRST_CONFLICTS << effort)) is not Answer.SATISFIABLE:
                    return answer is Answer.UNSATISFIABLE
                live = solver.read(still)
                placed = Placed(stage.pattern(live), stage.contact)
                recovery = judge.recovery(placed)
                last = recovery[0] if recovery else stage.contact + self.problem.within
                touched = stage.touched(placed, judge, last + self.problem.hold)
                solver.add(np.where(live, -still, still)[touched])
                if recovery:
                    yield Candidate(Placed(stage.thinnest(live, touched), stage.contact))
        return False


class _Stage:
    """A box and a generation of first contact. Grids cover `window`, and start one generation earlier."""

    def __init__(self, course: Course, box: Box, contact: int, within: int) -> None:
        self._course, self._rule, self._box, self.contact = course, course.problem.rule, box, contact
        self._hold = min(course.problem.hold, _ENCODED_HOLD)
        self._steps = 1 + within + self._hold
        self.window = box.grown(CLEARANCE + self._steps)
        self._alone = np.array(
            [each.grid(self.window) for each in course.history[contact - 1 :][: self._steps + 1]]
        )
        usable = Pattern.from_grid(course.usable(contact), *course.box[:2]).grid(box)
        self.usable: Bools = np.pad(usable, CLEARANCE + self._steps)
        # The cells that may be other than the reaction alone and the still life alone would have them.
        self._active = np.zeros_like(self._alone)
        for step in range(self._steps):
            meeting = near(self._alone[step], 1) & near(self.usable, 1)
            self._active[step + 1] = near(self._active[step], 1) | meeting
        self.can_be_touched = bool(self._active[1].any())
        self.fits_a_formula = self._active.sum() <= MAX_TRANSITIONS_IN_A_FORMULA

    def pattern(self, grid: Bools) -> Pattern:
        return Pattern.from_grid(grid, *self.window[:2])

    def encode(self, seed: int) -> tuple[Formula, Ints]:
        """The formula, and a literal for each cell of the still life."""
        space = Spacetime.cone(cells_of(self._box.grown(CLEARANCE)), self._rule, self._steps)
        places, is_plain = space.places_in(self.window), ~self._active
        is_known, is_still = is_plain & ~self.usable, is_plain & self.usable
        space = space.fixed(places[is_known], self._alone[is_known].astype(int)).exempted(places[is_plain])
        space = space.merged(np.broadcast_to(places[0], places.shape)[is_still], places[is_still])
        formula, by_place = space.encode(seed)
        literals = by_place[places]
        still = np.where(self.usable, literals[0], FALSE)
        self._require_stable(formula, still)
        self._require_no_earlier_contact(formula, still)
        self._require_contact(formula, still, literals[1])
        self._require_recovery(formula, still, literals[1:])
        return formula, still

    def _require_stable(self, formula: Formula, still: Ints) -> None:
        around = near(self.usable, 1)
        formula.obey(np.column_stack([_neighbours(still)[around], still[around]]), self._rule)

    def _require_no_earlier_contact(self, formula: Formula, still: Ints) -> None:
        course, window = self._course, self.window
        generation, y, x, codes = course.sightings.T
        y, x = y + course.box.y - window.y, x + course.box.x - window.x
        kept = (
            (generation < self.contact - 1) & (y >= 0) & (y < window.height) & (x >= 0) & (x < window.width)
        )
        y, x, codes = y[kept], x[kept], codes[kept]
        before = np.where(codes[:, None] & np.array(WEIGHTS), TRUE, _neighbours(still)[y, x])
        after = np.where(self._rule.lookup[codes], TRUE, still[y, x])
        formula.obey(np.column_stack([before, after]), self._rule)

    def _require_contact(self, formula: Formula, still: Ints, first: Ints) -> None:
        meeting, alone = self._active[1], self._alone[1]
        pairs = np.column_stack([first[meeting], np.where(alone, TRUE, still)[meeting]])
        differs = formula.fresh(len(pairs))
        formula.add_all(np.column_stack([-differs, pairs]))
        formula.add_all(np.column_stack([-differs, -pairs]))
        # A cell that both the reaction and the still life want is a contact too.
        formula.add([*differs, *still[alone]])

    def _require_recovery(self, formula: Formula, still: Ints, later: Ints) -> None:
        zone, side = near(self.usable, CLEARANCE), 2 * CLEARANCE + 1
        around = sliding_window_view(np.pad(still, CLEARANCE, constant_values=FALSE), (side, side))[zone]
        is_near, is_clear = formula.fresh(len(around)), formula.fresh(len(later))
        formula.add_all(np.column_stack([-around.ravel(), np.repeat(is_near, side * side)]))
        for clear, cells in zip(is_clear, later, strict=True):
            unless = np.column_stack([np.full(len(is_near), -clear), -is_near])
            formula.add_all(np.column_stack([unless, cells[zone], -still[zone]]))
            formula.add_all(np.column_stack([unless, -cells[zone], still[zone]]))
        holds = sliding_window_view(is_clear, self._hold + 1)
        begins = formula.fresh(len(holds))
        formula.add_all(np.column_stack([-np.repeat(begins, self._hold + 1), holds.ravel()]))
        formula.add(begins)

    def touched(self, placed: Placed, judge: Judge, last: int) -> Bools:
        """The usable cells that bear on what happens up to this generation."""
        still, changed = placed.still_life.grid(self.window), self._alone[0].copy()
        for _, keys in islice(judge.generations(placed), last + 1 - self.contact):
            changed |= pattern_of(keys).grid(self.window) ^ still
        return np.asarray(near(changed, CLEARANCE) & self.usable)

    def thinnest(self, live: Bools, touched: Bools) -> Pattern:
        """A still life that has the same touched cells, and the fewest others if that is soon decided."""
        formula = Formula()
        still, is_free = np.where(live, TRUE, FALSE), self.usable & ~touched
        still[is_free] = formula.fresh(int(is_free.sum()))
        self._require_stable(formula, still)
        self._require_no_earlier_contact(formula, still)
        with Solver(formula) as solver:
            is_thinner = fewest(solver, still[is_free], _CONFLICTS_TO_THIN) is Answer.SATISFIABLE
            return self.pattern(solver.read(still) if is_thinner else live)


def _neighbours(literals: Ints) -> Ints:
    """The nine literals round each [y, x], in reading order."""
    around = sliding_window_view(np.pad(literals, 1, constant_values=FALSE), (3, 3))
    return around.reshape(*literals.shape, 9)


def _drawn_box(course: Course, contact: int, chance: random.Random) -> Box:
    """A place that has much room, and that the reaction comes close to for the first time."""
    width, height = course.problem.size
    usable = course.usable(contact)
    reached = near(course.grids[contact - 1], CLEARANCE) & ~near(
        np.asarray(course.grids[: contact - 1].any(axis=0)), CLEARANCE
    )
    room, met = (
        sliding_window_view(each, (height, width)).sum(axis=(2, 3)) for each in (usable, usable & reached)
    )
    corners = np.argwhere(met > 0) if met.any() else np.zeros((1, 2), int)
    scores = (room * np.minimum(met, 3))[tuple(corners.T)]
    y, x = chance.choice(corners[scores >= np.quantile(scores, 1 - _ROOMIEST)].tolist())
    return Box(course.box.x + x, course.box.y + y, width, height)
