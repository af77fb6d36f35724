"""Every line is data or prose, or is named in a refusal or a warning."""

from pathlib import Path

import pytest

from lifesearch.core.errors import InputError, InputWarning
from lifesearch.formats.lls import template_in
from lifesearch.formats.reading import parse, parse_all, read, read_all
from tests.oracle import drawn

INPUTS = Path(__file__).with_name("inputs")
GLIDER, BLOCK, BLINKER = drawn(".O. ..O OOO"), drawn("OO OO"), drawn("OOO")
GLIDERS = "dashes.txt hashes.txt size-line.txt dblife-small.txt super-state25.rle post.txt pairs.txt"
GLIDERS += " numpy-source.txt glider.npy pandas-default.csv"
CODES = [BLOCK, drawn("O O O"), drawn("OOO ..O .O.")]


def patterns(documents):
    return [each.pattern.at_origin() for each in documents]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *((name, [GLIDER]) for name in GLIDERS.split()),
        ("dashes-wide.txt", [BLINKER]),
        ("block-xy.csv", [BLOCK]),
        ("dblife-count.txt", [drawn("OO OO..........OOO")]),
        ("three-bare.txt", [GLIDER, BLOCK, BLINKER]),
        ("codes.txt", [*CODES, drawn(".O. O.O O.O .O."), drawn(".OO O.O .O.")]),
        ("census.csv", CODES),
        ("haul.txt", CODES),
        ("two-columns.csv", [drawn("OO...OO OO...OO"), drawn("O" * 10)]),
        ("float-period.jsonl", [BLINKER]),
    ],
)
def test_files_as_people_have_them(name, expected):
    assert patterns(read_all(INPUTS / name)) == expected


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("xlife-include.life", "line 7: Xlife"),
        ("status.jdf", "JavaLifeSearch"),
    ],
)
def test_files_that_are_refused_by_name(name, cause):
    with pytest.raises(InputError, match=cause):
        read(INPUTS / name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".O. the head\n..O\nOOO", "line 1: 't' is not a cell"),
        (".O.\n..O\nOOO <- the tail", "line 3: .* is not a cell"),
        ("Glider: .O.\n..O\nOOO", "line 1: 'G' is not a cell"),
        ("0 1 0 first\n0 0 1\n1 1 1", "line 1: 'first' is not a cell"),
        ("1 0 head\n2 1\n0 2", "line 1: "),
        ("0,1,0\n0,1\n1,1,1", "line 2: this row has 2 cells, but line 1 has 3"),
        ("010\n01\n111", "line 2: this row has 2 cells"),
        ("[[0, 1, 0], [0, 1], [1, 1, 1]]", "this row has 2 cells"),
        ("4 4\n.O.\n..O\nOOO", "line 1: '4 4' looks like a size, but the rows below are 3x3"),
        ("4 4\n0 1 0\n0 0 1\n1 1 1", "line 1: '4 4' looks like a size"),
        ("*****\n.O.\n..O\nOOO", "line 1: .* may be a title or a row"),
        ("x,y\n,0\n2,1\n0,2", "line 2: expected x and y"),
        ("x,y,alive\n0,0,1\n2,1,0", "line 3: the column 'alive' may say which cells count"),
        ("x,y,state\n0,0,alive\n1,0,dead", "line 3: the column 'state'"),
        ('[{"x": 0, "y": 0, "on": true}, {"x": 1, "y": 0, "on": false}]', "the column 'on'"),
        (".O. first\n..O second\nOOO", "line 1: .* is not a cell"),
        ("24\nbo$2bo$3o!", "line 1: this may be a title or the first count"),
        ("[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n\n[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]", "equal parts"),
        ("OXO\nOOX\nXXX", "whether O or X is live"),
        ("0,0\n0,1\n1,0\n1,1", "a grid or a list of cells"),
        ("010\n001\n111\n\n000\n101\n011", "line 4: blank lines cut the rows into equal parts"),
        ("[[0 1 ... 0]\n ...\n [1 1 ... 1]]", "line 1: the ... stands for cells that were left out"),
        ("[[0, 1, 0],\n [0, 2, 1]]", "'2' is not a cell"),
        ("[[0, 1, 0],\n [0, 0, 1]", "line 2: the list cannot be read"),
        ("[" * 100_000, "nested too deeply"),
        ('{"a": [[0, 1, 1]], "b": [[1, 1, 0]]}', "has 2 lists"),
        ('{"status": "none", "patterns": []}', "holds no pattern: its status is none"),
        ("xs4_33\nxp2_7\n0 1 0", "line 3: '0 1 0' looks like data"),
        ("x = 3, y = 3\nbob\nbbo\nooo", "no \\$ ends a row"),
        ("id,delta,stop.1,stop.2\n1,1,0,1", "Kaggle"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        list(parse_all(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2o$2o!\n3o!", "more than one pattern, and only the first is used"),
        (".O.\n..O\n\nx = 2, y = 2\n2o$2o!", "line 1: '.O.' is outside the pattern.* 1 more line"),
        ("x = 2, y = 2\n2o$2o!\n2o$2q!", r"line 3: '2o\$2q!' is outside the pattern"),
        ("xs4_33 9\nxp2-7 5", "line 2: 'xp2-7 5' has a count, but no apgcode"),
        ("xs4_33 9\nyl144_1_16 1\nzz_LINEAR 1", "line 2: left out 2 codes"),
        ("x = 5, y = 2, rule = LifeHistory\n2A2.F$2A!", "boundary cells"),
    ],
)
def test_what_is_left_unused_is_named_in_a_warning(text, cause):
    with pytest.warns(InputWarning, match=cause):
        assert list(map(patterns, [[parse(text)]])) == [[BLOCK]]
        list(parse_all(text))


@pytest.mark.parametrize(
    "text",
    [
        "!Name: glider\n.O.\n..O\nOOO\n!Name: block\nOO\nOO",
        "Glider\n.O.\n..O\nOOO\n\nBlock\nOO\nOO",
        "Step 1\n0 1 0\n0 0 1\n1 1 1\nStep 2\n1 1 0\n1 1 0",
        "[[[0, 1, 0], [0, 0, 1], [1, 1, 1]], [[1, 1, 0], [1, 1, 0], [0, 0, 0]]]",
        "#Life 1.05\n.*\n..*\n***\n#Life 1.05\n**\n**",
        "bo$2bo$3o! 2o$2o!",
        "Glider\n1 0\n2 1\n0 2\n1 2\n2 2\n\nBlock\n5 5\n5 6\n6 5\n6 6",
        "Gen 0\n[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n\nGen 1\n[1, 1, 0]\n[1, 1, 0]",
        "x = 3, y = 3\nbo$2bo$3o!\nAnd then:\n2o$\n2o!",
        '["bo$2bo$3o!", "xs4_33"]',
        '{"patterns": [{"rle": "bo$2bo$3o!"}]}\n{"objects": {"xs4_33": 5}}',
    ],
)
def test_a_second_pattern_is_not_merged_or_lost(text):
    assert patterns(parse_all(text)) == [GLIDER, BLOCK]


@pytest.mark.parametrize(
    "text",
    [
        "https://catagolue.hatsya.com/object/xs4_33/b36s23",
        "@RULE b36s23\n\n@CENSUS TABLE\nxs4_33 700",
        "apgcode,rule\nxs4_33,B36/S23",
        '{"rule": "B36/S23", "objects": {"xs4_33": 5}}',
        '{"rule": "B36/S23", "cells": [[5, 5], [5, 6], [6, 5], [6, 6]]}',
    ],
)
def test_the_rule_comes_along(text):
    assert (parse(text).pattern, str(parse(text).rule)) == (BLOCK, "B36/S23")


def test_a_boundary_cell_that_would_kill_is_read_but_not_run():
    document = read(INPUTS / "boundary.rle")
    assert document.pattern.at_origin() == BLOCK
    with pytest.raises(InputError, match="a boundary cell"):
        document.require_runnable()


def test_each_pattern_of_a_template_is_a_generation():
    template, _ = template_in((INPUTS / "two-generations.rle").read_bytes(), "file")
    assert template.cells.tolist() == [[[0] * 3] * 3, [[1, 1, -1], [1, 1, -1], [-1] * 3]]
    template, _ = template_in(b"x = 3, y = 1\n+o+!\nx = 3, y = 1\n?b+!", "file")
    assert template.cells.tolist() == [[[2, 1, 3]], [[0, -1, 3]]]
    with pytest.raises(InputError, match="generation 1 is 2x1, unlike the first"):
        template_in(b"x = 3, y = 1\n?o?!\nx = 2, y = 1\n?b!", "file")


@pytest.mark.parametrize(
    "text",
    [
        "Cells,\n,\nx,y\n0,0\n1,0\n,\n2,0",
        "Row;Col;Remark\n5;1;left end\n5;2;\n5;3;right end",
        ",x,y\n0,4,4\n1,5,4\n2,6,4",
        'Export,\n"",""\nname,rle\nmine,3o!',
    ],
)
def test_sheets_with_titles_empty_rows_and_more_columns(text):
    assert patterns(parse_all(text)) == [BLINKER]


def test_a_grid_on_the_line_of_the_data_keeps_its_height():
    document = parse("x = 3, y = 3, rule = B3/S23:P20,8 bo$2bo$3o!")
    assert (str(document.rule), document.pattern.at_origin()) == ("B3/S23:P20,8", GLIDER)


@pytest.mark.parametrize(
    "text",
    [
        "['0', '1', '0']\n['0', '0', '1']\n['1', '1', '1']",
        "0,1,0 # top\n0,0,1 # middle\n1,1,1",
        "!Name: glider\n.O.\n!row 2\n..O\n!row 3\nOOO",
        "A glider, RLE\n#N glider\nx = 3, y = 3\nbo$2bo$3o!",
        "Glider xq4_153\nhttps://catagolue.hatsya.com/object/xq4_153/b3s23\nbo$2bo$3o!",
        "b\no\n$2bo$3o!",
    ],
)
def test_notes_beside_one_pattern_leave_it_whole(text):
    assert patterns(parse_all(text)) == [GLIDER]


def test_a_rule_above_a_list_holds_for_every_code():
    assert {str(each.rule) for each in parse_all("#R B36/S23\nxq4_153\nxs4_33")} == {"B36/S23"}


def test_a_damaged_array_is_refused(tmp_path):
    (tmp_path / "a.npy").write_bytes((INPUTS / "glider.npy").read_bytes().replace(b"}", b" "))
    with pytest.raises(InputError, match="numpy cannot load"):
        read(tmp_path / "a.npy")


def test_our_json_keeps_its_position():
    assert parse('{"patterns": [{"rle": "3o!", "x": -2, "y": 5}]}').position == (-2, 5)
