"""The plain definitions that every fast path is tested against."""

from functools import cache
from itertools import product

import numpy as np
from hypothesis import strategies as st
from pysat.formula import IDPool
from pysat.solvers import Cadical195

from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule

AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


def step(cells, rule, generations=1):
    """The successor of a set of (x, y) cells."""
    shape = rule.topology

    def place(x, y):
        return (x % shape.width if shape.width else x, y % shape.height if shape.height else y)

    def wrap(x, y):
        return place(x, y) if shape.wraps else (x, y)

    def index(x, y):
        return sum(256 >> bit for bit, (dx, dy) in enumerate(AROUND) if wrap(x + dx, y + dy) in cells)

    cells = {wrap(x, y) for x, y in cells if wrap(x, y) == place(x, y)}
    for _ in range(generations):
        near = {wrap(x + dx, y + dy) for x, y in cells for dx, dy in AROUND}
        cells = {cell for cell in near if cell == place(*cell) and rule.table[index(*cell)]}
    return cells


def count_fathers(states, rule):
    """How many settings of the grid one cell larger on each side give these states (-1: don't care)."""
    height, width = np.shape(states)
    rows = np.arange(1 << width + 2)
    above, middle, below = np.ix_(rows, rows, rows)
    outcomes = [
        rule.lookup[(above >> shift & 7) << 6 | (middle >> shift & 7) << 3 | below >> shift & 7]
        for shift in reversed(range(width))
    ]
    ways = np.ones((len(rows), len(rows)), np.int64)
    for y in range(height):
        allowed = np.ones((len(rows),) * 3, bool)
        for x in range(width):
            if states[y][x] >= 0:
                allowed &= outcomes[x] == states[y][x]
        ways = np.einsum("am,amb->mb", ways, allowed)
    return int(ways.sum())


def is_orphan(patch, rule, generations=1):
    """On the plane, by clauses that share nothing with those of the searches or of the checker.

    With more `generations`, whether the patch has no ancestor that far back.
    """
    names, cells = IDPool(), [(x, y) for y, x in np.argwhere(patch.states >= 0).tolist()]
    with Cadical195() as solver:
        for x, y in cells:
            solver.add_clause([names.id((0, x, y)) * (1 if patch.states[y, x] else -1)])
        for back in range(generations):
            for (x, y), outcome in product(cells, (0, 1)):
                around = [names.id((back + 1, x + dx, y + dy)) for dx, dy in AROUND]
                follows = names.id((back, x, y)) * (1 if outcome else -1)
                for enough in _partial_neighbourhoods(rule.table, outcome):
                    solver.add_clause(
                        [follows, *(around[place] * (-1 if live else 1) for place, live in enough)]
                    )
            cells = sorted({(x + dx, y + dy) for x, y in cells for dx, dy in AROUND})
        return solver.solve() is False


@cache
def _partial_neighbourhoods(table, outcome):
    """Sets of (place, state) that are enough for the outcome, and that between them hold all that give it."""
    outcomes, found = np.frombuffer(table, np.uint8).reshape((2,) * 9), set()
    for cells in np.argwhere(outcomes == outcome).tolist():
        for place in range(9):
            freed = [*cells[:place], slice(None), *cells[place + 1 :]]
            cells = freed if (outcomes[tuple(freed)] == outcome).all() else cells
        found.add(tuple((place, live) for place, live in enumerate(cells) if isinstance(live, int)))
    return sorted(found)


def drawn(picture):
    """A pattern from rows of `.` and `O`, separated by white space."""
    return Pattern((x, y) for y, row in enumerate(picture.split()) for x, c in enumerate(row) if c == "O")


def drawn_patch(picture):
    """A patch from rows of `.`, `O` and `?`."""
    return Patch(np.array([["?.O".index(c) - 1 for c in row] for row in picture.split()]))


def patterns(width=8, height=8):
    return st.sets(st.sampled_from(list(product(range(width), range(height))))).map(Pattern)


def patches(width=4, height=4, states=(-1, 0, 1)):
    row = st.lists(st.sampled_from(states), min_size=width, max_size=width)
    return st.lists(row, min_size=height, max_size=height).map(lambda rows: Patch(np.array(rows)))


def random_rule(seed, density=0.35):
    """A table with no symmetry and no B0."""
    table = np.random.default_rng(seed).random(512) < density
    table[0] = False
    return Rule(table.astype(np.uint8).tobytes())


rules = st.one_of(
    st.sampled_from(["B3/S23", "B36/S23", "B2/S", "B3678/S34678"]).map(Rule.parse),
    st.integers(0, 5).map(random_rule),
)
