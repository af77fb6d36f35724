"""The checks on found patterns, by the plain stepper alone. Each raises CheckError for a wrong result."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import DONT_CARE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import Symmetry
from lifesearch.simulate.plain import step


def require_ancestors(
    chain: Sequence[Pattern | Patch],
    target: Pattern | Patch,
    rule: Rule,
    *,
    region: Box | None = None,
    misses: int = 0,
    max_population: int | None = None,
) -> None:
    """That each of the chain, the oldest first, becomes the next, and the last the target but for `misses`.

    A patch must do so whatever its don't-care cells are. All of the chain stays inside the `region`.
    """
    wrong = [_wrong_cells(before, after, rule) for before, after in pairwise([*chain, target])]
    _require(wrong == [0] * (len(chain) - 1) + [misses], "an ancestor does not become its target")
    _require(not region or all(_is_inside(_live(each), region, rule) for each in chain), "an ancestor strays")
    _require(max_population is None or chain[0].population <= max_population, "an ancestor is too large")


def require_periodic(
    pattern: Pattern,
    rule: Rule,
    period: int,
    shift: tuple[int, int],
    *,
    box: Box | None = None,
    symmetry: Symmetry = Symmetry.C1,
    populations: range | None = None,
) -> None:
    """That the pattern is back, moved by `shift`, after `period` generations and no sooner.

    The `box` holds it for a whole period, and the population of its thinnest phase is among `populations`.
    """
    _require(pattern.population > 0, "a periodic pattern is empty")
    phase, thinnest = pattern, pattern.population
    for generation in range(1, period + 1):
        earlier, phase = phase, step(phase, rule)
        thinnest = min(thinnest, phase.population)
        in_box = not box or (_is_inside(earlier, box, rule) and _is_inside(phase, box, rule))
        _require(in_box, "a periodic pattern leaves its box")
        repeats, rest = divmod(period, generation)
        if not (rest or shift[0] % repeats or shift[1] % repeats):
            is_back = phase == _on_grid(pattern.cells + np.array(shift) // repeats, rule)
            _require(is_back == (generation == period), f"a pattern does not have period {period:,}")
    _require(populations is None or thinnest in populations, "a periodic pattern has the wrong population")
    images = {pattern.transformed(each).at_origin() for each in symmetry.transforms}
    _require(len(images) == 1, f"a pattern lacks {symmetry} symmetry")


def require_steps(history: Sequence[Pattern], rule: Rule, exempt: Sequence[Pattern] = ()) -> None:
    """That each generation follows from the one before, but for the cells that are `exempt` in it."""
    for generation, (before, after) in enumerate(pairwise(history), 1):
        excused = set(exempt[generation]) if generation < len(exempt) else set()
        _require(set(step(before, rule)) ^ set(after) <= excused, "a template's completion breaks the rule")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise CheckError(f"{fault}, so it was withheld; please report this command")


def _wrong_cells(before: Pattern | Patch, after: Pattern | Patch, rule: Rule) -> int:
    made = step(_live(before), rule)
    if isinstance(after, Pattern):
        _require(isinstance(before, Pattern), "the ancestor of a whole pattern has unknown cells")
        wanted = _on_grid(after.cells, rule)
        return 2 * (made | wanted).population - made.population - wanted.population
    if isinstance(before, Patch):
        _require(
            _decides(_outline(before), _outline(after), rule), "an ancestor leaves out a cell that matters"
        )
    x, y, width, height = after.box
    grid = Pattern(_offsets(made, x, y, rule)).grid(Box(0, 0, width, height))
    return int(((grid != after.states) & (after.states != DONT_CARE)).sum())


def _outline(patch: Patch) -> Patch:
    """Live where the patch is defined."""
    return Patch(patch.states != DONT_CARE, patch.box.x, patch.box.y)


# All the ancestors in a list have one outline.
@lru_cache(maxsize=8)
def _decides(before: Patch, after: Patch, rule: Rule) -> bool:
    """Whether one outline holds every cell on the grid that bears on the other."""
    known = _on_grid(before.live.cells, rule)
    read = _on_grid((after.live.cells[:, None] + np.array(rule.neighbourhood)).reshape(-1, 2), rule)
    return known | read == known


def _live(shape: Pattern | Patch) -> Pattern:
    return shape.live if isinstance(shape, Patch) else shape


def _on_grid(cells: Ints, rule: Rule) -> Pattern:
    return Pattern(rule.topology.confine(cells))


def _offsets(pattern: Pattern, x: int, y: int, rule: Rule) -> Ints:
    """The cells as seen from (x, y). On a torus they lie to its right and below it."""
    offsets = pattern.cells - (x, y)
    return rule.topology.confine(offsets) if rule.topology.wraps else offsets


def _is_inside(pattern: Pattern, box: Box, rule: Rule) -> bool:
    offsets = _offsets(pattern, box.x, box.y, rule)
    return bool(((offsets >= 0) & (offsets < (box.width, box.height))).all())
