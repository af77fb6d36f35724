"""The claim that a box holds no periodic pattern with at least so many cells."""

from dataclasses import dataclass
from typing import ClassVar

from lifesearch.check.claims import require_number
from lifesearch.check.cnf import Cnf
from lifesearch.check.periodic_claim import MAX_POPULATION, NonePeriodic
from lifesearch.check.periodic_formula import PeriodicFormula
from lifesearch.check.totalizer import count_up_to


@dataclass(frozen=True)
class NonePopulous(NonePeriodic):
    """Each phase, or a template's first generation, has at least `min_population` cells."""

    kind: ClassVar[str] = "none-populous"
    min_population: int

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("population", self.min_population, 1, MAX_POPULATION + 1)

    def formula(self) -> Cnf:
        plain = PeriodicFormula(self)
        for phase in plain.literals[: self.period if self.template is None else 1]:
            plain.cnf.add([count_up_to(plain.cnf, phase.ravel(), self.min_population)[-1]])
        return plain.cnf

    def __str__(self) -> str:
        where = "each phase" if self.template is None else "its first generation"
        return f"{super().__str__()} that has {self.min_population:,} or more cells in {where}"
