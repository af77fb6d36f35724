"""What the methods that look for ancestors share."""

from dataclasses import dataclass
from typing import NamedTuple

from lifesearch.search.fathers.facts import Facts
from lifesearch.search.fathers.problem import AncestorProblem
from lifesearch.workers.method import Method


class Situation(NamedTuple):
    """What a method goes by, to decide whether it should run now."""

    facts: Facts
    seed: int = 0
    jobs: int = 1


@dataclass(frozen=True)
class AncestorMethod(Method[AncestorProblem, Situation]):
    """Most never pause, since a solver cannot, and so they ask for workers of their own."""

    problem: AncestorProblem

    @property
    def key(self) -> str:
        return self.name if self.problem.constraints else f"{self.name} anywhere"
