"""Life 1.05 (blocks of rows, each with its place) and Life 1.06 (a list of cells)."""

import re
from collections.abc import Iterator
from itertools import pairwise, starmap

import numpy as np

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.notation import golly_name
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Notes, labelled_comments
from lifesearch.formats.plaintext import cells_in
from lifesearch.formats.prose import Line, is_data

MAX_DIGITS = 18
_NUMBER = rf"([-+]?[0-9]{{1,{MAX_DIGITS}}})"
_CELL = re.compile(rf"\(?{_NUMBER}[\s,;]+{_NUMBER}\)?[\s,;]*")
_SIGNATURE = re.compile(r"#\s*life\s*1\.0([56])", re.IGNORECASE)
_BLOCK = re.compile(r"#P(?![a-z])[\s,;]*(.*)", re.IGNORECASE)
_INCLUDE = re.compile(r"#[BI]\s+\S+(?:\s+[-0-9]+)*$")
# Life 1.05 allows lines of 80 characters.
_BLOCK_SIDE = 80


def version(line: Line) -> str | None:
    """`5` or `6` for the line that opens such a file."""
    match = _SIGNATURE.match(line.text)
    return match[1] if match else None


def starts_block(line: Line) -> bool:
    return bool(_BLOCK.match(line.text))


def is_cell(line: Line) -> bool:
    return bool(_CELL.fullmatch(line.text))


def _parts(lines: list[Line], notes: Notes) -> Iterator[tuple[list[Line], Notes]]:
    """The lines of data and the notes of each pattern. Each signature starts one."""
    starts = [place for place, line in enumerate(lines) if version(line)]
    first = (
        starts[0]
        if starts
        else next(i for i, line in enumerate(lines) if starts_block(line) or is_data(line))
    )
    notes.take_outside(lines[:first])
    for start, end in pairwise([first, *starts[1:], len(lines)]):
        data = []
        for line in lines[start + bool(starts) : end]:
            if _INCLUDE.match(line.text):
                raise line.error("Xlife's #B and #I lines, which copy blocks and files, are not supported")
            if not line.text.startswith("#") or starts_block(line):
                data.append(line)
            else:
                notes.take(line)
        yield data, notes
        notes = notes.fresh()


def _pair(line: Line, text: str) -> tuple[int, int]:
    if not (match := _CELL.fullmatch(text)):
        raise line.error(f"expected x and y, two whole numbers of up to {MAX_DIGITS} digits: {text[:40]!r}")
    return int(match[1]), int(match[2])


def read_life105(lines: list[Line], notes: Notes) -> Iterator[Document]:
    return starmap(_of_blocks, _parts(lines, notes))


def read_life106(lines: list[Line], notes: Notes) -> Iterator[Document]:
    return starmap(_of_cells, _parts(lines, notes))


def _of_blocks(lines: list[Line], notes: Notes) -> Document:
    rows, places = [], []
    x = y = 0
    for line in lines:
        if block := _BLOCK.match(line.text):
            x, y = _pair(line, block[1]) if block[1] else (0, 0)
        elif line.text:  # The format spells an empty row as a dot, and Golly skips blank lines.
            rows.append(Line(line.number, "".join(line.text.split())))
            places.append((x, y))
            y += 1
    starts = np.array(places, np.int64).reshape(-1, 2)
    across, row = cells_in(rows, "*OoXx", ".").cells.T
    ends = starts + np.array([(len(row.text) - 1, 0) for row in rows], np.int64).reshape(-1, 2)
    box = Pattern(np.concatenate([starts, ends])).box
    return placed(notes, Pattern(starts[row] + across[:, None] * (1, 0)), box)


def _of_cells(lines: list[Line], notes: Notes) -> Document:
    x = y = 0
    cells = []
    for line in lines:
        if block := _BLOCK.match(line.text):
            x, y = _pair(line, block[1]) if block[1] else (0, 0)
        elif line.text:
            across, down = _pair(line, line.text)
            cells.append((x + across, y + down))
    pattern = Pattern(cells)
    return placed(notes, pattern, pattern.box)


def placed(notes: Notes, pattern: Pattern, box: Box) -> Document:
    """The document of cells that are given in Golly's coordinates."""
    notes.position = box.x, box.y
    return notes.document(pattern.shifted(-box.x, -box.y), box._replace(x=0, y=0))


def write_life105(document: Document) -> list[str]:
    lines = ["#Life 1.05", *labelled_comments(document, "#D "), *(_rule_line(document.rule) or ["#N"])]
    pattern = _at_true_position(document)
    blocks = (pattern.cells - pattern.box[:2]) // _BLOCK_SIDE
    order = np.lexsort(blocks.T)
    for cells in np.split(pattern.cells[order], np.flatnonzero(np.diff(blocks[order], axis=0).any(1)) + 1):
        block = Pattern(cells)
        lines.append(f"#P {block.box.x} {block.box.y}")
        drawn = np.frombuffer(b".*", np.uint8)[block.grid().view(np.uint8)]
        lines += [row.tobytes().decode().rstrip(".") or "." for row in drawn]
    return lines


def write_life106(document: Document) -> list[str]:
    head = ["#Life 1.06", *labelled_comments(document, "#D "), *_rule_line(document.rule)]
    return [*head, *(f"{x} {y}" for x, y in _at_true_position(document))]


def _at_true_position(document: Document) -> Pattern:
    (x, y), box = document.origin, document.cells.box
    if max(abs(x + box.x) + box.width, abs(y + box.y) + box.height) >= 10**MAX_DIGITS:
        raise InputError("the pattern lies too far out for Life 1.05 or 1.06: write a macrocell (.mc)")
    return document.pattern.shifted(x, y) if box.area else Pattern()


def _rule_line(rule: Rule) -> list[str]:
    # The format gives survival first, without letters. Golly takes any rule here.
    name = re.sub(r"^B(\d*)/S(\d*)$", r"\2/\1", golly_name(rule.table))
    return [] if rule == LIFE else [f"#R {name}{rule.topology}"]
