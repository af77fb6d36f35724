"""What the searches for orphans come to."""

from dataclasses import asdict, dataclass, field
from typing import Any

from lifesearch.analysis.finding import Finding
from lifesearch.check.claims import NoAncestor
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.symmetry import Symmetry
from lifesearch.formats.rle import pattern_json
from lifesearch.search.eden.descent import chain_to, finite_pattern
from lifesearch.search.results import Result


@dataclass(frozen=True)
class Coverage:
    """What a method did in one box: `covered` of `total` candidates or, with no `total`, so many runs."""

    method: str
    width: int
    height: int
    symmetry: Symmetry
    covered: int
    total: int | None


@dataclass(frozen=True)
class _Orphans(Result):
    """No pattern has an ancestor so many `generations` back.

    Beyond one generation, `ancestors` holds one for each pattern, a generation less far back.
    """

    patterns: tuple[Patch, ...]
    generations: int = field(default=1, kw_only=True)
    ancestors: tuple[Patch, ...] = field(default=(), kw_only=True)

    no_claim = "only an orphan has one"

    @property
    def finite_patterns(self) -> tuple[Pattern, ...]:
        """What each of the `ancestors` becomes on an empty grid. It holds its pattern."""
        return tuple(finite_pattern(*each, self.rule) for each in self._pairs)

    @property
    def claims(self) -> list[NoAncestor]:
        return [NoAncestor(each, self.rule, self.generations) for each in self.patterns]

    @property
    def _pairs(self) -> list[tuple[Patch, Patch]]:
        return list(zip(self.patterns, self.ancestors, strict=False))

    def _summary(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "rule": str(self.rule),
            "generations": self.generations,
            "ancestors": [pattern_json(each, self.rule) for each in self.ancestors],
            "finite_patterns": [pattern_json(each, self.rule) for each in self.finite_patterns],
        }

    def _findings(self, origin: str) -> list[Finding]:
        chains = [Finding(origin, tuple(chain_to(*each, self.rule)), self.rule) for each in self._pairs]
        shapes: tuple[Patch | Pattern, ...] = (*self.patterns, *self.finite_patterns)
        return chains + [
            Finding.without_ancestor(origin, each, self.rule, self.generations) for each in shapes
        ]


@dataclass(frozen=True)
class EdenResult(_Orphans):
    """`complete` says that the whole box was covered, so `patterns` holds every class of orphan in it.

    `note` is what has been published of so small a box, if anything.
    """

    complete: bool
    coverage: tuple[Coverage, ...]
    seconds: float
    note: str = field(default="", kw_only=True, compare=False)

    def summary(self) -> dict[str, Any]:
        return {
            **self._summary(),
            "complete": self.complete,
            "coverage": [asdict(each) for each in self.coverage],
            "seconds": round(self.seconds, 3),
            "note": self.note,
        }

    def findings(self) -> list[Finding]:
        return self._findings("eden")


@dataclass(frozen=True)
class OrphanResult(_Orphans):
    """`minimal` says that no defined cell can be dropped. It is false only if time ran out."""

    minimal: bool
    seconds: float

    def summary(self) -> dict[str, Any]:
        return {**self._summary(), "minimal": self.minimal, "seconds": round(self.seconds, 3)}

    def findings(self) -> list[Finding]:
        return self._findings("orphan")
