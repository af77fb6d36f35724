"""Run-length encoding, with Golly's extensions and LifeHistory, as files have it and as people paste it.

Sources: "Extended RLE format" in Golly's help.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, islice

import numpy as np

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.notation import golly_name, has_history
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Line, Notes, tagged_comments
from lifesearch.formats.runs import MAX_COUNT_DIGITS, decode_runs, encode_runs

_SIZE = r"[-+]?[0-9]{0,30}"
_HEADER = re.compile(rf"\bx\s*+=\s*+({_SIZE})[\s,;]*+y\s*=\s*({_SIZE})", re.IGNORECASE)
_RULE = re.compile(r"[\s,;]*(?:rule\s*=\s*)?", re.IGNORECASE)
_DATA_AFTER_SPACE = re.compile(r"(?<=[\s,;])(?=[0-9boOA-F.$\s]{0,200}[oOA$!])[0-9boOA-F.$\s]*(?:!|$)")
_USUAL_RULE = re.compile(r"(?:B3/S23(?![4-8])|LifeHistory|Life)(?=[0-9]*[bo.A$])")
_MAX_RULE_LENGTH = 120

# Odd states are alive in History and Super rules. Old files mark special live cells with x, y or z.
_STATES = "ABCDEFGHIJKLMNOPQRSTUVWX"
_LIVE = "oxyz" + _STATES[::2]


def has_header(line: Line) -> bool:
    return "=" in line.text and line.text[0] not in "#!" and bool(_HEADER.search(line.text))


def unjoined(lines: list[Line]) -> list[Line]:
    """A file whose line breaks became spaces would be all one comment. This splits it again."""
    filled = list(islice((line for line in lines if line.text), 2))
    if len(filled) != 1 or filled[0].text[0] != "#":
        return lines
    (line,) = filled
    if not (starts := [header.start() for header in _HEADER.finditer(line.text)]):
        return lines
    comments, rest = line.text[: starts[-1]], line.text[starts[-1] :]
    if "!" not in rest:
        return lines
    return [Line(line.number, each.strip()) for each in (*re.split(r"\s(?=#[A-Za-z])", comments), rest)]


def resembles_data(line: Line) -> bool:
    """Whether a line that follows no header is RLE data, even if malformed, rather than a title."""
    text, end, _ = "".join(line.text[:1000].split()).partition("!")
    if "$" in text or end:
        return 2 * len(re.findall("[0-9boOA-F.$]", text)) > len(text) > 0 and not text.istitle()
    return 5 * len(re.findall("[0-9bo]", text)) > 4 * len(text)


def read_rle(lines: list[Line], rule: Rule | str | None) -> Iterator[Document]:
    """Each pattern in turn. Comments between two patterns go with the second."""
    starts = [place for place, line in enumerate(lines) if has_header(line)]
    if not starts:
        starts = [next(i for i, line in enumerate(lines) if line.text[:1] != "#" and resembles_data(line))]
    above = lines[: starts[0]]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        notes = Notes(rule)
        for line in above:
            notes.take(line)
        size, first = _read_header(lines[start], notes)
        data, above = _split_data([first, *lines[start + 1 : end]], notes)
        if end == len(lines):
            notes.comments += [re.sub(r"^#[CD]?\s*", "", line.text) for line in above if line.text]
        yield _read_data(data, size, notes)


def _read_header(line: Line, notes: Notes) -> tuple[tuple[int, int], Line]:
    """The stated size, and whatever data is on the same line."""
    if not (header := _HEADER.search(line.text)):
        return (0, 0), line
    rest = line.text[header.end() :]
    if len(header[2]) > 1 and re.match(r"[bo$]", rest):
        raise line.error("the height runs into the data: put a space between them")
    # A negative or huge size is taken as 0, since the cells can be read without it.
    width, height = (
        int(each) if re.fullmatch(rf"\+?\d{{1,{MAX_COUNT_DIGITS}}}", each) else 0 for each in header.groups()
    )
    between = _RULE.match(rest)
    assert between is not None
    rest = rest[between.end() :]
    if "=" in between[0]:
        rest = rest.partition("#")[0]
        end = _end_of_rule(rest)
        written, rest = rest[:end].strip(",; \t"), rest[end:]
        if "$" in written or "!" in written:
            raise line.error("the rule runs into the data: put a space between them")
        notes.written_rule = line._replace(text=written) if written else notes.written_rule
    return (width, height), line._replace(text=rest)


def _end_of_rule(text: str) -> int:
    if usual := _USUAL_RULE.match(text):
        return usual.end()
    starts = range(min(len(text), _MAX_RULE_LENGTH))
    return next((start for start in starts if _DATA_AFTER_SPACE.match(text, start)), len(text))


def _split_data(lines: list[Line], notes: Notes) -> tuple[list[Line], list[Line]]:
    """The data without white space, up to its `!`, and the lines after that."""
    data = []
    for place, line in enumerate(lines):
        if line.text.startswith("#"):
            notes.take(line)
            continue
        text, end, after = line.text.partition("!")
        data.append(Line(line.number, "".join(text.split())))
        if end:
            data[-1] = Line(line.number, data[-1].text + "$")
            return data, [Line(line.number, after.strip()), *lines[place + 1 :]]
    return data, []


def _read_data(lines: list[Line], size: tuple[int, int], notes: Notes) -> Document:
    notes.rule()  # An unsupported rule is reported first, since it would explain any unknown letter.
    data = "".join(line.text for line in lines)

    def error_at(offset: int, cause: str) -> InputError:
        return lines[bisect_right(list(accumulate(len(line.text) for line in lines)), offset)].error(cause)

    if notes.written_rule:
        history = has_history(notes.written_rule.text)
        states = _STATES if history else "ABO"
    else:
        history, states = "A" in data and "B" in data, "ABCDEFO"
    if stray := re.search(rf"[^0-9$b.oxyz{states}]", data):
        cause = "is a state of a multi-state rule" if stray[0] in _STATES else "is not a letter of RLE"
        raise error_at(stray.start(), f"{stray[0]!r} {cause}: cells are b (dead) and o (live)")
    if data[-1:].isdigit():
        raise error_at(len(data) - 1, "the data ends inside a run, so the pattern was cut short")
    runs = decode_runs(data, error_at)
    box = Box(0, 0, max(size[0], runs.size[0]), max(size[1], runs.size[1]))
    return notes.document(runs.cells(_LIVE), box, runs.cells(_LIVE + _STATES) if history else None)


def fits_rle(box: Box) -> bool:
    return len(str(max(box.width, box.height))) <= MAX_COUNT_DIGITS


def to_rle(shape: Pattern | Patch, rule: Rule | str = LIFE) -> str:
    """The header line and the data. Between walls the place matters, so there a `#CXRLE` line comes first."""
    document = Document.of(shape, rule)
    grid = document.rule.topology
    place = [] if grid.is_plane or grid.wraps else [_extension_line(document)]
    return "\n".join([*place, *_body(document)])


def write_rle(document: Document) -> list[str]:
    x, y = document.origin
    placed = x + document.box.x or y + document.box.y or not document.rule.topology.is_plane
    extension = [_extension_line(document)] if placed or document.generation else []
    return [*extension, *tagged_comments(document), *_body(document)]


def _extension_line(document: Document) -> str:
    x, y = document.origin
    generation = f" Gen={document.generation}" if document.generation else ""
    return f"#CXRLE Pos={x + document.box.x},{y + document.box.y}{generation}"


def _body(document: Document) -> list[str]:
    box, rule = document.box, document.rule
    if not fits_rle(box):
        raise InputError(f"a {box.width}x{box.height} pattern is too wide for RLE: write a macrocell (.mc)")
    name, cells = golly_name(rule.table), document.pattern.cells
    if document.defined is None:
        data = encode_runs(cells, np.ones(len(cells), bool), box, "b o")
    else:
        name = "LifeHistory" if rule.table == LIFE.table else f"{name}History"
        states = replace(document, defined=None).as_patch().states
        cells = document.defined.cells
        data = encode_runs(cells, states[cells[:, 1] - box.y, cells[:, 0] - box.x] == 1, box, ".BA")
    return [f"x = {box.width}, y = {box.height}, rule = {name}{rule.topology}", *data]


def pattern_json(shape: Pattern | Patch, rule: Rule) -> dict[str, object]:
    """A pattern as every command's JSON holds it."""
    x, y, width, height = shape.box
    place = {"x": x, "y": y, "width": width, "height": height}
    defined = {"defined": shape.defined} if isinstance(shape, Patch) else {}
    return {"rle": to_rle(shape, rule), **place, "population": shape.population, **defined}
