"""Partial patterns, and the search files of Logic Life Search (Oscar Cunningham) that describe them.

Generations are grids separated by blank lines. A cell is `0`, `1`, `*` or a variable's name; `-` before it
negates it, and `'` after it exempts it from the rule. We add `+`, a variable that is named by its x and y.
"""

import re
from dataclasses import dataclass

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.core.errors import InputError
from lifesearch.core.patch import DEAD, DONT_CARE, LIVE, Patch
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.unknowns import Unknowns, read_unknowns

ON, OFF, UNKNOWN = 1, -1, 0
# Far more than a search can take, and little enough to read at once.
_MAX_BYTES, _MAX_AREA = 2**22, 10**6

_CELL = re.compile(r"(-*)([*+]|\w[\w.]*)(['\u2019]*)")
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


def template_in(
    data: bytes,
    source_name: str,
    rule: Rule | str | None = None,
    period: int | None = None,
    red: bool = False,
) -> tuple[Template, Rule]:
    """An LLS search file, or a pattern with unknown cells a generation; and `rule`, or else the file's.

    Cells that are unknown but still in its last generation go on being so until the end of the `period`.
    With `red`, the red cells of LifeHistory are such cells.
    """
    if len(data) > _MAX_BYTES:
        raise InputError(f"{source_name}: a template is past its limit of {_MAX_BYTES >> 20} MiB")
    text = data.decode("utf-8-sig", "replace")
    if _looks_like_lls(text):
        chosen = LIFE if rule is None else Rule.parse(rule)
        try:
            return parse_lls(text, period), chosen
        except InputError as error:
            raise InputError(f"{source_name}: {error}") from None
    generations = list(read_unknowns(data, source_name, rule, red=red))
    first = generations[0].document
    if not 0 < (area := first.box.area * len(generations)) <= _MAX_AREA:
        raise InputError(f"{source_name}: a template has from 1 to {_MAX_AREA:,} cells, not {area:,}")
    for number, (document, _, _) in enumerate(generations):
        if document.box != first.box:
            raise InputError(
                f"{source_name}: its patterns are taken as generations, but generation {number} is "
                f"{document.box.width}x{document.box.height}, unlike the first"
            )
    cells = np.stack(list(map(_generation, generations)))
    # A still cell has one variable, in whichever generations it is marked.
    is_still = np.stack([each.still.grid(first.box) for each in generations])
    numbers = np.cumsum(is_still.any(axis=0)).reshape(is_still.shape[1:]) + ON
    cells = np.where(is_still, numbers, cells)
    template = Template(cells, np.zeros(cells.shape, bool))
    return _lasting(template, is_still[-1], period), first.rule


def _generation(drawn: Unknowns) -> Ints:
    box = drawn.document.box
    patch = Patch(np.where(drawn.unknown.grid(box), DONT_CARE, drawn.document.as_patch().states))
    cells: Ints = Template.from_patch(patch).cells[0]
    return cells


def _lasting(template: Template, is_still: Bools, period: int | None) -> Template:
    """With generations up to `period`, in which only the still cells of the last one are known."""
    if period is None and len(template.cells) == 1 and is_still.any():
        raise InputError("a template of one generation with still cells (+) needs --period")
    more = (period or 0) + 1 - len(template.cells)
    if more <= 0 or not is_still.any():
        return template
    if more * is_still.size > _MAX_AREA:
        raise InputError(f"period {period:,} takes the template past its limit of {_MAX_AREA:,} cells")
    later = np.broadcast_to(np.where(is_still, template.cells[-1], UNKNOWN), (more, *is_still.shape))
    return Template(
        np.concatenate([template.cells, later]), np.pad(template.exempt, ((0, more), (0, 0), (0, 0)))
    )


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


def parse_lls(text: str, period: int | None = None) -> Template:
    numbers = {"1": ON, "0": OFF, "*": UNKNOWN}
    grids: list[list[list[tuple[int, bool, bool]]]] = [[]]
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
        y = len(grids[-1])
        grids[-1].append([_cell(token, f"{x},{y}", line, numbers) for x, token in enumerate(row)])
    grids = [grid for grid in grids if grid]
    if not grids:
        raise InputError("the search file has no cells")
    for generation, grid in enumerate(grids):
        if len(grid) != len(grids[0]):
            raise InputError(
                f"generation {generation} has {len(grid)} rows, but the first has {len(grids[0])}"
            )
    array = np.array(grids)
    return _lasting(Template(array[..., 0], array[..., 1].astype(bool)), array[-1, ..., 2] == 1, period)


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Numbered lines of tokens. A line that is only a comment does not end a generation."""
    return [
        (number, [token for token in _SEPARATORS.split(line.partition("#")[0]) if token])
        for number, line in enumerate(text.splitlines(), 1)
        if not line.lstrip().startswith(("#", "```"))
    ]


def _cell(token: str, place: str, line: int, numbers: dict[str, int]) -> tuple[int, bool, bool]:
    """Its number, whether it is exempt, and whether it is still."""
    match = _CELL.fullmatch(token)
    if not match:
        raise InputError(f"line {line}: {token[:40]!r} is not a cell; write 0, 1, *, + or a variable's name")
    is_still = match[2] == "+"
    number = numbers.setdefault(place if is_still else match[2], len(numbers) - 1)
    return number * (-1) ** len(match[1]), bool(match[3]), is_still
