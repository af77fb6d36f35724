"""A fresh solver's verdict, on the checker's formula, that a patch has no ancestor. Call these in workers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

import numpy as np

from lifesearch.check.ancestor_formulas import (
    MAX_RULED_CELLS,
    ConeFormula,
    rectangle_stages,
    ruled_in_rectangles,
)
from lifesearch.check.claims import NoAncestor, require_on_grid
from lifesearch.check.stages import StagedSolver, from_the_middle
from lifesearch.core.arrays import Ints
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.sat.solver import FOR_REFUTING, Answer, Solver

# For each splitting cell, 1 if it is live and -1 if it is dead.
Case: TypeAlias = tuple[int, ...]

_SPLITTING_CELLS = 6
CASES = 2**_SPLITTING_CELLS


def has_no_ancestor(patch: Patch, rule: Rule, generations: int = 1, patience: int | None = None) -> bool:
    """Whatever surrounds it. One generation back, this says that the patch is an orphan.

    With `patience`, False may only mean that some step took more conflicts than that.
    """
    require_on_grid(patch.box, rule)
    if generations > 1 and ruled_in_rectangles(patch, generations) <= MAX_RULED_CELLS:
        with StagedSolver(NoAncestor(patch, rule, generations), patience=patience) as staged:
            return staged.solve_all() is Answer.UNSATISFIABLE
    with Solver(ConeFormula(patch, rule, generations).cnf) as solver:
        return solver.solve(conflicts=patience) is Answer.UNSATISFIABLE


def require_no_ancestor(patch: Patch, rule: Rule, generations: int = 1) -> None:
    if not has_no_ancestor(patch, rule, generations):
        raise _refusal(NoAncestor(patch, rule, generations))


@dataclass(frozen=True, eq=False)
class Cases:
    """A claim cut up for several cores. The cases are the settings of a few cells of the oldest generation.

    `shared` holds literals of the claim's formula that `StagedSolver` has shown to be true in every model.
    """

    claim: NoAncestor
    shared: Ints

    def refute(self, part: int, parts: int) -> list[Case] | Pattern:
        """Refute one part of the cases, and return them, or else return an ancestor."""
        claim, cases = self.claim, _cases()[part::parts]
        *_, (_, oldest) = rectangle_stages(claim.patch, claim.rule, claim.generations)
        split = np.resize(from_the_middle(oldest), _SPLITTING_CELLS)
        with Solver(claim.formula().given(self.shared), settings=FOR_REFUTING) as solver:
            for signs in cases:
                if solver.solve(split * signs) is not Answer.UNSATISFIABLE:
                    x, y, _, _ = claim.patch.box.grown(claim.generations)
                    return Pattern.from_grid(solver.read(oldest), x, y)
        return cases

    def require_all(self, parts: Sequence[Sequence[Case]]) -> None:
        """The claim is true if this passes."""
        if {case for part in parts for case in part} != set(_cases()):
            raise _refusal(self.claim)


def _cases() -> list[Case]:
    # Cases with equally many live cells are about equally hard, so they are dealt out in that order.
    return sorted(product((1, -1), repeat=_SPLITTING_CELLS), key=sum)


def _refusal(claim: NoAncestor) -> CheckError:
    return CheckError(f"the check does not confirm that {claim}; please report this command")
