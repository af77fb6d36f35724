from zipfile import ZipFile

import pytest

GLIDER, R_PENTOMINO = "bo$2bo$3o!", "b2o$2o$bo!"


def test_json_has_the_promised_keys(lifesearch):
    outcome = lifesearch("classify", GLIDER, "--json")
    expected = {"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153", "rule": "B3/S23"}
    expected |= {"population": 5, "width": 3, "height": 3, "fate": None, "name": "glider"}
    assert outcome.status == 0 and expected.items() <= outcome.json.items()


def test_a_card_gives_the_fate_in_words_and_pipes_on(lifesearch):
    card = lifesearch("classify", R_PENTOMINO).out
    assert card.startswith("#C R-pentomino: unstable; a methuselah that settles at generation 1103.")
    assert "8 x block, 6 x glider" in card
    assert lifesearch("classify", "-", "--json", stdin=card).json["fate"]["generation"] == 1103


def test_a_pseudo_still_life_is_told_from_a_strict_one(lifesearch):
    card = lifesearch("classify", "2ob2o$2ob2o!").out
    assert "pseudo still life" in card and "2 x block" in card


@pytest.mark.parametrize("source", ["some", "some.zip"])
def test_one_bad_file_is_reported_and_the_rest_go_on(lifesearch, tmp_path, source):
    (tmp_path / "some").mkdir()
    with ZipFile(tmp_path / "some.zip", "w") as archive:
        for name, text in {"a.rle": GLIDER, "b.txt": "junk", "c.cells": "OOO"}.items():
            (tmp_path / "some" / name).write_text(text)
            archive.writestr(name, text)
    outcome = lifesearch("classify", source, "2o$2o!", "--json")
    assert [each.get("kind") for each in outcome.lines] == ["spaceship", None, "oscillator", "still-life"]
    assert outcome.status == 2 and "b.txt" in outcome.err and "b.txt" in outcome.lines[1]["error"]


def test_several_on_standard_input_make_a_table(lifesearch):
    outcome = lifesearch("classify", "-", stdin=f"x = 3, y = 3\n{GLIDER}\nx = 3, y = 1\n3o!\n")
    heading, ship, blinker, *rle = outcome.out.splitlines()
    assert rle[1::2] == [GLIDER, "3o!"]
    assert "period" in heading and "c/4 diagonal" in ship and "blinker" in blinker


def test_results_are_stored_unless_undecided_or_unwanted(lifesearch):
    assert lifesearch("classify", "5o!", "--rule", "HighLife", "--no-save").status == 0
    undecided = lifesearch(
        "classify", "xp15_4r4z4r4", "--rule", "B3/S238", "--max-generations", "3", "--json"
    )
    assert (undecided.status, undecided.json["kind"]) == (3, "unknown")
    lifesearch("classify", "3o!", "--rule", "B3/S238")
    assert [
        each["apgcode"] for each in lifesearch("catalog", "list", "--origin", "classify", "--json").lines
    ] == ["xp2_7"]


def test_a_name_from_ones_own_catalog_is_used(lifesearch, tmp_path):
    (tmp_path / "mine.rle").write_text("#N five in a row\nx = 5, y = 1, rule = B3/S238\n5o!")
    lifesearch("catalog", "add", "mine.rle")
    assert lifesearch("classify", "o$o$o$o$o!", "--rule", "B3/S238", "--json").json["name"] == "five in a row"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.rle"], "no such file"),
        (["glider", "block", "--rule", "B9"], "B9"),
        (["glider", "--max-generations", "0"], "limit on generations"),
        (["."], "no files"),
    ],
)
def test_bad_input(lifesearch, arguments, cause):
    assert lifesearch("classify", *arguments).refused(cause)
