"""Each kind of "no" has a proof that survives being written and read."""

from dataclasses import replace

import pytest

from lifesearch import father
from lifesearch.check.proof import write_proof
from lifesearch.check.verify import verify
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from tests import oracle
from tests.search.fathers import brute
from tests.search.fathers.brute import BLOCK

CELL = Pattern([(1, 1)])


def claim(target, rule="B3/S23", generations=1, **options):
    return next(iter(father(target, rule, generations=generations, **options).claims), None)


@pytest.mark.parametrize(
    ("target", "options", "words"),
    [
        (oracle.drawn("OOO OOO OOO"), {"rule": "B2/S"}, "no father in B2/S, whatever"),
        (CELL, {"rule": "B3/S23:T3,3"}, "no father in B3/S23:T3,3"),
        (CELL, {"rule": "B3/S23:P2,2"}, "no father in B3/S23:P2,2"),
        (CELL, {"margin": 0}, "inside the 1x1 box"),
        (CELL, {"margin": 0, "rule": "B3/S23:P9,9"}, "inside the 1x1 box at (1, 1)"),
        (BLOCK, {"max_population": 1}, "at most 1 live cell"),
        (Patch.from_pattern(BLOCK), {"smallest": True}, "at most 2 live cells"),
    ],
)
def test_a_no_is_proved(tmp_path, target, options, words):
    write_proof(claim(target, **options), tmp_path)
    outcome = verify(tmp_path)
    assert outcome.verified
    assert words in outcome.reason


def test_a_father_but_no_grandfather(tmp_path):
    rule = Rule.parse("B3/S23:T4,3")
    sons, grandsons = (set(map(Pattern.from_grid, brute.futures(rule, 4, 3, back)[1])) for back in (1, 2))
    write_proof(claim(min(sons - grandsons, key=list), rule, 2), tmp_path)
    assert "no ancestor 2 generations back" in verify(tmp_path).reason


def test_a_false_claim_gets_no_proof(tmp_path):
    assert claim(BLOCK) is None
    with pytest.raises(CheckError):
        write_proof(replace(claim(BLOCK, smallest=True), max_population=3), tmp_path)
