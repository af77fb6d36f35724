"""What ships in catalogs/."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesearch import Pattern, parse
from lifesearch.catalog.derive import becomes
from lifesearch.catalog.describe import describe
from lifesearch.catalog.entry import name_key
from lifesearch.catalog.lookup import find_entry
from lifesearch.catalog.shipped import shipped_entries, shipped_fathers, shipped_part
from lifesearch.core.rule import LIFE, Rule
from tests.oracle import count_fathers, is_orphan, patches, random_rule, step


def test_every_strict_still_life_up_to_12_cells():
    counts = Counter(each.population for each in shipped_part("still-lifes"))
    assert [counts[cells] for cells in range(4, 13)] == [2, 1, 5, 4, 9, 10, 25, 46, 121]


def test_the_periods_and_speeds_that_are_our_own_finds():
    assert {each.period for each in shipped_part("oscillators")} >= {2, 3, 4, 5, 6, 7, 8, 14, 15}
    ships = shipped_part("spaceships")
    assert len({Fraction(max(abs(each.dx), abs(each.dy)), each.period) for each in ships}) >= 3


@pytest.mark.parametrize("part", ["still-lifes", "oscillators", "spaceships"])
def test_each_entry_repeats_and_says_how_it_was_found(part):
    entries = shipped_part(part)
    assert len({each.id for each in entries}) == len(entries)
    for entry in entries:
        pattern = entry.shape()
        assert step(set(pattern), LIFE, entry.period) == set(pattern.shifted(entry.dx, entry.dy))
        assert describe(pattern, LIFE).id == entry.id
        assert entry.finds[0].command.startswith("lifesearch ")
        assert entry.finds[0].seed is not None


def test_the_classics_are_what_their_names_say():
    named = {each.names[0]: each for each in shipped_part("classics")}
    assert (named["queen bee shuttle"].population, named["queen bee shuttle"].period) == (20, 30)
    assert [named[f"{who} glider gun"].to_json()["fate"]["period"] for who in ("Gosper", "Simkin")] == [
        30,
        120,
    ]


@pytest.mark.parametrize(
    ("name", "seed", "generations"),
    [
        ("pi", "3o$obo$obo!", 0),
        ("traffic light", "3o$bo!", 9),
        ("honey farm", "7o!", 14),
        ("blockade", "2o$b2o$2b2o!", 63),
    ],
)
def test_the_names_that_people_type(name, seed, generations):
    grown = Pattern(step(set(parse(seed).pattern), LIFE, generations))
    assert find_entry(name).id == describe(grown, LIFE).id


def test_no_two_classics_share_a_name():
    names = Counter(key for each in shipped_part("classics") for key in set(map(name_key, each.names)))
    assert max(names.values()) == 1
    assert {"blocker", "snark"} <= set(names)


@pytest.mark.parametrize("entry", shipped_part("gardens-of-eden"), ids=lambda entry: entry.id)
def test_each_orphan_has_no_father_by_an_encoding_of_the_tests_own(entry):
    assert is_orphan(entry.shape(), LIFE)


@given(patches(4, 3, states=(1, 1, 0, -1)), st.sampled_from([Rule.parse("B2/S"), random_rule(1, 0.12), LIFE]))
def test_that_encoding_agrees_with_counting_fathers(patch, rule):
    assert is_orphan(patch, rule) == (count_fathers(patch.states, rule) == 0)


DEEP = [each for each in shipped_part("no-ancestors") if each.depth]


def test_the_records_beat_those_of_mtve():
    published = {2: (22 * 22, 474, 269), 3: (29 * 29, 837, 449), 4: (31 * 32, 978, 512)}
    for depth, (area, defined, live) in published.items():
        ours = min((each for each in DEEP if each.depth == depth), key=lambda each: each.defined)
        assert ours.width * ours.height < area and ours.defined < defined and ours.population < live


@pytest.mark.parametrize("entry", DEEP, ids=lambda entry: entry.id)
def test_each_patch_with_a_depth_has_its_ancestors(entry):
    for _ in range(entry.depth - 1):
        father = shipped_entries()[shipped_fathers()[entry.id][0]]
        assert becomes(father, entry)
        entry = father


def test_the_smallest_has_no_grandfather_by_an_encoding_of_the_tests_own():
    smallest = min((each for each in DEEP if each.depth == 2), key=lambda each: each.defined)
    assert is_orphan(smallest.shape(), LIFE, 2)
