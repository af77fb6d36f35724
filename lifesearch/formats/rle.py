"""Run-length encoding, with Golly's extensions and LifeHistory, as files have it and as people paste it.

Sources: "Extended RLE format" in Golly's help.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, islice, product

import numpy as np

from lifesearch.core.arguments import Given
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.notation import golly_name, has_history
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Notes, tagged_comments
from lifesearch.formats.prose import Line, is_comment, is_data
from lifesearch.formats.runs import MAX_COUNT_DIGITS, decode_runs, encode_runs

_SIZE = r"[-+]?[0-9]{0,30}"
_HEADER = re.compile(rf"\bx\s*+=\s*+({_SIZE})[\s,;]*+y\s*=\s*({_SIZE})", re.IGNORECASE)
_RULE = re.compile(r"[\s,;]*(?:rule\s*=\s*)?", re.IGNORECASE)
_DATA_AFTER_SPACE = re.compile(r"(?<=[\s,;])(?=[0-9boOA-F.$\s]{0,200}[oOA$!])[0-9boOA-F.$\s]*(?:!|$)")
_USUAL_RULE = re.compile(r"(?:B3/S23(?![4-8])|LifeHistory|Life)(?=[0-9]*[bo.A$])")
_RULE_WITH_GRID = re.compile(r"[^\s:]*:\s*[A-Za-z]\s*[0-9]+\s*,\s*[0-9]+")
_MAX_RULE_LENGTH = 120
_PLAIN_RUNS, _ANY_RUNS = re.compile(r"[0-9bo$\s]*"), re.compile(r"[0-9bo$.?+A-X\s]*[bo$.?A-X][0-9\s]*")
_LAST_RUNS = re.compile(r"[0-9bo$][bo.A-X][$!]")
_ROW_END = re.compile(r"(?:^|[0-9bo.A-X?+])\$|\$[0-9]*[bo][0-9bo]*[$!]")
_END = re.compile(r"[^!]*(?:[0-9bo][bo]!|[bo.OA-F]!(?!\S))")
_ONE_ROW = re.compile(r"(?:(?:[1-9][0-9]*+)?[bo]\s*+)++")
_DBLIFE_ROW, _DBLIFE_MOVE = re.compile(r"(?:(?:[1-9][0-9]*+)?[.O])*+"), re.compile(r"(?:[0-9]*[hjkl])+@!?")

# Odd states are alive in History and Super rules. Old files mark special live cells with x, y or z.
_STATES = "ABCDEFGHIJKLMNOPQRSTUVWXY"
# LifeSuper's state 25 is written pA, and gets one letter here.
_LAST_STATE, _BOUNDARY = "Y", "F"
_LIVE = "oxyz" + _STATES[::2]


def starts_at(lines: list[Line], place: int) -> bool:
    """Whether a header is on this line. One that has words before it counts only if data follows it."""
    if place >= len(lines) or "=" not in (line := lines[place]).text or is_comment(line):
        return False
    if not (header := _HEADER.search(line.text)):
        return False
    if not header.start():
        return True
    later = (lines[each] for each in range(place + 1, len(lines)))
    following = next((each.text for each in later if each.text and each.text[0] != "#"), "")
    return bool(
        _LAST_RUNS.search(line.text, header.end()) or _ANY_RUNS.fullmatch(following.partition("!")[0])
    )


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


def is_bare(rows: list[Line]) -> bool:
    """Whether lines of data are RLE without a header."""
    return any(map(_has_marks, rows)) or (len(rows) == 1 and bool(_ONE_ROW.fullmatch(rows[0].text)))


def _has_marks(line: Line) -> bool:
    return bool(_ROW_END.search(line.text) or _END.match(line.text))


def is_dblife(lines: list[Line]) -> bool:
    if not lines[0].text.startswith("!"):
        return False
    rows = [line.text for line in _dblife_rows(lines)]
    has_counts = any(re.search("[0-9]", line.text) for line in lines if line.text[:1] != "!")
    return has_counts and any("O" in row for row in rows) and all(map(_DBLIFE_ROW.fullmatch, rows))


def read_dblife(lines: list[Line], notes: Notes) -> Iterator[Document]:
    """David Bell's dblife writes a row of runs on each line."""
    notes = notes.fresh(filter(is_comment, lines))
    yield _read_data([Line(row.number, f"{row.text}$") for row in _dblife_rows(lines)], (0, 0), notes)


def _dblife_rows(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.text[:1] != "!" and not _DBLIFE_MOVE.fullmatch(line.text)]


