"""The searches' clauses, and the rule as clauses. A known cell is the literal TRUE or FALSE."""

from collections.abc import Iterable, Iterator

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.rule import Rule
from lifesearch.sat.cover import cover

TRUE, FALSE = 1, -1

_CLAUSES_PER_CHUNK = 20_000


class Formula:
    """Clauses, kept as arrays with a clause in each row."""

    def __init__(self, variables: int = 1) -> None:
        # The highest variable in use.
        self.variables = variables
        self._blocks: list[Ints] = [np.array([[TRUE]], np.int32)]

    def fresh(self, *shape: int) -> Ints:
        """An array of new variables."""
        first = self.variables + 1
        self.variables += int(np.prod(shape))
        return np.arange(first, self.variables + 1, dtype=np.int32).reshape(shape)

    def add(self, clause: Iterable[int]) -> None:
        self.add_all(np.array([[*clause, FALSE]]))

    def add_all(self, clauses: Ints) -> None:
        """Add each row as a clause. Pad short rows with FALSE."""
        clauses = clauses[(clauses != TRUE).all(axis=1)].astype(np.int32, copy=False)
        matters = clauses != FALSE
        lengths = matters.sum(axis=1)
        for length in np.flatnonzero(np.bincount(lengths)).tolist():
            rows = lengths == length
            block = clauses[rows][matters[rows]].reshape(-1, length) if length else np.array([[FALSE]])
            self._blocks.append(block)

    def obey(self, cells: Ints, rule: Rule) -> None:
        """Require of each row that its first nine literals, a neighbourhood, become its tenth."""
        for outcome in (True, False):
            self.imply(cells, cover(rule.table, outcome), outcome)

    def imply(self, cells: Ints, cubes: Ints, outcome: bool, given: int = TRUE) -> None:
        """If `given` holds, each row whose neighbourhood lies in one of the cubes must have this outcome."""
        sign = 1 if outcome else -1
        unsettled = cells[cells[:, 9] != sign * TRUE]
        sizes = np.abs(cubes).sum(axis=1)
        for size in sorted(set(sizes.tolist())):
            signs = np.column_stack([-cubes[sizes == size], np.full((sizes == size).sum(), sign)])
            places = np.nonzero(signs)[1].reshape(-1, size + 1)
            literals = unsettled[:, places] * np.take_along_axis(signs, places, axis=1).astype(np.int32)
            clauses = literals.reshape(-1, size + 1)
            self.add_all(clauses if given == TRUE else np.insert(clauses, 0, -given, axis=1))

    def __len__(self) -> int:
        return sum(map(len, self._blocks))

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        # In chunks, because Python's numbers take ten times the memory of the arrays. By columns, because
        # a list for each clause keeps the garbage collector busy for longer than the solver takes to load it.
        for block in self._blocks:
            for start in range(0, len(block), _CLAUSES_PER_CHUNK):
                yield from zip(*block[start : start + _CLAUSES_PER_CHUNK].T.tolist(), strict=True)
