"""Entries as CSV: a column for each key that they all have, with lists and objects as JSON text."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, TextIO

from lifesearch.catalog.entry import FORMAT_KEY, Entry
from lifesearch.core.errors import InputError
from lifesearch.formats.records import TOTALS_ROW, columns_of, csv_records, is_totals

_COLUMNS = tuple(Entry.from_json({"rle": "!"}).to_json())
_NUMBERS = ("period", "dx", "dy", "population", "width", "height", "defined", "seed", "depth", FORMAT_KEY)
_TYPED_BY_HAND = ("aliases", "authors", "comments")
_NESTED = (*_TYPED_BY_HAND, "fate", "also_found", "father_of")
# A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
_NEEDS_GUARD = re.compile(r"[\s=+\-@'\uff1d\uff0b\uff0d\uff20]")


def write_csv(entries: Sequence[Entry], file: TextIO) -> None:
    # The depth is the one optional key that cannot be derived from the cells, so it gets a column if needed.
    columns = (*_COLUMNS, "depth") if any(each.depth for each in entries) else _COLUMNS
    # With rows ended by a bare line feed, a cell that holds a carriage return would go unquoted.
    writer = csv.writer(file)
    writer.writerow(columns)
    records = (each.to_json() for each in entries)
    writer.writerows([_cell(record.get(key)) for key in columns] for record in records)


def is_csv_header(line: str) -> bool:
    return {FORMAT_KEY, "rle"} <= set(columns_of(line))


def read_csv(lines: Iterator[str]) -> Iterator[tuple[int, Entry | InputError]]:
    """Each row after the header, with its number. Spreadsheets may save with semicolons or tabs."""
    for number, row in csv_records(lines):
        try:
            if is_totals(row):
                raise InputError(TOTALS_ROW)
            yield number, Entry.from_json({key: _value(key, cell) for key, cell in row.items()})
        except InputError as error:
            yield number, error


def _cell(value: object) -> object:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False) if value else ""
    return f"'{value}" if isinstance(value, str) and _NEEDS_GUARD.match(value) else value


def _value(key: str, cell: str) -> Any:
    if key not in _NUMBERS and key not in _NESTED:
        return cell.removeprefix("'")
    if key in _TYPED_BY_HAND and not cell.startswith('["'):
        return [cell]
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        raise InputError(f'the "{key}" cell holds {cell[:40]!r}, which an export would not') from None
