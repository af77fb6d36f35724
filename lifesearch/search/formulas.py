"""A problem's formula in a file, for an outside solver."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lifesearch.core.budget import Budget
from lifesearch.core.files import replacing
from lifesearch.formats.dimacs import write_dimacs
from lifesearch.sat.formula import TRUE
from lifesearch.sat.spacetime import Spacetime
from lifesearch.workers.pool import OutOfTime, Pool


@dataclass(frozen=True)
class Dimacs:
    """The file that was written. `facts` holds what else its search says of it, such as the margin."""

    path: Path
    variables: int
    clauses: int
    facts: dict[str, Any]

    def __str__(self) -> str:
        facts = "".join(f" for {name} {value}" for name, value in self.facts.items() if value is not None)
        return f"{self.path}: {self.variables:,} variables and {self.clauses:,} clauses{facts}"

    def to_json(self) -> dict[str, Any]:
        return {"dimacs": str(self.path), "variables": self.variables, "clauses": self.clauses, **self.facts}


def write_formula(
    space: Callable[[], Spacetime],
    path: str | os.PathLike[str],
    title: str,
    budget: Budget,
    *,
    backwards: bool = False,
    **facts: Any,
) -> Dimacs | None:
    """None means that time ran out. If `backwards`, generations are counted back from the last."""
    try:
        with replacing(Path(path)) as draft, Pool(budget) as pool:
            return Dimacs(Path(path), *pool.call(_write, space, draft, title, backwards), facts)
    except OutOfTime:
        return None


def _write(make_space: Callable[[], Spacetime], path: Path, title: str, backwards: bool) -> tuple[int, int]:
    space = make_space()
    formula, literals = space.encode(backwards=backwards)
    generations, sites = np.nonzero(space.by_generation(literals) > TRUE)
    times = space.steps - generations if backwards else generations
    table = np.column_stack([literals[literals > TRUE], times, space.sites.cells[sites]])
    comments = [
        f"lifesearch {title}. Variable 1 is true.",
        f"Each line below: cell, variable, {'generations back' if backwards else 'generation'}, x, y.",
        "Other cells are given, dead or of no concern.",
        *(f"cell {' '.join(map(str, row))}" for row in table.tolist()),
    ]
    write_dimacs(formula, path, comments)
    return formula.variables, len(formula)
