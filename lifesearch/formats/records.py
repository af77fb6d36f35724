"""Records that hold RLE or an apgcode: our own `--json` output, exports, and CSV files with such a column."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from lifesearch.core.errors import InputError
from lifesearch.core.rule import Rule
from lifesearch.formats.apgcode import read_apgcodes, spells_cells
from lifesearch.formats.document import Document, grid_corner
from lifesearch.formats.fields import delimiter_of
from lifesearch.formats.notes import Notes
from lifesearch.formats.pasted import lines_of
from lifesearch.formats.prose import Line
from lifesearch.formats.rle import read_rle

# The first of these keys that has a value holds what the command would have printed as RLE.
_HOLDERS = ("forced", "patterns", "partial", "target", "smallest")
_KEYS = {*_HOLDERS, "rle", "apgcode", "objects", "status"}
_LONGEST_CELL = 2**31 - 1
_TOTALS = re.compile(r"(?:grand |sub)?(?:totals?|sum|average|mean|count)\b.{0,20}", re.IGNORECASE)
_NUMBER = re.compile(r"[-+\s0-9.,]+")
TOTALS_ROW = "a row of totals holds no pattern"


def is_record(value: object) -> bool:
    return isinstance(value, dict) and not _KEYS.isdisjoint(value)


def offset_json(origin: tuple[int, int], rule: Rule) -> dict[str, object]:
    """What to add to a record's x and y for Golly's coordinates, unless that goes without saying."""
    return {} if origin == grid_corner(rule.topology) else {"offset": list(origin)}


def columns_of(header: str) -> list[str]:
    """The names in a CSV's header, however a spreadsheet has spelled them."""
    headings = header.split(delimiter_of(header))
    return ["_".join(re.findall(r"[a-z]+", each.lower())) for each in headings]


def csv_records(lines: Iterator[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """The filled cells of each row after the header, and the row's number."""
    header = next(lines)
    csv.field_size_limit(_LONGEST_CELL)
    columns = columns_of(header)
    rows = csv.reader(lines, delimiter=delimiter_of(header), skipinitialspace=True)
    for number, row in enumerate(rows, 2):
        if record := {key: cell for key, cell in zip(columns, row, strict=False) if cell.strip()}:
            yield number, record


def is_totals(row: Mapping[str, str]) -> bool:
    """A sum leaves the RLE column empty, or puts a number or a label there. Pandas joins its texts."""
    rle = row.get("rle", "")
    has_one_pattern = (
        re.search(r"!|^[\s0-9bo$]*[bo][\s0-9$]*$", rle) and len(re.findall(r"\bx = [0-9]", rle)) < 2
    )
    has_label = any(_TOTALS.fullmatch(cell.strip()) for cell in row.values())
    return not has_one_pattern and (has_label or "!" in rle or all(map(_NUMBER.fullmatch, row.values())))


def is_csv_header(header: str) -> bool:
    """A list of apgcodes needs no help from its header, unless it has a column of rules."""
    columns = set(columns_of(header)) if header[:1] not in "#!" else set()
    return len(columns) > 1 and ("rle" in columns or {"apgcode", "rule"} <= columns)


def read_csv(lines: list[Line], start: int, notes: Notes) -> Iterator[Document]:
    """`start` is the header's place among the lines."""
    notes.fresh(lines[:start])
    indent = "\t" if "\t" in lines[start].text else ""
    rows = csv_records(f"{indent * line.indent}{line.text}\n" for line in lines[start:])

    def without_totals() -> Iterator[tuple[Line, dict[str, str]]]:
        for number, row in rows:
            line = Line(lines[start].number - 1 + number, "")
            if is_totals(row):
                notes.warn(line, TOTALS_ROW)
            else:
                yield line, row

    yield from read_records(without_totals(), notes)


def read_records(records: Iterable[tuple[Line, Mapping[str, Any]]], notes: Notes) -> Iterator[Document]:
    empty: list[tuple[Line, str]] = []
    count = 0
    for line, record in records:
        before = count
        for document in _documents(line, record, notes):
            count += 1
            yield document
        if count == before:
            status = f": its status is {str(record['status'])[:40]}" if "status" in record else ""
            if record.get("population") and record.get("rle", "") is None:
                status = ": it was too large for JSON, so pipe it without --json"
            empty.append((line, f"this record holds no pattern{status}"))
    if not count:
        raise empty[0][0].error(empty[0][1]) if empty else InputError("there are no rows under the header")
    for line, cause in empty:
        notes.warn(line, cause)


def _documents(
    line: Line, record: Mapping[str, Any], notes: Notes, is_inner: bool = False
) -> Iterator[Document]:
    notes = notes.fresh()
    notes.take_record(line, record)
    held = next(filter(_has_cells, map(record.get, _HOLDERS)), None)
    shared = {key: record[key] for key in ("rule", "offset") if key in record}
    if held and not is_inner:
        for each in held if isinstance(held, list) else [held]:
            inner = each if isinstance(each, dict) else {"rle": each}
            yield from _documents(line, {**shared, **inner}, notes, True)
    elif isinstance(text := record.get("rle"), str):
        yield from (_in_place(each, record) for each in _of_rle(line, text, notes))
    else:
        unsettled = record.get("unsettled")
        for each in unsettled.values() if isinstance(unsettled, dict) else ():
            if isinstance(each, dict) and isinstance(soup := each.get("soup"), str):
                yield from _of_rle(line, soup, notes.fresh())
        codes = record.get("objects") if isinstance(record.get("objects"), dict) else [record.get("apgcode")]
        lines = [line._replace(text=each) for each in codes or () if isinstance(each, str)]
        if any(spells_cells(each.text) for each in lines):
            yield from read_apgcodes(lines, notes)


def _has_cells(held: object) -> bool:
    """When no cell is forced, `father` prints the ancestor instead."""
    return bool(held) and not (isinstance(held, dict) and held.get("defined") == 0)


def _of_rle(line: Line, text: str, notes: Notes) -> Iterator[Document]:
    return read_rle([each._replace(number=line.number) for each in lines_of(text)], notes)


def _in_place(document: Document, record: Mapping[str, Any]) -> Document:
    """Between walls the RLE gives its own position."""
    if not record.keys() & {"x", "offset"}:
        return document
    x, y, grid = record.get("x", 0), record.get("y", 0), document.rule.topology
    if type(x) is not int or type(y) is not int or not (grid.is_plane or grid.wraps):
        return document
    match record.get("offset"):
        case [int(left), int(top)]:
            pass
        case _:
            left, top = grid_corner(grid)
    return replace(document, position=(x + left, y + top))
