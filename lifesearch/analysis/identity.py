"""One id for a pattern, whatever its position, orientation and phase.

Every image of every thinnest phase under the rule's symmetries is moved to a standard place and written
as bytes; the id is a hash of the least of them and the rule. The cost is one sort an image.
Catalogs and their exports refer to entries by these ids, so the definition must never change.
"""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from itertools import islice, product

import numpy as np

from lifesearch.analysis.canonical import transforms_of
from lifesearch.analysis.cycle import is_too_long
from lifesearch.analysis.identify import keys_of
from lifesearch.core.arrays import Ints
from lifesearch.core.patch import DONT_CARE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.core.topology import PLANE, Topology
from lifesearch.simulate.bitboard import evolve
from lifesearch.simulate.keys import pattern_of

_ID_LETTERS = 12
# Up to this period, the phases are listed without the tile engine, which may have to be compiled first.
_SHORT_PERIOD = 64


def thinnest_phases(pattern: Pattern, rule: Rule, period: int) -> list[Pattern]:
    """The phases with the fewest cells, in their order; the given one if there are too many to go through."""
    if period == 1 or is_too_long(period, pattern.population):
        return [pattern]
    thinnest: list[Ints] = []
    for keys in islice(evolve(keys_of(pattern, rule), rule, compiled=period > _SHORT_PERIOD), period):
        if not thinnest or len(keys) < len(thinnest[0]):
            thinnest = [keys]
        elif len(keys) == len(thinnest[0]):
            thinnest.append(keys)
    return [pattern_of(keys) for keys in thinnest]


def pattern_id(phases: Iterable[Pattern], rule: Rule) -> str:
    """The id of a cycle's thinnest phases, or of one pattern that is not known to repeat."""
    return _digest(b"pattern", rule, min(_least_image(each.cells, rule, rule.topology) for each in phases))


def patch_id(patch: Patch, rule: Rule) -> str:
    y, x = np.nonzero(patch.states != DONT_CARE)
    return _digest(b"patch", rule, _least_image(np.column_stack([x, y, patch.states[y, x]]), rule, PLANE))


def _digest(prefix: bytes, rule: Rule, image: bytes) -> str:
    grid = rule.topology
    universe = np.array([grid.width, grid.height, grid.wraps], ">i8").tobytes()
    digest = hashlib.sha256(prefix + rule.table + universe + image).digest()
    return base64.b32encode(digest)[:_ID_LETTERS].decode().lower()


def _least_image(cells: Ints, rule: Rule, topology: Topology) -> bytes:
    """`cells` has a row (x, y) for each cell, and may carry the cell's state in a third column."""
    if not len(cells):
        return b""
    far_corner = np.array([[topology.width - 1, topology.height - 1]]).clip(min=0)
    images = (
        # A reflection about 0 throws a bounded grid to the other side; bring it back.
        np.column_stack([each.apply(cells[:, :2]) - each.apply(far_corner).clip(max=0), cells[:, 2:]])
        for each in transforms_of(rule)
    )
    return min(_as_bytes(placed) for image in images for placed in _placings(image, topology))


def _as_bytes(cells: Ints) -> bytes:
    return bytes(cells[np.lexsort((cells[:, 0], cells[:, 1]))].astype(">i8").tobytes())


def _placings(cells: Ints, topology: Topology) -> Iterator[Ints]:
    sides = (topology.width, topology.height)
    for origin in product(*(_origins(cells, axis, side, topology.wraps) for axis, side in enumerate(sides))):
        placed = cells.copy()
        placed[:, :2] -= origin
        yield topology.confine(placed)


def _origins(cells: Ints, axis: int, side: int, wraps: bool) -> list[int]:
    """The coordinates along one axis that may become 0."""
    if not side:
        return [int(cells[:, axis].min())]
    if not wraps:
        return [0]
    lines, counts = np.unique(cells[:, axis] % side, return_counts=True)
    gaps = np.diff(lines, prepend=lines[-1] - side)
    after_widest_gap = gaps == gaps.max()
    starts: list[int] = lines[after_widest_gap & (counts == counts[after_widest_gap].max())].tolist()

    def seen_from(start: int) -> bytes:
        moved = cells.copy()
        moved[:, axis] = (moved[:, axis] - start) % side
        return _as_bytes(moved)

    # An agar looks the same from many starts; one repeat of it is enough.
    first = seen_from(starts[0])
    repeat = next((n for n in range(1, len(starts)) if seen_from(starts[n]) == first), len(starts))
    return starts[:repeat]
