import numpy as np
import pytest
from PIL import Image
from pysat.formula import CNF
from pysat.solvers import Solver

from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE
from lifesearch.formats.drawing import from_text
from lifesearch.formats.reading import parse
from lifesearch.formats.rle import to_rle
from tests.search.fathers.brute import BLOCK, ORPHAN, R_PENTOMINO, becomes

R = "b2o$2o$bo!"


def placed(pattern):
    return parse(pattern["rle"]).pattern.shifted(pattern["x"], pattern["y"])


def test_piped_output_is_the_next_input(lifesearch):
    first = lifesearch("father", R)
    assert first.status == 0
    assert first.out.startswith("#C Found a father")
    later = lifesearch("run", "-", "--generations", 1, stdin=first.out)
    assert parse(later.out).pattern.at_origin() == R_PENTOMINO


def test_the_chain_is_placed_and_stored(lifesearch):
    answer = lifesearch("father", R, "-g", 2, "--margin", 2, "--json").json
    steps = [*map(placed, answer["patterns"] + answer["chain"]), R_PENTOMINO]
    assert len(steps) == 3
    assert all(map(becomes, steps, steps[1:]))
    assert "father" in lifesearch("catalog", "show", R).out.lower()


def test_a_line_for_each_target(lifesearch):
    lines = lifesearch("father", "block", "o!", to_rle(ORPHAN, LIFE), "--margin", 0, "--json").lines
    assert [line["status"] for line in lines] == ["found", "none-in-bounds", "garden-of-eden"]


def test_all_count_and_forced_agree(lifesearch):
    answer = lifesearch("father", "block", "--margin", 0, "--all", "--count", "--forced", "--json").json
    assert len(set(map(placed, answer["patterns"]))) == answer["count"] == 5
    assert (answer["complete"], answer["forces_itself"], answer["forced"]["defined"]) == (True, False, 0)


def test_running_out_of_time_exits_3(lifesearch):
    outcome = lifesearch("father", "--text", "too soon", "-g", 9, "--timeout", 0.01)
    assert (outcome.status, outcome.out.split(":")[0]) == (3, "#C Unknown")


def test_words_and_pictures(lifesearch, tmp_path):
    (found,) = lifesearch("father", "--text", "Hi", "--json", "-o", "hi.gif").json["patterns"]
    assert becomes(placed(found), from_text("Hi").pattern)
    with Image.open(tmp_path / "hi.gif") as film:
        assert film.n_frames > 1
    Image.fromarray(~R_PENTOMINO.grid().repeat(10, 0).repeat(10, 1)).save(tmp_path / "r.png")
    (found,) = lifesearch("father", "r.png", "--size", 3, "--json").json["patterns"]
    assert becomes(placed(found), R_PENTOMINO)


def test_a_smallest_father_comes_with_a_proof(lifesearch):
    outcome = lifesearch("father", "block", "--smallest", "--proof", "proof")
    assert "Proved smallest" in outcome.out
    assert "at most 2 live cells" in lifesearch("verify", "proof").out


def test_an_outside_solver_finds_a_father_in_the_dimacs_file(lifesearch, tmp_path):
    assert lifesearch("father", "block", "--dimacs", "block.cnf").status == 0
    formula = CNF(from_file=tmp_path / "block.cnf")
    with Solver(bootstrap_with=formula) as solver:
        assert solver.solve()
        true = set(solver.get_model())
    cells = np.array([line.split()[2:] for line in formula.comments if line.startswith("c cell")], int)
    assert becomes(Pattern((x, y) for variable, _, x, y in cells if variable in true), BLOCK)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give a PATTERN"),
        (["-"], "--patch"),
        (["block", "--size", 5], "--margin"),
        (["block", "--mark"], "CSV"),
        (["block", "glider", "--checkpoint", "c"], "one target"),
        (["block", "glider", "--proof", "p"], "one target"),
        (["block", "--dimacs", "f", "--count"], "--dimacs"),
        (["block", "--dimacs", "f", "--nontrivial"], "--dimacs"),
        (["block", "--exact"], "--text"),
        (["block", "--symmetry", "C3"], "unknown symmetry"),
    ],
)
def test_bad_input(lifesearch, arguments, cause):
    assert lifesearch("father", *arguments, stdin="O?\n.O\n").refused(cause)


def test_each_line_names_its_input_and_rule(lifesearch):
    lines = lifesearch("father", "glider", "x = 1, y = 1, rule = B36/S23\no!", "--text", "i", "--json").lines
    assert [(each["input"][:6], each["rule"], each["trivial"]) for each in lines] == [
        ("glider", "B3/S23", False),
        ("x = 1,", "B36/S23", False),
        ("i", "B3/S23", False),
    ]


def test_a_target_that_is_its_own_ancestor_is_called_so(lifesearch):
    words = lifesearch("father", "eater", "--margin", 0, "-g", 3).out
    assert "is its own ancestor" in words
    assert "This one is trivial: the target is there before the end" in words


@pytest.mark.parametrize(
    ("mask", "cells"),
    [
        ("O...\n..?.\n.??.\n....\n", None),
        ("....\n.O?.\n.?..\n....\n", [(0, 0), (1, 0), (0, 1)]),
        ("#CXRLE Pos=1,0\nx = 1, y = 2, rule = LifeHistory\n.$.!", None),
        ("#CXRLE Pos=0,0\nx = 5, y = 2, rule = LifeHistory\nBA3B$2.3B!", [(1, 0), (0, 1), (1, 1)]),
    ],
)
def test_a_mask_is_centred_unless_it_has_a_position(lifesearch, tmp_path, mask, cells):
    (tmp_path / "mask").write_text(mask)
    answer = lifesearch("father", "block", "--mask", "mask", "--json").json
    assert answer["status"] == ("found" if cells else "none-in-bounds")
    assert [*map(placed, answer["patterns"])] == ([Pattern(cells)] if cells else [])


def test_the_formula_has_the_symmetry_and_the_mask(lifesearch, tmp_path):
    for symmetry, is_satisfiable in (("D2\\", True), ("c2", False)):
        lifesearch("father", "block", "--mask", "bo$2o!", "--symmetry", symmetry, "--dimacs", "block.cnf")
        with Solver(bootstrap_with=CNF(from_file=tmp_path / "block.cnf")) as solver:
            assert solver.solve() == is_satisfiable


def test_a_picture_of_a_grid_needs_no_size_and_comes_out_dark_on_light(lifesearch, tmp_path):
    grid = np.random.default_rng(0).random((12, 12)) < 0.4
    Image.fromarray(~np.pad(grid, 2).repeat(9, 0).repeat(9, 1)).save(tmp_path / "grid.png")
    outcome = lifesearch("father", "grid.png", "-o", "father.png")
    assert "12x12 cells" in outcome.out
    with Image.open(tmp_path / "father.png") as picture:
        assert picture.convert("L").getpixel((0, 0)) > 200


def test_a_list_that_ends_short_of_its_limit_names_its_margin(lifesearch):
    answer = lifesearch("father", "block", "--rule", "B3/S012345678", "--limit", 50, "--json").json
    assert (answer["complete"], answer["count"]) == (True, 5)
    within = "--margin", answer["margin"], "--count", "--json"
    assert lifesearch("father", "block", "--rule", "B3/S012345678", *within).json["count"] == 5
