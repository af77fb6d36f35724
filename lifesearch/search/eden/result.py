"""What the searches for orphans come to."""

from dataclasses import asdict, dataclass, field
from typing import Any

from lifesearch.analysis.finding import Finding
from lifesearch.check.claims import NoAncestor
from lifesearch.core.patch import Patch
from lifesearch.core.status import Status
from lifesearch.core.symmetry import Symmetry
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
    patterns: tuple[Patch, ...]

    no_claim = "only an orphan has one"

    @property
    def claims(self) -> list[NoAncestor]:
        return [NoAncestor(each, self.rule) for each in self.patterns]

    def _findings(self, origin: str) -> list[Finding]:
        return [Finding(origin, (each,), self.rule, Status.GARDEN_OF_EDEN.value) for each in self.patterns]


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
            "status": self.status,
            "complete": self.complete,
            "rule": str(self.rule),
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
        seconds = round(self.seconds, 3)
        return {"status": self.status, "minimal": self.minimal, "rule": str(self.rule), "seconds": seconds}

    def findings(self) -> list[Finding]:
        return self._findings("orphan")
