"""The strips in which to look for a ship, and what their exhaustion shows.

A *series* is one form of ship at ever greater widths. With a mirror the width grows by two, since a mirror
through cells and one between them hold different ships.
"""

from collections.abc import Iterator
from functools import lru_cache

from lifesearch.core.symmetry import Symmetry
from lifesearch.search import tuning
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.rows.strip import MOST_BITS, Form, Strip, turn_for

# A strip with this many unknown cells in a row is exhausted at once, and so are all the narrower ones.
_LEAST_BITS = 4


def met_ships(strip: Strip) -> str:
    """The label of a strip that was searched to its end, but that may hide an answer behind other ships.

    Where two paths meet only the cheaper goes on, so a strip rules out something only if it held no ship.
    """
    return f"{strip.label}, with ships"


@lru_cache(maxsize=4)
def strip_series(problem: PeriodicProblem) -> list[list[Strip]]:
    """The narrowest of each first. There are none if the problem is not one for rows."""
    is_plain = problem.is_free_to_move and not (problem.size or problem.partial_rule)
    if not (is_plain and problem.period and problem.moves and turn_for(problem.period, problem.shift)):
        return []
    widest = problem.width or 2 * MOST_BITS
    every_series = []
    for form in _forms(problem):
        step = 1 if form is Form.ASYMMETRIC else 2
        for start in range(widest, widest - step, -1):
            strips = [_strip(problem, width, form) for width in range(start, 0, -step)]
            strips = [each for each in strips if each.bits <= MOST_BITS]
            every_series.append([each for each in strips[:0:-1] if each.bits >= _LEAST_BITS] + strips[:1])
    return [each for each in every_series if each]


def open_strips(problem: PeriodicProblem, covered: frozenset[str]) -> Iterator[tuple[Strip, float]]:
    """The next few of each series, and with a width its last, each with its weight."""
    left = [rest for each in strip_series(problem) if (rest := _rest(each, covered))]
    if not left:
        return
    easiest = min(_hardness(rest[0]) for rest in left)
    whole = tuning.STRIPS if problem.width or 0 in problem.shift else tuning.SLANTED_STRIPS
    for rest in left:
        part = whole * (tuning.NARROWER_SERIES if rest[-1].width < (problem.width or 0) else 1)
        for place, strip in enumerate(rest):
            weight = tuning.NEXT_STRIP ** (_hardness(strip) - easiest)
            if problem.width and strip == rest[-1]:
                yield strip, part * max(weight, tuning.WIDEST_STRIP[strip.form])
            elif place < tuning.OPEN_STRIPS:
                yield strip, part * weight


def widest_empty(problem: PeriodicProblem, covered: frozenset[str]) -> tuple[str, ...]:
    """The label of the widest strip of each series that was shown to hold no ship."""
    labels = ([each.label for each in series if each.label in covered] for series in strip_series(problem))
    return tuple(each[-1] for each in labels if each)


def is_width_exhausted(problem: PeriodicProblem, covered: frozenset[str]) -> bool:
    if not (problem.width and strip_series(problem)):
        return False
    form = _forms(problem)[-1]
    widths = [problem.width] if form is Form.ASYMMETRIC else {problem.width, problem.width - 1} - {0}
    return all(_strip(problem, width, form).label in covered for width in widths)


def _strip(problem: PeriodicProblem, width: int, form: Form) -> Strip:
    return Strip(problem.rule, problem.steps, problem.shift, width, form)


def _forms(problem: PeriodicProblem) -> list[Form]:
    """The last one holds every answer."""
    if not _strip(problem, 1, Form.ASYMMETRIC).has_mirror:
        return [Form.ASYMMETRIC]
    if problem.symmetry is not Symmetry.C1:
        return [Form.SYMMETRIC]
    if problem.glide:
        return [Form.GLIDE]
    return [Form.SYMMETRIC, *[Form.GLIDE] * bool(problem.mirror), Form.ASYMMETRIC]


def _rest(series: list[Strip], covered: frozenset[str]) -> list[Strip]:
    done = [place for place, each in enumerate(series) if {each.label, met_ships(each)} & covered]
    return series[done[-1] + 1 :] if done else series


def _hardness(strip: Strip) -> int:
    return strip.bits + tuning.EXTRA_BITS[strip.form]
