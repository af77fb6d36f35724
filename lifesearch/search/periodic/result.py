"""What a search for periodic patterns comes to."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lifesearch.analysis.finding import Finding
from lifesearch.analysis.results import Classification
from lifesearch.check.periodic_claim import NonePeriodic
from lifesearch.check.proof import Satisfiable
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.core.status import Status
from lifesearch.formats.rle import pattern_json
from lifesearch.search.periodic.claims import claim_of, why_unproved
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.results import Result


class PeriodicRequest(NamedTuple):
    """A problem, and which of its answers are wanted. A `limit` of None is all.

    With `periods`, one answer is wanted for each, except for those that are `known`.
    """

    problem: PeriodicProblem
    smallest: bool = False
    limit: int | None = 1
    periods: tuple[int, ...] = ()
    known: frozenset[int] = frozenset()
    largest: bool = False

    @property
    def optimises(self) -> bool:
        return self.smallest or self.largest


@dataclass(frozen=True)
class FindResult(Result):
    """`complete`: there is no other answer. `optimal`: there is none with fewer cells, or with more.

    With no answer, `ruled_out` names the boxes and strips that were shown to hold none, such as `9x9 C2`.
    `chains` holds each pattern's later generations, if it completes a template that does not repeat.
    `periods_ruled_out` lists those of a range for which the box was shown to hold no oscillator.
    `populations` holds what was counted of each pattern: on a background, the cells that differ from it.
    `partial` is the longest front of a ship that a search by rows met, if it found no ship.
    """

    patterns: tuple[Pattern, ...]
    classifications: tuple[Classification, ...]
    complete: bool
    optimal: bool
    ruled_out: tuple[str, ...]
    chains: tuple[tuple[Pattern, ...], ...] = field(default=(), kw_only=True)
    periods_ruled_out: tuple[int, ...] = field(default=(), kw_only=True)
    populations: tuple[int, ...] = field(default=(), kw_only=True, compare=False)
    partial: Pattern | None = field(default=None, kw_only=True)
    seconds: float = field(default=0.0, kw_only=True, compare=False)
    # Only a FindResult that was made by hand lacks this.
    _request: PeriodicRequest | None = field(default=None, kw_only=True, compare=False, repr=False)

    no_claim = "only `none` and a proved --smallest or --largest have one"

    @property
    def request(self) -> PeriodicRequest:
        assert self._request is not None
        return self._request

    @property
    def periods(self) -> tuple[int | None, ...]:
        """One for each pattern."""
        return tuple(each.period for each in self.classifications)

    @property
    def rules(self) -> tuple[Rule, ...]:
        """One for each pattern. In a range each has its own, and on a background it is on a torus."""
        return tuple(each.rule for each in self.classifications)

    @property
    def periods_unknown(self) -> list[int]:
        """Those that were asked for, and neither found nor ruled out."""
        problem, periods, known = self.request.problem, self.request.periods, self.request.known
        if not periods:
            return [problem.steps] if self.status is Status.UNKNOWN else []
        return sorted(set(periods).difference(known, self.periods, self.periods_ruled_out))

    def to_json(self) -> dict[str, Any]:
        return {"patterns": list(map(pattern_json, self.patterns, self.rules)), **self.summary()}

    def summary(self) -> dict[str, Any]:
        problem = self.request.problem
        chains = [
            [pattern_json(each, rule) for each in chain]
            for chain, rule in zip(self.chains, self.rules, strict=False)
        ]
        partial = None if self.partial is None else pattern_json(self.partial, self.rule)
        return {
            "status": self.status,
            "complete": self.complete,
            "optimal": self.optimal,
            "rule": str(problem.partial_rule or problem.rule),
            "rules": list(map(str, self.rules)),
            "seconds": round(self.seconds, 3),
            "apgcodes": [each.apgcode for each in self.classifications],
            "periods": list(self.periods),
            "ruled_out": list(self.ruled_out),
            **({"periods_ruled_out": list(self.periods_ruled_out)} if self.request.periods else {}),
            **({"partial": partial} if problem.moves and not (problem.size or self.patterns) else {}),
            **({"differences": list(self.populations)} if problem.background else {}),
            **({} if problem.wants_object else {"chains": chains}),
        }

    @property
    def claims(self) -> list[NonePeriodic]:
        return [claim_of(self._refuted)] if self._refuted else []

    def explain(self, model: Satisfiable) -> Exception:
        assert self._refuted is not None
        return why_unproved(self._refuted, model.model)

    def findings(self) -> list[Finding]:
        return [
            Finding("find", (pattern,), found.rule, classification=found)
            for pattern, found in zip(self.patterns, self.classifications, strict=True)
        ]

    @property
    def _refuted(self) -> PeriodicProblem | None:
        """The problem that was shown to have no answer, if the checker has a formula for it."""
        problem = self.request.problem
        if (
            not problem.size
            or problem.limits
            or problem.width
            or problem.partial_rule
            or problem.background
            or self.request.periods
        ):
            return None
        if self.optimal:
            return problem.better_than(self.patterns[0].population, largest=self.request.largest)
        return problem if self.status is Status.NONE else None
