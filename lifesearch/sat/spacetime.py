"""The one model of a search problem: cells through time, and constraints on them.

Fathers, orphans and periodic patterns differ only in which cells are free, given, ignored or equal, and in
a few more clauses. Generation 0 is the oldest, and all generations share one set of sites.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self, cast

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import DEAD, DONT_CARE, LIVE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import OFFSETS, Rule
from lifesearch.core.symmetry import SQUARE_TRANSFORMS
from lifesearch.sat.formula import FALSE, TRUE, Formula
from lifesearch.sat.sites import Sites, TooLarge

# Beside a patch's three states: a cell that the search chooses.
FREE = 2
MAX_PLACES = 3_000_000
# A transition takes 100 clauses where its outcome is known and 190 where not, and each 100 bytes in a solver.
MAX_TRANSITIONS_IN_A_FORMULA = 100_000


class Constraint:
    """A condition on a history. Subclass this as a frozen dataclass.

    `apply`, `add_clauses` and `objections` together must allow exactly the histories for which it `holds`.
    """

    # Whether it has `objections`, which only the solver for ancestors asks for.
    is_lazy: ClassVar[bool] = False
    # Whether its clauses say how each generation follows from the last, in place of those of the rule.
    replaces_rule: ClassVar[bool] = False

    def apply(self, space: "Spacetime") -> "Spacetime":
        """Say what can be said by fixing cells, making them equal or exempting them from the rule."""
        return space

    def add_clauses(self, formula: Formula, space: "Spacetime", literals: Ints) -> None:
        """Say the rest. `literals` has one for each place."""

    def objections(self, space: "Spacetime", values: Ints) -> Iterator[Ints]:
        """What would take too many clauses: sets of places that cannot all be as they are in this model."""
        return iter(())

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        """The plain check, on the live cells of each generation."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Spacetime:
    """`states[generation, site]` is LIVE, DEAD, FREE or, for a cell that does not matter, DONT_CARE.

    A *place* is an index into the flattened states. One more place, `outside`, stands for every cell beyond
    the sites. Arrays by place, such as literals, have an entry for it.
    """

    rule: Rule
    sites: Sites
    states: Ints
    # The state of the cells beyond the sites: DEAD or DONT_CARE.
    beyond: int = DEAD
    # Pairs of arrays of places whose cells are equal.
    equal: tuple[tuple[Ints, Ints], ...] = ()
    # Places whose cells need not follow from the generation before.
    exempt: tuple[Ints, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    # Whether some cell has been given two different states.
    is_contradictory: bool = False

    @classmethod
    def within(cls, cells: Ints, rule: Rule, steps: int) -> Self:
        """Generations 0 to `steps` of a pattern that has no live cell outside these cells."""
        sites = Sites(cells, rule.topology).grown(1)
        states = _new_states(sites, steps)
        states[:] = np.where(sites.marks(cells), FREE, DEAD)
        return cls(rule, sites, states)

    @classmethod
    def cone(cls, cells: Ints, rule: Rule, steps: int) -> Self:
        """These cells in generation `steps`, and all the earlier cells that bear on them."""
        sites = Sites(cells, rule.topology).grown(steps)
        states, matters = _new_states(sites, steps), sites.marks(cells)
        neighbours = sites.neighbours[:, [OFFSETS.index(each) for each in rule.neighbourhood]]
        for generation in states[::-1]:
            generation[:] = np.where(matters, FREE, DONT_CARE)
            touching = np.zeros(len(sites) + 1, bool)
            touching[neighbours[matters]] = True
            matters = touching[:-1]
        return cls(rule, sites, states, beyond=DONT_CARE)

    def with_(self, *constraints: Constraint) -> Self:
        space: Any = self
        for each in constraints:
            space = each.apply(space)
        return cast(Self, replace(space, constraints=(*self.constraints, *constraints)))

    def fixed(self, places: Ints, states: Ints | int) -> "Spacetime":
        """With these cells LIVE or DEAD, apart from those that do not matter."""
        flat = self._flat_states()
        before, states = flat[places], np.broadcast_to(states, places.shape)
        flat[places[before == FREE]] = states[before == FREE]
        clashes = bool((before == LIVE + DEAD - states).any())
        return replace(
            self, states=self.by_generation(flat), is_contradictory=self.is_contradictory or clashes
        )

    def merged(self, ones: Ints, others: Ints) -> "Spacetime":
        """With each of these cells equal to its counterpart, where both matter."""
        matters = self._flat_states() != DONT_CARE
        both = matters[ones] & matters[others]
        return replace(self, equal=(*self.equal, (ones[both], others[both])))

    def exempted(self, places: Ints) -> "Spacetime":
        return replace(self, exempt=(*self.exempt, places))

    @property
    def steps(self) -> int:
        """How many times the rule is applied, which is the number of the last generation."""
        return len(self.states) - 1

    @property
    def area(self) -> int:
        return len(self.sites)

    @property
    def outside(self) -> int:
        return self.states.size

    def places(self, generation: Ints | int, sites: Ints) -> Ints:
        return np.where(sites < self.area, sites + generation * self.area, self.outside)

    def places_in(self, box: Box) -> Ints:
        """The places of a box's cells, by [generation, y, x]."""
        return self.places(np.arange(self.steps + 1)[:, None, None], self.sites.grid(box))

    def by_generation(self, by_place: Ints) -> Ints:
        """A view of an array by place, indexed [generation, site]."""
        return by_place[:-1].reshape(self.states.shape)

    @cached_property
    def is_free(self) -> Bools:
        return np.asarray(self._flat_states() == FREE)

    @cached_property
    def oldest(self) -> Ints:
        """The places in generation 0 that may be live. They decide all the others."""
        return np.flatnonzero(self.states[0] >= LIVE)

    def pattern(self, values: Ints, generation: int = 0) -> Pattern:
        """One generation of `values`, which holds 0 or 1 for each place."""
        return Pattern(self.sites.cells[self.by_generation(values)[generation] == LIVE])

    def patch(self, states: Ints) -> Patch:
        """A state for each site, as the smallest patch that holds those that are defined."""
        defined = states != DONT_CARE
        cells = self.sites.cells[defined]
        box = Pattern(cells).box
        grid = np.full((box.height, box.width), DONT_CARE)
        grid[cells[:, 1] - box.y, cells[:, 0] - box.x] = states[defined]
        return Patch(grid, box.x, box.y)

    @cached_property
    def transitions(self) -> Ints:
        """A row for each cell that the rule must produce: the places of its neighbourhood, then its own."""
        is_ruled = self._flat_states() != DONT_CARE
        for places in (slice(self.area), self.outside, *self.exempt):
            is_ruled[places] = False
        ruled = np.flatnonzero(is_ruled)
        generations, sites = np.divmod(ruled, max(self.area, 1))
        around = self.places(generations[:, None] - 1, self.sites.neighbours[sites])
        return np.column_stack([around, ruled]).astype(np.int32)

    def require_formula(self) -> None:
        if (self.states[1:] != DONT_CARE).sum() > MAX_TRANSITIONS_IN_A_FORMULA:
            raise TooLarge(
                f"this needs one formula for the whole margin, and that is past the limit of "
                f"{MAX_TRANSITIONS_IN_A_FORMULA:,} cells over all generations"
            )

    def encode(self, seed: int = 0, *, backwards: bool = False) -> tuple[Formula, Ints]:
        """The formula whose models are the histories that meet the constraints, and each place's literal."""
        formula = Formula()
        literals = self.literals(formula, seed, backwards=backwards)
        if not any(each.replaces_rule for each in self.constraints):
            formula.obey(self.distinct_transitions(literals), self.rule)
        for each in self.constraints:
            each.add_clauses(formula, self, literals)
        return formula, literals

    def literals(self, formula: Formula, seed: int = 0, *, backwards: bool = False) -> Ints:
        """TRUE, FALSE or a new variable for each place. Equal cells share theirs.

        Solvers first try the highest variables. Numbering `backwards` gives those to the oldest generation,
        and a `seed` shuffles them.
        """
        states, least = self._flat_states(), self._least_equal_places()
        is_live, is_dead = np.zeros((2, len(states)), bool)
        is_live[least[states == LIVE]], is_dead[least[states == DEAD]] = True, True
        if self.is_contradictory or (is_live & is_dead).any():
            formula.add([])
        unknown = np.flatnonzero(self.is_free & (least == np.arange(len(states))) & ~is_live & ~is_dead)
        if backwards:
            unknown = unknown[np.argsort(-(unknown // max(self.area, 1)), kind="stable")]
        variables = formula.fresh(len(unknown))
        literals = np.where(is_live, TRUE, FALSE).astype(np.int32)
        literals[unknown] = np.random.default_rng(seed).permutation(variables) if seed else variables
        return literals[least]

    def distinct_transitions(self, literals: Ints) -> Ints:
        """The transitions as rows of literals, without those that are a turned or reflected earlier one."""
        rows: Ints = literals[self.transitions]
        if not self.equal:
            return rows
        # Rows are compared by a 64-bit hash. A collision would only admit a model that the checker refuses.
        weights = np.frombuffer(hashlib.shake_128().digest(80), "<i8")
        transforms = [each for each in self.rule.on_plane.transforms if each in SQUARE_TRANSFORMS]
        turned = np.array(
            [[*each.image(weights[:9].reshape(3, 3)).ravel(), weights[9]] for each in transforms]
        )
        return rows[np.sort(np.unique((rows @ turned.T).min(axis=1), return_index=True)[1])]

    def _flat_states(self) -> Ints:
        return np.append(self.states, np.int8(self.beyond))

    def _least_equal_places(self) -> Ints:
        least = np.arange(self.outside + 1)
        while any((least[ones] != least[others]).any() for ones, others in self.equal):
            for ones, others in self.equal:
                np.minimum.at(least, ones, least[others])
                np.minimum.at(least, others, least[ones])
        return least


def require_constraints(constraints: Sequence[Constraint], history: Sequence[Pattern], rule: Rule) -> None:
    """The last guard against a method that says that it knows a constraint, and does not keep it."""
    for each in constraints:
        if not each.holds(history, rule):
            raise CheckError(
                f"an answer breaks the constraint {type(each).__name__}, so it was withheld; "
                "please report this command"
            )


def _new_states(sites: Sites, steps: int) -> Ints:
    if len(sites) * steps > MAX_PLACES:
        raise TooLarge(f"the search is past the limit of {MAX_PLACES:,} cells over all generations")
    return np.empty((steps + 1, len(sites)), np.int8)
