"""Rows of fields, as spreadsheets, numpy and pandas save or print them: a grid, or a list of x and y."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from lifesearch.core.pattern import Pattern
from lifesearch.formats.document import Document
from lifesearch.formats.fields import ABRIDGED, DELIMITERS, Row, axes_of, fields_of, number_of, pair_of
from lifesearch.formats.lif import placed
from lifesearch.formats.notes import Notes
from lifesearch.formats.plaintext import drawn_document, even_rows
from lifesearch.formats.prose import Block, Line, blocks_of, is_comment
from lifesearch.formats.sizes import agrees, require_agreement, stated_size

_TABULAR = re.compile(r"[,;\t]|[0-9]\.? +[-+]?[0-9]|^[0-9]\.0+(?:[eE]|$)|(?i:true|false)")
_SIGNS = re.compile(r"(?:[^\w\s]|[_01OoXxTFb])+")
_SHEET_ERROR = re.compile(r"#[A-Z][^\s,;]+[,;\t]")


def is_table(rows: list[Line]) -> bool:
    """A size line may head a drawing, so it is the last row that tells."""
    return bool(_TABULAR.search(rows[-1].text)) or any(
        "\t" in row.text or "," in row.text for row in rows[2:]
    )


def read_table(lines: list[Line], is_row: list[bool], notes: Notes) -> Iterator[Document]:
    data = [line for line, row in zip(lines, is_row, strict=True) if row]
    # A spreadsheet's #DIV/0! starts as a comment does.
    is_row = [
        row or (bool(_SHEET_ERROR.match(line.text)) and _resembles_row(line, data[-1]))
        for line, row in zip(lines, is_row, strict=True)
    ]
    # With tabs between the fields, a line's indent holds its first empty ones.
    margin = min(line.indent for line in data)
    has_tabs = any("\t" in line.text for line in data) and not any("0" in line.text for line in data)

    def row_of(line: Line) -> Row:
        return Row(line, [""] * (has_tabs * (line.indent - margin)) + fields_of(line))

    blocks = list(blocks_of(lines, is_row, _resembles_row))
    is_list = all(len(fields_of(x)) == 2 for x in data[1:]) and any(x.text.strip("01,; \t") for x in data)
    if is_list and all(is_comment(line) or not line.text for block in blocks[1:] for line in block.above):
        # Comments in a list of cells name the parts of one pattern.
        rows, others = ([each for block in blocks for each in block[part]] for part in (0, 1))
        later = len(blocks[0].above)
        blocks = [Block(rows, others[:later], others[later:] + blocks[-1].below)]
    for block in blocks:
        notes = notes.fresh([*block.above, *block.below])
        headings = [row_of(each) for each in block.above if each.text and not is_comment(each)]
        yield table_document([row_of(each) for each in block.rows], notes, headings[-1] if headings else None)


def _resembles_row(prose: Line, row: Line) -> bool:
    """Whether a line of prose is a row with a bad field, a label or a note."""
    fields, usual = fields_of(prose), fields_of(row)
    if all(number_of(each) is None for each in usual):
        return len(fields) == len(usual) and sum(each in usual for each in fields if each) > 1
    numbers = sum(number_of(each) is not None for field in fields for each in field.split())
    is_alike = len(fields) == len(usual) and any(each in prose.text for each in DELIMITERS)
    return numbers >= max(len(usual) - 1, 2 - is_alike)


def table_document(
    rows: list[Row], notes: Notes, heading: Row | None = None, pairs: bool = False
) -> Document:
    """`heading` is the line above the rows, which may name the columns. `pairs` favours a list of x and y."""
    is_spelled = any(number_of(each) == 0 for row in rows for each in row.fields)
    if is_spelled:
        rows = _trimmed(rows)
    filled = [row for row in rows if any(row.fields)]
    if not filled:
        raise rows[0].line.error("the table has no cells")
    if is_spelled and (gap := next((row for row in filled if "..." in row.fields), None)):
        raise gap.line.error(ABRIDGED)
    numbers, taken = stated_size([row.line for row in rows[:-1] if len(row.fields) != len(filled[-1].fields)])
    if taken and (is_spelled or _is_numeric(filled[taken:])) and filled[0] is rows[0]:
        head, rows = rows[0].line, _trimmed(rows[taken:])
        if len(filled[0].fields) != len(filled[-1].fields):
            require_agreement(head, numbers, len(filled[-1].fields), len(filled) - taken)
        else:
            rows = filled
    rows, names = _without_labels(rows, heading)
    filled = [row for row in rows if any(row.fields)]
    if _lists_cells(filled, names, pairs):
        cells = [pair_of(row) for row in filled]
        pattern = Pattern([(y, x) for x, y in cells] if axes_of(names) == [1, 0] else cells)
        return placed(notes, pattern, pattern.box)
    drawn = [row.line._replace(text=_drawn(row, is_spelled), indent=0) for row in rows]
    return drawn_document(even_rows(drawn) if is_spelled or _is_numeric(filled) else drawn, notes)


def _is_numeric(rows: list[Row]) -> bool:
    """Whether no dead cell is left blank or drawn as a sign."""
    has_tabs = any("\t" in row.line.text for row in rows)
    return not has_tabs and all(number_of(each) is not None for row in rows for each in row.fields)


def _trimmed(rows: list[Row]) -> list[Row]:
    """Where dead cells are spelled out, an empty row is spacing, and a last separator may be left off."""
    rows = [row if any(row.fields) else Row(row.line, ()) for row in rows]
    if len({len(row.fields) for row in rows} - {0}) > 1 or not any(
        row.fields[-1] for row in rows if row.fields
    ):
        rows = [Row(row.line, _without_end(list(row.fields))) for row in rows]
    places = [place for place, row in enumerate(rows) if row.fields]
    return rows[places[0] : places[-1] + 1]


def _without_end(fields: list[str]) -> list[str]:
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _without_labels(rows: list[Row], heading: Row | None) -> tuple[list[Row], list[str]]:
    """The rows without the numbers that pandas gives to columns and rows, and the columns' names."""
    first, width = rows[0], len(rows[-1].fields)
    labels = first.fields[1:] if first.fields[:1] == [""] else first.fields
    may_be_labels = len(rows) > 1 and _counts(labels) and len(labels) in (width, width - 1)
    if may_be_labels and (len(labels) > 2 or (len(labels) < width and _has_corner(first, rows[1]))):
        heading, rows = first, rows[1:]
    filled = [row for row in rows if row.fields]
    has_corner = heading is not None and _has_corner(heading, filled[0])
    if _counts([row.fields[0] for row in filled]) and (has_corner or (len(filled) > 2 and width > 2)):
        rows, width = [Row(row.line, row.fields[1:]) for row in rows], width - 1
    names = [each.lower() for each in heading.fields if each] if heading else []
    return rows, names[-width:] if len(names) in (width, width + 1) else []


