"""What a search for catalysts comes to."""

from dataclasses import dataclass, field
from typing import Any

from lifesearch.analysis.finding import Finding
from lifesearch.core.pattern import Pattern
from lifesearch.search.catalysts.judge import Catalyst
from lifesearch.search.catalysts.problem import CatalystProblem
from lifesearch.search.results import Result


@dataclass(frozen=True)
class CatalystResult(Result):
    """Each pattern holds the reaction and one of the `catalysts`, at generation 0.

    `complete`: no catalyst has another outcome. `optimal`: none has fewer cells. Both, like `none`, speak of
    the box and the times of `problem`. With no answer, or under `smallest`, none has fewer cells than
    `least_cells`.
    """

    patterns: tuple[Pattern, ...]
    catalysts: tuple[Catalyst, ...]
    problem: CatalystProblem
    complete: bool = False
    optimal: bool = False
    least_cells: int | None = None
    seconds: float = field(default=0.0, kw_only=True, compare=False)

    no_claim = "the checker has no formula for a catalyst"

    def summary(self) -> dict[str, Any]:
        problem = self.problem
        return {
            "status": self.status,
            "complete": self.complete,
            "optimal": self.optimal,
            "rule": str(self.rule),
            "seconds": round(self.seconds, 3),
            "catalysts": [each.to_json() for each in self.catalysts],
            "within": problem.within,
            "hold": problem.hold,
            "contact": None if problem.is_any_contact else [problem.contact[0], problem.contact[-1]],
            "least_cells": self.least_cells,
        }

    def findings(self) -> list[Finding]:
        return [
            Finding("catalyst", (pattern,), self.rule, classification=each.fate, given=self.problem.reaction)
            for pattern, each in zip(self.patterns, self.catalysts, strict=True)
        ]
