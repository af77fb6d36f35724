"""A strip's order of rows as the kernels' tables, and the room that they work in."""

from math import gcd

import numpy as np

from lifesearch.search.periodic.rows.arrays import (
    ALIVE,
    LONGEST,
    MOST_ROWS,
    READS,
    TIE_BITS,
    Order,
    Scratch,
)
from lifesearch.search.periodic.rows.strip import Form, Strip, reflected

_GENERATIONS_BACK = 4
# From this many cells a row, a question seldom comes again, and a large cache only crowds out the tables.
_VERDICTS, _FEW_VERDICTS, _BITS_FOR_FEW_VERDICTS = 2**18, 2**14, 7


def order_of(strip: Strip) -> Order:
    phases, rows = strip.phases, np.arange(2**strip.bits)
    margin = (_GENERATIONS_BACK + 2) * phases
    # A path begins with one empty row, which is the root of the search.
    generations = sorted(range(phases), key=lambda t: (strip.place(t, 0) + 1) % phases)

    def distance(t: int, dt: int, dy: int) -> int:
        return strip.place(t + dt, dy) - strip.place(t, 0)

    def offset(t: int, dt: int, dy: int) -> int:
        return distance(t, dt, dy) + strip.is_mirrored(t + dt) * (margin + MOST_ROWS)

    is_known = [all(distance(t, -back, 1) < 0 for t in generations) for back in range(_GENERATIONS_BACK + 1)]
    guesses = is_known.count(False) - 1 if strip.climb > 0 else 0
    reads = [(0, -2), (0, -1), (1, -1)]
    for back in range(1, _GENERATIONS_BACK + 1):
        reads += [(-back, 1 if is_known[back] else -1), (-back, 0)] if guesses else [(0, -1)] * 2
    mirror, copies = margin + MOST_ROWS, gcd(phases, strip.climb)
    is_glide = strip.form is Form.GLIDE
    primes = [
        n for n in range(2 + is_glide, copies + 1) if copies % n == 0 and all(n % m for m in range(2, n))
    ]
    repeats = [
        [mirror, *(is_glide * mirror - copies // n if t >= phases // n else 0 for n in primes)]
        for t in generations
    ]
    populations = (strip.cells_of(rows)[:, None] >> np.arange(strip.width) & 1).sum(axis=1)
    # Ties are broken by a fixed scramble of each row, which is too small to add up to a cell.
    ties = rows * 2654435761 >> 12 & 1023
    return Order(
        reads=np.array([[offset(t, *each) for each in reads] for t in generations]),
        repeats=np.array(repeats),
        mirror_images=reflected(rows, strip.bits) if strip.form is not Form.SYMMETRIC else rows,
        costs=(populations << TIE_BITS) + ties,
        needed=(2 << len(primes)) - 2 + is_glide,
        breaks_mirror=strip.has_mirror,
        has_phases=copies > 1 or is_glide,
        guesses=guesses,
        window=-min(distance(t, *each) for t in generations for each in reads[:3]),
        margin=margin,
        bits=strip.bits,
    )


def scratch_for(order: Order, bytes_of_states: int) -> Scratch:
    states = 2 ** (bytes_of_states // (2 * order.window)).bit_length() // 2
    verdicts_fit = (READS - 2) * order.bits < 64
    verdicts = _VERDICTS if order.bits < _BITS_FOR_FEW_VERDICTS else _FEW_VERDICTS
    return Scratch(
        path=np.zeros(2 * (order.margin + MOST_ROWS), np.int64),
        levels=np.zeros((MOST_ROWS + 1, ALIVE + 1), np.int64),
        reads=np.zeros(READS, np.int64),
        # A verdict that was never given can only keep a row.
        verdicts=np.full(verdicts * verdicts_fit, -1),
        seen_costs=np.zeros(states, np.int64),
        seen_states=np.zeros((states, order.window + 1), np.uint16),
        longest=np.zeros(MOST_ROWS, np.int64),
        counters=np.zeros(LONGEST + 1, np.int64),
    )
