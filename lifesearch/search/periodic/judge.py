"""Whether a pattern answers a problem, decided by simulation alone."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from lifesearch.analysis.identify import identify
from lifesearch.analysis.identity import pattern_id, thinnest_phases
from lifesearch.analysis.results import Classification
from lifesearch.check.patterns import require_periodic, require_steps
from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.pattern import Pattern
from lifesearch.core.ranges import LARGEST
from lifesearch.core.rule import Rule
from lifesearch.formats.lls import ON, Template
from lifesearch.sat.constraints.equal import Equal
from lifesearch.sat.constraints.period import ExactPeriod
from lifesearch.sat.constraints.template import FollowsTemplate
from lifesearch.sat.spacetime import Constraint
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.simulate.bitboard import evolve
from lifesearch.simulate.keys import pack, pattern_of


class Found(NamedTuple):
    """An answer. `judged` is what the method proposed: a pattern as it lay, or a template's generations."""

    id: str
    pattern: Pattern
    classification: Classification
    judged: tuple[Pattern, ...]
    # The cells that the problem counts, where those are not the pattern's own.
    counted: int | None = None
    # The later generations, where those that were judged are not the ones to show.
    chain: tuple[Pattern, ...] = ()

    @property
    def population(self) -> int:
        return self.pattern.population if self.counted is None else self.counted


def generations(pattern: Pattern, rule: Rule, count: int) -> list[Pattern]:
    """The pattern and the `count` generations after it."""
    living = [pattern_of(keys) for keys in islice(evolve(pack(pattern.cells), rule), count + 1)]
    return living + [Pattern()] * (count + 1 - len(living))


def holds_given_cell(template: Template | None, phases: Sequence[Pattern]) -> bool:
    """Whether the phases have a live cell where the template has one, in any generation."""
    if template is None:
        return False
    given = (template.cells == ON).any(axis=0)
    return any((each.grid(Box(0, 0, *template.size)) & given).any() for each in phases)


