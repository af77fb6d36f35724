"""Formulas as DIMACS, the text that SAT solvers and proof checkers read."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Protocol


class Clauses(Protocol):
    """A formula. The searches and the checker each have a class of their own for it."""

    variables: int

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[tuple[int, ...]]: ...


def write_dimacs(formula: Clauses, path: Path, comments: Iterable[str] = ()) -> None:
    with path.open("w", encoding="ascii") as file:
        file.writelines(f"c {line}\n" for line in comments)
        file.write(f"p cnf {formula.variables} {len(formula)}\n")
        file.writelines(f"{' '.join(map(str, clause))} 0\n" for clause in formula)
