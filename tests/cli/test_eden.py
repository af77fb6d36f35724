import json
from pathlib import Path

import pytest

from lifesearch import Rule, parse
from tests.oracle import count_fathers, is_orphan

SEEDS = Rule.parse("B2/S")
SMALL = ("eden", "--size", "4x4", "--rule", "B2/S")


def test_the_answer_is_told_stored_and_fit_for_the_next_command(as_process):
    lifesearch = as_process
    told = lifesearch("eden", "--size", "12x12", "--seed", 3)
    assert told.status == 0
    for words in ("Garden of Eden, proved", "live cells, symmetry", "Time:"):
        assert words in told.out
    assert is_orphan(parse(told.out).as_patch(), Rule.parse("Life"))
    assert lifesearch("father", "-", "--patch", "--json", stdin=told.out).json["status"] == "garden-of-eden"
    assert "eden --size 12x12 --seed 3" in lifesearch("catalog", "export").out


def test_all_says_that_it_is_complete(lifesearch):
    answer = lifesearch(*SMALL, "--symmetry", "d8", "--all", "--json").json
    assert (answer["status"], answer["complete"]) == ("found", True)
    assert not any(count_fathers(parse(each["rle"]).as_patch().states, SEEDS) for each in answer["patterns"])
    assert answer["coverage"][0]["covered"] == 8


def test_a_small_box_gets_the_published_note_and_a_computed_none(lifesearch):
    told = lifesearch("eden", "--size", "3x4")
    assert told.status == 0
    assert told.out.index("Published knowledge") < told.out.index("None: every 3x4 box has a father")


def test_a_timeout_is_unknown(lifesearch):
    told = lifesearch("eden", "--size", "9x9", "--timeout", 0.5, "--json")
    assert (told.status, told.json["status"], told.json["complete"]) == (3, "unknown", False)


def test_a_finished_run_repeats_its_answer_and_other_options_are_refused(lifesearch):
    first = lifesearch(*SMALL, "--checkpoint", "run.json", "--json").json
    again = lifesearch(*SMALL, "--checkpoint", "run.json", "--json", "--resume").json
    assert again["patterns"] == first["patterns"]
    assert lifesearch(*SMALL, "--checkpoint", "run.json", "--resume", "--seed", 1).refused("seed is 0, not 1")


def test_shrink_prove_and_verify(lifesearch, tmp_path):
    (shrunk,) = lifesearch(*SMALL, "--shrink", "--proof", "mine", "--json").json["patterns"]
    assert "B2/SHistory" in shrunk["rle"]
    assert shrunk["defined"] < 16
    assert lifesearch("verify", "mine", "--json").json["verified"] is True
    (tmp_path / "mine" / "proof.drat").write_text("")
    rejected = lifesearch("verify", "mine", "--json")
    assert (rejected.status, rejected.json["verified"]) == (1, False)


def test_orphan_shrinks_a_pattern_or_says_that_it_holds_none(lifesearch):
    found = lifesearch("orphan", "4o$4o$4o$4o!", "--patch", "--rule", "B2/S", "--json").json
    assert (found["status"], found["minimal"]) == ("found", True)
    assert count_fathers(parse(found["patterns"][0]["rle"]).as_patch().states, SEEDS) == 0
    none = lifesearch("orphan", "glider", "--json")
    assert (none.status, none.json["status"], none.json["patterns"]) == (0, "none", [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("eden --size 0x5", "0x5"),
        ("eden --size ten", "ten"),
        ("eden --size 10x12 --symmetry C4 --json", "square"),
        ("eden --size 10 --rule B9/S", "B9"),
        ("eden --size 10 --timeout -1", "timeout"),
        ("eden --size 10 --scheduler nowhere", "tcp://HOST:PORT"),
        ("eden", "--size"),
        ("orphan missing.rle", "missing.rle"),
        ("verify nowhere", "nowhere"),
    ],
)
def test_bad_input_gets_one_line(lifesearch, line, cause):
    assert lifesearch(*line.split()).refused(cause)


def test_the_main_job_from_nothing_to_a_verified_proof(lifesearch):
    (found,) = lifesearch("eden", "--size", "10x10", "--proof", "mine", "--json").json["patterns"]
    assert (found["width"], found["height"]) == (10, 10)
    assert is_orphan(parse(found["rle"]).as_patch(), Rule.parse("Life"))
    assert "Verified: this 10x10 patch has no father in B3/S23" in lifesearch("verify", "mine").out


DEEP = ("eden", "--size", "6x6", "--rule", "B3/S", "--generations", 2)


def test_a_patch_with_no_grandfather_is_told_proved_and_fit_for_the_next_command(lifesearch):
    told = lifesearch(*DEEP, "--proof", "proof")
    for words in ("has a father but no grandfather", "checked by simulation", "finite pattern"):
        assert words in told.out
    assert "no ancestor 2 generations back" in lifesearch("verify", "proof").out
    answer = lifesearch("father", "-", "--patch", "-g", 2, "--json", stdin=told.out).json
    assert (answer["status"], answer["has_father"]) == ("no-ancestor", True)
    assert "No cell can be dropped" in lifesearch("orphan", "-", "--patch", "-g", 2, stdin=told.out).out


def test_the_depth_outlives_export_and_import(lifesearch):
    lifesearch(*DEEP, "--shrink")
    for export in ("all.jsonl", "all.csv", "folder"):
        other = "--catalog", f"{export}.sqlite"
        assert lifesearch("catalog", "export", "--origin", "mine", "-o", export).status == 0
        assert lifesearch("catalog", "import", export, *other).status == 0
        lines = lifesearch("catalog", "export", "--rule", "B3/S", "--kind", "no-ancestor", *other).lines
        assert {line["depth"] for line in lines} == {2}, export
    assert lifesearch("catalog", "check", *other).status == 0


def test_a_false_depth_is_not_imported(lifesearch):
    Path("false.jsonl").write_text(
        json.dumps({"rle": "x = 2, y = 1\n2o!", "label": "no-ancestor", "depth": 2})
    )
    lifesearch("catalog", "import", "false.jsonl")
    (line,) = lifesearch("catalog", "export", "--origin", "mine").out.splitlines()
    assert "depth" not in json.loads(line)


@pytest.mark.parametrize(
    ("search", "key", "status", "words"),
    [
        (SMALL, "patterns", "garden-of-eden", "Garden of Eden"),
        (DEEP, "patterns", "no-ancestor", "No ancestor 2 generations back"),
        (DEEP, "finite_patterns", "no-ancestor", "No ancestor 2 generations back"),
    ],
)
def test_classify_mentions_what_was_stored(lifesearch, search, key, status, words):
    rle = lifesearch(*search, "--json", "--no-save").json[key][0]["rle"]
    # The patterns explode in these rules, and their fate is beside the point.
    classify = "classify", rle, "--max-generations", 20
    assert lifesearch(*classify, "--json", "--no-save").json["ancestry"] is None
    lifesearch(*search)
    assert lifesearch(*classify, "--json").json["ancestry"]["status"] == status
    assert words in lifesearch(*classify).out
