"""A question about ancestors as a stack of layers, the form that every method works on.

Layer 0 is the target and layer g lies g generations before it. All share one canvas. Plane or torus,
pattern or patch, margin or none: these differ only in which cells are open, dead or of no concern.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.box import Box
from lifesearch.core.patch import DEAD, DONT_CARE, LIVE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import OFFSETS, WEIGHTS, Rule
from lifesearch.sat.formula import FALSE, TRUE, Formula
from lifesearch.search.fathers.canvas import Canvas, TooLarge, inside

# Beside a patch's three states: a cell that the search chooses.
OPEN = 2
MAX_PLACES = 3_000_000
# A tie takes about 100 clauses where its outcome is known and 190 where not, and each 100 bytes in a solver.
MAX_TIES_IN_A_FORMULA = 100_000

_DEPTH = 3
_WEIGHTS = np.array(WEIGHTS, np.int16)


@dataclass(frozen=True, eq=False)
class Puzzle:
    """`layers` is indexed [generations back, site]. Beyond the canvas, all is dead.

    The methods name a cell by its place in the flattened layers, and hold a candidate as `values`:
    a 0 or 1 for each place, and a last 0 that stands for every cell beyond the canvas.
    """

    layers: Ints
    rule: Rule
    canvas: Canvas

    @classmethod
    def alone(cls, target: Pattern, allowed: Ints, rule: Rule, generations: int) -> "Puzzle":
        """Ancestors of exactly this pattern, with live cells only among those allowed."""
        canvas = Canvas(np.concatenate([allowed, target.cells]), rule.topology).grown(1)
        layers = _layers(canvas, generations)
        layers[0] = canvas.marks(target.cells)
        layers[1:] = np.where(canvas.marks(allowed), OPEN, DEAD)
        return cls(layers, rule, canvas)

    @classmethod
    def amid(cls, live: Pattern, defined: Ints, rule: Rule, generations: int, region: Box | None) -> "Puzzle":
        """Ancestors of the defined cells, whatever becomes of the others, and dead outside the region."""
        canvas = Canvas(defined, rule.topology).grown(generations)
        layers = _layers(canvas, generations)
        layers[0] = np.where(canvas.marks(defined), canvas.marks(live.cells), DONT_CARE)
        choices = np.where(inside(canvas.cells, region, rule.topology), OPEN, DEAD)
        for back in range(1, generations + 1):
            layers[back] = np.where(
                _touching(layers[back - 1] != DONT_CARE, canvas, rule), choices, DONT_CARE
            )
        return cls(layers, rule, canvas)

    @classmethod
    def of_patch(cls, patch: Patch, rule: Rule, generations: int, region: Box | None = None) -> "Puzzle":
        defined = Pattern.from_grid(patch.states != DONT_CARE, patch.box.x, patch.box.y)
        return cls.amid(patch.live, defined.cells, rule, generations, region)

    @property
    def generations(self) -> int:
        return len(self.layers) - 1

    @property
    def area(self) -> int:
        return len(self.canvas)

    def require_formula(self) -> None:
        if (self.layers[:-1] != DONT_CARE).sum() > MAX_TIES_IN_A_FORMULA:
            raise TooLarge(
                f"this needs one formula for the whole margin, and that is past the limit of "
                f"{MAX_TIES_IN_A_FORMULA:,} cells over all generations"
            )

    @cached_property
    def is_open(self) -> Bools:
        return np.append(self.layers == OPEN, False)

    @cached_property
    def oldest(self) -> Ints:
        """The places of the open cells of the oldest layer, which decide all the others."""
        return np.flatnonzero(self.layers[-1] == OPEN) + self.generations * self.area

    @cached_property
    def ties(self) -> Ints:
        """A row for each cell that the rule must produce: the places of its neighbourhood, then its own."""
        ruled = np.flatnonzero(self.layers[:-1] != DONT_CARE)
        backs, sites = np.divmod(ruled, max(self.area, 1))
        around = self.places(backs[:, None] + 1, self.canvas.neighbours[sites])
        return np.column_stack([around, ruled]).astype(np.int32)

    @cached_property
    def ties_of(self) -> Ints:
        """For each place, the tie that has it in each of the ten columns, or -1."""
        ties_of = np.full((self.layers.size + 1, 10), -1, np.int32)
        ties_of[self.ties, np.arange(10)] = np.arange(len(self.ties))[:, None]
        return ties_of

    def ties_at(self, places: Ints) -> Ints:
        """The ties that have any of these places."""
        ties = np.unique(self.ties_of[places])
        return ties[ties >= 0]

    def parts(self, places: Ints) -> list[Ints]:
        """These places in groups that share no tie."""
        import networkx

        graph: networkx.Graph[int] = networkx.empty_graph(places.tolist())
        ties = self.ties[self.ties_at(places)]
        for row, among in zip(ties, np.isin(ties, places), strict=True):
            networkx.add_star(graph, row[among].tolist())
        return [np.array(sorted(part)) for part in networkx.connected_components(graph)]

    def places(self, back: Ints | int, sites: Ints) -> Ints:
        return np.where(sites < self.area, sites + back * self.area, self.layers.size)

    def blank(self) -> Ints:
        """Values with every open cell dead."""
        return np.append(self.layers == LIVE, False).astype(np.uint8)

    def values_of(self, chain: Sequence[Pattern]) -> Ints:
        """Values whose open cells follow these generations, the oldest first."""
        values = self.blank()
        for layer, states, pattern in zip(self.split(values)[::-1], self.layers[::-1], chain, strict=False):
            layer[(states == OPEN) & self.canvas.marks(pattern.cells)] = LIVE
        return values

    def split(self, values: Ints) -> Ints:
        """A view of the values as layers."""
        return values[:-1].reshape(self.layers.shape)

    def ancestor(self, values: Ints) -> Pattern:
        return Pattern(self.canvas.cells[self.split(values)[-1] == LIVE])

    def outcomes(self, values: Ints, ties: Ints | slice = slice(None)) -> Ints:
        """What the neighbourhoods of these ties become."""
        outcomes: Ints = self.rule.lookup[values[self.ties[ties, :9]] @ _WEIGHTS]
        return outcomes

    def broken(self, values: Ints, ties: Ints | slice = slice(None)) -> Bools:
        """Which of these ties the values do not obey."""
        broken: Bools = self.outcomes(values, ties) != values[self.ties[ties, 9]]
        return broken

    def encode(self) -> tuple[Formula, Ints]:
        """The whole formula, and the literal at each place."""
        self.require_formula()
        formula = Formula()
        literals = np.where(self.blank(), TRUE, FALSE).astype(np.int32)
        literals[self.is_open] = formula.fresh(int(self.is_open.sum()))
        formula.obey(literals[self.ties], self.rule)
        return formula, literals

    def shortened(self, generations: int) -> "Puzzle":
        return replace(self, layers=self.layers[: generations + 1])

    def patch(self, states: Ints) -> Patch:
        """A state for each site, as the smallest patch that holds those that are defined."""
        defined = states != DONT_CARE
        cells = self.canvas.cells[defined]
        box = Pattern(cells).box
        grid = np.full((box.height, box.width), DONT_CARE)
        grid[cells[:, 1] - box.y, cells[:, 0] - box.x] = states[defined]
        return Patch(grid, box.x, box.y)

    def square(self, place: int, radius: int) -> Box:
        x, y = self.canvas.cells[place % self.area].tolist()
        return Box(x, y, 1, 1).grown(radius)

    def window(self, place: int, radius: int, depth: int) -> Ints:
        """The open places, in order, within `radius` of a place and in the `depth` oldest layers."""
        sites = np.unique(self.canvas.grid(self.square(place, radius)))
        backs = np.arange(max(len(self.layers) - depth, 0), len(self.layers))
        places = self.places(backs[:, None], sites).ravel()
        return places[self.is_open[places]]

    def window_at_fault(self, tie: int, radius: int) -> Ints:
        """A window around a tie, of the oldest few generations and deep enough to hold it."""
        centre = int(self.ties[tie, 9])
        return self.window(centre, radius, max(_DEPTH, self.generations - centre // self.area + 1))


def _layers(canvas: Canvas, generations: int) -> Ints:
    if len(canvas) * generations > MAX_PLACES:
        raise TooLarge(f"the search is past the limit of {MAX_PLACES:,} cells over all generations")
    return np.empty((generations + 1, len(canvas)), np.int8)


def _touching(ruled: Bools, canvas: Canvas, rule: Rule) -> Bools:
    """The sites in the neighbourhood of any of these."""
    touching = np.zeros(len(canvas) + 1, bool)
    touching[canvas.neighbours[ruled][:, [OFFSETS.index(each) for each in rule.neighbourhood]]] = True
    return touching[:-1]
