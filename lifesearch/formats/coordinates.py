"""Lists of cells whose columns have names, as in a CSV with the header x,y."""

import re
from collections.abc import Iterator, Sequence

from lifesearch.core.pattern import Pattern
from lifesearch.formats.document import Document
from lifesearch.formats.fields import DELIMITERS, Row, axes_of, fields_of, number_of, pair_of
from lifesearch.formats.lif import placed
from lifesearch.formats.notes import Notes
from lifesearch.formats.prose import Line, is_comment

_PROSE = re.compile(r"[^0-9]*$|#[ C]")
# pandas leaves the column of its row numbers unnamed.
_REMARKS = re.compile(r"|id|index|(?:remark|note|comment)s?", re.IGNORECASE)


def is_header(line: Line) -> bool:
    is_delimited = any(each in line.text for each in DELIMITERS)
    return is_delimited and not is_comment(line) and bool(axes_of(fields_of(line)))


def read_coordinates(lines: list[Line], start: int, notes: Notes) -> Iterator[Document]:
    """`start` is the header's place among the lines."""
    notes, rows = notes.fresh(lines[:start]), []
    for line in lines[start + 1 :]:
        if _PROSE.match(line.text):
            notes.take(line)
        else:
            rows.append(Row(line, fields_of(line)))
    if not rows:
        raise lines[start].error("there are no rows under the header")
    yield cells_document(fields_of(lines[start]), rows, notes)


def cells_document(names: Sequence[str], rows: list[Row], notes: Notes) -> Document:
    """Another column might say which cells are live, or whose they are, so it must not tell them apart."""
    axes = axes_of(names)
    for place, name in enumerate(names):
        if place in axes or _REMARKS.fullmatch(name):
            continue
        values = ["".join(row.fields[place : place + 1]) for row in rows]
        for row, value in zip(rows, values, strict=True):
            if value != values[0] or number_of(value) == 0:
                raise row.line.error(f"the column {name[:40]!r} may say which cells count: give only x and y")
    if wide := next((row for row in rows if any(row.fields[len(names) :])), None):
        raise wide.line.error("this row has more fields than the header")
    pattern = Pattern(
        pair_of(Row(line, [fields[place] for place in axes if place < len(fields)])) for line, fields in rows
    )
    return placed(notes, pattern, pattern.box)
