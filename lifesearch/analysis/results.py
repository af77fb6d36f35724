"""What the classifier says of a pattern."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from lifesearch.analysis.canonical import apgcode
from lifesearch.analysis.cycle import Cycle
from lifesearch.analysis.facts import CycleFacts, facts_of, has_cell_of_full_period
from lifesearch.analysis.objects import Composition, separate
from lifesearch.analysis.rule_range import RuleRange, neighbourhoods_of, range_of
from lifesearch.core.rule import Rule


class Kind(StrEnum):
    STILL_LIFE = "still-life"
    OSCILLATOR = "oscillator"
    SPACESHIP = "spaceship"
    UNSTABLE = "unstable"
    EMPTY = "empty"
    UNKNOWN = "unknown"


class FateKind(StrEnum):
    DIES = "dies"
    SETTLES = "settles"
    GUN = "gun"
    PUFFER = "puffer"
    GROWS = "grows"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Fate:
    """What becomes of an unstable pattern. A field that does not apply is None."""

    kind: FateKind
    # When it dies or settles; for the other kinds, how far it was run.
    generation: int | None = None
    # Of the gun or puffer, or of what stays behind when it settles.
    period: int | None = None
    proved: bool = False
    # At that generation.
    population: int | None = None
    # Objects by apgcode: all that is left.
    census: Mapping[str, int] | None = None
    methuselah: bool | None = None
    # Objects by apgcode, in each period.
    emits: Mapping[str, int] | None = None
    dx: int | None = None
    dy: int | None = None
    speed: str | None = None
    rake: bool | None = None
    # The population rises as this power of time.
    order: float | None = None
    # What ended the run before the fate was certain: "generations", "population", "size" or "time".
    limit: str | None = None

    def to_json(self) -> dict[str, Any]:
        always = ("generation", "period")
        return {name: value for name, value in asdict(self).items() if value is not None or name in always}


@dataclass(frozen=True)
class Classification:
    """`period`, `dx`, `dy` and `apgcode` describe the whole pattern, even if it is several objects.

    The properties are worked out when first read, and are None unless the pattern is periodic.
    """

    kind: Kind
    rule: Rule
    population: int
    width: int
    height: int
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    apgcode: str | None = None
    fate: Fate | None = None
    _cycle: Cycle | None = field(default=None, repr=False, compare=False)
    # Given instead of a cycle that is too long to go through. There are no `facts` then.
    _objects: Mapping[str, int] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def facts(self) -> CycleFacts | None:
        return facts_of(self._cycle) if self._cycle else None

    @cached_property
    def neighbourhoods(self) -> int | None:
        """A bit for each index of the rule's table that occurs in some phase."""
        return neighbourhoods_of(self._cycle) if self._cycle else None

    @cached_property
    def rules(self) -> RuleRange | None:
        return range_of(self.neighbourhoods, self.rule) if self.neighbourhoods else None

    @property
    def composition(self) -> Composition | None:
        return self._separation[0]

    @cached_property
    def objects(self) -> Mapping[str, int] | None:
        """How many of each object it consists of, by apgcode."""
        parts = self._separation[1]
        if not (parts and self.apgcode):
            return self._objects
        return tally([self.apgcode] if len(parts) == 1 else map(apgcode, parts))

    @property
    def is_decided(self) -> bool:
        """Whether this is an answer: a kind and, for an unstable pattern, a fate."""
        return self.kind is not Kind.UNKNOWN and not (self.fate and self.fate.kind is FateKind.UNKNOWN)

    @property
    def is_one_object(self) -> bool:
        """Whether this is a strict still life, one spaceship, or a true oscillator.

        A true oscillator cannot be split, and has a cell that takes the whole period to repeat.
        """
        if self.composition is not Composition.STRICT:
            return False
        return self.kind is not Kind.OSCILLATOR or bool(self._cycle and has_cell_of_full_period(self._cycle))

    @cached_property
    def _separation(self) -> tuple[Composition | None, list[Cycle]]:
        if not (self._cycle and self.apgcode):
            return Composition.CONSTELLATION if self._objects else None, []
        return separate(self._cycle)

    def to_json(self) -> dict[str, Any]:
        keys = {name: getattr(self, name) for name in ("kind", "period", "dx", "dy", "apgcode")}
        keys |= {"rule": str(self.rule), "population": self.population}
        keys |= {"width": self.width, "height": self.height, "fate": self.fate and self.fate.to_json()}
        if self.facts:
            keys |= asdict(self.facts)
        if self.rules:
            keys |= {name: str(rule) for name, rule in vars(self.rules).items()}
        if self.composition:
            keys |= {"composition": self.composition, "one_object": self.is_one_object}
            keys["objects"] = self.objects
        return keys


def tally(apgcodes: Iterable[str] | Mapping[str, int]) -> dict[str, int]:
    """Counts, the commonest first."""
    return dict(sorted(Counter(apgcodes).items(), key=lambda item: (-item[1], item[0])))
