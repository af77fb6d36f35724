"""A fresh solver's verdict, on the checker's formula, that a patch has no ancestor. Call these in workers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from lifesearch.check.ancestor_formulas import ConeFormula
from lifesearch.check.claims import NoAncestor, require_on_grid
from lifesearch.check.cnf import TRUE
from lifesearch.core.arrays import Ints
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import LIVE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.sat.solver import FOR_REFUTING, Answer, Solver


def has_no_ancestor(patch: Patch, rule: Rule, generations: int = 1) -> bool:
    """Whatever surrounds it. One generation back, this says that the patch is an orphan."""
    require_on_grid(patch.box, rule)
    with Solver(ConeFormula(patch, rule, generations).cnf) as solver:
        return solver.solve() is Answer.UNSATISFIABLE


def require_no_ancestor(patch: Patch, rule: Rule, generations: int = 1) -> None:
    if not has_no_ancestor(patch, rule, generations):
        raise _refusal(NoAncestor(patch, rule, generations))


class Settled(NamedTuple):
    """What a task has shown: that the forced cells are forced, or that some cases are impossible."""

    forced: bool = False
    cases: Sequence[tuple[int, ...]] = ()


@dataclass(frozen=True, eq=False)
class Cases:
    """A search's plan for refuting a claim on several cores. The plan is not trusted.

    `forced` has a row (x, y, state) for each cell on which all fathers are said to agree. The cases are the
    settings of the cells `split`, two generations back.
    """

    claim: NoAncestor
    forced: Ints
    split: Ints

    def prove_forced(self) -> Settled:
        """Show that no father differs in any of the forced cells."""
        cone = ConeFormula(self.claim.patch, self.claim.rule, 1)
        cone.cnf.add(_variables(cone, 1, self.forced) * np.where(self.forced[:, 2] == LIVE, -1, 1))
        with Solver(cone.cnf) as solver:
            if solver.solve() is not Answer.UNSATISFIABLE:
                raise _refusal(self.claim)
        return Settled(forced=True)

    def refute(self, part: int, parts: int) -> Settled | Pattern:
        """Refute one part of the cases, given the forced cells, or else return an ancestor."""
        cone = ConeFormula(self.claim.patch, self.claim.rule, self.claim.generations, fixed=self.forced)
        split, cases = _variables(cone, 2, self.split), self._cases()[part::parts]
        with Solver(cone.cnf, settings=FOR_REFUTING) as solver:
            for signs in cases:
                if solver.solve(split * signs) is not Answer.UNSATISFIABLE:
                    variables, cells = cone.oldest()
                    return Pattern(cells[solver.read(variables)])
        return Settled(cases=cases)

    def require_all(self, parts: Sequence[Settled]) -> None:
        """The claim is true if this passes."""
        refuted = {case for part in parts for case in part.cases}
        if not any(part.forced for part in parts) or refuted != set(self._cases()):
            raise _refusal(self.claim)

    def _cases(self) -> list[tuple[int, ...]]:
        # Cases with equally many live cells are about equally hard, so they are dealt out in that order.
        return sorted(product((1, -1), repeat=len(self.split)), key=sum)


def _variables(cone: ConeFormula, back: int, cells: Ints) -> Ints:
    variables: Ints = np.pad(cone.layers[back], (0, 1))[cone.index(cells)]
    if (variables <= TRUE).any():
        raise CheckError("a search named a cell that does not bear on its patch; please report this command")
    return variables


def _refusal(claim: NoAncestor) -> CheckError:
    return CheckError(f"the check does not confirm that {claim}; please report this command")