def read_rle(lines: list[Line], notes: Notes) -> Iterator[Document]:
    """Each pattern in turn, with a header or without. Comments between two patterns go with the second."""
    lines, headers = list(lines), [place for place in range(len(lines)) if starts_at(lines, place)]
    end, start = 0, _next_start(lines, 0, headers)
    if start is None:
        # The data is too short or too damaged to be recognised by itself.
        start = next((i for i, line in enumerate(lines) if is_data(line) and _has_marks(line)), None)
        start = next((i for i, line in enumerate(lines) if is_data(line)), 0) if start is None else start
    if lines[start].text.isdigit():
        raise lines[start].error(
            "this may be a title or the first count: put a # before it, or join the lines"
        )
    while start is not None:
        notes.take_outside(lines[end:start])
        size, lines[start] = _read_header(lines[start], notes)
        del headers[: bisect_right(headers, start)]
        data, end = _split_data(lines, start, headers[0] if headers else len(lines), notes)
        if (start := _next_start(lines, end, headers)) is None:
            notes.take_outside(_as_remark(line) for line in lines[end:] if line.text)
        yield _read_data(data, size, notes)
        notes = notes.fresh()


def _as_remark(line: Line) -> Line:
    """After the end, a tag such as #R states no fact of the pattern."""
    return line._replace(text="#C " + re.sub(r"^#[CD]?\s*", "", line.text)) if line.text[0] == "#" else line


def _next_start(lines: list[Line], first: int, headers: list[int]) -> int | None:
    """The next header, unless lines of nothing but runs come before it."""
    stop, start, text = headers[0] if headers else len(lines), None, ""
    for place in range(first, stop):
        runs, end, _ = lines[place].text.partition("!")
        # Only at the very start can a line of one letter or one number be part of runs that wrap early.
        opens = re.search("[b$]|[0-9]o", runs) or (not (first or headers) and is_data(lines[place]))
        if not _PLAIN_RUNS.fullmatch(runs) or (start is None and not opens):
            if runs[:1] != "#" and start is not None and "$" in text and not (first or headers):
                break
            start, text = (start, text) if runs[:1] == "#" else (None, "")
            continue
        start, text = place if start is None else start, text + ("$" if "$" in runs else runs[:20])
        if end and re.search("[0-9$]", text):
            return start
        start, text = (None, "") if end else (start, text[-100:])
    if headers:
        return stop
    return start if not first else None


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
    # The comma in a grid's size does not end the rule.
    grid = _RULE_WITH_GRID.match(text)
    starts = range(grid.end() if grid else 0, min(len(text), _MAX_RULE_LENGTH))
    return next((start for start in starts if _DATA_AFTER_SPACE.match(text, start)), len(text))


def _split_data(lines: list[Line], start: int, stop: int, notes: Notes) -> tuple[list[Line], int]:
    """The data without white space, and the place of the line that is left holding what follows its `!`."""
    data = []
    for place in range(start, stop):
        line = lines[place]
        if line.text.startswith("#"):
            notes.take(line)
            continue
        text, end, after = line.text.partition("!")
        data.append(Line(line.number, "".join(text.split()).replace("pA", _LAST_STATE) + "$" * len(end)))
        if end:
            lines[place] = Line(line.number, after.strip())
            return data, place
    return data, stop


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
    if (
        size[1] > 1
        and 0 < size[0] < runs.size[0]
        and "$" not in data[:-1]
        and sum(bool(x.text) for x in lines) > 1
    ):
        raise lines[0].error("the header gives several rows, but no $ ends a row of the data")
    live = runs.cells(_LIVE)
    document = notes.document(live, box, runs.cells(_LIVE + _STATES) if history else None)
    if not history or _BOUNDARY not in data:
        return document
    boundary = runs.cells(_BOUNDARY)
    around = (boundary.shifted(dx, dy) for dx, dy in product((-1, 0, 1), repeat=2))
    if any((each | live).population < each.population + live.population for each in around):
        return replace(document, touches_boundary=True)
    line = next(each for each in lines if _BOUNDARY in each.text)
    notes.warn(
        line, "boundary cells (F, state 6) are read as dead, though in Golly they kill what they touch"
    )
    return document


def fits_rle(box: Box) -> bool:
    return len(str(max(box.width, box.height))) <= MAX_COUNT_DIGITS


def to_rle(shape: Pattern | Patch | Given, rule: Rule | str = LIFE) -> str:
    """The header line and the data. Between walls the place matters, so there a `#CXRLE` line comes first."""
    assert isinstance(shape, Pattern | Patch)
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
