"""The apgcode: the shortest, then alphabetically first, code of any phase in any orientation.

Only the rule's own rotations and reflections count. The lengths of all the codes come from one sort
of all the cells, and only the shortest are spelled out.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice, product
from math import inf
from weakref import WeakKeyDictionary

import numpy as np

from lifesearch.analysis.cycle import Cycle
from lifesearch.core.arrays import Floats, Ints
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import IDENTITY, Transform
from lifesearch.core.topology import Topology
from lifesearch.formats.apgcode import MAX_LENGTH, encode_wechsler
from lifesearch.jit.kernels import Kernels
from lifesearch.simulate.bitboard import evolve
from lifesearch.simulate.keys import coordinates, key_of, moved, pack, pattern_of, same, unpack

_ROOM_FOR_A_PREFIX = 20
# The arrays of a larger batch come from fresh pages of memory, which costs more than the calls that it saves.
_CELLS_A_BATCH = 2**11
_MOST_CELLS_REMEMBERED = 2**8
_STRIP_HEIGHT, _LONGEST_GAP = 5, 39
_SCANNED_CELLS_FOR_A_LIVE_ONE = 2000

_kernels = Kernels("lifesearch.analysis.code_kernels")

# Equal objects of an ash share one Cycle, and so one search for its code.
_codes: WeakKeyDictionary[Cycle, str] = WeakKeyDictionary()


def apgcode(cycle: Cycle) -> str:
    """If the code would be too long to read back, Catagolue's name for an oversized object, as in ov_p30."""
    if cycle not in _codes:
        _codes[cycle] = _find_apgcode(cycle)
    return _codes[cycle]


def _find_apgcode(cycle: Cycle) -> str:
    prefix = f"s{len(cycle.start)}" if cycle.period == 1 else f"p{cycle.period}"
    prefix = f"q{cycle.period}" if cycle.moves else prefix
    topology = cycle.rule.topology
    if topology.wraps and len(cycle.start) * cycle.period <= _MOST_CELLS_REMEMBERED:
        code = _wrapped_code(unrolled(cycle.start, IDENTITY, topology).tobytes(), cycle.rule, cycle.period)
    else:
        code = least_code(_candidate_phases(cycle), cycle.rule)
    return f"x{prefix}_{code}" if code else f"ov_{prefix}"


