"""What the commands do, from Python and by public names alone."""

import csv
import json

import pytest
from PIL import Image

import lifesearch as life
from tests.formats.test_kaggle import sheet
from tests.search.fathers.brute import BLOCK, ORPHAN, R_PENTOMINO, becomes

SEARCHES = {
    "eden --size 3 --rule B2/S": lambda: life.eden(3, "B2/S"),
    "orphan 4o$4o$4o$4o! --rule B2/S": lambda: life.orphan(life.parse("4o$4o$4o$4o!").pattern, "B2/S"),
    "father block --smallest --count --margin 0": lambda: life.father(
        BLOCK, smallest=True, count=True, margin=0
    ),
    "father o! --margin 0": lambda: life.father(life.Pattern([(0, 0)]), margin=0),
    "find still-life --size 2 --smallest": lambda: life.find("still-life", size=2, smallest=True),
    "find oscillator --size 3 --period 3": lambda: life.find("oscillator", size=3, period=3),
}


@pytest.mark.parametrize("line", SEARCHES)
def test_a_result_gives_the_commands_json_and_proves_its_claim(lifesearch, tmp_path, line):
    result, told = SEARCHES[line](), lifesearch(*line.split(), "--json").json
    ours = json.loads(json.dumps(result.to_json()))
    # Which of the smallest fathers comes first is a race, and only the command knows its input.
    varying = dict.fromkeys(["seconds", *["patterns", "input", "trivial"] * line.startswith("father")])
    assert ours | varying == told | varying and len(ours["patterns"]) == len(told["patterns"])
    assert life.prove(result, tmp_path / "proof")
    assert life.verify(tmp_path / "proof") == life.Verification(True, str(result.claims[0]))


def test_what_has_no_proof_says_why(tmp_path):
    with pytest.raises(life.InputError, match="nothing was ruled out"):
        life.prove(life.father(BLOCK), tmp_path)
    with pytest.raises(life.ProofError, match="several objects"):
        life.prove(life.find("still-life", size="5x2", population=8), tmp_path)


def test_results_go_into_the_catalog_and_pass_its_check():
    with life.Catalog() as catalog:
        assert catalog.add(life.father(R_PENTOMINO, generations=2, limit=2), seed=7) >= 3
        catalog.add(life.find("oscillator", "B2/S34H", size=4), life.eden(3, "B2/S"), life.father(ORPHAN))
        assert catalog.add(life.father(life.Pattern([(0, 0)]), margin=0)) == 0
        mine = catalog.entries(origin="mine")
        assert {each.finds[0].origin for each in mine} == {"father", "find", "eden"}
        assert {"ancestor", "father", "oscillator", "garden-of-eden"} <= {each.label for each in mine}
        assert not life.check_catalog(catalog).faults


def test_a_catalyst_and_a_stator_go_into_the_catalog_and_pass_its_check():
    burloaferimeter = life.parse("4b2o$5bo$4bo$3bob3o$3bobo2bo$2obo3bobo$2obo4bo$4b4o2$4b2o$4b2o!").pattern
    with life.Catalog() as catalog:
        found = catalog.periods()[5].found
        assert (
            catalog.add(life.find_catalyst(R_PENTOMINO, size=2, contact=3), life.find_stator(burloaferimeter))
            == 2
        )
        assert {each.finds[0].origin for each in catalog.entries(origin="mine")} == {"catalyst", "stator"}
        assert catalog.periods()[5].found == found and not life.check_catalog(catalog).faults


def test_the_table_of_periods_is_filled():
    with life.Catalog() as catalog:
        assert life.fill_periods(catalog, "2..3", "B2/S34H") == []
        assert [row.period for row in catalog.periods("B2/S34H")] == [2, 3]


def test_formulas_are_written_whole_or_not_at_all(tmp_path):
    written = life.write_father_dimacs(BLOCK, tmp_path / "father.cnf")
    assert f"\np cnf {written.variables} {written.clauses}\n" in written.path.read_text()
    assert written.to_json()["margin"] == 2
    assert life.write_find_dimacs("oscillator", tmp_path / "find.cnf", size=3).clauses > 1000
    assert life.write_father_dimacs(BLOCK, tmp_path / "late.cnf", budget=life.Budget(timeout=1e-9)) is None
    assert sorted(each.name for each in tmp_path.iterdir()) == ["father.cnf", "find.cnf"]


def test_words_and_pictures_become_targets(tmp_path):
    Image.fromarray(~R_PENTOMINO.grid()).save(tmp_path / "r.png")
    assert life.from_image(tmp_path / "r.png").pattern == R_PENTOMINO
    assert life.from_text("Hi", "B36/S23", size="30x12").box == (0, 0, 30, 12)


def test_boards_are_read_solved_and_written(tmp_path):
    (tmp_path / "in.csv").write_text(sheet([(1, R_PENTOMINO), (2, BLOCK)]))
    results = []
    totals = life.father_boards(
        life.read_boards(tmp_path / "in.csv"), output=tmp_path / "out.csv", on_result=results.append
    )
    assert (totals.done, totals.solved, totals.unknown, totals.distance) == (2, {1: 1, 2: 1}, 0, 0)
    assert becomes(results[0].patterns[0], R_PENTOMINO, "B3/S23:T25,25")
    assert [row[0] for row in csv.reader((tmp_path / "out.csv").read_text().splitlines())] == ["id", "0", "1"]
    with pytest.raises(life.InputError, match=r"absent\.csv"):
        life.read_boards(tmp_path / "absent.csv")
