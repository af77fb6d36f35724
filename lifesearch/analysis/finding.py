"""What a search or a census hands to the catalog."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule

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
