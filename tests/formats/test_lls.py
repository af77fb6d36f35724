import pytest

from lifesearch.core.errors import InputError
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.lls import OFF, ON, UNKNOWN, parse_lls, template_in, to_lls

SEARCH = "# two generations\n0 1 *\na -a b\n\n-0, -1, *'  # a remark\nb', --a, 0\n"


def test_cells_variables_and_exemptions():
    template = parse_lls(SEARCH)
    assert template.cells.tolist() == [[[OFF, ON, UNKNOWN], [2, -2, 3]], [[ON, OFF, UNKNOWN], [3, 2, OFF]]]
    assert template.exempt[1].tolist() == [[False, False, True], [True, False, False]]


@pytest.mark.parametrize(
    "text",
    [
        to_lls(parse_lls(SEARCH)),
        "\ufeff" + SEARCH.replace("\n", "\r\n"),
        SEARCH.replace("\n\n", "\n \n\n"),
        SEARCH.replace("'", "\u2019"),
        SEARCH.replace(" 1 ", "\t1\t"),
    ],
)
def test_a_search_file_as_people_save_it(text):
    (template, rule), clean = template_in(text.encode(), "file"), parse_lls(SEARCH)
    assert (template.cells.tolist(), template.exempt.tolist()) == (
        clean.cells.tolist(),
        clean.exempt.tolist(),
    )
    assert rule == LIFE


@pytest.mark.parametrize(
    "text",
    [
        "!Name: part\nO??\n.O.\n",
        "O ? ?\n. O .\n",
        "x = 3, y = 2\no2?$bo!",
        "o2?$bo!",
        "#C is it?\nx = 3, y = 2, rule = LifeHistory\nA$BAB!",
        "1 * *\n0 1 0\n",
    ],
)
def test_every_way_to_write_unknown_cells(text):
    assert template_in(text.encode(), "file")[0].cells.tolist() == [[[ON, UNKNOWN, UNKNOWN], [OFF, ON, OFF]]]


def test_the_rule_is_the_files_unless_one_is_given():
    data = b"x = 2, y = 1, rule = B36/S23\no?!"
    assert template_in(data, "file")[1] == Rule.parse("B36/S23")
    assert template_in(data, "file", "B3/S23")[1] == LIFE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 1\n0 1 *\n", "file: line 2 has 3 cells"),
        ("0 1\n0 1\n\n0 1\n", "generation 1 has 1 row"),
        ("0 1\n0 @\n", "'@' is not a cell"),
        ("", "no pattern"),
        ("O?+\n", "needs --period"),
        ("My search\n0 1 *\n0 1 *\n", "a title needs a #"),
        ("x = 99999, y = 99999\no?!", "from 1 to 1,000,000 cells"),
    ],
)
def test_a_broken_file_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        template_in(text.encode(), "file")


@pytest.mark.parametrize(
    "text",
    [
        "!Name: a + b\n+++\nO?.\n",
        "Some + title\n+ + +\nO ? .\n",
        "#CXRLE Pos=+1,+2\nx = +3, y = 2\n3+$o?!",
        "3+$o?b!",
        "#C Still: D\n#C Drawn by D.\nx = 3, y = 2, rule = LifeHistory\n3D$A.B!",
        "x = 3, y = 2, rule = LifeHistory\n3+$A.B!",
        "+ + +\n1 * 0\n",
    ],
)
def test_every_way_to_write_a_cell_that_is_unknown_but_still(text):
    first, later = [[2, 3, 4], [ON, UNKNOWN, OFF]], [[2, 3, 4], [UNKNOWN] * 3]
    assert template_in(text.encode(), "file", period=2)[0].cells.tolist() == [first, later, later]


def test_red_cells_are_dead_unless_a_comment_says_otherwise():
    data = b"x = 3, y = 1, rule = LifeHistory\nDAF!"
    assert template_in(data, "file", period=2)[0].cells.tolist() == [[[OFF, ON, OFF]]]


def test_a_plus_in_a_search_file_is_the_same_wherever_it_stands_in_that_cell():
    assert parse_lls("+ + a\n\n* * *\n\n+ -+ *").cells[:, 0].tolist() == [[2, 3, 4], [0, 0, 0], [2, -3, 0]]