def _counts(fields: Sequence[str]) -> bool:
    """Python counts from 0, and R from 1."""
    return any(list(fields) == [str(start + place) for place in range(len(fields))] for start in (0, 1))


def _has_corner(heading: Row, row: Row) -> bool:
    """Whether a heading leaves the place above the first column empty."""
    if len(heading.fields) == len(row.fields):
        return not heading.fields[0] and all(heading.fields[1:])
    is_title = len(heading.fields) == 1 and not _counts(heading.fields)
    return (
        len(heading.fields) == len(row.fields) - 1 and heading.line.indent > row.line.indent and not is_title
    )


def _lists_cells(rows: list[Row], names: list[str], pairs: bool) -> bool:
    if len(rows[0].fields) != 2 or None in map(number_of, rows[0].fields):
        return False
    if axes_of(names):
        return True
    values = [tuple(map(number_of, row.fields)) for row in rows]
    if not all(set(each) <= {0, 1, None} for each in values[1:]):
        return True
    is_grid = len(set(values)) < len(values) or any(len(each) != 2 or None in each for each in values)
    if not set(values[0]) <= {0, 1}:
        if not pairs and agrees([each or 0 for each in values[0]], 2, len(rows) - 1):
            raise rows[0].line.error("this may be a size or a cell: remove it, or put x,y above it")
        return True
    if is_grid or pairs:
        return not is_grid
    as_list = Pattern(map(pair_of, rows))
    as_grid = Pattern((x, y) for y, row in enumerate(values) for x, cell in enumerate(row) if cell)
    if as_list.at_origin() != as_grid.at_origin():
        raise rows[0].line.error(
            "two columns of 0 and 1 may be a grid or a list of cells: put x,y above a list, or draw the grid"
        )
    return False


def _drawn(row: Row, is_spelled: bool) -> str:
    signs = [_sign(each, is_spelled) for each in row.fields]
    if "" in signs:
        raise row.line.error(
            f"{row.fields[signs.index('')][:40]!r} is not a cell: write 0 (dead) or 1 (live)"
        )
    return "".join(signs)


@lru_cache(maxsize=64)
def _sign(field: str, is_spelled: bool) -> str:
    """The field as a drawing has it, or "" if it is no cell."""
    if not field:
        return "0" if is_spelled else "."
    if (number := number_of(field)) is not None:
        return str(number) if number in (0, 1) and not re.fullmatch("[01]{2,}", field) else ""
    return field if _SIGNS.fullmatch(field) and not re.search("[01].|.[01]", field) else ""
