import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import given

from lifesearch import Budget, CheckError, InputError, Rule, prove, verify
from lifesearch.check.refutations import has_no_ancestor
from tests.oracle import count_fathers, drawn_patch, patches, random_rule

SEEDS = Rule.parse("B2/S")
ORPHAN = drawn_patch("OOOOOOO OOOOOOO OO.O.OO OOOOOOO OOOOOOO")


@given(patches(4, 3, states=(1, 1, 0, -1)))
def test_the_plain_check_agrees_with_counting(patch):
    for rule in (SEEDS, random_rule(1, density=0.12)):
        assert has_no_ancestor(patch, rule) == (count_fathers(patch.states, rule) == 0)


@pytest.fixture(scope="module")
def proved(tmp_path_factory):
    path = tmp_path_factory.mktemp("proved")
    assert prove(ORPHAN, path, "B2/S23")
    return path


@pytest.fixture
def folder(proved, tmp_path):
    return shutil.copytree(proved, tmp_path / "proof")


def test_a_proof_verifies_and_states_its_claim(folder):
    result = verify(folder)
    assert result.verified
    assert "7x5 patch has no father in B2/S23" in result.reason


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_line_ends_and_a_byte_order_mark_change_nothing(folder, end):
    for path in folder.iterdir():
        path.write_text(path.read_text(), encoding="utf-8-sig", newline=end)
    assert verify(folder).verified


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("pattern.rle", lambda text: text.replace("7o$", "b6o$", 1), "is not the formula"),
        ("pattern.rle", lambda text: text.replace("rule = B2/S23", "rule = B2/S238"), "is not the formula"),
        (
            "pattern.rle",
            lambda text: text.replace('"generations": 1', '"generations": 2'),
            "is not the formula",
        ),
        ("pattern.rle", lambda text: text.replace('"generations": 1', '"generations": "1"'), "damaged"),
        ("pattern.rle", lambda text: text.replace('"version": 1', '"version": 3'), "newer"),
        ("formula.cnf", lambda text: text + "2 0\n", "is not the formula"),
        ("formula.cnf", lambda text: text + "0\n", "is not the formula"),
        ("proof.drat", lambda text: text[: text.rindex("\n", 0, len(text) // 2)], "cut short"),
        ("proof.drat", lambda text: "0\n", "does not accept"),
        ("proof.drat", lambda text: "not a proof\n0\n", "does not accept"),
    ],
)
def test_tampering_is_rejected(folder, name, change, cause):
    (folder / name).write_text(change((folder / name).read_text()))
    result = verify(folder)
    assert (result.verified, result.decided) == (False, True)
    assert cause in result.reason


@pytest.mark.parametrize(("says", "verified"), [("s VERIFIED", True), ("s NOT VERIFIED", False)])
def test_an_outside_checker_decides(folder, tmp_path, says, verified):
    checker = tmp_path / "checker"
    checker.write_text(f"#!{sys.executable}\nprint({says!r})\n")
    checker.chmod(0o755)
    assert verify(folder, checker=str(checker)).verified is verified


def test_a_patch_with_a_father_gets_no_proof(tmp_path):
    with pytest.raises(CheckError, match="not true"):
        prove(drawn_patch("OOO"), tmp_path)
    assert not (tmp_path / "proof.drat").exists()


def test_no_time_decides_nothing(folder):
    result = verify(folder, budget=Budget(timeout=1e-9))
    assert (result.verified, result.decided) == (False, False)


def test_a_missing_file_is_named(folder):
    (folder / "proof.drat").unlink()
    with pytest.raises(InputError, match=r"no proof\.drat"):
        verify(folder)


@pytest.mark.parametrize("name", ["no-ancestor", "none-within", "none-periodic"])
def test_a_stored_proof_still_verifies(tmp_path, name):
    shutil.unpack_archive(Path(__file__).parents[1] / "fixtures" / "proofs-1.zip", tmp_path)
    assert verify(tmp_path / name).verified
