"""What the methods that look for periodic patterns share."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from lifesearch.search import tuning
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.workers.method import Method, Turn


class Situation(NamedTuple):
    # The labels of the parts of the problem whose answers have all been given.
    covered: frozenset[str] = frozenset()
    seed: int = 0
    jobs: int = 1


@dataclass(frozen=True)
class PeriodicMethod(Method[PeriodicProblem, Situation]):
    """It yields each answer as a Candidate that holds a `Found`. Its `cost` is in effort."""

    problem: PeriodicProblem
    # Names the part of the problem that the method works on, such as `9x9 C2`.
    label: str
    # For the progress line, before the label.
    doing: ClassVar[str]

    @cached_property
    def key(self) -> str:
        problem = self.problem
        cells = f", {problem.population or 0} to {problem.most_cells} cells" if problem.most_cells else ""
        return f"{self.name} {self.label}{cells}"

    @property
    def is_exhaustive(self) -> bool:
        """Whether the method, with its parts one after another, covers the whole problem."""
        return False

    @property
    def has_last_word(self) -> bool:
        """Whether the whole problem is covered once this part is."""
        return self.is_exhaustive


@dataclass(frozen=True)
class BoxMethod(PeriodicMethod):
    """A method that covers one box, and gives those of its objects that can answer the problem."""

    box: PeriodicProblem

    @property
    def is_exhaustive(self) -> bool:
        return self.box == self.problem

    @property
    def first_effort(self) -> int:
        return tuning.FIRST_TURN + tuning.EFFORT_A_CELL[self.name] * self.box.box.area * self.box.steps

    def effort(self, turn: Turn) -> int:
        raise NotImplementedError

    def is_brief(self, turn: Turn) -> bool:
        return self.effort(turn) <= tuning.LONGEST_TURN