def _candidate_phases(cycle: Cycle) -> Iterator[Ints]:
    """Every phase, or for a long and crowded oscillator those whose codes are no longer than any before."""
    if len(cycle.kept) == cycle.period or cycle.moves or not cycle.rule.topology.is_plane:
        yield from cycle.phases()
        return
    box = pattern_of(cycle.envelope()).box
    # A hexagonal rule's transforms shear the box.
    side = box.width + box.height
    if side**2 > _SCANNED_CELLS_FOR_A_LIVE_ONE * len(cycle.start):
        yield from cycle.phases()
        return
    columns = np.zeros((side // _STRIP_HEIGHT + 1, side), bool)
    transforms, least = np.array(transforms_of(cycle.rule)), inf
    for keys in cycle.phases():
        if (length := _kernels.least_length(*coordinates(keys), transforms, columns)) <= least:
            least = length
            yield keys


@lru_cache(2**12)
def _wrapped_code(keys: bytes, rule: Rule, period: int) -> str:
    """Cached by the cells, because the ash of a torus is one cluster, whose equal objects share no Cycle."""
    return least_code(islice(evolve(np.frombuffer(keys, np.int64), rule), period), rule)


def least_code(phases: Iterable[Ints], rule: Rule) -> str:
    """The extended Wechsler code, or "" if it would be too long."""
    transforms = transforms_of(rule)
    if rule.topology.wraps:
        phases = (unrolled(keys, each, rule.topology) for keys in phases for each in transforms_of(rule))
        transforms = (IDENTITY,)
    best = (MAX_LENGTH - _ROOM_FOR_A_PREFIX, "")
    for batch in _batches(phases):
        sizes = np.array([len(keys) for keys in batch] * len(transforms))
        ends = sizes.cumsum()
        starts = ends - sizes
        # Floats multiply several times as fast, and hold these exactly.
        turned = _matrix(transforms) @ np.array(coordinates(np.concatenate(batch)), float)
        x, y = turned.astype(np.int64).reshape(2, -1)
        x -= np.minimum.reduceat(x, starts).repeat(sizes)
        y -= np.minimum.reduceat(y, starts).repeat(sizes)
        lengths = _code_lengths(x, y, sizes, starts)
        if (least := lengths.min()) <= best[0]:
            (shortest,) = np.nonzero(lengths == least)
            firsts = _first_characters(x, y, starts)[shortest]
            first = shortest[firsts == firsts.min()]
            views = (np.sort(key_of(x[at], y[at])) for at in map(slice, starts[first], ends[first]))
            for view in {each.tobytes(): each for each in views}.values():
                code = encode_wechsler(pattern_of(view))
                best = min(best, (len(code), code))
    return best[1]


@cache
def transforms_of(rule: Rule) -> tuple[Transform, ...]:
    return rule.transforms


@cache
def _matrix(transforms: tuple[Transform, ...]) -> Floats:
    """A row for each transform's x, then a row for each one's y."""
    return np.array([each[:2] for each in transforms] + [each[2:] for each in transforms], float)


def _batches(phases: Iterable[Ints]) -> Iterator[list[Ints]]:
    batch, cells = [], 0
    for keys in phases:
        batch.append(keys)
        cells += len(keys) + _STRIP_HEIGHT * 10
        if cells >= _CELLS_A_BATCH:
            yield batch
            batch, cells = [], 0
    if batch:
        yield batch


def _code_lengths(x: Ints, y: Ints, sizes: Ints, starts: Ints) -> Ints:
    """Each code's length: a character for each column with cells and each new strip, one or two a gap."""
    # 26 bits hold the columns and the strips of any code that is short enough to be used.
    column, strip = np.minimum(x, 2**26 - 1), np.minimum(y // _STRIP_HEIGHT, 2**26 - 1)
    places = np.sort((np.arange(len(sizes)).repeat(sizes) << 52) | (strip << 26) | column)
    steps = places.copy()
    steps[0] += 1
    steps[1:] -= places[:-1]
    # Most cells share a column or are in the next one, so only the others are looked at twice.
    (far,) = np.nonzero(steps > 1)
    gaps = np.minimum(steps[far] - 1, places[far] & (2**26 - 1))
    long_gaps, rest = np.divmod(gaps, _LONGEST_GAP)
    steps[far] = 1 + 2 * long_gaps + (rest > 0) + (rest > 3)
    lengths: Ints = np.add.reduceat(steps, starts) + ((places[starts + sizes - 1] >> 26) & (2**26 - 1))
    return lengths


def _first_characters(x: Ints, y: Ints, starts: Ints) -> Ints:
    """For each code, a number that sorts as its first character does: a digit, or 0, w, x or y for a gap."""
    in_first_strip = y < _STRIP_HEIGHT
    gaps = np.minimum.reduceat(np.where(in_first_strip, x, 4), starts)
    digits = np.add.reduceat((in_first_strip & (x == 0)) << (y % _STRIP_HEIGHT), starts)
    return np.where(gaps > 1, 2**_STRIP_HEIGHT + np.minimum(gaps, 4), digits)


def unrolled(keys: Ints, transform: Transform, topology: Topology) -> Ints:
    """A pattern on a torus, transformed and cut open at its widest gaps, so that its place is lost."""
    keys = moved(pack(transform.apply(unpack(keys))), 0, 0, topology)
    cuts = product(_cuts(keys, 0, topology), _cuts(keys, 1, topology))
    return min((moved(keys, -x, -y, topology) for x, y in cuts), key=lambda each: each.tobytes())


def _cuts(keys: Ints, axis: int, topology: Topology) -> list[int]:
    """The columns or rows at which `unrolled` might cut the pattern open."""
    values, side = coordinates(keys)[axis], topology.height if axis else topology.width
    if not side:
        return [int(values.min())]
    lines, counts = np.unique(values, return_counts=True)
    gaps = np.diff(lines, prepend=lines[-1] - side)
    profile = list(zip(gaps.tolist(), counts.tolist(), strict=True))
    widest = np.flatnonzero(gaps == gaps.max()).tolist()
    greatest = max(profile[at:] + profile[:at] for at in widest)
    cuts = [int(lines[at]) for at in widest if profile[at:] + profile[:at] == greatest]
    for count, cut in enumerate(cuts[1:], 1):
        shift = (0, cut - cuts[0]) if axis else (cut - cuts[0], 0)
        if same(moved(keys, *shift, topology), keys):
            return cuts[:count]
    return cuts
