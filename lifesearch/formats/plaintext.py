"""Patterns drawn a character a cell, with any plain pair of signs. LifeWiki's `.cells` is one such."""

import re
from collections.abc import Iterator

import numpy as np

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.notation import golly_name
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import MAX_CELLS
from lifesearch.core.rule import LIFE
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Notes, labelled_comments
from lifesearch.formats.prose import Line, blocks_of, is_prose, is_underline
from lifesearch.formats.sizes import agrees, require_agreement, stated_size

MAX_PATCH_CELLS = 2**22
# Of these, the first that a drawing has is its dead cell.
DEAD = ".-_\N{MIDDLE DOT}\N{WHITE SQUARE}\N{WHITE CIRCLE}\N{WHITE LARGE SQUARE}\N{LIGHT SHADE}bF0"
# People mix these to pick out parts of a pattern. Any other live sign must be the only one.
LIVE = "O*oXx#"
_OTHER_LIVE = re.compile(r"[01T]|[^\w\s=~()\[\]{}`\"'|,;:!$]")


def read_plaintext(lines: list[Line], is_row: list[bool], notes: Notes) -> Iterator[Document]:
    signs = set("".join(line.text for line, row in zip(lines, is_row, strict=True) if row))
    is_row = [row or _is_empty_row(lines, place, signs) for place, row in enumerate(is_row)]

    def resembles(prose: Line, row: Line) -> bool:
        return _resembles_row(prose.text.split(), row, signs)

    for block in blocks_of(lines, is_row, resembles):
        notes = notes.fresh([*block.above, *block.below])
        yield _sized_document(block.rows, notes)


def _is_empty_row(lines: list[Line], place: int, signs: set[str]) -> bool:
    """Dashes are a row if nothing else is the dead cell, and if under a title they fit the next row."""
    dashes = lines[place].text
    if not is_underline(lines[place]) or not signs & set(DEAD) <= {dashes[0]}:
        return False
    has_title = place > 0 and bool(lines[place - 1].text) and is_prose(lines[place - 1])
    return not has_title or [len(line.text) for line in lines[place + 1 : place + 2]] == [len(dashes)]


def _resembles_row(words: list[str], row: Line, signs: set[str]) -> bool:
    """Whether a line of prose is a damaged row, or a row with a label or a note."""
    first, last = words[0], words[-1]
    if "0" in signs and "1" in signs:
        return len(first) == len(row.text) and 2 * sum(each in "01" for each in first) > len(first)
    if first == last and len(words) > 2:
        return False
    # The rows that have no note may all be full, and so lack the dead sign.
    known = signs if signs.isdisjoint(first) else signs | set(DEAD[:2])
    own = [each for each in first if each in known]
    is_damaged = 2 * len(own) > len(first) and not set(own).isdisjoint(DEAD)
    return (len(own) == len(first) > 1) or is_damaged or (len(last) > 2 and set(last) <= signs)


def _sized_document(rows: list[Line], notes: Notes) -> Document:
    numbers, taken = stated_size(rows[:-1])
    below = rows[taken:]
    while not below[0].text:
        below = below[1:]
    # Where the cells are 1 and 0, a line such as 10 may be either a size or a row.
    head = "".join(row.text for row in rows[:taken])
    may_be_row = set(head) <= set("01 ") and any(set(row.text) & set("01") for row in below)
    if not taken or rows[0].text == "1" or (may_be_row and len(rows[0].text) == len(below[0].text)):
        return drawn_document(rows, notes)
    width = max(len(row.text) for row in _as_cells(below))
    if may_be_row and not agrees(numbers, width, len(below)):
        return drawn_document(rows, notes)
    require_agreement(rows[0], numbers, width, len(below))
    return drawn_document(below, notes)


def drawn_document(rows: list[Line], notes: Notes) -> Document:
    """The document of rows that hold nothing but cells."""
    rows = _as_cells(rows)
    live = cells_in(rows, "O", ".?")
    box = Box(0, 0, max(len(row.text) for row in rows), len(rows))
    if not any("?" in row.text for row in rows):
        return notes.document(live, box)
    if box.area > MAX_PATCH_CELLS:
        raise InputError(f"a {box.width}x{box.height} patch is past the limit of {MAX_PATCH_CELLS:,} cells")
    return notes.document(live, box, Pattern.from_grid(~cells_in(rows, "?", ".O").grid(box)), is_patch=True)


def _as_cells(rows: list[Line]) -> list[Line]:
    """The rows in the signs `.`, `O` and `?`."""
    signs = set("".join(row.text for row in rows)) - {"?"}
    spaces = {each for each in signs if each.isspace()}
    dead = next((each for each in DEAD if each in signs), " ")
    live = _live_signs(rows, signs - spaces - {dead}, dead)
    # A dead sign that fills whole rows and no more is an underline or a frame, and spaces are the dead cells.
    is_spelled = any(dead in row.text and row.text.strip(dead) for row in rows) and dead != " "
    spelling = {dead: ".", **dict.fromkeys(live, "O")}
    table = str.maketrans({**dict.fromkeys(spaces, "" if is_spelled else "."), **spelling})
    margin = min(row.indent for row in rows if row.text)
    drawn = [
        Line(row.number, "." * (0 if is_spelled else row.indent - margin) + row.text.translate(table))
        for row in rows
    ]
    return even_rows(drawn) if dead == "0" and live <= {"1"} else drawn


def _live_signs(rows: list[Line], signs: set[str], dead: str) -> set[str]:
    def row_with(wanted: set[str]) -> tuple[Line, str]:
        return next((row, each) for row in rows for each in row.text if each in wanted)

    if len(signs) == 1 and _OTHER_LIVE.fullmatch(min(signs)):
        return signs
    if strays := signs - set(LIVE):
        usual = max(sorted(signs), key="".join(row.text for row in rows).count)
        usual = usual if usual in LIVE or _OTHER_LIVE.fullmatch(usual) else "O"
        row, stray = row_with(strays - {usual} or signs - {usual})
        raise row.error(f"{stray!r} is not a cell: draw with {dead.strip() or '.'} (dead) and {usual} (live)")
    if len(signs) > 1 and dead == " ":
        first, second, *_ = sorted(signs)
        raise rows[0].error(f"it is not clear whether {first} or {second} is live: draw dead cells as .")
    for outer, others in ((rows[0], rows[1:]), (rows[-1], rows[:-1])) if len(signs) > 1 else ():
        own = set(outer.text).difference(*(row.text for row in others))
        if own and dead not in outer.text and (own == set(outer.text) or outer.text.istitle()):
            raise outer.error(f"{outer.text[:40]!r} may be a title or a row: put a ! before it, or redraw it")
    return signs


def even_rows(rows: list[Line]) -> list[Line]:
    """The rows of a table of numbers. It spells out every cell, so its blank lines are only spacing."""
    filled = [row for row in rows if row.text]
    for row in filled:
        if len(row.text) != len(filled[0].text):
            first = f"line {filled[0].number}" if filled[0].number != row.number else "the first"
            raise row.error(f"this row has {len(row.text):,} cells, but {first} has {len(filled[0].text):,}")
    heights = [len(run) for run in "".join("r" if row.text else " " for row in rows).split()]
    if len(heights) > 1 and len(set(heights)) == 1 and heights[0] > 2:
        raise rows[heights[0]].error(
            "blank lines cut the rows into equal parts, which may be one pattern or several: "
            "remove them, or put a title above each part"
        )
    return filled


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
