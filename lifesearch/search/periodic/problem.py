"""What a search for periodic objects looks for, checked once, up front."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property

import numpy as np

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.partial_rule import PartialRule
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.symmetry import ANTI_TRANSPOSE, FLIP_X, FLIP_Y, IDENTITY, TRANSPOSE, Symmetry, Transform
from lifesearch.core.text import counted
from lifesearch.formats.lls import Template
from lifesearch.sat.constraints.background import Background
from lifesearch.sat.constraints.change import MaxChange
from lifesearch.sat.constraints.equal import Equal, Symmetric
from lifesearch.sat.constraints.period import ExactPeriod
from lifesearch.sat.constraints.population import Population
from lifesearch.sat.constraints.stable import StableOutside
from lifesearch.sat.constraints.template import FollowsTemplate
from lifesearch.sat.constraints.unknown_rule import UnknownRule
from lifesearch.sat.constraints.width import Width
from lifesearch.sat.constraints.within import NotEmpty
from lifesearch.sat.sites import cells_of
from lifesearch.sat.spacetime import Constraint, Spacetime

MAX_PERIOD = 1000
MAX_POPULATION = 2000
# The widest strip that is searched row by row.
MAX_WIDTH = 28
# Width x height x generations. At 190 clauses a cell, a solver needs about 2 GB for this many.
MAX_CELLS = 50_000
# An unknown rule takes up to five times the clauses.
MAX_CELLS_IN_AN_UNKNOWN_RULE = 10_000


@dataclass(frozen=True, kw_only=True)
class PeriodicProblem:
    """With no `size` any box will do. Only a template of several generations may lack a `period`.

    The population is that of the thinnest phase, or of a template's first generation. With a
    `partial_rule`, `rule` is its least. On a `background`, the template and all else speak of the cells that
    differ from it.
    """

    rule: Rule
    period: int | None
    size: tuple[int, int] | None = None
    shift: tuple[int, int] = (0, 0)
    symmetry: Symmetry = Symmetry.C1
    glide: bool = False
    population: int | None = None
    max_population: int | None = None
    template: Template | None = None
    # Cells this close to the edge of the box never change, as round a billiard table.
    rim: int = 0
    more_constraints: tuple[Constraint, ...] = ()
    min_population: int | None = None
    # Whether an answer may consist of several objects.
    several: bool = False
    max_change: MaxChange | None = None
    partial_rule: PartialRule | None = None
    background: Background | None = None
    # A ship's greatest breadth across its direction of travel.
    width: int | None = None

    @property
    def box(self) -> Box:
        """With no size, a single cell stands in for it."""
        return Box(0, 0, *(self.size or (1, 1)))

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        """Every answer meets them. So does a loose combination, which only the classifier can tell."""
        constraints: list[Constraint] = [*self.equalities(self.box[2:])]
        if self.rim:
            constraints.append(StableOutside(self.box.grown(-self.rim)))
        constraints.append(NotEmpty(1 if self.wants_object else self.steps + 1))
        if self.template:
            constraints.append(FollowsTemplate(self.template))
        if self.period:
            constraints.append(ExactPeriod(self.period, self.shift))
        if self.is_counted:
            constraints.append(Population(self.most_cells, self.least_cells, self.counted_phases))
        return (
            *constraints,
            *filter(None, [self._unknown_rule, self.background, self.breadth]),
            *self.limits,
        )

    @property
    def breadth(self) -> Width | None:
        return Width(self.width, self.shift) if self.width else None

    @property
    def limits(self) -> tuple[Constraint, ...]:
        """The constraints that may hold from one phase of an object and not from another."""
        return (*filter(None, [self.max_change]), *self.more_constraints)

    @property
    def _unknown_rule(self) -> UnknownRule | None:
        return UnknownRule(self.partial_rule, tuple(self.exempt_cells)) if self.partial_rule else None

    def rule_of(self, history: Sequence[Pattern]) -> Rule | None:
        """The problem's one rule, or else the least of its rules that makes these generations."""
        return self._unknown_rule.least_rule(history) if self._unknown_rule else self.rule

    def in_rule(self, rule: Rule) -> "PeriodicProblem":
        return replace(self, rule=rule, partial_rule=None)

    def better_than(self, cells: int, *, largest: bool) -> "PeriodicProblem | None":
        """The problem of beating an answer with so many cells, unless its own bounds rule that out."""
        bound = cells + 1 if largest else cells - 1
        if bound < 1 or not self.allows_population(bound):
            return None
        return replace(self, min_population=bound) if largest else replace(self, max_population=bound)

    def spacetime(self) -> Spacetime:
        assert self.size is not None
        return Spacetime.within(cells_of(self.box), self.rule, self.steps).with_(*self.constraints)

    @property
    def counted_phases(self) -> int:
        """Among how many of the first generations the thinnest may be.

        An oscillator can be started from its thinnest phase, but a ship may fit its box from one phase only.
        A lower bound is on every phase.
        """
        may_start_thinnest = not (self.moves or self.limits or self.background or self.min_population)
        return 1 if self.template or may_start_thinnest else self.steps

    @property
    def moves(self) -> bool:
        return self.shift != (0, 0)

    @property
    def kind(self) -> str:
        return "spaceship" if self.moves else "still-life" if self.period == 1 else "oscillator"

    @property
    def most_cells(self) -> int | None:
        return self.max_population if self.population is None else self.population

    @property
    def least_cells(self) -> int:
        return self.population or self.min_population or 0

    @property
    def is_counted(self) -> bool:
        return bool(self.least_cells or self.most_cells)

    def allows_population(self, cells: int) -> bool:
        return self.least_cells <= cells and (self.most_cells is None or cells <= self.most_cells)

    @property
    def steps(self) -> int:
        """How many times the rule is applied between the first grid and the last."""
        return max(self.period or 0, len(self.template.cells) - 1 if self.template else 0)

    @property
    def wants_object(self) -> bool:
        """Whether answers obey the rule everywhere and repeat, so that the classifier can judge them."""
        return self.period is not None and not (self.template and self.template.exempt[1:].any())

    @property
    def wants_one_object(self) -> bool:
        return self.wants_object and not (self.several or self.background)

    @property
    def needs_whole_models(self) -> bool:
        """Whether a pattern's islands cannot be judged apart, since something may link one to another."""
        has_variables = self.template is not None and self.template.has_variables
        return has_variables or bool(self.more_constraints or self.background) or not self.wants_object

    @property
    def needs_solver(self) -> bool:
        """Whether only a solver on the whole box can search, so that it need not pause for other methods."""
        return bool(self.background or (self.template and (self.needs_whole_models or self.partial_rule)))

    @property
    def exempt_cells(self) -> list[Pattern]:
        """For each generation of a template, the cells in which the rule need not hold."""
        return [Pattern.from_grid(each) for each in self.template.exempt] if self.template else []

    @property
    def is_free_to_move(self) -> bool:
        """Whether an answer stays one when it is moved or turned."""
        return self.rule.topology.is_plane and not (self.template or self.more_constraints or self.background)

    @property
    def mirror(self) -> Transform | None:
        """The reflection of a glide that adds up to the shift, if there can be one."""
        dx, dy = self.shift
        if not self.moves or not self.period or self.period % 2:
            return None
        if abs(dx) == abs(dy):
            mirror = TRANSPOSE if dx == dy else ANTI_TRANSPOSE
        elif dx * dy == 0 and (dx + dy) % 2 == 0:
            mirror = FLIP_Y if dx else FLIP_X
        else:
            return None
        return mirror if mirror in self.rule.transforms else None

    @property
    def needs_square(self) -> bool:
        mirror = self.mirror if self.glide else None
        return not self.symmetry.fits(1, 2) or bool(mirror and mirror.swaps_axes)

    @property
    def is_too_fast(self) -> bool:
        """Conway's theorem: on Life's empty plane, a step of one cell along an axis takes two generations."""
        is_life = self.rule == LIFE and not (self.partial_rule or self.background)
        return is_life and self.wants_object and 2 * sum(map(abs, self.shift)) > (self.period or 0)

    def keeps_shift(self, transform: Transform) -> bool:
        return tuple(transform.apply(np.array(self.shift))) == self.shift

    def equalities(self, size: tuple[int, int]) -> list[Equal]:
        """The period, the symmetry and the glide, for a box of this size."""
        box = Box(0, 0, *size)
        equalities = Symmetric(self.symmetry, box).equalities
        if self.period:
            equalities.append(Equal(IDENTITY, self.shift, self.period))
        if self.glide and self.period and (mirror := self.mirror):
            dx, dy = self.shift
            # Done twice, this must make the whole shift. A diagonal mirror turns a move in x into one in y.
            half = dx // 2, (dx - dx // 2) * mirror.xy if mirror.swaps_axes else dy // 2
            equalities.append(Equal.about_centre(box, mirror, half, self.period // 2))
        return equalities

    def check(self) -> None:
        """Raise InputError if the problem makes no sense or lies past a limit."""
        if self.period is not None and not 1 <= self.period <= MAX_PERIOD:
            raise InputError(f"the period must be from 1 to {MAX_PERIOD}, not {self.period}")
        for number in (self.population, self.max_population, self.min_population):
            if number is not None and not 1 <= number <= MAX_POPULATION:
                raise InputError(f"a population must be from 1 to {MAX_POPULATION:,}, not {number}")
        if self.population and self.max_population and self.population > self.max_population:
            raise InputError(f"a population of {self.population} is above the maximum, {self.max_population}")
        if self.min_population and self.most_cells and self.most_cells < self.min_population:
            raise InputError(f"a population of {self.most_cells} is below the minimum, {self.min_population}")
        for number in astuple(self.max_change) if self.max_change else ():
            if number is not None and not 0 <= number <= MAX_POPULATION:
                raise InputError(
                    f"a bound on changing cells must be from 0 to {MAX_POPULATION:,}, not {number}"
                )
        self._check_motion()
        if self.width is not None:
            self._check_width(self.width)
        if self.size:
            self._check_box(*self.size)
        if self.background:
            self._check_background(self.background)

    def _check_width(self, width: int) -> None:
        if not (self.moves and self.rule.topology.is_plane) or self.background:
            raise InputError("--width is for a spaceship on the empty, open plane")
        if not 1 <= width <= MAX_WIDTH:
            raise InputError(f"the width must be from 1 to {MAX_WIDTH}, not {width}")

    def _check_background(self, background: Background) -> None:
        if not self.size:
            raise InputError("--background needs --size")
        for equal in self.equalities(self.size):
            if background.has(equal):
                continue
            if equal.transform != IDENTITY:
                symmetry = "the glide" if equal.delay else f"{self.symmetry}"
                raise InputError(f"the background does not have {symmetry} symmetry about the box's centre")
            moved = f", moved by {self.shift}," * self.moves
            raise InputError(
                f"the background must be back{moved} after {counted(equal.delay, 'generation')}, and is not: "
                "its tile is {}x{}, with period {}".format(*background.size, len(background.phases))
            )

    def _check_motion(self) -> None:
        if self.moves and self.period is None:
            raise InputError("a shift needs a period")
        if self.period and max(map(abs, self.shift)) > self.period:
            raise InputError(f"nothing outruns light: {self.shift} is too far for period {self.period}")
        self.rule.require(self.symmetry)
        if not all(map(self.keeps_shift, self.symmetry.transforms)):
            kept = [each for each in Symmetry if all(map(self.keeps_shift, each.transforms))]
            raise InputError(
                f"a ship that moves by {self.shift} cannot have {self.symmetry} symmetry, "
                f"only {' or '.join(kept)}"
            )
        if self.glide and not self.mirror:
            raise InputError(
                "glide symmetry needs an even period, a shift that is diagonal or even and orthogonal, "
                "and a rule with that mirror"
            )

    def _check_box(self, width: int, height: int) -> None:
        if self.needs_square and width != height:
            what = "a diagonal glide" if self.symmetry.fits(width, height) else f"{self.symmetry} symmetry"
            raise InputError(f"{what} needs a square box, and {width}x{height} is not one")
        shape = self.rule.topology
        for side, bound, step in zip((width, height), (shape.width, shape.height), self.shift, strict=True):
            if bound and side > bound:
                raise InputError(f"a {width}x{height} box does not fit on the grid of {self.rule}")
            if bound and not shape.wraps and side < bound:
                raise InputError(
                    f"the box must reach the walls of {self.rule}, and {width}x{height} does not"
                )
            if bound and step and (not shape.wraps or 2 * abs(step) > bound):
                raise InputError(f"there is no room to move by {self.shift} on the grid of {self.rule}")
        limit = MAX_CELLS_IN_AN_UNKNOWN_RULE if self.partial_rule else MAX_CELLS
        if width * height * self.steps > limit:
            raise InputError(
                f"a {width}x{height} box over {counted(self.steps, 'generation')} "
                f"is past the limit of {limit:,} cells"
            )

    def __str__(self) -> str:
        """A noun phrase, such as `period-3 oscillator of 12 cells within 10x10`."""
        words = [self.noun, *self._population_in_words()]
        if self.size:
            box = "x".join(map(str, self.size))
            words.append(f"that fits the {box} template" if self.template else f"within {box}")
        if self.width:
            words.append(f"of width at most {self.width}")
        symmetries = [*([self.symmetry] * (self.symmetry is not Symmetry.C1)), *(["glide"] * self.glide)]
        if symmetries:
            words.append(f"with {' and '.join(symmetries)} symmetry")
        if symmetries and self.size:
            words.append("about the box's centre")
        if self.background:
            words.append("on the {}x{} background".format(*self.background.size))
        bounds = zip(astuple(self.max_change or MaxChange()), ("changed", "lost", "gained"), strict=True)
        if changes := [f"{counted(most, 'cell')} {how}" for most, how in bounds if most is not None]:
            words.append(f"with at most {' and '.join(changes)}")
        return " ".join(words)

    @property
    def rule_in_words(self) -> str:
        return self.partial_rule.in_words if self.partial_rule else str(self.rule)

    def _population_in_words(self) -> list[str]:
        least, most = self.least_cells, self.most_cells
        if most and least == most:
            return [f"of {counted(most, 'cell')}"]
        if most:
            return [f"of {f'{least:,} to' if least > 1 else 'at most'} {counted(most, 'cell')}"]
        return [f"of at least {least:,} cells"] if least > 1 else []

    @property
    def noun(self) -> str:
        if self.period is None:
            return "pattern"
        if self.moves:
            return f"period-{self.period} spaceship moving by {self.shift}"
        return "still life" if self.period == 1 else f"period-{self.period} oscillator"
