from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import Quadtree
from lifesearch.formats import writing
from lifesearch.formats.document import Document
from lifesearch.formats.reading import parse, read
from lifesearch.formats.writing import EXTENSIONS, to_text, write
from tests.oracle import drawn, patterns, rules

GLIDER = drawn(".O. ..O OOO")
places = st.tuples(st.integers(-(10**12), 10**12), st.integers(-99, 99))
words = st.text("ab \u00e9#!$=:1", min_size=1).map(str.strip)
AWKWARD = ["x = 1, y = 2", "[M2]", "#Life 1.06", "Name: no", "Rule: 110 is universal", "XRLE Pos=5,5", "o$o!"]


def in_place(document):
    return document.pattern.shifted(*document.origin)


@pytest.mark.parametrize("extension", EXTENSIONS)
@given(patterns(11, 9), rules, places, words, words, st.lists(words, max_size=3), st.integers(0, 2**70))
def test_a_document_comes_back(extension, pattern, rule, place, name, author, comments, generation):
    said = name, author, tuple(comments)
    document = Document(pattern, pattern.box, rule, *said, place, generation)
    again = parse(to_text(document, extension))
    assert (in_place(again), again.rule, again.generation) == (in_place(document), rule, generation)
    assert (again.name, again.author, again.comments) == said


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize("comment", [*AWKWARD, "two\nx = 1, y = 1\no!", "\x1b[2J"])
def test_a_comment_stays_a_comment(extension, comment):
    text = to_text(replace(Document.of(GLIDER), comments=(comment,)), extension)
    again = parse(text)
    assert (in_place(again), str(again.rule), again.name) == (GLIDER, "B3/S23", "")
    assert "\x1b" not in text


@pytest.mark.parametrize("extension", EXTENSIONS)
@given(patterns(7, 6), st.sampled_from([":P7,6", ":P20,9", ":P0,6", ":T7,6", ":T0,7"]))
def test_the_place_on_a_bounded_grid_comes_back(extension, pattern, grid):
    document = Document.of(pattern, grid)
    again = parse(to_text(document, extension))
    assert (in_place(again), again.rule) == (in_place(document), document.rule)


@pytest.mark.parametrize("extension", [".rle", ".lif", ".life", ".mc"])
def test_distant_cells_cost_nothing(extension):
    pattern = Pattern([(0, 0), (10**9, 10**9)])
    assert parse(to_text(pattern, extension)).pattern == pattern


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.RLE", b"x = "), ("a.mc.gz", b"\x1f\x8b"), ("a_106.lif", b"#Life 1.06"), ("a.lif", b"#Life 1.05")],
)
def test_the_extension_tells_the_format(tmp_path, name, start):
    write(GLIDER, tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
    assert read(tmp_path / name).pattern == GLIDER


@pytest.mark.parametrize(("item", "name"), [(GLIDER, "a.doc"), ([GLIDER, GLIDER], "a.mc")])
def test_a_refusal_leaves_the_old_file(tmp_path, item, name):
    (tmp_path / name).write_text("old")
    with pytest.raises(InputError):
        write(item, tmp_path / name)
    assert (tmp_path / name).read_text() == "old"


@pytest.mark.parametrize("extension", [".rle", ".lif", ".life"])
@pytest.mark.parametrize("as_tree", [False, True])
def test_a_file_is_refused_exactly_if_it_is_past_the_readers_limit(monkeypatch, extension, as_tree):
    cells = Pattern.from_grid(np.random.default_rng(0).random((3000, 40)) < 0.3)
    cells = Quadtree.from_pattern(cells) if as_tree else cells
    text = writing.to_text(cells, extension)
    monkeypatch.setattr(writing, "_SAMPLED_FROM", 0)
    monkeypatch.setattr(writing, "_SAMPLED_SQUARES", 200)
    monkeypatch.setattr(writing, "MAX_BYTES", len(text))
    assert writing.to_text(cells, extension) == text
    monkeypatch.setattr(writing, "MAX_BYTES", len(text) - 1)
    with pytest.raises(InputError, match="macrocell"):
        writing.to_text(cells, extension)
