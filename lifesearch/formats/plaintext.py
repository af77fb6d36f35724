"""Patterns drawn a character a cell: LifeWiki's `.cells`, and grids of 0 and 1."""

import re
from collections.abc import Iterator

import numpy as np

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.notation import golly_name
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import MAX_CELLS
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Line, Notes, labelled_comments

LIVE = "O*oXx1#"
MAX_PATCH_CELLS = 2**22
_CELL = re.compile(rf"[.0?{LIVE}]")
_SEPARATORS = re.compile(r"[\s,;]+")


def resembles_row(line: Line) -> bool:
    """Whether a line is a row of cells, even if malformed, rather than a title or a comment."""
    text = _SEPARATORS.sub("", line.text[:1000])
    if text[:1] in ("!", "#") or (re.fullmatch(r"\w*[^\W01OoXx]\w*", text, re.ASCII) and text.istitle()):
        return False
    return 2 * len(_CELL.findall(text)) > len(text)


def read_plaintext(lines: list[Line], rule: Rule | str | None) -> Iterator[Document]:
    # Some people draw with #, which otherwise starts a comment.
    hashes = any(re.fullmatch(r"#*\.[.#]*", line.text) and "#" in line.text for line in lines)
    is_row = [resembles_row(line) or (hashes and bool(re.fullmatch("[.#]+", line.text))) for line in lines]
    first, end = is_row.index(True), len(lines) - is_row[::-1].index(True)
    notes, rows = Notes(rule), []
    for place, line in enumerate(lines):
        if first <= place < end and (is_row[place] or line.text[:1] not in ("!", "#")):
            rows.append(line)
        else:
            notes.take(line)
    yield drawn_document(_without_spacing(rows), notes)


def drawn_document(rows: list[Line], notes: Notes) -> Document:
    """The document of rows that hold nothing but cells."""
    live = cells_in(rows, LIVE, ".0?")
    box = Box(0, 0, max(len(row.text) for row in rows), len(rows))
    if not any("?" in row.text for row in rows):
        return notes.document(live, box)
    if box.area > MAX_PATCH_CELLS:
        raise InputError(f"a {box.width}x{box.height} patch is past the limit of {MAX_PATCH_CELLS:,} cells")
    unknown = cells_in(rows, "?", ".0" + LIVE)
    return notes.document(live, box, Pattern.from_grid(~unknown.grid(box)), is_patch=True)


def _without_spacing(rows: list[Line]) -> list[Line]:
    if any("." in row.text or "0" in row.text or "1" in row.text for row in rows):
        # A grid of numbers spells out its empty rows, but plaintext may leave them blank.
        numbers = not any(re.search("[.O*oXx]", row.text) for row in rows)
        rows = [Line(row.number, _SEPARATORS.sub("", row.text)) for row in rows]
        return [row for row in rows if row.text or not numbers]
    # With no sign for a dead cell, spaces are the dead cells.
    margin = min(row.indent for row in rows if row.text)
    return [Line(row.number, "." * (row.indent - margin) + row.text.replace(" ", ".")) for row in rows]


def cells_in(rows: list[Line], live: str, others: str) -> Pattern:
    """The cells drawn with one of the `live` characters."""
    text = "\n".join(row.text for row in rows)
    if stray := re.search(f"[^\n{re.escape(live + others)}]", text):
        row = rows[text.count("\n", 0, stray.start())]
        raise row.error(f"{stray[0]!r} is not a cell: draw with . (dead) and {live[0]} (live)")
    codes = np.frombuffer(text.encode(), np.uint8)
    if (total := sum(map(text.count, live))) > MAX_CELLS:
        raise InputError(f"{total:,} cells are past the limit of {MAX_CELLS:,}")
    found = np.flatnonzero(np.isin(codes, list(live.encode())))
    starts = np.append(0, np.flatnonzero(codes == ord("\n")) + 1)
    y = np.searchsorted(starts, found, "right") - 1
    return Pattern(np.stack([found - starts[y], y], axis=1))


def write_plaintext(document: Document) -> list[str]:
    box, rule, (x, y) = document.box, document.rule, document.origin
    if box.area > MAX_CELLS:
        raise InputError(f"a {box.width}x{box.height} pattern is too large for plaintext: write .rle or .mc")
    placed = x + box.x or y + box.y or not rule.topology.is_plane
    comments = labelled_comments(
        document,
        "!",
        Rule=rule != LIFE and f"{golly_name(rule.table)}{rule.topology}",
        Position=placed and f"{x + box.x},{y + box.y}",
    )
    states = document.as_patch().states if document.is_patch else document.pattern.grid(box).view(np.int8)
    rows = [row.tobytes().decode() for row in np.frombuffer(b".O?", np.uint8)[states]]
    # Golly tells the format by a first line that starts with `!`.
    return [*(comments or ["!Name:"]), *(rows if box.area else ["."])]
