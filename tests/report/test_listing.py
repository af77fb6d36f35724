import json

import pytest

from lifesearch.core.rule import LIFE
from lifesearch.formats.reading import documents_in, parse
from lifesearch.report.listing import Listing
from lifesearch.report.printer import Printer
from tests.oracle import drawn_patch
from tests.render.samples import BLINKER, GLIDER


def patterns_in(text):
    return [each.pattern for each in documents_in(text.encode(), "the output", None)]


def test_piped_results_and_their_file_read_back(capsys, tmp_path):
    printer = Printer(output_path=tmp_path / "all.rle")
    printer.say("Two\nfound!")
    with Listing(printer) as stream:
        stream.add(GLIDER, LIFE, [BLINKER])
        stream.add(BLINKER, LIFE)
    assert patterns_in(capsys.readouterr().out) == [GLIDER, BLINKER]
    assert patterns_in((tmp_path / "all.rle").read_text()) == [GLIDER, BLINKER]


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_json_stream_is_one_object(capsys, count):
    patch = drawn_patch("O? .O")
    with Listing(Printer(as_json=True)) as stream:
        for _ in range(count):
            stream.add(patch, LIFE)
        stream.close({"status": "found"})
    result = json.loads(capsys.readouterr().out)
    assert result["status"] == "found"
    assert [(parse(each["rle"]).as_patch(), each["defined"]) for each in result["patterns"]] == [
        (patch, 3)
    ] * count


def test_an_interrupted_stream_still_ends_its_json_and_writes_its_file(capsys, tmp_path):
    with pytest.raises(KeyboardInterrupt), Listing(Printer(True, tmp_path / "some.cells")) as stream:
        stream.add(GLIDER, LIFE)
        stream.add(BLINKER, LIFE)
        raise KeyboardInterrupt
    assert json.loads(capsys.readouterr().out)["complete"] is False
    assert parse((tmp_path / "some.cells").read_text()).pattern.population == 8
