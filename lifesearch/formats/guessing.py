"""Which reader a text is for. A header or a signature decides; failing those, the lines of data do."""

import re
from collections.abc import Iterator

from lifesearch.core.errors import InputError
from lifesearch.formats import (
    apgcode,
    coordinates,
    kaggle,
    lif,
    lists,
    macrocell,
    plaintext,
    records,
    rle,
    table,
)
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Notes
from lifesearch.formats.prose import Line, has_no_fields, is_comment, is_data
from lifesearch.formats.sizes import stated_size

# A header has at most a title and some comments above it.
_HEAD_LINES, _HEAD_LENGTH = 200, 20_000
_JSON = re.compile(r'\[?\s*(?:\{\s*(?:"|$)|\["|$)')
_RLE = re.compile(r"[xX]\s*=|[0-9bo]*\$[0-9bo$]*!?$")
_BRACKET = re.compile(r"[\[{(]")
_HASHES = re.compile(rf"#[#?+\s,;{re.escape(re.sub('[a-zA-Z]', '', plaintext.DEAD))}]*")
_FOREIGN = {
    "#MCell": "MCell (.mcl) files are not supported: open it in Golly, and save it as RLE",
    "# JavaLifeSearch": "JavaLifeSearch's status files are not supported: copy the cells as RLE",
}


def documents_of(lines: list[Line], notes: Notes) -> Iterator[Document]:
    head = [line._replace(text=line.text[:_HEAD_LENGTH]) for line in lines[:_HEAD_LINES]]
    for place, line in enumerate(head):
        if cause := next((cause for start, cause in _FOREIGN.items() if line.text.startswith(start)), None):
            raise InputError(cause)
        if kaggle.has_header(line.text):
            raise line.error("this is a CSV of Kaggle's boards, which only `lifesearch father` takes")
        if kaggle.is_submission_header(line.text):
            raise line.error("this is a submission to Kaggle; `father --json` gives its boards as patterns")
        if records.is_csv_header(line.text) and not _is_title(head, place):
            return records.read_csv(lines, place, notes)
        if coordinates.is_header(line) and not _is_title(head, place):
            return coordinates.read_coordinates(lines, place, notes)
        if is_data(line) and not has_no_fields(line):
            if _JSON.match(line.text):
                return lists.read_lists(lines, notes)
            break
    for place, line in enumerate(lines):
        if macrocell.is_signature(line):
            return macrocell.read_macrocell(lines, notes)
        if rle.starts_at(lines, place):
            return rle.read_rle(lines, notes)
    if version := next(filter(None, map(lif.version, lines)), None):
        return (lif.read_life105 if version == "5" else lif.read_life106)(lines, notes)
    return _without_header(lines, notes)


def _is_title(lines: list[Line], place: int) -> bool:
    """Whether RLE comes next. In a CSV, a quote or another cell would come before it."""
    later = (line.text for line in lines[place + 1 :] if line.text and not is_comment(line))
    return bool(_RLE.match(next(later, "")))


def _without_header(lines: list[Line], notes: Notes) -> Iterator[Document]:
    is_row = _rows_among(lines)
    rows = [line for line, row in zip(lines, is_row, strict=True) if row]
    others = [row for row in rows if not apgcode.has_code(row)]
    if sum(map(apgcode.has_code, lines)) > len(others) and not any("$" in row.text for row in others):
        return apgcode.read_apgcodes(lines, notes)
    if rle.is_dblife(lines):
        return rle.read_dblife(lines, notes)
    if not rows:
        raise _no_pattern(lines)
    if rle.is_bare(rows):
        return rle.read_rle(lines, notes)
    if any(map(lif.starts_block, lines)):
        return (lif.read_life106 if lif.is_cell(rows[0]) else lif.read_life105)(lines, notes)
    if any(_BRACKET.search(row.text) for row in rows):
        return lists.read_lists(lines, notes)
    return (table.read_table if table.is_table(rows) else plaintext.read_plaintext)(lines, is_row, notes)


def _rows_among(lines: list[Line]) -> list[bool]:
    """Some people draw with #, which otherwise starts a comment."""
    is_row = [is_data(line) for line in lines]
    hashes = [bool(_HASHES.fullmatch(line.text)) for line in lines]
    if not any(hashes):
        return is_row
    rows = [line for line, row in zip(lines, is_row, strict=True) if row]
    numbers, taken = stated_size(rows)
    signs = set("".join(row.text for row in rows[taken if len(numbers) > 1 else 0 :]))
    has_notes = any(line.text[:1] == "#" and not each for line, each in zip(lines, hashes, strict=True))
    has_dead = any(
        each and (line.text.strip("# ") or line.indent) for line, each in zip(lines, hashes, strict=True)
    )
    is_drawn = "#" in signs or (
        not re.search(r"[^\W_0]|\*", "".join(signs)) and (has_dead or signs or not has_notes)
    )
    return [row or each for row, each in zip(is_row, hashes, strict=True)] if is_drawn else is_row


def _no_pattern(lines: list[Line]) -> InputError:
    if prose := next((line for line in lines if line.text and not is_comment(line)), None):
        return prose.error(
            f"{prose.text[:40]!r} is not RLE, a drawing, a table, a list of cells or an apgcode"
        )
    return InputError("there is no pattern here" + (", only comments" if any(x.text for x in lines) else ""))
