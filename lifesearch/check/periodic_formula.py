"""The frozen formula that has a model if a box holds a periodic pattern, or a template a completion.

Every answer is a model, so a refutation rules them all out. The converse fails, since the formula cannot tell
one object from several.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from lifesearch.check.cnf import FALSE, IGNORED, TRUE, Cnf, rule_rows
from lifesearch.check.totalizer import count_up_to
from lifesearch.core.arrays import Ints
from lifesearch.core.symmetry import IDENTITY, Transform
from lifesearch.formats.lls import ON, UNKNOWN, Template

if TYPE_CHECKING:
    from lifesearch.check.periodic_claim import NonePeriodic


class PeriodicFormula:
    """`literals[t, y, x]` are the box's cells in each generation. Every cell beyond the box is dead."""

    def __init__(self, claim: "NonePeriodic") -> None:
        self._claim, self.cnf = claim, Cnf()
        self._size = width, height = claim.size
        self._cells = np.stack(np.meshgrid(np.arange(width), np.arange(height)), axis=-1)
        template = claim.parsed_template
        # Whether the rule holds in every cell and the pattern repeats, so that symmetry saves clauses.
        self._repeats = claim.period is not None and not (template and template.exempt[1:].any())
        classes = self._classes_of_equal_cells()
        self.literals: Ints = np.append(np.int32(FALSE), self.cnf.fresh(int(classes.max())))[classes]
        self._follow_rule()
        self.cnf.add(np.unique(self.literals[0] if self._repeats else self.literals))
        if template:
            self._follow_template(template)
        self._forbid_shorter_periods()
        self._bound_population()

    def _equalities(self) -> Iterator[tuple[Ints, int]]:
        """For each symmetry, the period and the glide: where each cell goes, and after how long."""
        claim = self._claim

        def about_centre(transform: Transform) -> Ints:
            corner = transform.apply(np.array(self._size) - 1).clip(max=0)
            return np.asarray(transform.apply(self._cells) - corner)

        for transform in claim.symmetry.transforms:
            if transform != IDENTITY:
                yield about_centre(transform), 0
        if claim.period:
            yield self._cells + claim.shift, claim.period
        if claim.period and (mirror := claim.glide_mirror):
            dx, dy = claim.shift
            # Done twice, this must make the whole shift. A diagonal mirror turns a move in x into one in y.
            half = dx // 2, (dx - dx // 2) * mirror.xy if mirror.swaps_axes else dy // 2
            yield about_centre(mirror) + half, claim.period // 2

    def _classes_of_equal_cells(self) -> Ints:
        """A number for each cell. Equal cells share one, and those that equal a cell outside have 0."""
        width, height = self._size
        numbers = np.arange(1, (self._claim.steps + 1) * height * width + 1).reshape(-1, height, width)
        pairs = []
        for images, delay in self._equalities():
            for earlier, later in zip(numbers, numbers[delay:], strict=False):
                reached = self._look_up(later, images, 0).ravel()
                from_outside = np.setdiff1d(later, reached)
                pairs += [(earlier.ravel(), reached), (from_outside, np.zeros_like(from_outside))]
        least = np.arange(numbers.size + 1)
        while any((least[one] != least[other]).any() for one, other in pairs):
            for one, other in pairs:
                np.minimum.at(least, one, least[other])
                np.minimum.at(least, other, least[one])
        return np.unique(least, return_inverse=True)[1][numbers]

    def _follow_rule(self) -> None:
        claim, (width, height) = self._claim, self._size
        grid, template = claim.rule.topology, claim.parsed_template
        # The ring of cells around the box must stay dead, unless the box fills the grid that way.
        ring_x, ring_y = int(width != grid.width), int(height != grid.height)
        x, y = np.arange(-ring_x - 1, width + ring_x + 1), np.arange(-ring_y - 1, height + ring_y + 1)
        read = np.stack(np.meshgrid(x, y), axis=-1)
        is_ruled = np.ones((len(y) - 2, len(x) - 2), bool)
        if self._repeats and ring_x == ring_y:
            orbits = claim.symmetry.orbits(len(x) - 2, len(y) - 2)
            is_ruled[:] = False
            is_ruled.flat[np.unique(orbits, return_index=True)[1]] = True
        steps = (claim.period or 0) // (1 + claim.glide) if self._repeats else claim.steps
        rows = [np.zeros((0, 10), np.int32)]
        for generation in range(1, steps + 1):
            after = self._look_up(self.literals[generation], read[1:-1, 1:-1], FALSE)
            after[~is_ruled] = IGNORED
            if template and generation < len(template.exempt):
                after[ring_y : ring_y + height, ring_x : ring_x + width][template.exempt[generation]] = (
                    IGNORED
                )
            rows.append(rule_rows(self._look_up(self.literals[generation - 1], read, FALSE), after))
        self.cnf.follow_rule(np.concatenate(rows), claim.rule)

    def _follow_template(self, template: Template) -> None:
        given = template.cells != UNKNOWN
        names = np.array([FALSE, TRUE, *self.cnf.fresh(max(int(np.abs(template.cells).max()) - ON, 0))])
        wanted = names[np.abs(template.cells[given])] * np.sign(template.cells[given])
        cells = self.literals[: len(template.cells)][given]
        self.cnf.add_rows(np.column_stack([cells, -wanted]))
        self.cnf.add_rows(np.column_stack([-cells, wanted]))

    def _forbid_shorter_periods(self) -> None:
        period, (dx, dy) = self._claim.period or 1, self._claim.shift
        primes = [n for n in range(2, period + 1) if period % n == 0 and all(n % m for m in range(2, n))]
        primes = [n for n in primes if dx % n == dy % n == 0]
        if len(primes) < 2 or dx or dy:
            for n in primes:
                self.cnf.add(self._differences(self._pairs_in_a_repeat(period // n, (dx // n, dy // n))))
            return
        # One cell must have the whole period, or a period 2 beside a period 3 would pass for period 6.
        histories = np.unique(self.literals[:period].reshape(period, -1).T, axis=0)
        has_whole_period = self.cnf.fresh(len(histories))
        for n in primes:
            pairs = np.stack([histories[:, : -(period // n)], histories[:, period // n :]], axis=-1)
            differences = self._differences(pairs.reshape(-1, 2)).reshape(len(histories), -1)
            self.cnf.add_rows(np.column_stack([-has_whole_period, differences]))
        self.cnf.add(has_whole_period)

    def _pairs_in_a_repeat(self, delay: int, shift: tuple[int, int]) -> Ints:
        """Rows of two literals, which are all equal exactly if the first generation is back by then."""
        first, later = self.literals[0], self.literals[delay]
        arrivals = later[self._look_up(np.ones_like(first), self._cells - shift, 0) == 0]
        ones = np.append(first, np.full_like(arrivals, FALSE))
        others = np.append(self._look_up(later, self._cells + shift, FALSE), arrivals)
        return np.unique(np.sort(np.column_stack([ones, others])[ones != others], axis=1), axis=0)

    def _differences(self, pairs: Ints) -> Ints:
        """For each pair of literals, a new one that holds only if they differ."""
        differs = self.cnf.fresh(len(pairs))
        self.cnf.add_rows(np.column_stack([-differs, pairs]))
        self.cnf.add_rows(np.column_stack([-differs, -pairs]))
        return differs

    def _bound_population(self) -> None:
        claim = self._claim
        if not (most := claim.population or claim.max_population):
            return
        # An oscillator can start from its thinnest phase, but a ship may fit its box from one phase only.
        phases = claim.period if any(claim.shift) and claim.template is None else 1
        counts = [count_up_to(self.cnf, phase.ravel(), most + 1) for phase in self.literals[:phases]]
        self.cnf.add([-at_least[most + 1] for at_least in counts])
        for at_least in counts if claim.population else ():
            self.cnf.add([at_least[most]])

    def _look_up(self, values: Ints, cells: Ints, outside: int) -> Ints:
        """The values of the box at an array of (x, y), which may lie beyond it or wrap round the grid."""
        grid, (width, height) = self._claim.rule.topology, self._size
        cells = grid.confine(cells.reshape(-1, 2)).reshape(cells.shape) if grid.wraps else cells
        inside = ((cells >= 0) & (cells < self._size)).all(axis=-1)
        return np.where(
            inside, values[cells[..., 1].clip(0, height - 1), cells[..., 0].clip(0, width - 1)], outside
        )
