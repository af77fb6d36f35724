"""The front of a ship that has found no tail."""

from dataclasses import dataclass
from typing import Any

from lifesearch.check.patterns import require_steps
from lifesearch.core.pattern import Pattern
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.rows.strip import Form, Strip
from lifesearch.workers.method import Fact


@dataclass(frozen=True)
class Partial(Fact):
    strip: Strip
    rows: tuple[int, ...]

    @classmethod
    def restored(cls, stored: list[Any], problem: PeriodicProblem) -> "Partial":
        width, form, rows = stored
        return cls(Strip(problem.rule, problem.steps, problem.shift, width, Form(form)), tuple(rows))

    @property
    def stored(self) -> list[Any]:
        return [self.strip.width, self.strip.form, self.rows]

    @property
    def length(self) -> float:
        return len(self.rows) / self.strip.phases

    def pattern(self) -> Pattern:
        """Its first generation, once the plain stepper agrees with each generation up to the loose end."""
        history = self.strip.history(self.rows)
        require_steps(history, self.strip.rule, self.strip.loose_ends(self.rows))
        return history[0].at_origin()
