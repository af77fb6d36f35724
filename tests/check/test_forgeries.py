"""Folders that state something false, and searches that have gone wrong. Nothing here may be accepted."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesearch import CheckError, InputError, Patch, Rule, Symmetry, father, prove, to_rle, verify
from lifesearch.check.claims import NoAncestor, NoneWithin
from lifesearch.check.proof import write_proof
from lifesearch.check.verify import refutes
from lifesearch.formats.dimacs import write_dimacs
from lifesearch.sat import cover, formula
from lifesearch.search.fathers.local import LocalSpacetime
from tests.check.claims import LIFE, PATCH, SAMPLES
from tests.oracle import drawn, drawn_patch

GLIDER, BLOCK = drawn_patch(".O. ..O OOO"), drawn_patch("OO OO")


def forged(folder, patch, clauses, proof):
    (folder / "pattern.rle").write_text(to_rle(patch))
    write_dimacs(clauses, folder / "formula.cnf")
    (folder / "proof.drat").write_text(proof)
    return verify(folder)


def test_a_rat_step_after_a_deleted_reason_proves_nothing(tmp_path):
    result = forged(tmp_path, GLIDER, NoAncestor(GLIDER, LIFE).formula(), "27 -1 0\nd 27 -1 0\n-27 0\n0\n")
    assert not result.verified and "does not accept" in result.reason


def literals(variables):
    return st.integers(1, variables).flatmap(lambda each: st.sampled_from([each, -each]))


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("forgeries")


@settings(max_examples=300)
@given(st.data())
def test_no_proof_refutes_a_formula_that_has_a_model(scratch, data):
    """Each of the forger's moves defines a variable, deletes a clause or asserts anything."""
    model = [1, *(each * data.draw(st.sampled_from([1, -1])) for each in (2, 3, 4))]
    drawn_clauses = data.draw(st.lists(st.lists(literals(4), min_size=1, max_size=3), max_size=10))
    clauses = [[1], *(each for each in drawn_clauses if set(each) & set(model))]
    (scratch / "cnf").write_text(f"p cnf 4 {len(clauses)}\n" + "".join(map(line, clauses)))
    steps = []
    for fresh in range(5, 5 + data.draw(st.integers(1, 3))):
        reason = [fresh, data.draw(literals(fresh - 1))]
        moves = [
            [line(reason), "d " + line(reason), line([-fresh])],
            ["d " + line(old := data.draw(st.sampled_from(clauses))), line([-old[0]])],
            [line(data.draw(st.lists(literals(fresh), min_size=1, max_size=3)))],
        ]
        steps += data.draw(st.sampled_from(moves))
    (scratch / "drat").write_text("".join([*steps, "0\n"]))
    assert not refutes(scratch / "cnf", scratch / "drat")


def line(clause):
    return f"{' '.join(map(str, clause))} 0\n"


def test_a_true_refutation_is_accepted(tmp_path):
    (tmp_path / "cnf").write_text("p cnf 2 4\n" + "".join(map(line, product((1, -1), (2, -2)))))
    (tmp_path / "drat").write_text("1 0\n0\n")
    assert refutes(tmp_path / "cnf", tmp_path / "drat")


@pytest.fixture
def corrupted_cover(monkeypatch):
    """The searches' clauses say that no cell is ever alive."""

    def corrupted(table, outcome):
        return np.zeros((int(not outcome), 9), np.int32)

    monkeypatch.setattr(formula, "cover", corrupted)
    monkeypatch.setattr(cover, "cover", corrupted)


def test_a_corrupted_cover_makes_no_proof(tmp_path, corrupted_cover):
    with pytest.raises(CheckError, match="not true"):
        prove(BLOCK, tmp_path)
    assert not forged(tmp_path, BLOCK, LocalSpacetime.of_patch(BLOCK, LIFE, 1).formula()[0], "0\n").verified


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T6,6"])
def test_a_corrupted_cover_makes_no_garden_of_eden(corrupted_cover, monkeypatch, rule):
    monkeypatch.setattr("lifesearch.search.fathers.stepping.Guess.applies", lambda *_: ())
    with pytest.raises(CheckError, match="does not confirm"):
        father(drawn("O"), rule)


