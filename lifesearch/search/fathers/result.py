"""What a search for ancestors comes to."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from lifesearch.analysis.finding import Finding
from lifesearch.check.claims import Claim
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.status import Status
from lifesearch.formats.rle import pattern_json
from lifesearch.search.fathers.claims import claim_of
from lifesearch.search.fathers.problem import AncestorProblem, live_of
from lifesearch.search.fathers.trivial import is_trivial
from lifesearch.search.results import Result

_KEYS_IF_KNOWN = ("margin", "lower_bound", "count", "forces_itself", "distance", "has_father")
_SHAPES = ("forced", "self_forcing", "gave_way")


class AncestorRequest(NamedTuple):
    """A problem, and what is wanted of its answers."""

    problem: AncestorProblem
    smallest: bool = False
    limit: int | None = 1
    count_them: bool = False
    forced: bool = False
    nearest: bool = False
    copies: bool = False
    give_way: bool = False

    @property
    def is_about_all(self) -> bool:
        """Whether the answer speaks of every ancestor, so that none may be passed over for being trivial."""
        # Every ancestor of nothing is a spark, so a list of those that differ would never get to a second.
        lists_copies = (
            self.copies or self.limit is None or (self.limit > 1 and not self.problem.live.population)
        )
        return self.smallest or self.count_them or self.forced or lists_copies

    @property
    def least_margin(self) -> int:
        return self.problem.generations + (self.smallest or self.problem.max_population is not None)

    @property
    def needs_margin(self) -> bool:
        """Whether one is needed to keep the ancestors finitely many."""
        is_sized = self.smallest or self.problem.max_population is not None
        is_whole_list = self.limit != 1 and self.is_about_all
        return is_sized or is_whole_list or self.count_them or (self.forced and self.problem.nontrivial)

    @property
    def tolerance(self) -> int:
        """How many cells may come out wrong: a third of the target's for `nearest`, a tenth to give way."""
        if self.nearest:
            return self.problem.live.population // 3
        is_plain = self.limit == 1 and not self.is_about_all and self.problem.max_population is None
        return self.problem.live.population // 10 if self.give_way and is_plain else 0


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
    # The largest part of the target that every ancestor of that part holds, whatever the constraints.
    self_forcing: Patch | None = None
    # With `nearest` or `gave_way`: in how many cells the descendant of the pattern differs from the target.
    distance: int | None = None
    # With `give_way`: what the ancestor becomes instead of the target, if it is not the same.
    gave_way: Pattern | Patch | None = None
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

    @cached_property
    def trivial(self) -> bool:
        """Whether the first ancestor has an idle island, or the target is there before its time."""
        return self.status is Status.FOUND and is_trivial(self._solved, live_of(self.patterns[0]))

    @property
    def _solved(self) -> AncestorProblem:
        problem = self.request.problem
        if self.gave_way:
            return replace(problem.unconstrained, target=self.gave_way)
        return problem if self.margin == problem.margin else replace(problem, margin=self.margin)

    def summary(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "generations": self.request.problem.generations,
            "chain": [pattern_json(each, self.rule) for each in self.chain],
            "optimal": self.optimal,
            "complete": self.complete,
            "trivial": self.trivial,
            "own_ancestor": self.request.problem.period is not None,
            "rule": str(self.rule),
            **{name: value for name in _KEYS_IF_KNOWN if (value := getattr(self, name)) is not None},
            **{name: pattern_json(value, self.rule) for name in _SHAPES if (value := getattr(self, name))},
            **({} if self.patterns else {"target": pattern_json(self.request.problem.target, self.rule)}),
            "seconds": round(self.seconds, 3),
        }

    @property
    def claims(self) -> list[Claim]:
        claim = claim_of(replace(self.request.problem, margin=self.margin), self)
        return [claim] if claim else []

    @property
    def no_claim(self) -> str:  # type: ignore[override]
        is_ruled_out = self.optimal or self.status is Status.NONE_IN_BOUNDS
        if is_ruled_out and self.request.problem.nontrivial:
            return "no formula of a useful size says that an ancestor is non-trivial"
        return Result.no_claim

    def findings(self) -> list[Finding]:
        problem = self.request.problem
        if self.witness:
            depth = 1 if self.status is Status.GARDEN_OF_EDEN else problem.generations
            return [Finding.without_ancestor("father", problem.target, self.rule, depth)]
        if self.status is not Status.FOUND:
            return []
        later = self._solved
        chains = [self.chain, *(later.checked(live_of(each))[1:] for each in self.patterns[1:])]
        return [
            Finding("father", (first, *chain, later.target), self.rule)
            for first, chain in zip(self.patterns, chains, strict=True)
        ]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what had been found by then."""

    def __init__(self, ancestry: Ancestry) -> None:
        self.ancestry = ancestry
