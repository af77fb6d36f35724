"""Life 1.05 (blocks of rows, each with its place) and Life 1.06 (a list of cells)."""

import re
from collections.abc import Iterator
from itertools import dropwhile

import numpy as np

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.notation import golly_name
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Line, Notes, labelled_comments
from lifesearch.formats.plaintext import cells_in

MAX_DIGITS = 18
_NUMBER = rf"([-+]?[0-9]{{1,{MAX_DIGITS}}})"
_CELL = re.compile(rf"\(?{_NUMBER}[\s,;]+{_NUMBER}\)?[\s,;]*")
_SIGNATURE = re.compile(r"#\s*life\s*1\.0([56])", re.IGNORECASE)
_BLOCK = re.compile(r"#P(?![a-z])[\s,;]*(.*)", re.IGNORECASE)
# Life 1.05 allows lines of 80 characters.
_BLOCK_SIDE = 80


def version(line: Line) -> str | None:
    """`5` or `6` for the line that opens such a file."""
    match = _SIGNATURE.match(line.text)
    return match[1] if match else None


def starts_block(line: Line) -> bool:
    return bool(_BLOCK.match(line.text))


def lists_cells(lines: list[Line]) -> bool:
    """Whether lines with no signature are pairs of x and y, perhaps after a title, and not a 0/1 grid."""
    pairs = list(dropwhile(lambda line: line.text[0].isalpha(), lines))
    return all(_CELL.fullmatch(line.text) for line in pairs) and any(
        line.text.strip("01,; \t") for line in pairs
    )


def _data_lines(lines: list[Line], notes: Notes) -> Iterator[Line]:
    start = next((place for place, line in enumerate(lines) if version(line)), -1)
    in_title = start < 0
    for place, line in enumerate(lines):
        is_data = not line.text.startswith("#") or starts_block(line)
        in_title = in_title and not (is_data and re.match(r"[^A-Za-z]|[OoXx][.OoXx]*$", line.text))
        if place > start and is_data and not in_title:
            yield line
        elif place != start:
            notes.take(line)
    notes.position = (0, 0)


def _pair(line: Line, text: str) -> tuple[int, int]:
    if not (match := _CELL.fullmatch(text)):
        raise line.error(f"expected x and y, two whole numbers of up to {MAX_DIGITS} digits: {text[:40]!r}")
    return int(match[1]), int(match[2])


def read_life105(lines: list[Line], rule: Rule | str | None) -> Iterator[Document]:
    notes = Notes(rule)
    rows, places = [], []
    x = y = 0
    for line in _data_lines(lines, notes):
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
    yield _placed(notes, Pattern(starts[row] + across[:, None] * (1, 0)), box)


def read_life106(lines: list[Line], rule: Rule | str | None) -> Iterator[Document]:
    notes = Notes(rule)
    x = y = 0
    cells = []
    for line in _data_lines(lines, notes):
        if block := _BLOCK.match(line.text):
            x, y = _pair(line, block[1]) if block[1] else (0, 0)
        elif line.text:
            across, down = _pair(line, line.text)
            cells.append((x + across, y + down))
    pattern = Pattern(cells)
    yield _placed(notes, pattern, pattern.box)


def _placed(notes: Notes, pattern: Pattern, box: Box) -> Document:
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
