import pytest

from lifesearch.formats.reading import parse, read
from tests.oracle import drawn, drawn_patch

GLIDER = "bo$2bo$3o!"
GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"


def test_json_describes_the_last_generation(lifesearch):
    assert lifesearch("run", GLIDER, "--generations", 8, "--json").json == {
        "generation": 8,
        "population": 5,
        "x": 2,
        "y": 2,
        "width": 3,
        "height": 3,
        "rule": "B3/S23",
        "rle": f"x = 3, y = 3, rule = B3/S23\n{GLIDER}",
        "status": "found",
        "reason": None,
        "engine": "plain",
    }


def test_piped_output_is_the_next_commands_input(lifesearch):
    first = lifesearch("run", GLIDER, "-g", 1, "--rule", "HighLife")
    last = parse(lifesearch("run", "-", "-g", 3, stdin=first.out).out)
    assert (last.pattern, str(last.rule)) == (drawn(".O. ..O OOO"), "B36/S23")


def test_a_huge_result_is_piped_and_written_as_a_macrocell(lifesearch, tmp_path):
    half = lifesearch("run", GUN, "-g", "2^39")
    assert lifesearch("run", "-", "-g", "2^39", "-o", "gun.mc.gz", stdin=half.out).status == 0
    document = read(tmp_path / "gun.mc.gz")
    assert (document.cells.population, document.generation) == (183_251_938_004, 2**40)


def test_a_conversion_keeps_what_the_file_says(lifesearch, tmp_path):
    text = f"#CXRLE Pos=-7,9 Gen=12\n#N Glider\n#O Richard Guy\n#C It flies.\nx = 3, y = 3\n{GLIDER}"
    lifesearch("run", "-", "--generations", 0, "-o", "x.mc", stdin=text)
    lifesearch("run", "x.mc", "--generations", 0, "-o", "x.rle")
    assert read(tmp_path / "x.rle") == parse(text)


def test_a_file_keeps_the_place_that_a_ship_flew_to(lifesearch, tmp_path):
    lifesearch("run", GLIDER, "-g", "4e30", "-o", "far.rle")
    far = read(tmp_path / "far.rle")
    assert (far.pattern, far.position) == (drawn(".O. ..O OOO"), (10**30, 10**30))


def test_dont_care_cells_are_kept_only_under_patch(lifesearch, tmp_path):
    history = "x = 3, y = 1, rule = LifeHistory\nA.B!"
    lifesearch("run", history, "-g", 0, "-o", "plain.rle")
    lifesearch("run", history, "-g", 0, "-o", "patch.cells", "--patch")
    assert (tmp_path / "plain.rle").read_text() == "x = 3, y = 1, rule = B3/S23\no!\n"
    assert read(tmp_path / "patch.cells").as_patch() == drawn_patch("O?.")


def test_running_out_of_time_is_undecided(lifesearch):
    outcome = lifesearch("run", "2o$o2bo!", "-g", "1e9", "--rule", "B234/S", "--timeout", 0.1, "--json")
    assert (outcome.status, outcome.json["status"]) == (3, "unknown")
    assert outcome.json["generation"] < 10**9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((GLIDER, "-g", "-1"), "father"),
        ((GLIDER, "-g", 1, "--rule", "B0/S"), "B0"),
        (("O?O\n.O.", "-g", 1), "--patch"),
        (("missing.rle", "-g", 1), "no such file"),
    ],
)
def test_bad_input_gets_one_line(lifesearch, arguments, cause):
    assert lifesearch("run", *arguments).refused(cause)


@pytest.mark.parametrize("name", ["big.rle", "big.rle.gz", "big.lif", "big.life"])
def test_a_file_too_large_to_read_back_is_refused_before_its_cells_are_listed(
    lifesearch, tmp_path, monkeypatch, name
):
    monkeypatch.setattr("lifesearch.core.quadtree.Quadtree.to_pattern", None)
    outcome = lifesearch("run", "gosper-glider-gun", "-g", "2^27", "--engine", "hashlife", "-o", name)
    assert outcome.status == 2 and "(.mc)" in outcome.err
    assert not list(tmp_path.glob("big*"))
