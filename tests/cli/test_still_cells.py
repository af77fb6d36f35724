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
