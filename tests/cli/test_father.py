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
    ],
)
def test_bad_input(lifesearch, arguments, cause):
    assert lifesearch("father", *arguments, stdin="O?\n.O\n").refused(cause)