class Judge:
    """Remembers what it has seen, so that each object is judged, and returned, once."""

    def __init__(self, problem: PeriodicProblem) -> None:
        self.problem = problem
        self._seen: set[str] = set()

    def verdict(self, offer: Pattern | Sequence[Pattern]) -> Found | None:
        return self.object(offer) if isinstance(offer, Pattern) else self.answer(offer)

    def answer(self, history: Sequence[Pattern]) -> Found | None:
        """The generations of a model, judged as a whole."""
        return self.completion(history) if self.problem.template else self.object(history[0])

    def object(self, pattern: Pattern) -> Found | None:
        """The object turned, moved and advanced so that it is an answer, if it can be and is new."""
        problem = self.problem
        assert problem.period is not None
        if problem.template:
            return self.completion(generations(pattern, problem.rule, problem.steps))
        thinnest = thinnest_phases(pattern, problem.rule, problem.period)
        cells = thinnest[0].population
        if not problem.allows_population(cells) or not (new_id := self._new_id(thinnest, problem.rule)):
            return None
        if not self._is_wanted(pattern, identify(pattern, problem.rule)):
            return None
        for placed in self._placings(pattern):
            self._check(placed)
            # A ship is shown from a phase that starts a period in the box, unless its cells were counted.
            if (problem.is_counted or not problem.moves) and not problem.limits:
                phases = generations(placed, problem.rule, problem.period - 1)
                placed = min(phases, key=lambda each: each.population)
            counted = cells if problem.max_change else None
            return Found(new_id, placed, identify(placed, problem.rule), (pattern,), counted)
        if not problem.is_free_to_move:
            # It may yet be an answer where it lies another time.
            self._seen.discard(new_id)
        return None

    def completion(self, history: Sequence[Pattern]) -> Found | None:
        """The generations as they lie, if they complete the template and are new."""
        problem, first = self.problem, history[0]
        assert problem.template is not None
        size = problem.template.size
        if not (problem.allows_population(first.population) and is_inside(history, size)):
            return None
        if not self._allows(history, [FollowsTemplate(problem.template), *problem.equalities(size)]):
            return None
        require_steps(history, problem.rule, problem.exempt_cells)
        found = identify(first, problem.rule)
        if problem.wants_object:
            given = holds_given_cell(problem.template, history)
            if not (found.period == problem.period if given else self._is_wanted(first, found)):
                return None
            require_periodic(first, problem.rule, found.period or 1, problem.shift)
        # The first generation does not decide the later cells that are exempt from the rule.
        later = zip(history[1:], problem.exempt_cells[1:], strict=False)
        free = "".join(f" {sorted(set(cells) & set(exempt))}" for cells, exempt in later if exempt.population)
        new_id = self._new_id(thinnest_phases(first, problem.rule, found.period or 1), problem.rule, free)
        return Found(new_id, first, found, tuple(history)) if new_id else None

    def _allows(self, history: Sequence[Pattern], constraints: Sequence[Constraint]) -> bool:
        """Whether the generations meet these constraints, and the problem's width and `limits`."""
        problem = self.problem
        constraints = [*constraints, *filter(None, [problem.breadth]), *problem.limits]
        return all(each.holds(history, problem.rule) for each in constraints)

    def _check(self, placed: Pattern) -> None:
        problem, most = self.problem, self.problem.most_cells
        require_periodic(
            placed,
            problem.rule,
            problem.steps,
            problem.shift,
            box=Box(0, 0, *problem.size) if problem.size else None,
            symmetry=problem.symmetry,
            populations=range(problem.least_cells, LARGEST if most is None else most + 1),
        )

    def _new_id(self, phases: list[Pattern], rule: Rule, suffix: str = "") -> str | None:
        found = pattern_id(phases, rule) + suffix
        if found in self._seen:
            return None
        self._seen.add(found)
        return found

    def _is_wanted(self, pattern: Pattern, found: Classification) -> bool:
        problem = self.problem
        if not found.period or (found.kind, found.period) != (problem.kind, problem.period):
            return False
        if not problem.several:
            return found.is_one_object
        history = generations(pattern, problem.rule, found.period)
        return problem.moves or ExactPeriod(found.period).holds(history, problem.rule)

    def _placings(self, pattern: Pattern) -> Iterator[Pattern]:
        problem, rule, period = self.problem, self.problem.rule, self.problem.steps
        if not rule.topology.is_plane:
            assert problem.size is not None
            history = generations(pattern, rule, period)
            if is_inside(history, problem.size) and self._allows(history, problem.equalities(problem.size)):
                yield pattern
            return
        for transform in rule.transforms:
            phases = generations(pattern.transformed(transform), rule, 2 * period)
            if phases[0].shifted(*problem.shift) != phases[period]:
                continue
            starts = range(period if problem.moves or problem.max_change else 1)
            for start in sorted(starts, key=lambda at: phases[at].population):
                yield from self._positions(phases[start : start + period + 1])

    def _positions(self, history: list[Pattern]) -> Iterator[Pattern]:
        problem, hull = self.problem, hull_of(history)
        side = max(hull.width, hull.height)
        snug = [(side, side), (side + 1, side + 1)] if problem.needs_square else [(hull.width, hull.height)]
        for size in [problem.size] if problem.size else snug:
            equalities = problem.equalities(size)
            # An equality that fails on the shapes alone fails everywhere.
            if all(_alike(history, each) for each in equalities):
                for x, y in product(range(size[0] - hull.width + 1), range(size[1] - hull.height + 1)):
                    moved = [each.shifted(x - hull.x, y - hull.y) for each in history]
                    if self._allows(moved, equalities):
                        yield moved[0]


def hull_of(patterns: Sequence[Pattern]) -> Box:
    cells: Ints = np.concatenate([each.cells for each in patterns])
    (left, top), (right, bottom) = cells.min(axis=0).tolist(), cells.max(axis=0).tolist()
    return Box(left, top, right - left + 1, bottom - top + 1)


def is_inside(history: Sequence[Pattern], size: tuple[int, int]) -> bool:
    return all(((each.cells >= 0) & (each.cells < size)).all() for each in history)


def _alike(history: Sequence[Pattern], equal: Equal) -> bool:
    return history[0].transformed(equal.transform).at_origin() == history[equal.delay].at_origin()
