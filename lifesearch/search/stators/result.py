"""What a search for stators comes to."""

from dataclasses import dataclass, field
from typing import Any

from lifesearch.analysis.finding import Finding
from lifesearch.analysis.results import Classification
from lifesearch.check.periodic_claim import NonePeriodic
from lifesearch.core.pattern import Pattern
from lifesearch.search.results import Result
from lifesearch.search.stators.problem import StatorProblem


@dataclass(frozen=True)
class StatorResult(Result):
    """The patterns lie where the given oscillator does, in a phase with the fewest cells.

    `complete`: the problem's box holds no other answer. `optimal`: it holds none with fewer cells.
    """

    patterns: tuple[Pattern, ...]
    classifications: tuple[Classification, ...]
    problem: StatorProblem
    complete: bool = False
    optimal: bool = False
    seconds: float = field(default=0.0, kw_only=True, compare=False)
    _claims: tuple[NonePeriodic, ...] = field(default=(), kw_only=True, compare=False, repr=False)

    no_claim = "only a proved --smallest has one, up to 50,000 for the box's area times the period"

    def summary(self) -> dict[str, Any]:
        problem = self.problem
        return {
            "status": self.status,
            "complete": self.complete,
            "optimal": self.optimal,
            "rule": str(self.rule),
            "seconds": round(self.seconds, 3),
            "apgcodes": [each.apgcode for each in self.classifications],
            "periods": [problem.period] * len(self.patterns),
            "box": problem.box._asdict(),
            "given_population": problem.given.population,
            "rotor": problem.rotor_cells.population,
        }

    @property
    def claims(self) -> tuple[NonePeriodic, ...]:
        return self._claims

    def findings(self) -> list[Finding]:
        return [
            Finding("stator", (pattern,), self.rule, classification=found, given=self.problem.given)
            for pattern, found in zip(self.patterns, self.classifications, strict=True)
        ]
