import io
import sys

import pytest

from lifesearch.catalog.loading import load_all
from lifesearch.core.errors import InputError
from tests.oracle import drawn

GLIDER = drawn(".O. ..O OOO")


def load(argument):
    return next(load_all(argument))


@pytest.mark.parametrize("argument", ["bo$2bo$3o!", "bo$2bo$3o", "x = 3, y = 3 bo$2bo$3o!", ".O.\n..O\nOOO"])
def test_an_argument_may_be_the_pattern_itself(argument):
    assert load(argument).pattern == GLIDER


def test_an_argument_may_be_an_apgcode_or_a_name():
    assert load("xs4_33").pattern == load("Block").pattern == drawn("OO OO")


def test_a_file_comes_before_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "block").write_text("3o!")
    assert load("block").pattern == drawn("OOO")


def test_standard_input_may_hold_several(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"xs4_33\nxp2_7\n")))
    assert [each.pattern.population for each in load_all("-")] == [4, 3]


@pytest.mark.parametrize(
    ("argument", "cause"), [("gone.rle", "no such file"), ("no such thing", "not a file"), (".", "directory")]
)
def test_anything_else_is_refused(argument, cause):
    with pytest.raises(InputError, match=cause):
        load(argument)
