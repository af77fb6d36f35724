"""What any command prints, as text or JSON, is input for the next."""

import json
import shlex
import zipfile

import pytest
from PIL import Image

from lifesearch.core.pattern import Pattern
from lifesearch.formats.reading import parse, parse_all, read
from lifesearch.formats.rle import to_rle
from tests import oracle
from tests.search.fathers.brute import ORPHAN

GLIDER = "#CXRLE Pos=100,-50\nx = 3, y = 3\nbo$2bo$3o!"
# In this rule every cell dies, so a live cell is a Garden of Eden that takes no time to prove.
BARREN = "--rule B/S"
# Each with the number of patterns that it prints, or None for several.
PRODUCERS = {
    "father glider.rle": 1,
    "father block --limit 2": 2,
    "father glider --rule Life:T8,8": 1,
    "father glider --rule Life:P8,8": 1,
    "father glider --margin 0 --max-population 2": 1,
    f"father glider.rle {BARREN}": 1,
    f"orphan glider.rle {BARREN}": 1,
    "father glider.rle --forced": 1,
    "eden --size 1x1 --rule B/S --jobs 1": 1,
    "classify glider.rle": 1,
    "classify r-pentomino": 1,
    "classify 'x = 0, y = 0\n!'": 1,
    "classify glider.rle block 4o!": 3,
    "run glider.rle -g 40": 1,
    "census --soups 3 --jobs 1": None,
    "find still-life --size 2x2": 1,
    "find stator blinker --smallest": 1,
    "catalog add 5o!": 1,
    "catalog show pulsar": 1,
    "catalog list --limit 3": 3,
    "catalog periods": None,
}
CONSUMERS = (
    "classify -",
    "run - -g 1",
    "show -",
    "father -",
    "orphan -",
    "find stator - --smallest",
    "find catalyst - --size 1x1",
    "find template - --period 2",
    "catalog add -",
    "catalog import -",
    "catalog show -",
)


def in_golly(document, *, stepped=False):
    cells = Pattern(oracle.step(set(document.pattern), document.rule)) if stepped else document.pattern
    return set(Pattern(document.rule.topology.wrap(cells.shifted(*document.origin).cells))), str(
        document.rule
    )


@pytest.fixture
def command(lifesearch, tmp_path):
    (tmp_path / "glider.rle").write_text(GLIDER)
    return lambda line, stdin="": lifesearch(*shlex.split(line), stdin=stdin)


@pytest.mark.parametrize(("producer", "count"), PRODUCERS.items())
def test_text_and_json_hold_the_same_patterns_in_the_same_places(command, producer, count):
    text, as_json = (command(producer + form).out for form in ("", " --json"))
    # Two searches may find different fathers, so those are compared by what they become.
    stepped = '"chain"' in as_json and '"patterns": [{' in as_json and "--forced" not in producer
    patterns = [in_golly(each, stepped=stepped) for each in parse_all(text)]
    assert patterns == [in_golly(each, stepped=stepped) for each in parse_all(as_json)]
    assert len(patterns) == count if count else len(patterns) > 1
    if producer != "catalog periods":
        for output in (text, as_json):
            assert len(command("classify - --json --no-save", output).lines) == len(patterns)


@pytest.mark.parametrize("consumer", CONSUMERS)
def test_every_command_reads_each_form(command, consumer):
    command("catalog add 3o!")
    # A blinker, as prose with RLE, as a search's JSON, as one record, and as an export.
    for producer in (
        "show 3o!",
        "father 3o! --margin 0 --json",
        "classify 3o! --json",
        "catalog export --format csv --origin mine --name blinker --limit 1",
    ):
        outcome = command(consumer, command(producer).out)
        assert (outcome.status, outcome.err, bool(outcome.out)) == (0, "", True), producer


@pytest.mark.parametrize("form", ["", " --json"])
@pytest.mark.parametrize(
    "target", ["glider.rle", "glider", "glider --rule Life:T9,9", "glider --rule Life:P9,9"]
)
def test_fathers_stay_in_line_with_their_target(command, target, form):
    father = command(f"father {target}{form}").out
    grandfather = command(f"father -{form}", father).out
    again = command(f"run - -g 2{form}", grandfather).out
    assert in_golly(parse(again)) == in_golly(parse(command(f"run {target} -g 0").out))


