"""The file itself. tests/faults does such things to the running command."""

import contextlib
import shutil
import sqlite3
import subprocess
import sys
from dataclasses import replace

import pytest

from lifesearch.catalog.database import SCHEMA_VERSION, CatalogError
from lifesearch.catalog.lineage import lineage
from lifesearch.catalog.store import Catalog
from tests.catalog.samples import BLOCK, RELEASED, TOAD, entry, released_entries


def schema(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        return sorted(
            " ".join(each.split()) for (each,) in database.execute("SELECT sql FROM sqlite_master") if each
        )


def test_a_catalog_of_the_first_release_is_read_and_added_to(private_catalog):
    shutil.copy(RELEASED / "catalog-1.sqlite", private_catalog)
    with Catalog() as catalog:
        assert {each.id for each in catalog.entries(origin="mine")} == {
            each.id for each in released_entries()
        }
        assert [each.period for each in catalog.named("Hex Ship")] == [14]
        (target,) = catalog.entries(kind="target")
        assert [each.entry.label for each in lineage(catalog, target)] == ["ancestor", "father", "target"]
        assert catalog.put([entry(TOAD)]) == 1


def test_the_schema_changes_only_with_its_version(catalog, tmp_path):
    catalog.put([])
    assert schema(catalog.path) == schema(
        shutil.copy(RELEASED / f"catalog-{SCHEMA_VERSION}.sqlite", tmp_path)
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda sound: b"x = 3, y = 1\n3o!\n", "not a lifesearch catalog"),
        (lambda sound: sound[:68] + b"GPKG" + sound[72:], "not a lifesearch catalog"),
        (lambda sound: sound[:60] + (SCHEMA_VERSION + 1).to_bytes(4) + sound[64:], "newer lifesearch"),
        (lambda sound: sound[: len(sound) // 2], "damaged"),
        (lambda sound: sound[:4096] + b"\xff" * (len(sound) - 4096), "damaged"),
    ],
)
def test_what_is_not_a_sound_catalog_is_refused_and_left_untouched(private_catalog, spoil, cause):
    private_catalog.write_bytes(spoiled := spoil((RELEASED / "catalog-1.sqlite").read_bytes()))
    with pytest.raises(CatalogError, match=cause):
        Catalog()
    assert private_catalog.read_bytes() == spoiled


def test_an_empty_file_and_a_missing_folder_become_a_catalog(tmp_path):
    (tmp_path / "empty").touch()
    for path in (tmp_path / "empty", tmp_path / "new/folder/catalog"):
        with Catalog(path) as catalog:
            catalog.put([entry(TOAD)])
        with Catalog(path) as catalog:
            assert catalog.entries(origin="mine") == [entry(TOAD)]


def test_a_write_that_fails_half_way_changes_nothing(catalog):
    catalog.put([entry(TOAD)])
    unwritable = replace(entry(BLOCK.shifted(9, 9) | BLOCK), comments=(object(),))
    with pytest.raises(TypeError, match="not JSON serializable"):
        catalog.put([entry(BLOCK), unwritable], replacing=[entry(TOAD).id])
    assert catalog.entries(origin="mine") == [entry(TOAD)]


def test_opening_a_catalog_again_keeps_the_lock_that_the_process_holds(catalog):
    catalog.put([entry(TOAD)])
    intruder = f"import sqlite3; sqlite3.connect({str(catalog.path)!r}, timeout=0).execute('BEGIN IMMEDIATE')"
    with contextlib.closing(sqlite3.connect(catalog.path, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        Catalog().close()
        done = subprocess.run([sys.executable, "-c", intruder], capture_output=True, text=True, check=False)
    assert "database is locked" in done.stderr


def test_a_catalog_opens_under_a_name_that_a_uri_would_misread(tmp_path):
    for _ in range(2):
        with Catalog(tmp_path / "100% mine?#.db") as catalog:
            catalog.put([entry(TOAD)])
            assert catalog.entries(origin="mine") == [entry(TOAD)]
