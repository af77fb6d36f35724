"""Templates with cells that are unknown but still."""

import pytest

from lifesearch import parse
from lifesearch.core.rule import LIFE
from tests.oracle import step

RIM = "++++++\n" + "+????+\n" * 4 + "++++++\n"
RED = "x = 6, y = 6, rule = LifeHistory\n6D$" + "D4.D$" * 4 + "6D!"
DRAWN = "x = 8, y = 9, rule = LifeHistory\n.A$2.A$3A3$4.4D$4.4D$4.4D$4.4D!"


@pytest.mark.parametrize(("text", "options"), [(RIM, []), (RED, ["--still"]), (f"#C Still: D\n{RED}", [])])
def test_only_the_other_cells_change(lifesearch, text, options):
    asked = ["--period", 2, "--population", 8, "--all", "--json", *options]
    told = lifesearch("find", "template", "-", *asked, stdin=text).json
    answers = [set(parse(each["rle"]).pattern.shifted(each["x"], each["y"])) for each in told["patterns"]]
    assert told["complete"] and any({0, 5} & {*cell} for cells in answers for cell in cells)
    assert not any({0, 5} & {*cell} for cells in answers for cell in cells ^ step(cells, LIFE))


def test_a_drawn_catalyst_is_a_template_too(lifesearch):
    told = lifesearch("find", "template", "-", "--within", 3, "--json", stdin=DRAWN).json
    assert told["catalysts"][0]["apgcode"] == "xs7_178c"
    assert lifesearch("find", "template", "-", "--within", 3, "--period", 2, stdin=DRAWN).refused("--period")


def test_a_stator_needs_a_cell_of_the_full_period(lifesearch):
    jam_and_beacon = "3b2o$2bo2bo$o2bobo10b2o$o3bo11bo$o18bo$3bo14b2o$b2o!"
    assert lifesearch("find", "stator", jam_and_beacon).refused("no cell has the full period, 6")


def test_a_template_with_still_cells_does_not_claim_to_add_nothing_stray(lifesearch, tmp_path):
    (tmp_path / "t.cells").write_text("OO.....\nOO.....\n" + "....+++\n" * 3)
    said = lifesearch("find", "template", "t.cells", "--period", 1, "--largest").out
    assert "that fits the 7x5 template has more cells" in said