def test_standard_output_and_the_file_agree_on_the_place(command, tmp_path):
    printed = command("father glider.rle -o father.rle").out
    cells, _ = in_golly(read(tmp_path / "father.rle"))
    assert in_golly(parse(printed))[0] == cells
    assert oracle.step(cells, parse(GLIDER).rule) == in_golly(parse(GLIDER))[0]


@pytest.mark.parametrize("search", ["stator - --smallest", "catalyst - --size 4x4"])
def test_what_is_built_round_a_pattern_lies_round_it(command, search):
    given = GLIDER if "catalyst" in search else "#CXRLE Pos=100,-50\nx = 4, y = 4\n2o$o$3bo$2b2o!"
    assert in_golly(parse(command(f"find {search}", given).out))[0] >= in_golly(parse(given))[0]


@pytest.mark.parametrize("form", ["", " --json"])
def test_a_patch_with_no_father_is_passed_on_as_a_patch(command, form):
    patch = "x = 4, y = 2, rule = B/SHistory\n.ABB$BB!"
    passed_on = command(f"father - --patch{form}", patch).out
    assert parse(passed_on).as_patch() == parse(patch).as_patch()
    assert command("orphan - --patch --json", passed_on).json["status"] == "found"


def test_a_pattern_too_large_for_json_goes_down_a_pipe_as_text(command):
    run = "run 'Gosper glider gun' -g 2^30"
    assert command("show -", command(f"{run} --json").out).refused("too large for JSON")
    assert parse(command("show -", command(run).out).out).cells.population == 178_957_021


def test_a_garden_of_eden_is_named_as_the_target(command):
    answer = command("father - --json", to_rle(ORPHAN)).json
    assert (answer["status"], answer["patterns"]) == ("garden-of-eden", [])
    assert parse(json.dumps(answer)).pattern == ORPHAN.at_origin()


@pytest.mark.parametrize("consumer", CONSUMERS)
def test_no_command_drops_a_second_pattern_in_silence(command, consumer):
    outcome = command(f"{consumer} --json".replace("show - --json", "show -"), "x = 3, y = 1\n3o!\n" * 2)
    if consumer == "catalog import -":
        assert outcome.json["known"] == 2
    elif consumer.startswith("find template"):
        # Its blocks are generations, and a blinker does not stand still.
        assert outcome.json["status"] == "none"
    elif consumer.startswith(("classify", "father", "catalog add")):
        assert (len(outcome.lines), outcome.err) == (2, "")
    else:
        line = "lifesearch: standard input holds more than one pattern, and only the first is used\n"
        assert (outcome.status, outcome.err) == (0, line)


@pytest.fixture
def picture(tmp_path):
    (folder := tmp_path / "pictures").mkdir()
    image = Image.new("L", (3, 3), 255)
    image.paste(0, (0, 1, 3, 2))
    image.save(folder / "blinker.png")
    return folder / "blinker.png"


@pytest.mark.parametrize("consumer", CONSUMERS)
def test_every_command_takes_a_picture(command, picture, consumer):
    outcome = command(consumer.replace(" -", f" {shlex.quote(str(picture))}", 1))
    assert (outcome.status, outcome.err, bool(outcome.out)) == (0, "", True)


def test_a_picture_of_light_cells_is_not_read_as_its_negative_in_silence(command):
    command("show glider -o dark.png")
    command("show glider -o light.png --theme light")
    dark, light = (command(f"run {theme}.png -g 0 --json") for theme in ("dark", "light"))
    assert "dark pixels are live" in dark.err
    assert (light.err, light.json["population"]) == ("", 5)


@pytest.mark.parametrize("bulk", ["pictures", "all.zip"])
def test_a_picture_among_many_files_is_skipped_by_name(command, picture, tmp_path, bulk):
    (block := picture.with_name("block.rle")).write_text("2o$2o!")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for each in (picture, block):
            archive.write(each, each.name)
    skipped, classified = command(f"classify {bulk} --json").lines
    assert ("picture" in skipped["error"], classified["name"]) == (True, "block")
    intake = command(f"catalog import {bulk} --json").json
    assert (intake["known"] + intake["new"], len(intake["skipped"])) == (1, 1)
