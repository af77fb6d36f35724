"""Version 1 of each stored format holds hexagonal MAP rules mirrored. What it stored keeps its meaning."""

import shutil
from pathlib import Path

import pytest

from lifesearch import (
    Budget,
    Catalog,
    Checkpoint,
    Rule,
    census,
    eden,
    export_entries,
    import_patterns,
    parse,
    verify,
)
from lifesearch.core.notation import mirror_hexagonal_maps
from tests import oracle

# One rule, as version 1 spelt it and as Golly does.
OLD = "MAPFgloF2gXgH5oF4B+AH4A6A"
NEW = mirror_hexagonal_maps(OLD)
NO_TIME = Budget(timeout=1e-9)


@pytest.fixture(autouse=True)
def stored(tmp_path):
    for version in (1, 2):
        shutil.unpack_archive(Path(__file__).parent / "fixtures" / f"hexagonal-map-{version}.zip", tmp_path)


def test_a_cell_moves_as_in_golly():
    assert oracle.step({(0, 0)}, Rule.parse("MAPVVVVVVVVVVVVVVVVVVVVVQ")) == {(0, 1)}
    assert str(Rule.parse(NEW)) == NEW != OLD == mirror_hexagonal_maps(NEW)
    assert mirror_hexagonal_maps(f"rule = {OLD}History:T9,9") == f"rule = {NEW}History:T9,9"
    assert mirror_hexagonal_maps(other := str(oracle.random_rule(1))) == other


def test_a_catalog_keeps_its_meaning_and_its_bytes(private_catalog, lifesearch):
    before = private_catalog.read_bytes()
    with Catalog() as catalog:
        (drifter,) = catalog.named("drifter")
        assert oracle.step({(0, 0)}, parse(drifter.rle).rule) == {(-1, -1)}
        assert (len(catalog.entries(rule=NEW)), catalog.entries(rule=OLD)) == (6, [])
        assert [row.oscillators for row in catalog.periods(NEW)] == [4]
    listed = lifesearch("catalog", "list", "--origin", "mine", "--json")
    assert len(listed.lines) == 7 and OLD not in listed.out
    assert private_catalog.read_bytes() == before


def test_a_new_sighting_joins_the_old_entry(lifesearch):
    assert lifesearch("catalog", "add", "o!", "--rule", NEW, "--name", "dot").status == 0
    with Catalog() as catalog:
        assert len(catalog.entries(rule=NEW)) == 6 and catalog.named("dot")[0].label == "target"


@pytest.mark.parametrize("name", ["e.jsonl", "e.csv", "rle", "e-2.jsonl"])
def test_an_export_imports_as_the_same_entries_and_so_does_the_next(tmp_path, name):
    with Catalog() as catalog:
        expected = catalog.entries(origin="mine")
    export_entries(expected, tmp_path / f"again-{name}")
    for each in (name, f"again-{name}"):
        with Catalog(tmp_path / f"{each}.sqlite") as copy:
            import_patterns(copy, [tmp_path / each])
            assert copy.entries(origin="mine") == expected


def test_a_proof_verifies_and_so_does_a_new_one(lifesearch, tmp_path):
    old = verify(tmp_path / "proof")
    assert old.verified and NEW in old.reason
    lifesearch("father", "o!", "--rule", NEW, "--smallest", "--proof", "again")
    assert verify(tmp_path / "again") == verify(tmp_path / "proof-2") == old


def test_a_checkpoint_resumes_for_its_own_rule_only(tmp_path):
    checkpoint = Checkpoint(tmp_path / "catalog.sqlite.checkpoints", resume=True)
    for rule, resumes in ((NEW, True), (OLD, False)):
        search = {"checkpoint": checkpoint, "budget": NO_TIME}
        assert census(3, rule, **search).complete is resumes
        assert eden("3x6", rule, exhaustive=True, **search).complete is resumes
