"""The CSV files of Kaggle's "Conway's Reverse Game of Life", of 2013 and 2020: a board in each row."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import itemgetter
from os import PathLike
from pathlib import Path
from typing import Literal

import numpy as np

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.topology import Topology

MAX_ROWS = 1_000_000
MAX_DELTA = 100

_HEADER = re.compile(r"(?im)^[^#!\n]*\bdelta\b[\"' ]*([,;\t])[\"' ]*(?:stop|start|id)")
_SUBMISSION = re.compile(r"(?i)[\"' ]*id[\"' ]*[,;\t][\"' ]*start[._][01]\b")
# An id is copied into a CSV, where anything else could run as a formula.
_ID = re.compile(r"\w[\w. -]{0,99}")


@dataclass(frozen=True)
class Contest:
    """The grid of one year's boards, and how its columns name the cells."""

    grid: Topology
    joiner: str
    first: int
    # As numpy has it: C is row by row, and F is column by column.
    order: Literal["C", "F"]

    @property
    def area(self) -> int:
        return self.grid.width * self.grid.height

    def column(self, prefix: str, cell: int) -> str:
        return f"{prefix}{self.joiner}{self.first + cell}"

    def columns(self, prefix: str) -> list[str]:
        return [self.column(prefix, cell) for cell in range(self.area)]


CONTEST_2013 = Contest(Topology(20, 20), ".", 1, "F")
CONTEST_2020 = Contest(Topology(25, 25, wraps=True), "_", 0, "C")


@dataclass(frozen=True, slots=True)
class Board:
    """A target, `delta` generations after the start that is wanted. Its cells are packed, eight to a byte."""

    id: str
    delta: int
    packed: bytes
    # A checkpoint holds a digest of the boards' repr, so a field that was added later must stay out of it.
    contest: Contest = field(default=CONTEST_2020, repr=False)

    @property
    def pattern(self) -> Pattern:
        contest = self.contest
        cells = np.unpackbits(np.frombuffer(self.packed, np.uint8))[: contest.area]
        return Pattern.from_grid(cells.reshape(contest.grid.height, -1, order=contest.order))


def contest_of(boards: Iterable[Board]) -> Contest:
    contest, *others = {each.contest for each in boards} or {CONTEST_2020}
    if others:
        raise InputError("boards of 2013 and of 2020 lie on different grids, so they cannot share a run")
    return contest


def has_header(text: str) -> bool:
    return bool(_HEADER.search(text.replace("\r", "\n")))


def is_submission_header(line: str) -> bool:
    return bool(_SUBMISSION.match(line))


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
        raise InputError(
            "there is no header line id,delta,stop_0,...,stop_624 or id,delta,stop.1,...,stop.400"
        )
    names = [name.lower() for name in _fields(line, header[1], number)]
    contest = CONTEST_2013 if any(name.startswith("stop.") for name in names) else CONTEST_2020
    columns, grid = ("id", "delta", *contest.columns("stop")), contest.grid
    if missing := next((name for name in columns if name not in names), None):
        raise InputError(f"line {number}: the header has no {missing} column")
    if contest.column("stop", contest.area) in names:
        size = f"{grid.width}x{grid.height}"
        raise InputError(f"line {number}: the boards have more than the {contest.area} cells of {size}")
    wanted = itemgetter(*map(names.index, columns))
    for number, line in rest:
        if number > MAX_ROWS:
            raise InputError(f"the file is past the limit of {MAX_ROWS:,} lines")
        if any(fields := _fields(line, header[1], number)):
            if len(fields) < len(names) or any(fields[len(names) :]):
                raise InputError(f"line {number}: it has {len(fields)} fields, and the header {len(names)}")
            yield _board(wanted(fields), number, contest)


def start_header(contest: Contest, *more: str) -> str:
    return ",".join(["id", *contest.columns("start"), *more]) + "\n"


def start_row(board: Board, start: Pattern, *more: str) -> str:
    grid = board.contest.grid
    cells = start.grid(Box(0, 0, grid.width, grid.height)).ravel(board.contest.order)
    return ",".join([board.id, *np.where(cells, "1", "0"), *more]) + "\n"


def _fields(line: str, separator: str, number: int) -> list[str]:
    try:
        fields = next(csv.reader([line.strip("\r\n")], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"line {number}: {error}") from None
    return list(map(str.strip, fields))


def _board(fields: tuple[str, ...], number: int, contest: Contest) -> Board:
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
        raise InputError(
            f"line {number}: {contest.column('stop', cell)} must be 0 or 1, not {cells[cell][:40]!r}"
        )
    packed = np.packbits(np.frombuffer("".join(cells).encode(), np.uint8) & 1).tobytes()
    return Board(name, int(delta), packed, contest)
