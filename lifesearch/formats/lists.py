"""Lists in brackets: JSON in any layout, what Python and numpy print, and numpy's `.npy` files."""

import io
import json
import re
from collections.abc import Iterator
from itertools import pairwise
from tokenize import TokenError
from typing import Any

import numpy as np

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import MAX_CELLS
from lifesearch.formats.apgcode import is_apgcode
from lifesearch.formats.coordinates import cells_document
from lifesearch.formats.document import Document
from lifesearch.formats.fields import ABRIDGED, Row, axes_of
from lifesearch.formats.notes import Notes
from lifesearch.formats.plaintext import drawn_document
from lifesearch.formats.prose import Line, is_comment, is_data, is_prose
from lifesearch.formats.records import is_record, read_records
from lifesearch.formats.table import table_document

NPY = b"\x93NUMPY"
_OPENING = re.compile(r"[\[{]")
_TUPLE = re.compile(r"\(\s*(?:-?[0-9]|np\.)")
# Each step takes Python's, numpy's or MATLAB's spelling nearer to JSON's, and keeps the line breaks.
_TOWARDS_JSON = (
    (r"(?m)\s#\s.*$", ""),
    (r"\b(?:np|numpy)\.\w+\(([-0-9.]+)\)", r"\1"),
    (r"\b\w+\(([^()]*?)(?:, *dtype=[^()]*)?\)", r" \1"),
    (r"\(", "["),
    (r"\)", "]"),
    (r"\{(?![^{}]*:)([^{}]*)\}", r"[\1]"),
    (r"\{(?=\s*\[)([^{}]*)\}", r"[\1]"),
    ("'", '"'),
    (r"\bTrue\b", "true"),
    (r"\bFalse\b", "false"),
    (r"(?<=[0-9])\.(?![0-9.\w])(?=[\s,\]])", ""),
    (r";(?=\s*[-0-9])", "],["),
    (r"(?<=[0-9e\]])(?=\s+[-0-9tf\[])", ","),
    (r",(?=\s*[\]}])", ""),
)


def read_lists(lines: list[Line], notes: Notes) -> Iterator[Document]:
    notes = notes.fresh(filter(is_comment, lines))
    texts = ["" if is_comment(line) else line.text for line in lines]
    try:
        values = list(_values_in(lines, "\n".join(texts), notes))
    except InputError:
        if gap := next(
            (line for line in lines if re.search(r"(?<![^\s,])\.\.\.(?![^\s,])", line.text)), None
        ):
            raise gap.error(ABRIDGED) from None
        if any(text.startswith('{"') for text in texts):
            raise
        notes = notes.fresh(filter(is_comment, lines))
        values = list(_values_in(lines, _as_json("\n".join(texts)), notes))
    pairs = any(_TUPLE.search(text) for text in texts)
    if all(_is_row(value, is_alone=len(values) == 1) for _, value in values):
        for rows in _tables([_row(line, value) for line, value in values], lines):
            yield table_document(_by_lines(rows[0], lines) if len(values) == 1 else rows, notes, pairs=pairs)
            notes = notes.fresh()
    elif all(is_record(value) for _, value in values):
        yield from read_records(values, notes)
    else:
        for line, value in values:
            yield from _documents(line, value, notes, pairs)
            notes = notes.fresh()


def _is_row(value: Any, is_alone: bool) -> bool:
    """Strings are rows of a drawing, unless there are several lists of single signs."""
    if _depth(value) != 1 or _holds(value, dict):
        return False
    return not _holds(value, str) or (not is_alone and all(len(str(each)) <= 1 for each in value))


def _tables(rows: list[Row], lines: list[Line]) -> list[list[Row]]:
    """A title among the rows starts another table, and a blank line is kept for the table to judge."""
    tables = [rows[:1]]
    for earlier, row in pairwise(rows):
        between = [line for line in lines[earlier.line.number : row.line.number - 1] if not is_comment(line)]
        if any(is_prose(line) and re.search(r"\w", line.text) for line in between):
            tables.append([])
        elif between and not between[-1].text:
            tables[-1].append(Row(between[-1], ()))
        tables[-1].append(row)
    return tables


def _by_lines(flat: Row, lines: list[Line]) -> list[Row]:
    """A flat list has a row on each of its lines."""
    rows, fields = [], list(flat.fields)
    for line in lines[lines.index(next(each for each in lines if each.number == flat.line.number)) :]:
        inside = re.sub(r".*[\[({]|[\])}].*|#.*", "", line.text)
        if fields and (count := len(re.findall(r"[^\s,;]+", inside))):
            rows.append(Row(line, fields[:count]))
            del fields[:count]
    return rows or [flat]


def _as_json(text: str) -> str:
    for old, new in _TOWARDS_JSON:
        text = re.sub(old, new, text)
    return text


