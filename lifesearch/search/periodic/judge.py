"""Whether a pattern answers a goal, decided by simulation alone."""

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
from lifesearch.core.rule import Rule
from lifesearch.formats.lls import FREE, ON, Template
from lifesearch.search.periodic.goal import Goal, Tie
from lifesearch.simulate.bitboard import evolve as film
from lifesearch.simulate.keys import pack, pattern_of


class Found(NamedTuple):
    """An answer. `later` holds its next generations if the rule alone does not give them."""

    id: str
    pattern: Pattern
    classification: Classification
    later: tuple[Pattern, ...] = ()


def generations(pattern: Pattern, rule: Rule, count: int) -> list[Pattern]:
    """The pattern and the `count` generations after it."""
    living = [pattern_of(keys) for keys in islice(film(pack(pattern.cells), rule), count + 1)]
    return living + [Pattern()] * (count + 1 - len(living))


def holds_given_cell(template: Template | None, phases: Sequence[Pattern]) -> bool:
    """Whether the phases have a live cell where the template has one, in any generation."""
    if template is None:
        return False
    given = (template.cells == ON).any(axis=0)
    return any((each.grid(Box(0, 0, *template.size)) & given).any() for each in phases)


class Judge:
    """Remembers what it has seen, so that each object is judged, and returned, once."""

    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self._seen: set[str] = set()

    def object(self, pattern: Pattern) -> Found | None:
        """The object turned, moved and advanced so that it is an answer, if it can be and is new."""
        goal = self.goal
        assert goal.period is not None
        if goal.template:
            return self.completion(generations(pattern, goal.rule, goal.steps))
        thinnest = thinnest_phases(pattern, goal.rule, goal.period)
        if not self._population_fits(thinnest[0]) or not (new_id := self._new_id(thinnest)):
            return None
        if not self._is_one_object(identify(pattern, goal.rule)):
            return None
        for placed in self._placings(pattern):
            self._check(placed)
            # A ship is shown from a phase that starts a period in the box, unless its cells were counted.
            phases = generations(placed, goal.rule, goal.period - 1)
            if goal.most_cells or not goal.moves:
                placed = min(phases, key=lambda each: each.population)
            return Found(new_id, placed, identify(placed, goal.rule))
        return None

    def completion(self, history: Sequence[Pattern]) -> Found | None:
        """The generations as they lie, if they complete the template and are new."""
        goal, first = self.goal, history[0]
        assert goal.template is not None
        size = goal.template.size
        if not (self._population_fits(first) and _follows(goal.template, history) and _inside(history, size)):
            return None
        if not all(_obeys(history, tie, goal.rule) for tie in goal.ties(size)):
            return None
        require_steps(history, goal.rule, goal.exempt_cells)
        found = identify(first, goal.rule)
        if goal.wants_object:
            given = holds_given_cell(goal.template, history)
            if not (found.period == goal.period if given else self._is_one_object(found)):
                return None
            require_periodic(first, goal.rule, found.period or 1, goal.shift)
        new_id = self._new_id(thinnest_phases(first, goal.rule, found.period or 1))
        later = tuple(history[1:]) if goal.template.exempt[1:].any() else ()
        return Found(new_id, first, found, later) if new_id else None

    def _check(self, placed: Pattern) -> None:
        goal, most = self.goal, self.goal.most_cells
        require_periodic(
            placed,
            goal.rule,
            goal.steps,
            goal.shift,
            box=Box(0, 0, *goal.size) if goal.size else None,
            symmetry=goal.symmetry,
            populations=None if most is None else range(goal.population or 0, most + 1),
        )

    def _new_id(self, phases: list[Pattern]) -> str | None:
        found = pattern_id(phases, self.goal.rule)
        if found in self._seen:
            return None
        self._seen.add(found)
        return found

    def _population_fits(self, pattern: Pattern) -> bool:
        most = self.goal.most_cells
        return most is None or (self.goal.population or 0) <= pattern.population <= most

    def _is_one_object(self, found: Classification) -> bool:
        return (found.kind, found.period) == (self.goal.kind, self.goal.period) and found.is_one_object

    def _placings(self, pattern: Pattern) -> Iterator[Pattern]:
        goal, rule, period = self.goal, self.goal.rule, self.goal.steps
        if not rule.topology.is_plane:
            assert goal.size is not None
            history = generations(pattern, rule, period)
            if _inside(history, goal.size) and all(
                _obeys(history, tie, rule) for tie in goal.ties(goal.size)
            ):
                yield pattern
            else:
                # It may yet be an answer where it lies another time.
                self._seen.discard(pattern_id(thinnest_phases(pattern, rule, period), rule))
            return
        for transform in rule.transforms:
            phases = generations(pattern.transformed(transform), rule, 2 * period)
            if phases[0].shifted(*goal.shift) != phases[period]:
                continue
            for start in sorted(range(period if goal.moves else 1), key=lambda at: phases[at].population):
                yield from self._positions(phases[start : start + period + 1])

    def _positions(self, history: list[Pattern]) -> Iterator[Pattern]:
        goal, hull = self.goal, hull_of(history)
        side = max(hull.width, hull.height)
        snug = [(side, side), (side + 1, side + 1)] if goal.needs_square else [(hull.width, hull.height)]
        for size in [goal.size] if goal.size else snug:
            ties = goal.ties(size)
            # A tie that fails on the shapes alone fails everywhere.
            if all(_alike(history, tie) for tie in ties):
                for x, y in product(range(size[0] - hull.width + 1), range(size[1] - hull.height + 1)):
                    moved = [each.shifted(x - hull.x, y - hull.y) for each in history]
                    if all(_obeys(moved, tie, goal.rule) for tie in ties):
                        yield moved[0]


def hull_of(patterns: Sequence[Pattern]) -> Box:
    cells: Ints = np.concatenate([each.cells for each in patterns])
    (left, top), (right, bottom) = cells.min(axis=0).tolist(), cells.max(axis=0).tolist()
    return Box(left, top, right - left + 1, bottom - top + 1)


def _inside(history: Sequence[Pattern], size: tuple[int, int]) -> bool:
    return all(((each.cells >= 0) & (each.cells < size)).all() for each in history)


def _alike(history: Sequence[Pattern], tie: Tie) -> bool:
    return history[0].transformed(tie.transform).at_origin() == history[tie.delay].at_origin()


def _obeys(history: Sequence[Pattern], tie: Tie, rule: Rule) -> bool:
    return Pattern(rule.topology.confine(tie.move(history[0].cells))) == history[tie.delay]


def _follows(template: Template, history: Sequence[Pattern]) -> bool:
    grids = np.array([each.grid(Box(0, 0, *template.size)) for each in history[: len(template.cells)]])
    given = template.cells != FREE
    names, values = np.abs(template.cells[given]), grids[given] ^ (template.cells[given] < 0)
    return bool(values[names == ON].all()) and not np.isin(names[values], names[~values]).any()
