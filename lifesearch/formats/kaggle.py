"""The CSV of Kaggle's "Conway's Reverse Game of Life 2020": a 25x25 torus in each row, read row by row."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import itemgetter
from os import PathLike
from pathlib import Path

import numpy as np

from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern

SIDE = 25
MAX_ROWS = 1_000_000
MAX_DELTA = 100

_CELLS = SIDE * SIDE
_COLUMNS = ("id", "delta", *(f"stop_{cell}" for cell in range(_CELLS)))
_HEADER = re.compile(r"(?im)^[^#!\n]*\bdelta\b[\"' ]*([,;\t])[\"' ]*(?:stop|start|id)")
# An id is copied into a CSV, where anything else could run as a formula.
_ID = re.compile(r"\w[\w. -]{0,99}")


@dataclass(frozen=True, slots=True)
class Board:
    """A target, `delta` generations after the start that is wanted. Its cells are packed, eight to a byte."""

    id: str
    delta: int
    packed: bytes

    @property
    def pattern(self) -> Pattern:
        return Pattern.from_grid(
            np.unpackbits(np.frombuffer(self.packed, np.uint8))[:_CELLS].reshape(SIDE, SIDE)
        )


def has_header(text: str) -> bool:
    return bool(_HEADER.search(text.replace("\r", "\n")))


def read_boards(path: str | PathLike[str]) -> list[Board]:
    """The boards of a CSV file."""
    try:
        with Path(path).open(encoding="utf-8-sig", errors="replace") as lines:
            return boards_in(lines, str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def boards_in(lines: Iterable[str], source_name: str) -> list[Board]:
    try:
        return list(parse_boards(lines))
    except InputError as error:
        raise InputError(f"{source_name}: {error}") from None


def parse_boards(lines: Iterable[str]) -> Iterator[Board]:
    """The boards under the first header. Other columns, such as the training set's starts, are ignored."""
    rest = enumerate(lines, 1)
    number, line = next(((number, line) for number, line in rest if has_header(line)), (0, ""))
    if not (header := _HEADER.search(line)):
        raise InputError(f"there is no header line id,delta,stop_0,...,{_COLUMNS[-1]}")
    names = [name.lower() for name in _fields(line, header[1], number)]
    if missing := next((name for name in _COLUMNS if name not in names), None):
        raise InputError(f"line {number}: the header has no {missing} column")
    if f"stop_{_CELLS}" in names:
        raise InputError(
            f"line {number}: the boards have more than the {_CELLS} cells of a {SIDE}x{SIDE} torus"
        )
    wanted = itemgetter(*map(names.index, _COLUMNS))
    for number, line in rest:
        if number > MAX_ROWS:
            raise InputError(f"the file is past the limit of {MAX_ROWS:,} lines")
        if any(fields := _fields(line, header[1], number)):
            if len(fields) < len(names) or any(fields[len(names) :]):
                raise InputError(f"line {number}: it has {len(fields)} fields, and the header {len(names)}")
            yield _board(wanted(fields), number)


def start_header(*more: str) -> str:
    return ",".join(["id", *(f"start_{cell}" for cell in range(_CELLS)), *more]) + "\n"


def start_row(board: Board, start: Pattern, *more: str) -> str:
    cells = np.full(_CELLS, "0")
    cells[start.cells[:, 1] * SIDE + start.cells[:, 0]] = "1"
    return ",".join([board.id, *cells, *more]) + "\n"


def _fields(line: str, separator: str, number: int) -> list[str]:
    try:
        fields = next(csv.reader([line.strip("\r\n")], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"line {number}: {error}") from None
    return list(map(str.strip, fields))


def _board(fields: tuple[str, ...], number: int) -> Board:
    name, *numbers = fields
    if not _ID.fullmatch(name):
        raise InputError(f"line {number}: the id {name[:40]!r} is not a number or a plain name")
    if name.lower() in ("total", "sum"):
        raise InputError(f"line {number}: a row of totals is no board; remove it")
    # Pandas writes whole numbers as 1.0 once a column has held a gap.
    delta, *cells = (each.removesuffix(".0") for each in numbers)
    if not re.fullmatch(r"[0-9]{1,9}", delta) or not 1 <= int(delta) <= MAX_DELTA:
        raise InputError(f"line {number}: delta must be from 1 to {MAX_DELTA}, not {delta[:40]!r}")
    if not set(cells) <= {"0", "1"}:
        cell = next(place for place, each in enumerate(cells) if each not in ("0", "1"))
        raise InputError(f"line {number}: stop_{cell} must be 0 or 1, not {cells[cell][:40]!r}")
    return Board(
        name, int(delta), np.packbits(np.frombuffer("".join(cells).encode(), np.uint8) & 1).tobytes()
    )
