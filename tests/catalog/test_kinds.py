"""Guns, puffers, rakes and methuselahs, which are stored as unstable."""

from dataclasses import replace

from lifesearch.catalog.entry import FATE_KINDS
from lifesearch.catalog.lookup import find_entry
from tests.catalog.samples import engines


def names(entries):
    return [each.name for each in entries]


def test_the_filter_agrees_with_each_entrys_fate(catalog):
    catalog.put(engines())
    unstable = catalog.entries(kind="unstable")
    for kind in FATE_KINDS:
        assert catalog.entries(kind=kind) == [each for each in unstable if each.fate_kind == kind] != []
    assert names(catalog.entries(kind="puffer") + catalog.entries(kind="rake")) == ["a puffer", "a rake"]
    assert "T-tetromino" not in names(catalog.entries(kind="methuselah"))


def test_a_methuselah_stays_one_as_a_target(catalog):
    catalog.put([replace(find_entry("acorn"), label="target")])
    assert names(catalog.entries(kind="methuselah", name="acorn")) == ["acorn"]


def test_a_period_is_a_guns_only_when_guns_are_asked_for(catalog):
    assert names(catalog.entries(kind="gun", period=30)) == ["Gosper glider gun"]
    assert names(catalog.entries(kind="gun", sort="-period")) == ["Simkin glider gun", "Gosper glider gun"]
    assert {each.period for each in catalog.entries(period=30)} == {30}
