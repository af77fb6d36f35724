"""What the methods that look for periodic patterns share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple

from lifesearch.core.pattern import Pattern
from lifesearch.search import tuning
from lifesearch.search.periodic.judge import Found
from lifesearch.search.periodic.judges import judge_of
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.workers.method import Method, Turn


def effort_of_turns(first: int, turns: int) -> int:
    """Turns double in length up to a limit, past which they would gain nothing."""
    longest = max(first, tuning.LONGEST_TURN)
    doubling = min(turns, (longest // first).bit_length())
    return first * ((1 << doubling) - 1) + longest * (turns - doubling)


class PeriodicSituation(NamedTuple):
    # The labels of the parts of the problem whose answers have all been given.
    covered: frozenset[str] = frozenset()
    seed: int = 0
    jobs: int = 1
    # Whether each answer will be followed by a search for one with fewer cells, or with more.
    smallest: bool = False
    largest: bool = False


@dataclass(frozen=True)
class PeriodicMethod(Method[PeriodicProblem, PeriodicSituation]):
    """Each Candidate holds a Pattern, in any place and phase, or the generations of a whole model.

    The judge drops those that are no answers, and turns the others into a `Found`. Its `cost` is in effort.
    """

    problem: PeriodicProblem
    # Names the part of the problem that the method works on, such as `9x9 C2`.
    label: str
    # Tells apart the methods of a search that works on several problems at once.
    prefix: str = field(default="", kw_only=True)
    # For the progress line, before the label.
    doing: ClassVar[str]
    # Whether finishing its tasks shows that its part holds no other answer. Only then can it lead to a "no".
    is_complete: ClassVar[bool] = False
    # Whether it tightens the bound on the population by itself, so that it runs on after each answer.
    optimises: ClassVar[bool] = False

    def checker(self) -> Callable[[Pattern | Sequence[Pattern]], Found | None]:
        if self.optimises:
            # A judge passes each pattern once, but another phase of it may have a better population.
            return lambda value: judge_of(self.problem).verdict(value)
        return judge_of(self.problem).verdict

    @cached_property
    def id(self) -> str:
        problem = self.problem
        cells = f", {problem.least_cells} to {problem.most_cells or 'any'} cells" * problem.is_counted
        return f"{self.prefix}{self.name} {self.label}{'' if self.optimises else cells}"

    def label_when_done(self, count: int) -> str:
        """What is covered once the tasks have ended, with this sum of their counts."""
        return self.label

    @property
    def is_exhaustive(self) -> bool:
        """Whether the method, with its parts one after another, covers the whole problem."""
        return False

    @property
    def completes_the_search(self) -> bool:
        """Whether the whole problem is covered once this part is."""
        return self.is_exhaustive


@dataclass(frozen=True)
class BoxMethod(PeriodicMethod):
    """A method that searches one box: the problem's own, or a narrower one."""

    box: PeriodicProblem

    @property
    def is_exhaustive(self) -> bool:
        return self.is_complete and self.box == self.problem

    @property
    def first_effort(self) -> int:
        return tuning.FIRST_TURN + tuning.EFFORT_A_CELL[self.name] * self.box.box.area * self.box.steps

    def effort(self, turn: Turn) -> int:
        raise NotImplementedError

    def should_run_out(self, turn: Turn) -> bool:
        return self.effort(turn) <= tuning.LONGEST_TURN
