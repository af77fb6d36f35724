"""Solve a claim's formula a generation at a time.

A patch with a father but no grandfather is *rigid*: its fathers agree on most cells. A solver that is given
all generations at once finds that out slowly. So it gets one, and is asked of each cell whether it can differ
from a model. Each "no" leaves it with a unit clause, which makes the next generation easier. It only ever
learns what follows from the formula, so its last answer and its proof hold for the formula itself.
"""

import numpy as np

from lifesearch.check.ancestor_formulas import rectangle_stages
from lifesearch.check.claims import NoAncestor
from lifesearch.check.cnf import TRUE, Cnf
from lifesearch.core.arrays import Ints
from lifesearch.core.patch import Patch
from lifesearch.sat.solver import FOR_REFUTING, Answer, Solver

# Cells are asked about from the middle out. After the first so many, that stops when too few are shared.
_FIRST_CELLS, _FEWEST_SHARED = 64, 0.25


class StagedSolver(Solver):
    """`shared` holds the literals that are known to be true in every model.

    With `patience`, an answer that takes more conflicts than that is UNDECIDED.
    """

    def __init__(self, claim: NoAncestor, *, with_proof: bool = False, patience: int | None = None) -> None:
        super().__init__(Cnf(), with_proof=with_proof, settings=FOR_REFUTING)
        self._claim, self._patience = claim, patience
        self._stages = rectangle_stages(claim.patch, claim.rule, claim.generations)
        self._layer = np.zeros((0, 0), int)
        self.shared: list[int] = []

    def solve_all(self) -> Answer:
        for _ in range(self._claim.generations - 1):
            if (answer := self.go_back()) is not Answer.SATISFIABLE:
                return answer
            if not self.fix_shared():
                break
        for cnf, layer in self._stages:
            self.load(cnf)
            self._layer = layer
        return self.solve(conflicts=self._patience)

    def go_back(self) -> Answer:
        """Add the next generation, and say whether there is an ancestor that far back."""
        cnf, self._layer = next(self._stages)
        self.load(cnf)
        return self.solve(conflicts=self._patience)

    def ancestor(self) -> Patch:
        """The oldest generation of the model that has just been found."""
        back = (len(self._layer) - self._claim.patch.box.height) // 2
        return Patch(self.read(self._layer), *self._claim.patch.box.grown(back)[:2])

    def fix_shared(self) -> float:
        """After `go_back` has found a model: the fraction of that generation on which all agree."""
        cells = from_the_middle(self._layer)
        literals, is_shared, count = np.where(self.read(cells), cells, -cells), np.ones(len(cells), bool), 0
        for place in range(len(cells)):
            if place >= _FIRST_CELLS and count < _FEWEST_SHARED * place:
                break
            if not is_shared[place]:
                continue
            answer = self.solve(-literals[place : place + 1], conflicts=self._patience)
            if answer is Answer.UNSATISFIABLE:
                self.shared.append(int(literals[place]))
                count += 1
            elif answer is Answer.SATISFIABLE:
                is_shared &= self.read(literals)
            else:
                break
        return count / max(len(cells), 1)


def from_the_middle(layer: Ints) -> Ints:
    """The variables of a generation, each once, the nearest to its middle first."""
    y, x = np.indices(layer.shape)
    literals = layer.ravel()[np.argsort(np.hypot(y - y.mean(), x - x.mean()), axis=None, kind="stable")]
    return np.array(list(dict.fromkeys(literals[literals > TRUE].tolist())), int)
