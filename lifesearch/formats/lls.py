"""Partial patterns, and the search files of Logic Life Search (Oscar Cunningham) that describe them.

Generations are grids separated by blank lines. A cell is `0`, `1`, `*` or a variable's name; `-` before it
negates it, and `'` after it exempts it from the rule.
"""

import re
from dataclasses import dataclass

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.errors import InputError
from lifesearch.core.patch import DEAD, DONT_CARE, LIVE, Patch
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.reading import read_bytes

ON, OFF, UNKNOWN = 1, -1, 0
# Far more than a search can take, and little enough to read at once.
_MAX_BYTES, _MAX_AREA = 2**22, 10**6

_CELL = re.compile(r"(-*)(\*|\w[\w.]*)(['\u2019]*)")
_RLE_DATA = re.compile(r"(?:^|[\r\n])[ \t]*[\dbo?][\dbo? ]*[$!]|(?:^|[\r\n])[ \t]*x *=")
_SEPARATORS = re.compile(r'[\s,;"]+')


@dataclass(frozen=True, eq=False)
class Template:
    """`cells[t, y, x]` is ON, OFF, UNKNOWN, or a variable's number from 2 up, negative if it is negated."""

    cells: Ints
    exempt: Bools

    @classmethod
    def from_patch(cls, patch: Patch) -> "Template":
        """One generation, with the don't-care cells unknown."""
        cells = np.select([patch.states == LIVE, patch.states == DEAD], [ON, OFF], UNKNOWN)[None]
        return cls(cells, np.zeros(cells.shape, bool))

    @property
    def has_variables(self) -> bool:
        return bool(np.abs(self.cells).max() > ON)

    @property
    def size(self) -> tuple[int, int]:
        return self.cells.shape[2], self.cells.shape[1]


def template_in(data: bytes, source_name: str, rule: Rule | str | None = None) -> tuple[Template, Rule]:
    """An LLS search file, or a pattern file with unknown cells; and `rule`, or else the file's."""
    if len(data) > _MAX_BYTES:
        raise InputError(f"{source_name}: a template is past its limit of {_MAX_BYTES >> 20} MiB")
    text = data.decode("utf-8-sig", "replace")
    if _looks_like_lls(text):
        chosen = LIFE if rule is None else Rule.parse(rule)
        try:
            return parse_lls(text), chosen
        except InputError as error:
            raise InputError(f"{source_name}: {error}") from None
    # RLE has no letter for an unknown cell, so read `?` both ways and see which cells differ.
    readings = [data.replace(b"?", each) for each in (b"b", b"o")] if _RLE_DATA.search(text) else [data]
    documents = [read_bytes(each, source_name, rule) for each in readings]
    document, box = documents[0], documents[0].box
    if not 0 < box.area <= _MAX_AREA:
        raise InputError(f"{source_name}: a template has from 1 to {_MAX_AREA:,} cells, not {box.area:,}")
    unknown = documents[-1].pattern.grid(box) & ~document.pattern.grid(box)
    patch = Patch(np.where(unknown, DONT_CARE, document.as_patch().states))
    return Template.from_patch(patch), document.rule


def to_lls(template: Template) -> str:
    def token(cell: int, exempt: bool) -> str:
        return {ON: "1", OFF: "0", UNKNOWN: "*"}.get(cell, f"{'-' * (cell < 0)}v{abs(cell)}") + "'" * exempt

    generations = zip(template.cells.tolist(), template.exempt.tolist(), strict=True)
    return "\n\n".join(
        "\n".join(" ".join(map(token, *row)) for row in zip(*each, strict=True)) for each in generations
    )


def _looks_like_lls(text: str) -> bool:
    """Whether most rows have cells set apart, as no row of plaintext or RLE data does."""
    rows = [row for _, row in _rows(text) if row and not row[0].startswith("!")]
    # Spaced plaintext has dots or question marks for cells, and RLE has a header or dollars.
    is_other = any(token in (".", "?") or "=" in token or "$" in token for row in rows for token in row)
    return 2 * sum(len(row) > 1 for row in rows) > len(rows) and not is_other and "\0" not in text


def parse_lls(text: str) -> Template:
    numbers = {"1": ON, "0": OFF, "*": UNKNOWN}
    grids: list[list[list[tuple[int, bool]]]] = [[]]
    width = None
    for line, row in _rows(text):
        if not row:
            grids.append([])
            continue
        width = width or len(row)
        if len(row) != width:
            raise InputError(
                f"line {line} has {len(row)} cells, but the first row has {width} (a title needs a #)"
            )
        grids[-1].append([_cell(token, line, numbers) for token in row])
    grids = [grid for grid in grids if grid]
    if not grids:
        raise InputError("the search file has no cells")
    for generation, grid in enumerate(grids):
        if len(grid) != len(grids[0]):
            raise InputError(
                f"generation {generation} has {len(grid)} rows, but the first has {len(grids[0])}"
            )
    array = np.array(grids)
    return Template(array[..., 0], array[..., 1].astype(bool))


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Numbered lines of tokens. A line that is only a comment does not end a generation."""
    return [
        (number, [token for token in _SEPARATORS.split(line.partition("#")[0]) if token])
        for number, line in enumerate(text.splitlines(), 1)
        if not line.lstrip().startswith(("#", "```"))
    ]


def _cell(token: str, line: int, numbers: dict[str, int]) -> tuple[int, bool]:
    match = _CELL.fullmatch(token)
    if not match:
        raise InputError(f"line {line}: {token[:40]!r} is not a cell; write 0, 1, * or a variable's name")
    return numbers.setdefault(match[2], len(numbers) - 1) * (-1) ** len(match[1]), bool(match[3])
