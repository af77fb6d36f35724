"""What the methods that look for catalysts share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from lifesearch.sat.constraints.equal import Equal
from lifesearch.search.catalysts.judge import Catalyst, Judge, Placed
from lifesearch.search.catalysts.problem import CatalystProblem
from lifesearch.workers.method import Method
from lifesearch.workers.portfolio import Tally


class CatalystSituation(NamedTuple):
    # No larger catalyst is wanted any more.
    most_cells: int
    seed: int = 0
    jobs: int = 1


@dataclass(frozen=True)
class CatalystMethod(Method[CatalystProblem, CatalystSituation]):
    """Each Candidate holds a `Placed`. The judge drops those that are no catalysts, or nothing new."""

    problem: CatalystProblem
    seed: int
    known_constraints = (Equal,)

    def checker(self) -> Callable[[Placed], Catalyst | None]:
        return Judge(self.problem).catalyst

    def covers(self, tally: Tally) -> int:
        """Having got so far, it has offered every outcome that a catalyst of up to this many cells has."""
        return 0
