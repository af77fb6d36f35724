"""The claim that a box holds no still life, oscillator or spaceship of some kind."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from lifesearch.check.claims import require_number, require_on_grid
from lifesearch.check.cnf import Cnf
from lifesearch.check.periodic_formula import PeriodicFormula
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.patch import Patch
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import ANTI_TRANSPOSE, FLIP_X, FLIP_Y, TRANSPOSE, Symmetry, Transform
from lifesearch.core.text import counted
from lifesearch.formats.lls import Template, parse_lls

MAX_PERIOD, MAX_POPULATION = 1000, 2000
# Width x height x generations.
MAX_CELLS = 50_000


@dataclass(frozen=True)
class NonePeriodic:
    """The patch is the empty box, and a template is an LLS search file.

    The population is that of the thinnest phase, or of a template's first generation.
    """

    kind: ClassVar[str] = "none-periodic"
    patch: Patch
    rule: Rule
    period: int | None
    shift: tuple[int, int]
    symmetry: Symmetry
    glide: bool
    population: int | None
    max_population: int | None
    template: str | None

    def __post_init__(self) -> None:
        if self.period is not None or self.template is None:
            require_number("period", self.period, 1, MAX_PERIOD)
        dx, dy = self.shift
        for step in (dx, dy):
            require_number("shift", step, -(self.period or 0), self.period or 0)
        for number in (self.population, self.max_population):
            if number is not None:
                require_number("population", number, 1, MAX_POPULATION)
        width, height = self.size
        require_number("width x height x generations", width * height * max(self.steps, 1), 1, MAX_CELLS)
        require_on_grid(Box(0, 0, width, height), self.rule, wall_to_wall=True)
        grid = self.rule.topology
        for side, step in ((grid.width, dx), (grid.height, dy)):
            if side and step and (not grid.wraps or 2 * abs(step) > side):
                raise InputError(f"there is no room to move by {self.shift} on the grid of {self.rule}")
        self._require_symmetries()

    def _require_symmetries(self) -> None:
        mirror = self.glide_mirror
        if self.glide and not mirror:
            raise InputError(
                "a glide needs an even period, and a shift that is diagonal or even and orthogonal"
            )
        for each in (*self.symmetry.transforms, *filter(None, [mirror])):
            keeps_shift = tuple(each.apply(np.array(self.shift))) == self.shift
            keeps_box = self.size[0] == self.size[1] or not each.swaps_axes
            if not (keeps_shift and keeps_box and each in self.rule.transforms):
                raise InputError("a claim's symmetry must be one of its rule, its box and its shift")

    @cached_property
    def parsed_template(self) -> Template | None:
        return None if self.template is None else parse_lls(self.template)

    @property
    def size(self) -> tuple[int, int]:
        return self.parsed_template.size if self.parsed_template else self.patch.box[2:]

    @property
    def steps(self) -> int:
        """How many times the rule is applied between the first generation and the last."""
        return max(self.period or 0, len(self.parsed_template.cells) - 1 if self.parsed_template else 0)

    @property
    def glide_mirror(self) -> Transform | None:
        """The reflection that the ship has gone through after half its period."""
        dx, dy = self.shift
        if not self.glide or not (dx or dy) or not self.period or self.period % 2:
            return None
        if abs(dx) == abs(dy):
            return TRANSPOSE if dx == dy else ANTI_TRANSPOSE
        if dx * dy or (dx + dy) % 2:
            return None
        return FLIP_Y if dx else FLIP_X

    def formula(self) -> Cnf:
        return PeriodicFormula(self).cnf

    def __str__(self) -> str:
        if any(self.shift):
            words = f"period-{self.period} spaceship moving by {self.shift}"
        else:
            words = {None: "pattern", 1: "still life"}.get(self.period, f"period-{self.period} oscillator")
        if most := self.population or self.max_population:
            words += f" of {'' if self.population else 'at most '}{counted(most, 'cell')}"
        box = "x".join(map(str, self.size))
        words += f" within {box}" if self.template is None else f" that fits the {box} template"
        if symmetries := [self.symmetry.value] * (self.symmetry is not Symmetry.C1) + ["glide"] * self.glide:
            words += f" with {' and '.join(symmetries)} symmetry about the box's centre"
        return f"there is no {words} in {self.rule}"
