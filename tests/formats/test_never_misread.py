"""A pattern that is written in any of the usual ways, under any title, gives its cells or a refusal."""

import io
import json
import warnings

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from lifesearch.core.errors import InputError, InputWarning
from lifesearch.core.pattern import Pattern
from lifesearch.formats.apgcode import encode_wechsler
from lifesearch.formats.reading import parse_all
from lifesearch.formats.rle import to_rle
from tests.oracle import drawn


def drawing(signs, between=""):
    return lambda grid: "\n".join(between.join(signs[cell] for cell in row) for row in grid)


def saved(grid, **options):
    np.savetxt(file := io.StringIO(), grid, **options)
    return file.getvalue()


def framed(grid, between):
    """As pandas saves or prints it, with numbers for the columns and the rows."""
    corner = "" if between == "," else " "
    rows = [[corner, *range(grid.shape[1])], *([y, *row] for y, row in enumerate(grid))]
    return "\n".join(between.join(map(str, row)) for row in rows)


def pairs(grid):
    return list(Pattern.from_grid(grid))


PAIRS_OF_SIGNS = [
    ".O",
    ".*",
    "-O",
    "-#",
    ".#",
    "_X",
    "01",
    ".1",
    "-+",
    "bo",
    "FT",
    " #",
    " *",
    ".@",
    "0X",
    "0#",
    "\u00b7#",
]
WAYS = {
    **{
        f"drawn with {signs!r}": drawing(signs) for signs in [*PAIRS_OF_SIGNS, "\u25a1\u25a0", "\u2b1c\u2b1b"]
    },
    **{f"spaced {signs}": drawing(signs, " ") for signs in (".O", "-#", "01")},
    **{f"cells of a sheet {name}": drawing(("", "x"), name) for name in ",;"},
    "ragged": lambda grid: "\n".join(row.rstrip(".") or "." for row in drawing(".O")(grid).split()),
    "under its size": lambda grid: "{} {}\n".format(*grid.shape) + drawing(".*")(grid),
    "under its size on two lines": lambda grid: "{}\n{}\n".format(*grid.shape) + drawing("-X")(grid),
    "numbers under their size": lambda grid: "{} {}\n".format(*grid.shape) + drawing("01", " ")(grid),
    "printed": str,
    "printed floats": lambda grid: str(grid * 1.0),
    "printed truths": lambda grid: str(grid > 0),
    "repr": lambda grid: repr(grid.astype(np.uint8)),
    "source": lambda grid: f"grid = np.array({grid.tolist()}, dtype=int)",
    "savetxt": saved,
    "savetxt with commas": lambda grid: saved(grid, fmt="%d", delimiter=","),
    "pandas saved": lambda grid: framed(grid, ","),
    "pandas printed": lambda grid: framed(grid, "  "),
    "JSON": lambda grid: json.dumps(grid.tolist()),
    "JSON indented": lambda grid: json.dumps(grid.tolist(), indent=2),
    "JSON object": lambda grid: json.dumps({"name": "mine", "grid": grid.tolist()}, indent=1),
    "JSON strings": lambda grid: json.dumps(drawing(".O")(grid).split()),
    "JSON pairs": lambda grid: json.dumps(pairs(grid)),
    "JSON points": lambda grid: json.dumps([{"y": y, "x": x} for x, y in pairs(grid)]),
    "JSON RLE": lambda grid: json.dumps([{"rle": to_rle(Pattern.from_grid(grid))}], indent=2),
    "tuples": lambda grid: str(pairs(grid)),
    "set of tuples": lambda grid: f"cells = {set(pairs(grid))}",
    "pairs": lambda grid: "\n".join(f"{x} {y}" for x, y in pairs(grid)),
    "pairs under x,y": lambda grid: "x,y\n" + "\n".join(f"{x},{y}" for x, y in pairs(grid)),
    "RLE": lambda grid: to_rle(Pattern.from_grid(grid)),
    "bare RLE": lambda grid: to_rle(Pattern.from_grid(grid)).partition("\n")[2],
    "apgcode": lambda grid: f"xp1_{encode_wechsler(Pattern.from_grid(grid))} 700 times",
}
PLAIN_TITLES = [
    "",
    "Glider",
    "My glider, found in 1970:",
    "Step 0",
    "2024-01-05",
    "Box\n---",
    "# mine",
    "p30",
]
ODD_TITLES = [
    "1970",
    "7",
    "3 x 4",
    "Ox",
    "*** A glider ***",
    "x = 5, y = 5 was the box",
    "Boo!",
    "=====",
    "c/4",
]
titles = st.sampled_from(PLAIN_TITLES + ODD_TITLES) | st.from_regex(
    r"[ -~]{0,8}[c-eg-n]{2}[ -~]{0,8}", fullmatch=True
)
grids = arrays(np.int64, array_shapes(min_dims=2, max_dims=2, max_side=5), elements=st.integers(0, 1)).filter(
    np.any
)


def cells_of(text):
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        return [each.pattern.at_origin() for each in parse_all(text)]


@settings(max_examples=2000)
@given(grids, st.sampled_from(sorted(WAYS)), titles, st.sampled_from(["\n", "\n\n"]))
def test_the_cells_or_a_refusal(grid, way, title, gap):
    # "O O" is also what a drawing with spaces for dead cells has for other cells.
    assume(not (way.startswith("spaced") and grid.all()))
    try:
        found = cells_of(title + gap + WAYS[way](grid))
    except InputError:
        return
    assert found == [Pattern.from_grid(grid).at_origin()]


@pytest.mark.parametrize("way", WAYS)
def test_plain_titles_are_no_cause_to_refuse(way):
    pattern = drawn(".O.. ..O. OOO.")
    text = WAYS[way](pattern.grid((0, 0, 4, 3)).astype(int))
    for title in PLAIN_TITLES:
        assert cells_of(f"{title}\n{text}\n\nIt flies.") == [pattern], title
