import json
from pathlib import Path

import networkx as nx
import pytest

from lifesearch.formats.reading import parse_all

FIND = "2o$o$2b2o$3bo$3bob2o$4b2o!"


def test_a_pattern_is_added_used_by_name_and_removed(lifesearch):
    added = lifesearch("catalog", "add", FIND, "--name", "my find", "--author", "me\x1b[2J", "--json").json
    assert (added["kind"], added["fate"]["generation"], added["origin"]) == ("unstable", 39, "add")
    assert added["command"].startswith("lifesearch catalog add '2o$o")

    shown = lifesearch("catalog", "show", "My-Find").out
    assert "my find: settles at generation 39" in shown
    assert "\x1b" not in shown
    assert lifesearch("catalog", "show", "-", "--json", stdin=shown).json["id"] == added["id"]

    assert lifesearch("catalog", "remove", "my find").status == 0
    assert lifesearch("catalog", "list", "--origin", "mine", "--json").lines == []


def test_a_piped_list_and_the_period_table_are_pattern_files(lifesearch):
    filters = ("--kind", "spaceship", "--sort", "population", "--limit", 2)
    listed = lifesearch("catalog", "list", *filters).out
    assert [each.pattern.population for each in parse_all(listed)] == [5, 9]
    rows = lifesearch("catalog", "periods", "--json").lines
    assert (rows[0]["period"], rows[0]["smallest"]["name"]) == (2, "blinker")
    assert len(list(parse_all(lifesearch("catalog", "periods").out))) == len(rows)


def test_the_missing_periods_are_named(lifesearch):
    rule = ("--rule", "B3/S23:T30,30")
    lifesearch("catalog", "add", "3o!", "2bo4bo$2ob4ob2o$2bo4bo!", *rule)
    told = lifesearch("catalog", "periods", *rule).out
    assert "Missing: 3..14, 16 and up." in told
    assert "impossible" not in told


def test_the_table_keeps_constructions_apart_and_says_that_life_has_every_period(lifesearch):
    known = {row["period"] for row in lifesearch("catalog", "periods", "--json").lines}
    period = min(set(range(101, 999, 2)) - known)
    told = lifesearch("catalog", "periods", "--fill", period).out
    assert f"#C {period} 1 - - 228 228 p{period} Snark loop" in " ".join(told.split())
    assert f"Constructed: {period} (1 period)." in told
    assert "No period is impossible in Life" in told
    assert lifesearch("catalog", "list", "--origin", "construction", "--json").json["period"] == period


def test_highlife_has_its_blinker(lifesearch):
    assert lifesearch("classify", "blinker", "--json").json["max_rule"] == "B345678/S02345678"
    smallest = lifesearch("catalog", "periods", "--rule", "HighLife", "--json").lines[0]["smallest"]
    assert (smallest["apgcode"], smallest["rule"]) == ("xp2_7", "B36/S23")


def test_a_fathers_chain_is_a_lineage_and_a_graph_and_moves_to_another_catalog(lifesearch, tmp_path):
    target = "3o$obo$o!"
    assert lifesearch("father", target, "--generations", 2).status == 0
    shown = lifesearch("catalog", "show", target, "--json").json
    assert [each["generation"] for each in shown["lineage"]] == [-2, -1]
    assert "Target of" in lifesearch("catalog", "show", target).out

    lifesearch("catalog", "export", "family.graphml")
    ids = [*(each["id"] for each in shown["lineage"]), shown["id"]]
    assert nx.is_path(nx.read_graphml(tmp_path / "family.graphml"), ids)

    export = lifesearch("catalog", "export", "--origin", "mine").out
    other = ("--catalog", "other.sqlite")
    assert lifesearch("catalog", "import", "-", "--json", *other, stdin=export).json["skipped"] == []
    assert len(export.splitlines()) == 3
    assert lifesearch("catalog", "export", "--origin", "mine", *other).out == export


def test_import_names_what_it_skips(lifesearch, tmp_path):
    (tmp_path / "good.rle").write_text(FIND)
    (tmp_path / "bad.txt").write_text("Dear reader")
    done = lifesearch("catalog", "import", "bad.txt", "good.rle")
    assert (done.status, done.out) == (0, "#C Imported 1 pattern: 1 new, 0 known. Skipped 1.\n")
    assert "skipped bad.txt" in done.err
    assert lifesearch("catalog", "import", "bad.txt").refused("bad.txt")


def test_export_never_writes_over_the_catalog(lifesearch, private_catalog):
    added = lifesearch("catalog", "add", FIND, "--json").json
    assert lifesearch("catalog", "export", private_catalog, "--format", "csv").refused("the catalog itself")
    assert json.loads(lifesearch("catalog", "export", "--origin", "mine").out) == added


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("list --period soon", "not a number"),
        ("show nobody", "nobody"),
        ("show 7o$o!", "not in the catalog"),
        ("remove glider", "ships with lifesearch"),
        ("add 3o! 4o! --name both", "names one pattern"),
        ("import missing.zip", "missing.zip"),
        ("export all.xlsx", "cannot tell the format"),
        ("export nowhere/all.csv", "no folder"),
    ],
)
def test_bad_input(lifesearch, line, cause):
    assert lifesearch("catalog", *line.split()).refused(cause)


@pytest.mark.parametrize(
    ("file", "names"), [("two-columns.csv", ["my line", "my pair"]), ("float-period.jsonl", ["my blinker"])]
)
def test_a_list_made_by_hand_is_imported_with_its_names(lifesearch, file, names):
    intake = lifesearch(
        "catalog", "import", Path(__file__).parents[1] / "formats/inputs" / file, "--json"
    ).json
    assert (intake["new"] + intake["known"], intake["skipped"]) == (len(names), [])
    entries = lifesearch("catalog", "list", "--origin", "import", "--json").lines
    assert sorted([each["name"], *each["aliases"]][-1] for each in entries) == names


def test_a_gun_is_listed_as_one_with_its_period_and_stays_unstable_in_json(lifesearch):
    filters = ("catalog", "list", "--kind", "gun", "--period", 30)
    assert " gun 30 36 36x9 classic Gosper glider gun" in " ".join(lifesearch(*filters).out.split())
    assert lifesearch(*filters, "--json").json["kind"] == "unstable"
