import shutil
from pathlib import Path

import pytest


def test_the_table_and_the_catalog_agree_with_the_json(lifesearch):
    counts = lifesearch("census", "--soups", "1e2", "--no-save", "--json").json
    assert (counts["soups"], counts["complete"]) == (100, True)
    lines = lifesearch("census", "--soups", 100).out.splitlines()
    rows = [line.split() for line in lines[3:] if line.startswith("#C ")]
    assert {row[-1]: int(row[1].replace(",", "")) for row in rows} == counts["objects"]
    stored = lifesearch("catalog", "list", "--origin", "census", "--json").lines
    assert {each["apgcode"] for each in stored} >= counts["objects"].keys()
    soup = lifesearch("catalog", "show", "loaf", "--json").json["soup"]
    assert "xs7_2596" in lifesearch("classify", soup, "--json").json["fate"]["census"]


def test_a_timeout_is_undecided_and_says_how_to_go_on(lifesearch):
    outcome = lifesearch("census", "--soups", "1e9", "--timeout", 0.1)
    assert outcome.status == 3 and "--resume" in outcome.out


def test_a_finished_run_is_repeated_and_other_options_are_refused(lifesearch):
    line = "census", "--soups", 30, "--checkpoint", "run.json", "--json"
    first = lifesearch(*line).json
    assert lifesearch(*line, "--resume", "--timeout", 1e-9).json == first
    assert lifesearch(*line, "--resume", "--seed", 1).refused("seed")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["0"], "from 1"),
        (["many"], "number of soups"),
        (["5", "--symmetry", "C3"], "C3"),
        (["5", "--symmetry", "D8_2"], "D8_1 D8_4"),
        (["5", "--symmetry", "D8_4", "--rule", "B3/S23:T31,31"], "32x32"),
    ],
)
def test_bad_input(lifesearch, arguments, cause):
    assert lifesearch("census", "--soups", *arguments).refused(cause)


def test_catagolues_name_is_reported_and_resumed(lifesearch):
    line = "census", "--soups", 30, "--checkpoint", "run.json", "--json", "--symmetry"
    first = lifesearch(*line, "d4_X1").json
    assert first["symmetry"] == "D4_x1" and first["objects"]
    assert lifesearch(*line, "D4_x1", "--resume", "--timeout", 1e-9).json == first
    assert lifesearch(*line, "D4X", "--resume").refused("symmetry")


def test_a_stored_checkpoint_still_resumes(lifesearch, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "census-checkpoint-1.json", tmp_path / "kept")
    line = "census", "--soups", 60, "--no-save", "--json"
    assert lifesearch(*line, "--checkpoint", "kept", "--resume").json == lifesearch(*line).json