def test_the_searches_audit_their_own_cover(monkeypatch):
    honest = cover.prime_cubes
    monkeypatch.setattr(cover, "prime_cubes", lambda *arguments: honest(*arguments)[::2])
    with pytest.raises(CheckError, match="disagree with the rule"):
        cover.cover(Rule.parse("B347/S1568").table, True)


def test_a_proof_about_a_corner_cannot_be_moved_to_the_middle(lifesearch, tmp_path):
    (tmp_path / "corner.rle").write_text("#CXRLE Pos=-4,-4\nx = 1, y = 1, rule = B4/S:P9,9\no!\n")
    assert lifesearch("father", "corner.rle", "--patch", "--proof", "p").status == 0
    assert verify(tmp_path / "p").verified
    pattern = tmp_path / "p" / "pattern.rle"
    kept = [each for each in pattern.read_text().splitlines() if not each.startswith("#CXRLE")]
    pattern.write_text("\n".join(kept).replace("x = 9, y = 9", "x = 1, y = 1"))
    result = verify(tmp_path / "p")
    assert not result.verified and "must reach the walls" in result.reason


def test_a_proof_between_walls_says_where_its_patch_lies(tmp_path):
    assert prove(Patch([[1]], 8, 0), tmp_path, "B4/S:P9,9")
    assert "1x1 patch at (8, 0) has no father" in verify(tmp_path).reason


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("orphan", {"generations": 0}),
        ("orphan", {"generations": True}),
        ("orphan", {"generations": 10**9}),
        ("round a torus", {"rule": Rule.parse("B3/S23:T3,3")}),
        ("by a wall", {"patch": Patch(PATCH.states, -1, 0)}),
        ("margin", {"max_population": -1}),
        ("margin", {"max_population": 1.5}),
        ("margin", {"region": (0, 0, -1, 3)}),
        ("margin", {"region": (0.5, 0, 3, 3)}),
        ("alone", {"region": None}),
        ("corridor", {"rule": Rule.parse("B3/S23:P5,0")}),
        ("still life", {"period": 0}),
        ("still life", {"period": None}),
        ("still life", {"population": 0}),
        ("still life", {"symmetry": Symmetry.C4}),
        ("still life", {"glide": True}),
        ("period 4", {"rule": Rule.parse("B2/S34H")}),
        ("period 4", {"shift": (0, 1)}),
        ("diagonal glide", {"shift": (2, 1)}),
        ("ship on a torus", {"rule": Rule.parse("B3/S23:P5,6")}),
        ("between walls", {"rule": Rule.parse("B3/S23:P9,9")}),
    ],
)
def test_a_claim_whose_formula_would_not_mean_its_sentence_cannot_be_made(name, change):
    with pytest.raises(InputError):
        replace(SAMPLES[name], **change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"region": [0, 0, 10**9, 10**9]}, "past the limit"),
        ({"region": [0, 0, 1]}, "damaged"),
        ({"region": "1234"}, "damaged"),
        ({"alone": "no"}, "damaged"),
        ({"generations": [1]}, "damaged"),
        ({"kind": "orphan"}, "damaged"),
    ],
)
def test_a_claim_from_a_file_is_refused_in_one_line(tmp_path, change, cause):
    write_proof(NoneWithin(Patch([[1]]), LIFE, 1, (0, 0, 1, 1), True), tmp_path)
    first, claim, *rest = (tmp_path / "pattern.rle").read_text().splitlines()
    tag, stated = claim[: claim.index("{")], json.loads(claim[claim.index("{") :])
    (tmp_path / "pattern.rle").write_text("\n".join([first, tag + json.dumps(stated | change), *rest]))
    result = verify(tmp_path)
    assert not result.verified and cause in result.reason
