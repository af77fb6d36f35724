"""What the methods that look for ancestors share."""

from dataclasses import dataclass
from typing import NamedTuple

from lifesearch.search.fathers.facts import Facts
from lifesearch.search.fathers.problem import AncestorProblem
from lifesearch.workers.method import Method

# The names of the methods that others wait for, which cannot all import each other.
SOLVER, RIGIDITY = "solver", "rigidity"


class AncestorSituation(NamedTuple):
    """What a method goes by, to decide whether it should run now."""

    facts: Facts
    seed: int = 0
    jobs: int = 1


@dataclass(frozen=True)
class AncestorMethod(Method[AncestorProblem, AncestorSituation]):
    """Each Candidate holds an ancestor's Pattern, which the search checks before it shows it.

    Most never pause, since a solver cannot, and so they ask for workers of their own.
    """

    problem: AncestorProblem

    @property
    def id(self) -> str:
        return self.name if self.problem.constraints else f"{self.name} anywhere"
