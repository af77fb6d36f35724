"""The data of an RLE file, to and from cells, in array steps so that megabytes take milliseconds."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import MAX_CELLS

MAX_COUNT_DIGITS = 10
LINE_LENGTH = 70
# Decoding takes some 80 bytes a character, so long data is taken a piece at a time.
_PIECE = re.compile(r".{1,65536}(?:(?<=[0-9])[0-9]*.)?")


class Runs(NamedTuple):
    """The letter, start and length of each run that is not blank. `size` is the box around all runs."""

    letters: Ints
    x: Ints
    y: Ints
    lengths: Ints
    size: tuple[int, int]

    def cells(self, letters: str) -> Pattern:
        chosen = np.zeros(256, bool)
        chosen[list(letters.encode())] = True
        lengths = self.lengths * chosen[self.letters]
        # Fresh memory is most of the cost, so the cells are 32-bit until Pattern copies them.
        kind = np.int32 if max(self.size) < 2**30 else np.int64
        starts = np.empty((len(lengths), 2), kind)
        starts[:, 0], starts[:, 1] = self.x + lengths - np.cumsum(lengths), self.y
        cells = np.repeat(starts, lengths, axis=0)
        cells[:, 0] += np.arange(len(cells), dtype=kind)
        return Pattern(cells)


def decode_runs(data: str, error_at: Callable[[int, str], InputError]) -> Runs:
    """Runs from ASCII digits and letters. `error_at` makes the error for an offset and a cause."""
    too_many = f"the cells are past the limit of {MAX_CELLS:,} for RLE"
    if data.count("o") > MAX_CELLS:
        raise InputError(too_many)
    pieces: list[tuple[Ints, ...]] = [(np.empty(0, np.uint8), *[np.empty(0, np.int64)] * 3)]
    left = top = width = height = total = 0
    for piece in _PIECE.finditer(data):
        ends, letters, counts = _counts(piece, error_at)
        breaks = letters == ord("$")
        marked = ~breaks & (letters != ord("b")) & (letters != ord("."))
        totals = total + np.cumsum(counts * marked)
        if totals[-1] > MAX_CELLS:
            raise error_at(piece.start() + int(ends[np.argmax(totals > MAX_CELLS)]), too_many)
        passed = left + np.cumsum(counts * ~breaks)
        rights = passed - np.maximum.accumulate(passed * breaks)
        y = top + np.cumsum(counts * breaks)
        pieces.append((letters[marked], (rights - counts)[marked], y[marked], counts[marked]))
        width, height = max(width, int(rights.max())), max(height, int(y[~breaks].max(initial=-1)) + 1)
        left, top, total = int(rights[-1]), int(y[-1]), int(totals[-1])
    letters, x, y, lengths = map(np.concatenate, zip(*pieces, strict=True))
    return Runs(letters, x, y, lengths, (width, height))


def _counts(piece: re.Match[str], error_at: Callable[[int, str], InputError]) -> tuple[Ints, Ints, Ints]:
    """Each run's place in the piece, its letter and its count."""
    codes = np.frombuffer(piece[0].encode(), np.uint8)
    ends = np.flatnonzero(codes - np.uint8(ord("0")) > 9)
    digits = ends.copy()
    digits[1:] -= ends[:-1] + 1
    if digits.max() > MAX_COUNT_DIGITS:
        offset = piece.start() + int(ends[np.argmax(digits > MAX_COUNT_DIGITS)])
        raise error_at(offset - 1, f"a run count is past the limit of {MAX_COUNT_DIGITS} digits")
    counts = (digits == 0).astype(np.int64)
    for place in range(digits.max()):
        longer = np.flatnonzero(digits > place)
        counts[longer] += (codes[ends[longer] - 1 - place].astype(np.int64) - ord("0")) * 10**place
    if not counts.all():
        raise error_at(piece.start() + int(ends[np.argmin(counts)]) - 1, "a run count is 0")
    return ends, codes[ends], counts


def encode_runs(cells: Ints, live: Bools, box: Box, letters: str) -> list[str]:
    """Lines of data for cells in reading order. `letters` stand for absent, listed and live cells."""
    x, y = (cells - (box.x, box.y)).T
    starts = np.ones(len(x), bool)
    starts[1:] = (np.diff(x) != 1) | (np.diff(y) != 0) | (live[1:] != live[:-1])
    lengths = np.diff(np.flatnonzero(starts), append=len(x))
    x, y = x[starts], y[starts]
    down = np.diff(y, prepend=0)
    gaps = x - np.where(down, 0, np.append(0, (x + lengths)[:-1]))
    counts = np.stack([down, gaps, lengths], axis=1).ravel()
    kinds = np.stack([0 * x, 0 * x + 1, live[starts] + 2], axis=1).ravel()
    codes = (counts * 4 + kinds)[counts > 0].tolist()
    words = {code: f"{code >> 2 if code >= 8 else ''}{f'${letters}'[code & 3]}" for code in set(codes)}
    return re.findall(rf".{{1,{LINE_LENGTH}}}(?<!\d)", "".join(map(words.__getitem__, codes)) + "!")
