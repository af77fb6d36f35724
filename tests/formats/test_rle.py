import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.formats.reading import parse, parse_all, read_bytes
from lifesearch.formats.rle import to_rle
from tests.oracle import drawn, drawn_patch, patches

HEADER, DATA = "x = 13, y = 5, rule = B3/S23", "bo$2bo$3o2$12bo!"
CELLS = drawn(".O. ..O OOO . ............O")

PASTED = {
    "clean": f"{HEADER}\n{DATA}\n",
    "no header": DATA,
    "no rule": f"x=13,y=5\n{DATA}",
    "zero size": f"x=0, y=0\n{DATA}",
    "small size": f"x = 1, y = 1\n{DATA}",
    "absurd size": f"x = {10**20}, y = -4\n{DATA}",
    "one line": f"{HEADER} {DATA}",
    "one line without a rule": f"x = 13, y = 5 {DATA}",
    "one line without a space": HEADER + DATA,
    "comments on the same line": f"#N Glider #C It flies. {HEADER} {DATA}",
    "capitals": f"{HEADER}\n{DATA}".upper(),
    "spaces": f"{HEADER}\n{' '.join(DATA)}",
    "line breaks": HEADER + "\n\n" + "\n\n".join(DATA),
    "line breaks without a header": "\n".join(DATA),
    "no end": f"{HEADER}\n{DATA[:-1]}",
    "text after": f"{HEADER}\n{DATA} Nice, no? It cost $5!\nBob",
    "viewer script": f"{HEADER}\n{DATA}\n#C [[ GRID THEME 6 ]]",
    "viewer script without an end": f"{HEADER}\n{DATA[:-1]}\n#C [[ GRID ]]",
    "indented": f"    {HEADER}\n\t{DATA}",
    "quoted": f"> {HEADER}\n> bo$2bo$\n> 3o2$12bo!",
    "title": f"Look at Bob's boat!\n\n{HEADER}\n{DATA}",
    "title without a header": f"Look at this!\n{DATA}",
    "forum": f"Code: Select all\n[code]{HEADER}\n{DATA}[/code]",
    "fenced": f"```\n{HEADER}\n{DATA}\n```",
    "fenced without an end": f"```\n{HEADER}\n{DATA[:-1]}\n```",
    "CRLF and a BOM": f"\ufeff{HEADER}\r\n{DATA}\r\n",
    "CR": f"#C old Mac\r{HEADER}\r{DATA}\r",
    "web spaces": HEADER.replace(" ", "\u00a0") + f"\nbo$2bo\u200b{DATA[6:]}",
    "accents": f"#O Ilkka T\u00f6rm\u00e4\n{HEADER}\n{DATA}",
    "comment inside": f"{HEADER}\nbo$2bo$\n#C more\n3o2$12bo!",
    "a header in a comment": f"#C It starts at x = 3, y = 4 in the gun.\n{HEADER}\n{DATA}",
    "dots and A": f"{HEADER}\n.A$2.A$3A2$12.A!",
    "LifeHistory": "x = 13, y = 5, rule = LifeHistory\nBA$2DC$3E2$12FA!",
}


@pytest.mark.parametrize("kind", PASTED)
def test_pasted_text_gives_the_same_cells(kind):
    assert read_bytes(PASTED[kind].encode(), "pasted").pattern == CELLS


def test_comments_in_another_encoding_spoil_no_cell():
    assert read_bytes(f"#O T\u00f6rm\u00e4\n{DATA}".encode("latin-1"), "old").pattern == CELLS


def test_a_count_before_a_row_end_skips_rows():
    assert parse("o3$o!").pattern == Pattern([(0, 0), (0, 3)])


@pytest.mark.parametrize(
    ("text", "size"), [("x = 5, y = 1\no$o!", (5, 2)), ("x = 0, y = 0\no3b$b$!", (4, 2)), ("2$bo!", (2, 3))]
)
def test_the_rectangle_is_the_larger_of_header_and_data(text, size):
    assert parse(text).box == Box(0, 0, *size)


def test_comment_lines_carry_the_facts():
    document = parse("#CXRLE Pos=-3,4 Gen=1,000\n#N Name\n#O Author\n#C One\n#c Two\n#r 23/36\nx=1,y=1\no!")
    assert (document.name, document.author, document.comments) == ("Name", "Author", ("One", "Two"))
    assert (document.position, document.generation, str(document.rule)) == ((-3, 4), 1000, "B36/S23")


def test_a_chosen_rule_replaces_one_that_we_cannot_run():
    assert str(parse("x = 1, y = 1, rule = B3/S23:K4*,4\no!", ":T9,9").rule) == "B3/S23:T9,9"


def test_several_patterns_keep_their_own_comments():
    first, second = parse_all("#N A\nx=1,y=1\no!\n#N B\nx=2,y=1,rule=Seeds\n2o!")
    assert (first.name, second.name, str(second.rule), second.pattern) == ("A", "B", "B2/S", drawn("OO"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("o$\n2q!", "line 3: 'q' is not a letter"),
        ("o$\nC!", "line 3: 'C' is a state of a multi-state rule"),
        ("o$12", "line 2: .* cut short"),
        ("0o!", "line 2: a run count is 0"),
        (f"{10**18}o!", "line 2: a run count is past the limit"),
        (f"o{10**18}$o!", "line 2: a run count is past the limit"),
        (f"{10**9}o!", "line 2: the cells are past the limit"),
        (f"{10**7}o$" * 100, "past the limit"),
    ],
)
def test_broken_data_names_the_line_and_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        parse(f"{HEADER}\n{data}")


def test_long_data_is_the_same_across_its_pieces():
    gaps = np.random.default_rng(1).integers(1, 300, (3, 40_000))
    pattern = Pattern((x, 11 * y) for y, row in enumerate(gaps.cumsum(axis=1)) for x in row).at_origin()
    document = parse(to_rle(pattern).partition("\n")[2])
    assert (document.pattern, document.box) == (pattern, pattern.box)


def test_cells_may_lie_further_apart_than_32_bits():
    assert parse("o9999999999b2o9999999999$o!").pattern == Pattern(
        [(0, 0), (10**10, 0), (10**10 + 1, 0), (0, 10**10 - 1)]
    )


def test_the_text_is_gollys():
    assert to_rle(CELLS.shifted(4, 4)) == f"{HEADER}\n{DATA}"
    assert to_rle(Pattern()) == "x = 0, y = 0, rule = B3/S23\n!"
    assert to_rle(drawn_patch("O.? ??O"), "HighLife") == "x = 3, y = 2, rule = B36/S23History\nAB$2.A!"


def test_lines_are_short_and_break_between_runs():
    lines = to_rle(Pattern((12 * x, 0) for x in range(99))).splitlines()
    assert all(len(line) <= 70 and not line[-1].isdigit() for line in lines[1:])


@given(patches(5, 3), st.sampled_from(["Life", "B2/S34H", "B2-a/S12"]))
def test_a_patch_comes_back(patch, rule):
    assert parse(to_rle(patch, rule)).as_patch() == patch
