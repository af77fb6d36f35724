"""What a search or a census hands to the catalog."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.core.status import Status

if TYPE_CHECKING:
    from lifesearch.analysis.results import Classification


@dataclass(frozen=True)
class Finding:
    """One checked pattern or, if there are several `shapes`, successive generations down to a target."""

    origin: str
    shapes: tuple[Pattern | Patch, ...]
    rule: Rule
    label: str | None = None
    classification: "Classification | None" = None
    soup: Pattern | None = None
    # With the label no-ancestor: how many generations back there is none.
    depth: int | None = None
    # The pattern that the search was given to build on, if it did not start from nothing.
    given: Pattern | None = None

    @classmethod
    def without_ancestor(cls, origin: str, shape: Pattern | Patch, rule: Rule, generations: int) -> Self:
        if generations == 1:
            return cls(origin, (shape,), rule, Status.GARDEN_OF_EDEN.value)
        return cls(origin, (shape,), rule, Status.NO_ANCESTOR.value, depth=generations)
