"""A reaction as it runs alone, and when it would first touch a still life in each place.

Until its first contact a still life changes nothing. So that time follows from the reaction's own history: it
is the first at which some cell, given the neighbours that both supply, differs from the two taken alone.
"""

from functools import lru_cache
from itertools import chain, islice, repeat

import numpy as np

from lifesearch.check.catalysts import CLEARANCE
from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import OFFSETS, WEIGHTS, Rule
from lifesearch.search.catalysts.problem import CatalystProblem
from lifesearch.simulate.bitboard import evolve
from lifesearch.simulate.keys import NO_KEYS, pack, pattern_of

_MAX_CELLS = 2**28
_NEVER = np.iinfo(np.int16).max


class Course:
    """`grids[generation, y, x]` covers `box`, as far as the last contact. `history` goes on to the end."""

    def __init__(self, problem: CatalystProblem) -> None:
        self.problem, last = problem, problem.contact[-1]
        # Beyond any place for a catalyst there is room for all the cells that can bear on it.
        self._border = problem.within + problem.hold + CLEARANCE + 2
        self.history: list[Pattern] = []
        corners = Pattern()
        for keys in islice(
            chain(evolve(pack(problem.reaction.cells), problem.rule), repeat(NO_KEYS)), problem.end + 1
        ):
            self.history.append(pattern_of(keys))
            if len(self.history) <= last and len(keys):
                x, y, width, height = (corners | self.history[-1]).box
                corners = Pattern([(x, y), (x + width - 1, y + height - 1)])
                self.box = corners.box.grown(max(problem.size) + CLEARANCE + self._border)
                if self.box.area * last > _MAX_CELLS:
                    raise InputError(
                        f"the reaction spreads too far by generation {last}: end --contact sooner, "
                        "or lower --within and --hold"
                    )
        self.grids: Bools = np.array([each.grid(self.box) for each in self.history[:last]])
        self.sightings = self._sightings()
        self._is_barred = near(self.grids[0], CLEARANCE)
        if problem.region:
            self._is_barred |= ~problem.region.grid(self.box)
        self._first_contacts: dict[int, Ints] = {}

    def _sightings(self) -> Ints:
        """Rows of generation, y, x and neighbourhood, for the first time that a cell has each, in order."""
        rows = []
        for generation, grid in enumerate(self.grids):
            codes = neighbourhoods(grid)
            y, x = np.nonzero(codes)
            rows.append(np.column_stack([np.full(len(y), generation), y, x, codes[y, x]]))
        every = np.concatenate(rows)
        _, firsts = np.unique(
            (every[:, 1] * self.box.width + every[:, 2]) * 512 + every[:, 3], return_index=True
        )
        return np.asarray(every[np.sort(firsts)])

    def usable(self, contact: int) -> Bools:
        """The cells of `box` that a catalyst may take if its first contact is in this generation."""
        return np.asarray(~self._is_barred & ~self.grids[:contact].any(axis=0))

    def places(self, shape: Bools) -> Ints:
        """Rows of first contact, y and x, for each top left in `box` at which it is touched in time."""
        codes, border = neighbourhoods(np.pad(shape, 1)), self._border
        height, width = (
            self.box.height - 2 * border - len(shape),
            self.box.width - 2 * border - shape.shape[1],
        )
        first = np.full((height, width), _NEVER, np.int16)
        for y, x in np.argwhere(codes).tolist():
            contacts = self._contacts(int(codes[y, x]))[border + y - 1 :, border + x - 1 :]
            np.minimum(first, contacts[:height, :width], out=first)
        is_in_time = (first >= self.problem.contact[0]) & (first != _NEVER)
        return np.column_stack([first[is_in_time], np.argwhere(is_in_time) + border])

    def _contacts(self, code: int) -> Ints:
        """For each cell, its first contact if the still life gives it this neighbourhood. 0 bars the cell."""
        if code not in self._first_contacts:
            generation, y, x, _ = self.sightings[_interferes(self.problem.rule, code)[self.sightings[:, 3]]].T
            first = np.full(self._is_barred.shape, _NEVER, np.int16)
            np.minimum.at(first, (y, x), generation + 1)
            if code & WEIGHTS[OFFSETS.index((0, 0))]:
                first[self._is_barred] = 0
            self._first_contacts[code] = first
        return self._first_contacts[code]


@lru_cache(maxsize=2)
def course_of(problem: CatalystProblem) -> Course:
    return Course(problem)


def neighbourhoods(grid: Bools) -> Ints:
    """Each cell's index in a rule's table."""
    padded, (height, width) = np.pad(grid, 1).astype(np.int16), grid.shape
    codes = np.zeros(grid.shape, np.int16)
    for (dx, dy), weight in zip(OFFSETS, WEIGHTS, strict=True):
        codes += padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] * weight
    return codes


def near(grids: Bools, reach: int) -> Bools:
    """The cells within this distance of a live one. The last two axes are y and x."""
    grown = grids.copy()
    for _ in range(reach):
        for view in (grown, grown.swapaxes(-1, -2)):
            before = view.copy()
            view[..., 1:] |= before[..., :-1]
            view[..., :-1] |= before[..., 1:]
    return grown


def _interferes(rule: Rule, code: int) -> Bools:
    """For each neighbourhood of the reaction, whether it and this one together differ from the two alone."""
    table = rule.lookup
    return np.asarray(table[np.arange(512) | code] != table + table[code])
