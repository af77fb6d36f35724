"""What the methods that look for orphans share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from lifesearch.check.refutations import require_no_ancestor
from lifesearch.core.patch import Patch
from lifesearch.search import tuning
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.workers.method import Method

# A larger box has too many candidates for any method to number its tasks.
MAX_COVERED_CELLS = 400


class OrphanSituation(NamedTuple):
    seed: int = 0
    # Whether the parts of the box that have more symmetry may be searched too.
    any_symmetry: bool = True
    # Whether the whole box must be covered, however long that takes.
    must_cover: bool = False

    def would_cover(self, problem: OrphanProblem) -> bool:
        """Whether a sweep of the whole box should run."""
        if problem.box.area > MAX_COVERED_CELLS:
            return False
        return self.must_cover or problem.bits <= tuning.HOPEFUL_BITS or problem.is_cramped


@dataclass(frozen=True)
class OrphanMethod(Method[OrphanProblem, OrphanSituation]):
    """Each Candidate holds a Patch that the method takes for an orphan. One with a father is an error.

    With more generations it is the ancestor that the answer does have, one generation less far back.
    Its `cost` is in seconds. A task's `Covered` counts candidates or, for a heuristic, runs.
    """

    problem: OrphanProblem
    seed: int
    # What a problem must be like for the method to apply.
    needs: ClassVar[str] = ""

    @classmethod
    def accepts_generations(cls, generations: int) -> bool:
        return generations == 1

    @property
    def id(self) -> str:
        return f"{self.name} {self.problem}{self.problem.rule.topology}"

    @property
    def tasks(self) -> int | None:
        return None

    def covers(self, problem: OrphanProblem) -> bool:
        return self.problem == problem and self.tasks is not None

    def checker(self) -> Callable[[Patch], Patch | None]:
        def proved(patch: Patch) -> Patch:
            require_no_ancestor(patch, self.problem.rule)
            return patch

        return proved
