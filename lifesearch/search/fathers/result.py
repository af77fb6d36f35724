"""What a search for ancestors comes to."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from lifesearch.analysis.finding import Finding
from lifesearch.check.claims import Claim
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.status import Status
from lifesearch.formats.rle import pattern_json
from lifesearch.search.fathers.claims import claim_of
from lifesearch.search.fathers.problem import AncestorProblem, live_of
from lifesearch.search.results import Result

_KEYS_IF_KNOWN = ("margin", "lower_bound", "count", "forces_itself", "distance", "has_father")


class AncestorRequest(NamedTuple):
    """A problem, and what is wanted of its answers."""

    problem: AncestorProblem
    smallest: bool = False
    limit: int | None = 1
    count_them: bool = False
    forced: bool = False
    nearest: bool = False

    @property
    def first_margin(self) -> int | None:
        """The margin to begin with, where one is needed to keep the ancestors finitely many."""
        is_sized = self.smallest or self.problem.max_population is not None
        return self.problem.generations + is_sized if is_sized or self.count_them or self.limit != 1 else None


@dataclass(frozen=True, kw_only=True)
class Ancestry(Result):
    """The ancestors of a patch are patches. All share the target's coordinates."""

    status: Status
    # Ancestors as many generations back as were asked for.
    patterns: tuple[Pattern | Patch, ...] = ()
    # The generations between the first ancestor and the target, the oldest first.
    chain: tuple[Pattern | Patch, ...] = ()
    # The margin that `optimal`, `count`, `complete`, `forced` and none-in-bounds speak of, if any.
    margin: int | None = None
    # Whether everything that was asked for is settled.
    complete: bool = False
    optimal: bool = False
    lower_bound: int | None = None
    count: int | None = None
    forced: Patch | None = None
    forces_itself: bool | None = None
    # With `nearest`: in how many cells the descendant of the pattern differs from the target.
    distance: int | None = None
    # Whether some father exists, though perhaps only an infinite one. None: not settled.
    has_father: bool | None = None
    # For garden-of-eden and no-ancestor: cells of the target that have no such ancestor, whatever is around.
    witness: Patch | None = None
    seconds: float = field(default=0.0, compare=False)
    # Only an Ancestry that was made by hand lacks this.
    _request: AncestorRequest | None = field(default=None, compare=False, repr=False)

    @property
    def request(self) -> AncestorRequest:
        assert self._request is not None
        return self._request

    @property
    def was_cut_short(self) -> bool:
        """Whether time ran out after an ancestor was found, but before the count or the forced cells."""
        request = self.request
        is_owed = (request.count_them and self.count is None) or (request.forced and self.forced is None)
        return is_owed and self.status is Status.FOUND

    def summary(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "generations": self.request.problem.generations,
            "chain": [pattern_json(each, self.rule) for each in self.chain],
            "optimal": self.optimal,
            "complete": self.complete,
            **{name: value for name in _KEYS_IF_KNOWN if (value := getattr(self, name)) is not None},
            **({"forced": pattern_json(self.forced, self.rule)} if self.forced else {}),
            "seconds": round(self.seconds, 3),
        }

    @property
    def claims(self) -> list[Claim]:
        claim = claim_of(replace(self.request.problem, margin=self.margin), self)
        return [claim] if claim else []

    def findings(self) -> list[Finding]:
        problem = self.request.problem
        if self.witness:
            depth = 1 if self.status is Status.GARDEN_OF_EDEN else problem.generations
            return [Finding.without_ancestor("father", problem.target, self.rule, depth)]
        if self.status is not Status.FOUND:
            return []
        later = replace(problem, margin=self.margin)
        chains = [self.chain, *(later.checked(live_of(each))[1:] for each in self.patterns[1:])]
        return [
            Finding("father", (first, *chain, problem.target), self.rule)
            for first, chain in zip(self.patterns, chains, strict=True)
        ]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what had been found by then."""

    def __init__(self, ancestry: Ancestry) -> None:
        self.ancestry = ancestry
