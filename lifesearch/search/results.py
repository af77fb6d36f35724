"""What the results of all searches share, so that printing, storing and proving are each written once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from lifesearch.analysis.finding import Finding
from lifesearch.core.errors import InputError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.formats.rle import pattern_json

if TYPE_CHECKING:
    from lifesearch.check.claims import Claim
    from lifesearch.check.proof import Satisfiable


@dataclass(frozen=True)
class Result:
    """Any of these can be given to `prove` and to `Catalog.add`."""

    status: Status
    patterns: tuple[Pattern | Patch, ...]
    rule: Rule = field(default=LIFE, kw_only=True, compare=False)

    # Why a result of this kind has no claim.
    no_claim: ClassVar[str] = "nothing was ruled out"

    def to_json(self) -> dict[str, Any]:
        """The object that the command prints with `--json`."""
        return {"patterns": [pattern_json(each, self.rule) for each in self.patterns], **self.summary()}

    def summary(self) -> dict[str, Any]:
        """All of `to_json` but the patterns."""
        raise NotImplementedError

    @property
    def claims(self) -> Sequence["Claim"]:
        """What was ruled out, in the form that a proof can back. `str` gives each as a sentence."""
        return ()

    def explain(self, model: "Satisfiable") -> Exception:
        """The error to raise when the formula of a claim turns out to have a model."""
        return model

    def findings(self) -> Sequence[Finding]:
        """What the catalog keeps of this result."""
        raise NotImplementedError


def require_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
