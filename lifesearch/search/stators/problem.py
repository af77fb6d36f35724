"""What a search for stators looks for, checked once, up front, and that as a template to complete."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lifesearch.analysis.identify import identify
from lifesearch.analysis.results import Kind
from lifesearch.core.box import Box, parse_size
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import Symmetry
from lifesearch.core.text import counted
from lifesearch.formats.lls import OFF, ON, Template
from lifesearch.sat.constraints.equal import Symmetric
from lifesearch.sat.constraints.period import ExactPeriod
from lifesearch.sat.spacetime import Constraint
from lifesearch.search.periodic.judge import generations, hull_of
from lifesearch.search.periodic.problem import MAX_PERIOD, PeriodicProblem

MARGIN = 4
# The box's area, and that times the period.
MAX_AREA, MAX_CELLS = 10_000, 1_000_000
# The judge's quick look follows a pattern for a little more than this many live cells, over all phases.
MAX_LIVE_CELLS = 140_000


@dataclass(frozen=True, kw_only=True)
class StatorProblem:
    """`given` is a phase with the fewest cells. `rotor` has the changing live cells, from that phase on."""

    rule: Rule
    given: Pattern
    rotor: tuple[Pattern, ...]
    box: Box
    symmetry: Symmetry
    max_population: int | None

    @property
    def period(self) -> int:
        return len(self.rotor)

    @cached_property
    def rotor_cells(self) -> Pattern:
        return Pattern(np.concatenate([each.cells for each in self.rotor]))

    @property
    def most_judged(self) -> int:
        """The greatest population at which the periodic search's judge can still tell the period."""
        stator = (MAX_LIVE_CELLS - sum(each.population for each in self.rotor)) // self.period
        return stator + self.rotor[0].population

    @property
    def most_cells(self) -> int:
        return min(self.max_population or self.box.area, self.box.area)

    @cached_property
    def allows_given(self) -> bool:
        """Whether the given oscillator is in the box, and has the symmetry and few enough cells."""
        fits = self.given.grid(self.box).sum() == self.given.population <= self.most_cells
        return bool(fits) and Symmetric(self.symmetry, self.box).holds([self.given], self.rule)

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return self.as_template(self.most_cells).constraints

    def as_template(self, most: int) -> PeriodicProblem:
        """One period, in which the rotor is given and every other cell is one variable in all generations."""
        box = self.box
        cells = np.where([each.grid(box) for each in self.rotor], ON, OFF)
        cells[:, ~self.rotor_cells.grid(box)] = np.arange(box.area - self.rotor_cells.population) + ON + 1
        return PeriodicProblem(
            rule=self.rule,
            period=self.period,
            size=(box.width, box.height),
            symmetry=self.symmetry,
            max_population=most if most < box.area else None,
            template=Template(cells, np.zeros(cells.shape, bool)),
        )

    def __str__(self) -> str:
        """What follows "an oscillator", such as `with this rotor in the 14x15 box at (-2, -2)`."""
        x, y, width, height = self.box
        cells = f" and at most {counted(self.max_population, 'cell')}" if self.max_population else ""
        symmetry = "" if self.symmetry is Symmetry.C1 else f" and {self.symmetry} symmetry"
        return f"with this rotor{cells}{symmetry} in the {width}x{height} box at ({x}, {y})"


def problem_of(
    oscillator: Pattern,
    rule: Rule,
    *,
    margin: int | None,
    size: str | int | tuple[int, int] | None,
    symmetry: Symmetry,
    max_population: int | None,
) -> StatorProblem:
    if margin is not None and size is not None:
        raise InputError("give --margin or --size, not both")
    if margin is not None and not 0 <= margin <= MAX_AREA:
        raise InputError(
            f"the margin must be from 0 to {MAX_AREA:,}, not {margin}: --size can shrink the box"
        )
    if max_population is not None and max_population < 1:
        raise InputError(f"a population must be at least 1, not {max_population}")
    rule.require(symmetry)
    phases = _phases(oscillator, rule)
    stator = set.intersection(*map(set, phases))
    rotor = tuple(Pattern(set(each) - stator) for each in phases)
    inner = hull_of(rotor)
    if not Symmetric(symmetry, inner).holds(rotor, rule):
        raise InputError(f"the rotor lacks {symmetry} symmetry in some phase, so no stator can give it that")
    if size is None:
        box = _symmetric_hull(hull_of(phases).grown(MARGIN if margin is None else margin), inner, symmetry)
    else:
        box = _centred(parse_size(size), _symmetric_hull(hull_of(phases), inner, symmetry), inner)
        if _symmetric_hull(box, inner, symmetry) != box:
            raise InputError(
                f"a {box.width}x{box.height} box cannot have {symmetry} symmetry about the centre of a "
                f"{inner.width}x{inner.height} rotor"
            )
    if box.area > MAX_AREA or box.area * len(phases) > MAX_CELLS:
        raise InputError(
            f"a {box.width}x{box.height} box at period {len(phases)} is past the limit of "
            f"{MAX_AREA:,} cells, or of {MAX_CELLS:,} over all phases"
        )
    return StatorProblem(
        rule=rule, given=phases[0], rotor=rotor, box=box, symmetry=symmetry, max_population=max_population
    )


def _phases(oscillator: Pattern, rule: Rule) -> list[Pattern]:
    """One period, from the first phase that has the fewest cells."""
    if not rule.topology.is_plane:
        raise InputError(f"a stator needs the open plane, and {rule} is a bounded grid")
    found = identify(oscillator, rule, max_generations=MAX_PERIOD)
    if found.kind is Kind.UNKNOWN:
        raise InputError(
            f"the pattern is no oscillator, or is past the limit of period {MAX_PERIOD:,} "
            f"or of {MAX_LIVE_CELLS:,} live cells over all phases"
        )
    if found.kind is not Kind.OSCILLATOR or not found.period:
        what = {Kind.STILL_LIFE: "a still life", Kind.SPACESHIP: "a spaceship"}.get(found.kind, found.kind)
        raise InputError(f"only an oscillator has a rotor, and the pattern is {what}")
    phases = generations(oscillator, rule, found.period - 1)
    if not ExactPeriod(found.period).holds([*phases, oscillator], rule):
        raise InputError(
            f"no cell has the full period, {found.period}: give each of the oscillators by itself"
        )
    start = min(range(found.period), key=lambda at: phases[at].population)
    return phases[start:] + phases[:start]


def _symmetric_hull(box: Box, rotor: Box, symmetry: Symmetry) -> Box:
    """The least box that holds this one and has the symmetry about the rotor's centre."""
    corners = np.array([box[:2], (box.x + box.width - 1, box.y + box.height - 1)])
    images = [each.move(corners) for each in Symmetric(symmetry, rotor).equalities]
    return Pattern(np.concatenate([corners, *images])).box


def _centred(size: tuple[int, int], hull: Box, rotor: Box) -> Box:
    """A box of this size, as near to the centre of the hull as it can be while it holds the rotor."""
    sides, start = np.array(size), np.array(rotor[:2])
    if (sides < rotor[2:]).any():
        raise InputError(f"the box must hold the rotor, which is {rotor.width}x{rotor.height}")
    x, y = np.clip(np.array(hull[:2]) + (hull[2:] - sides) // 2, start + rotor[2:] - sides, start).tolist()
    return Box(x, y, *size)
