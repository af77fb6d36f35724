"""The tables of the rows that can follow two others, in any rule."""

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.jit.kernels import Kernels
from lifesearch.search.periodic.rows.arrays import HALF, Successors
from lifesearch.search.periodic.rows.strip import Form, Strip

_KERNELS = Kernels("lifesearch.search.periodic.rows.successors_kernel")

# Up to here one table for whole rows fits in a processor's cache, and is three times as fast as two halves.
_MOST_BITS_IN_ONE_TABLE = 7
# As many lists as the look-ahead reads at once.
_SPARE_LISTS = 8


def successors_of(strip: Strip) -> Successors:
    bits, shear = strip.bits, strip.shear
    # Columns count like a row's bits. Those beside the strip must stay dead.
    first, last = 0 if strip.form is Form.SYMMETRIC else -1 - shear, bits + 1 + shear
    middle = bits // 2
    is_split = bits > _MOST_BITS_IN_ONE_TABLE
    halves = [range(first, middle), range(middle, last)] if is_split else [range(first, last), range(0)]
    spans = [_spans(columns, strip) for columns in halves]
    entries = [1 << sum(map(len, each[:3])) for each in spans]
    spare = sum(1 << len(above) + len(centre) + len(below) for above, centre, _, below in spans)
    joint = max(middle - 1 - shear, 0)
    tables = Successors(
        keys=_keys(spans[0], bits, 0) + (_keys(spans[1], bits, entries[0]) << HALF),
        starts=np.zeros(sum(entries) + 1, np.uint32),
        joints=np.zeros(sum(entries), np.uint8),
        rows=np.zeros(spare + _SPARE_LISTS * (2**bits + 1), np.uint16),
        spare=spare,
        shared=3 << joint if is_split else 0,
    )
    for columns, (above, centre, outcome, below), entry in zip(halves, spans, (0, entries[0]), strict=True):
        _KERNELS.fill(
            tables,
            entry,
            np.packbits(strip.outcomes, bitorder="little"),
            _triples(above, columns, shear, strip),
            _triples(centre, columns, 0, strip),
            _triples(below, columns, -shear, strip).T.copy(),
            np.arange(2 ** len(below)) << below.start,
            np.zeros(2 ** len(below), np.uint32),
            outcome.start - columns.start,
            len(outcome),
            joint,
        )
    if not is_split:
        tables.joints[-1] = 0b1111
    return tables


def _spans(columns: range, strip: Strip) -> list[range]:
    """The bits that bear on these columns: above, in the middle, in the outcome and below."""
    reaches = (strip.shear, 1), (0, 1), (0, 0), (-strip.shear, 1)
    return [
        range(max(columns.start + x - reach, 0), min(columns.stop + x + reach, strip.bits) if columns else 0)
        for x, reach in reaches
    ]


def _keys(spans: list[range], bits: int, first: int) -> Ints:
    above, centre, outcome = (np.arange(2**bits) >> each.start & (2 ** len(each) - 1) for each in spans[:3])
    return np.array([above << len(spans[1]) + len(spans[2]), centre << len(spans[2]), first + outcome])


def _triples(span: range, columns: range, shear: int, strip: Strip) -> Ints:
    """By [setting of the span's bits, column]: the three cells that the column's cell sees in that row."""
    left = 2 * strip.shear + 2
    cells = strip.cells_of(np.arange(2 ** len(span)) << span.start) << left
    places = np.array(columns, np.int64) + (left + strip.width - strip.bits + shear - 1)
    return np.asarray(cells[:, None] >> places & 7, np.uint8)
