"""A CSV whose header names a column of x and one of y. Its other columns may hold remarks."""

import re
from collections.abc import Iterator

from lifesearch.core.pattern import Pattern
from lifesearch.formats.document import Document
from lifesearch.formats.fields import DELIMITERS, Row, axes_of, fields_of, number_of, pair_of
from lifesearch.formats.lif import placed
from lifesearch.formats.notes import Notes
from lifesearch.formats.prose import Line, is_comment

_REMARK = re.compile(r"[^0-9]*$|#[ C]")


def is_header(line: Line) -> bool:
    is_delimited = any(each in line.text for each in DELIMITERS)
    return is_delimited and not is_comment(line) and bool(axes_of(fields_of(line)))


def read_coordinates(lines: list[Line], start: int, notes: Notes) -> Iterator[Document]:
    """`start` is the header's place among the lines."""
    notes, header, cells = notes.fresh(lines[:start]), fields_of(lines[start]), []
    axes = axes_of(header)
    # pandas leaves the column of its row numbers unnamed.
    known = {*axes, *([] if header[0] else [0])}
    for line in lines[start + 1 :]:
        if _REMARK.match(line.text):
            notes.take(line)
            continue
        fields = fields_of(line)
        for place, field in enumerate(fields):
            if place not in known and number_of(field) not in (None, 1):
                raise line.error(
                    f"{field!r} may say that the cell is not live: list only x and y of live cells"
                )
        cells.append(pair_of(Row(line, [fields[place] for place in axes if place < len(fields)])))
    if not cells:
        raise lines[start].error("there are no rows under the header")
    pattern = Pattern(cells)
    yield placed(notes, pattern, pattern.box)
