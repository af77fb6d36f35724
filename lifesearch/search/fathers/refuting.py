"""Show that a target has no ancestor, whatever surrounds it.

Take the target with some dead cells around it as a patch. If the patch has no ancestor, neither has the
target. In Life, padding of 4 makes that test exact for fathers (Salo and Törmä, arXiv 1912.00692). Further
back there is only one formula for all generations. The known targets that fail there are rigid: their fathers
agree on most cells. So those cells are fixed first, and what is left is split into cases, to be shared among
the cores. Every refutation is the checker's, or is confirmed by it.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np

from lifesearch.check.claims import NoAncestor
from lifesearch.check.refutations import Cases, has_no_ancestor, require_no_ancestor
from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.patch import DONT_CARE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.sat.solver import Answer, Solver
from lifesearch.search.fathers.canvas import TooLarge
from lifesearch.search.fathers.forced import backbone
from lifesearch.search.fathers.puzzle import OPEN, Puzzle
from lifesearch.search.fathers.question import EXACT_PADDING, Question

# A larger target is first tested in overlapping tiles, since orphans are small.
_TILE = 48
_LARGE_AREA = 80 * 80
_SPLITTING_CELLS = 6
MOST_SHARES = 2**_SPLITTING_CELLS // 4


@dataclass(frozen=True)
class Refutation:
    status: Status
    witness: Patch


def refute(question: Question, deep: bool) -> Generator[bool, None, Refutation | Cases | None]:
    """A task: a checked refutation, cases to settle, or None. It yields on learning that a father exists.

    Unless `deep`, it stops short of the formula for all generations, and only sees whether the target is
    rigid.
    """
    rule, generations = question.rule, question.generations
    for tile in _tiles(question):
        if _lacks_ancestor(tile, rule, 1):
            return Refutation(Status.GARDEN_OF_EDEN, tile)
    padding = EXACT_PADDING
    try:
        while True:
            patch = question.padded(padding)
            # Nothing of the target lies outside this patch.
            whole = patch == question.padded(padding + 1)
            fathers = Puzzle.of_patch(patch, rule, 1)
            formula, literals = fathers.encode()
            with Solver(formula) as solver:
                if solver.solve() is Answer.UNSATISFIABLE:
                    return confirmed(Refutation(Status.GARDEN_OF_EDEN, patch), question)
                if exact := whole or rule == LIFE:
                    yield True
                if not deep:
                    agreed = backbone(solver, literals[fathers.oldest], len(fathers.oldest) // 3)
                    return _cases(NoAncestor(patch, rule, generations), fathers, agreed)
            # With nothing outside the patch and no margin, this would be the formula of `solving`.
            repeats = generations == 1 or (whole and question.margin is None)
            if not repeats and _lacks_ancestor(patch, rule, generations):
                return Refutation(Status.NO_ANCESTOR, patch)
            # Within a margin an answer is due, and on an endless grid the padding could grow for ever.
            due = question.margin is not None and not rule.topology.is_finite
            if whole or due or (exact and generations == 1):
                return None
            padding *= 2
    except TooLarge:
        return None


def confirmed(refutation: Refutation, question: Question) -> Refutation:
    """A task: the refutation, if the checker's own formula agrees."""
    generations = 1 if refutation.status is Status.GARDEN_OF_EDEN else question.generations
    require_no_ancestor(refutation.witness, question.rule, generations)
    return refutation


def _tiles(question: Question) -> Iterator[Patch]:
    """Parts of a large target, the most crowded first."""
    target = question.target
    if target.box.area <= _LARGE_AREA:
        return
    stride = _TILE // 2
    cells = question.live.cells if isinstance(target, Pattern) else target.live.cells
    blocks = np.concatenate([cells // stride - corner for corner in np.ndindex(2, 2)])
    corners, crowds = np.unique(blocks, axis=0, return_counts=True)
    for x, y in (corners[np.argsort(-crowds, kind="stable")] * stride).tolist():
        if isinstance(target, Patch):
            left, top = max(x - target.box.x, 0), max(y - target.box.y, 0)
            states = target.states[top : top + _TILE, left : left + _TILE]
            yield Patch(states, target.box.x + left, target.box.y + top)
        else:
            yield question.part(question.part(Box(x, y, _TILE, _TILE)).live.box.grown(EXACT_PADDING))


def _lacks_ancestor(patch: Patch, rule: Rule, generations: int) -> bool:
    Puzzle.of_patch(patch, rule, generations).require_formula()
    return has_no_ancestor(patch, rule, generations)


def _cases(claim: NoAncestor, fathers: Puzzle, agreed: Ints) -> Cases | None:
    """For a rigid patch: the cells on which its fathers agree, and a few central ones to split on."""
    if (agreed == DONT_CARE).all():
        return None
    puzzle = Puzzle.of_patch(claim.patch, claim.rule, claim.generations)
    puzzle.require_formula()
    forced = np.column_stack([fathers.canvas.cells[fathers.layers[1] == OPEN], agreed])[agreed != DONT_CARE]
    cells = puzzle.canvas.cells[puzzle.layers[2] == OPEN]
    distances = ((cells - np.median(puzzle.canvas.cells, axis=0)) ** 2).sum(axis=1)
    return Cases(claim, forced, cells[np.argsort(distances)[:_SPLITTING_CELLS]])