def _values_in(lines: list[Line], text: str, notes: Notes) -> Iterator[tuple[Line, Any]]:
    """Each value, with the line where it starts. The lines between the values must be prose."""
    decoder, place, index = json.JSONDecoder(), 0, 0
    while place < len(text):
        end = (text.find("\n", place) + 1 or len(text) + 1) - 1
        line = lines[index]._replace(text=text[place:end].strip(" ,;"))
        if is_data(line) and (opening := _OPENING.search(text, place, end)):
            try:
                value, end = decoder.raw_decode(text, opening.start())
            except json.JSONDecodeError as error:
                raise lines[error.lineno - 1].error(
                    f"the list cannot be read ({error.msg.lower()})"
                ) from None
            except (RecursionError, ValueError):
                raise line.error("the list is nested too deeply, or has too long a number") from None
            yield line, value
        else:
            notes.take(line)
            end += 1
        index += text.count("\n", place, end)
        place = end


def _depth(value: object) -> int:
    depth = 0
    while isinstance(value, list) and value:
        depth, value = depth + 1, value[0]
    return depth


def _holds(value: list[Any], kind: Any) -> bool:
    return isinstance(value[0], kind)


def _row(line: Line, value: object) -> Row:
    return Row(line, list(map(str, value)) if isinstance(value, list) else [str(value)])


def _documents(line: Line, value: Any, notes: Notes, pairs: bool) -> Iterator[Document]:
    if isinstance(value, dict):
        yield from _of_object(line, value, notes)
    elif not _depth(value):
        raise line.error("the list is empty")
    elif _depth(value) > 3:
        raise line.error(f"the lists are nested {_depth(value)} deep, and a grid is nested 2 deep")
    elif _depth(value) == 3 or (_depth(value) == 2 and _holds(value[0], str) and len(value[0][0]) > 1):
        for each in value:
            yield from _documents(line, each, notes.fresh(), pairs)
    elif all(map(is_record, value)):
        yield from read_records([(line, each) for each in value], notes)
    elif all(isinstance(each, dict) and each.keys() == value[0].keys() for each in value):
        rows = [_row(line, [each[key] for key in value[0]]) for each in value]
        names = list(value[0])
        yield (
            cells_document(names, rows, notes)
            if axes_of(names)
            else table_document(rows, notes, Row(line, names))
        )
    elif not all(isinstance(each, str) for each in value):
        yield table_document([_row(line, each) for each in value], notes, pairs=pairs)
    elif is_apgcode(value[0]) or "!" in value[0]:
        yield from read_records(
            [(line, {"rle" if "!" in each else "apgcode": each}) for each in value], notes
        )
    elif any(value):
        yield drawn_document([Line(line.number, each) for each in value], notes)
    else:
        raise line.error("the list is empty")


def _of_object(line: Line, value: dict[str, Any], notes: Notes) -> Iterator[Document]:
    """An object of another program's making. It must hold one list that could be the cells."""
    if is_record(value):
        yield from read_records([(line, value)], notes)
        return
    notes.take_record(line, value)
    lists = {key: each for key, each in value.items() if _depth(each)}
    if lists.keys() == {"x", "y"} and len(lists["x"]) == len(lists["y"]):
        rows = [_row(line, list(each)) for each in zip(lists["x"], lists["y"], strict=True)]
        yield cells_document(["x", "y"], rows, notes)
        return
    found = [each for key, each in lists.items() if key != "columns" and _holds(each, list | dict | str)]
    if len(found) != 1:
        raise line.error(
            f'the JSON object has {len(found) or "no"} lists of rows or of cells, and no "rle" '
            '(from pandas, save with orient="values")'
        )
    if _depth(found[0]) == 2:
        rows = [_row(line, each) for each in found[0]]
        yield table_document(rows, notes, _row(line, lists.get("columns", [])))
    else:
        yield from _documents(line, found[0], notes, False)


def read_npy(data: bytes, notes: Notes) -> Iterator[Document]:
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except (ValueError, EOFError, MemoryError, OverflowError, SyntaxError, TokenError, TypeError) as error:
        raise InputError(f"numpy cannot load the array ({str(error)[:100]})") from None
    for each in array if array.ndim == 3 and array.size else [array]:
        yield array_document(each, notes.fresh())


def array_document(array: Any, notes: Notes) -> Document:
    """A grid of 0 and 1, or a list of x and y."""
    if array.ndim != 2 or array.dtype.kind not in "biuf" or not 0 < array.size <= 2 * MAX_CELLS:
        raise InputError(
            f"an array of {array.dtype.name} with the shape {array.shape} is not a grid of 0 and 1 "
            f"or a list of x and y, of up to {2 * MAX_CELLS:,} numbers"
        )
    if array.shape[1] == 2 and array.dtype.kind != "b":
        return table_document([_row(Line(0, ""), each) for each in array.tolist()], notes)
    if (strays := array[(array != 0) & (array != 1)]).size:
        raise InputError(f"the array holds {strays[0]}, which is not a cell: write 0 (dead) or 1 (live)")
    return notes.document(Pattern.from_grid(array), Box(0, 0, *array.shape[::-1]))
