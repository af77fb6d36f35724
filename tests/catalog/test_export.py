import csv
import io
from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesearch.catalog.entry import Entry, Find
from lifesearch.catalog.export import export_entries
from lifesearch.catalog.sources import offers_in, offers_of
from lifesearch.core.errors import InputError
from tests.catalog.samples import RELEASED, TOAD, entry, family, released_entries

AWKWARD = (
    "=1+1",
    "+x",
    "-x",
    "@x",
    "\t=x",
    " =x",
    "'quoted",
    'a,"b";c',
    "two\nlines",
    "a\r=b",
    "007",
    "größer 生命",
)
words = st.one_of(st.sampled_from(AWKWARD), st.text(min_size=1, max_size=8).filter(str.strip))
several = st.lists(words, max_size=2, unique=True).map(tuple)


def text_of(entries, format):
    file = io.StringIO(newline="")
    export_entries(entries, file, format)
    return file.getvalue()


@pytest.mark.parametrize("format", ["jsonl", "csv"])
@given(several, several, several, words, st.integers())
def test_any_words_come_back_as_they_were(format, names, authors, comments, command, seed):
    toad = replace(
        entry(TOAD, names=names, authors=authors, comments=comments), finds=(Find("add", command, seed),)
    )
    assert [each.content for each in offers_of(text_of([toad], format).encode(), "export")] == [toad]


def test_a_folder_of_rle_keeps_everything_in_files_whose_names_are_safe(tmp_path):
    entries = [*released_entries(), entry(TOAD, names=("../../up", *AWKWARD), comments=AWKWARD)]
    export_entries(entries, tmp_path / "folder")
    assert len(list(tmp_path.glob("folder/*.rle"))) == len(entries)
    assert {each.content.to_line() for each in offers_in(tmp_path / "folder")} == {
        e.to_line() for e in entries
    }


def test_no_cell_of_a_csv_is_a_formula():
    text = text_of([entry(TOAD, names=(each,), authors=(each,)) for each in AWKWARD], "csv")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert not [each for each in cells if each.lstrip().startswith(tuple("=+-@"))]


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_exports_are_written_as_in_the_first_release(format):
    assert text_of(released_entries(), format) == (RELEASED / f"entries-1.{format}").read_bytes().decode()


def test_an_entry_from_a_newer_version_is_refused():
    with pytest.raises(InputError, match="newer lifesearch"):
        Entry.from_json({"rle": "3o!", "lifesearch_entry": 3})


def test_graphml_has_an_edge_from_each_father_to_its_child(tmp_path):
    elder, father, target = family()
    export_entries(
        [replace(elder, names=("<a> & \x1b",)), father, target, entry(TOAD)], tmp_path / "a.graphml"
    )
    graph = nx.read_graphml(tmp_path / "a.graphml")
    assert set(graph.edges) == {(elder.id, father.id), (father.id, target.id)}
    assert [graph.nodes[each.id]["population"] for each in family()] == [each.population for each in family()]
    assert graph.nodes[elder.id]["label"].startswith("<a> &")
    assert len(graph) == 3
