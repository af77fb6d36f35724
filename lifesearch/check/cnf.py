"""The checker's own clause lists, over cells that are variables or the constants TRUE and FALSE."""

from collections.abc import Iterable, Iterator

import numpy as np

from lifesearch.check.rule_clauses import rule_clauses
from lifesearch.core.arrays import Ints
from lifesearch.core.rule import Rule

# Variable 1 is true in every formula. A cell that is IGNORED may come out either way.
TRUE, FALSE, IGNORED = 1, -1, 0

_CLAUSES_AT_ONCE = 20_000


class Cnf:
    def __init__(self, variables: int = 1) -> None:
        self.variables = variables
        # Arrays with a clause in each row.
        self._blocks: list[Ints] = [np.array([[TRUE]])]

    def fresh(self, *shape: int) -> Ints:
        """An array of new variables, numbered in reading order."""
        first = self.variables + 1
        self.variables += int(np.prod(shape))
        return np.arange(first, self.variables + 1, dtype=np.int32).reshape(shape)

    def add(self, clause: Iterable[int]) -> None:
        self.add_rows(np.array([[*clause, FALSE]]))

    def add_rows(self, rows: Ints) -> None:
        """A clause for each row that has no TRUE, without its FALSEs. One that is all FALSE keeps one."""
        rows = rows[(rows != TRUE).all(axis=1)]
        kept = rows != FALSE
        lengths = kept.sum(axis=1)
        for length in np.flatnonzero(np.bincount(lengths)).tolist():
            alike = lengths == length
            self._blocks.append(
                rows[alike][kept[alike]].reshape(-1, length) if length else np.array([[FALSE]])
            )

    def follow_rule(self, rows: Ints, rule: Rule) -> None:
        """The first nine literals of each row, a neighbourhood, become its tenth, unless that is IGNORED."""
        rows, clauses = rows[rows[:, 9] != IGNORED], rule_clauses(rule.table)
        lengths = np.abs(clauses).sum(axis=1)
        for outcome in (TRUE, FALSE):
            unsettled = rows[rows[:, 9] != outcome]
            for length in sorted(set(lengths.tolist())):
                signs = clauses[(clauses[:, 9] == outcome) & (lengths == length)]
                literals = unsettled[:, np.nonzero(signs)[1]] * signs[signs != 0]
                self.add_rows(literals.reshape(-1, length))

    def extend(self, later: "Cnf") -> None:
        """Add the clauses of a formula that began with this one's variables."""
        self.variables = later.variables
        self._blocks += later._blocks[1:]

    def given(self, literals: Ints) -> "Cnf":
        """What is left of the clauses when these literals are true."""
        left, becomes = Cnf(self.variables), np.arange(self.variables + 1, dtype=np.int32)
        becomes[np.abs(literals)] = np.sign(literals)
        for block in self._blocks:
            left.add_rows(np.sign(block) * becomes[np.abs(block)])
        return left

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        # Python's numbers take ten times the memory of an array, so only a few are made at a time.
        for block in self._blocks:
            for start in range(0, len(block), _CLAUSES_AT_ONCE):
                yield from zip(*block[start : start + _CLAUSES_AT_ONCE].T.tolist(), strict=True)

    def __len__(self) -> int:
        return sum(map(len, self._blocks))


def rule_rows(before: Ints, after: Ints) -> Ints:
    """For `follow_rule`: a row for each cell of `after`. `before` is one cell larger on each side."""
    height, width = after.shape
    around = [before[y : y + height, x : x + width] for y in range(3) for x in range(3)]
    return np.stack([*around, after], axis=-1).reshape(-1, 10)
