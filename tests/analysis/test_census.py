from collections import Counter

import pytest

from lifesearch import Budget, Checkpoint, InputError, Pattern, Rule, Symmetry, census
from lifesearch.analysis.batch import count_batch
from lifesearch.analysis.soups import Soups
from lifesearch.core.rule import LIFE
from tests.analysis.known import classified


@pytest.mark.parametrize(
    ("rule", "symmetry"), [("Life", "C1"), ("Life", "D8"), ("B2/S34H", "C2"), ("B3/S23:T20,12", "C1")]
)
def test_counts_are_the_classifiers_soup_by_soup(rule, symmetry):
    soups, expected = Soups(Rule.parse(rule), Symmetry.parse(symmetry), 3), Counter()
    for number in range(20):
        expected.update(classified(Pattern(soups.cells(number)), rule).fate.census or {})
    assert expected and count_batch(soups, range(20)).objects == expected


@pytest.mark.parametrize("symmetry", Symmetry)
def test_soups_have_their_symmetry_and_are_half_full(symmetry):
    soups = [Pattern(Soups(LIFE, symmetry, 0).cells(number)) for number in range(40)]
    for soup in soups:
        assert {soup.transformed(each).at_origin() for each in symmetry.transforms} == {soup.at_origin()}
    assert len(set(soups)) == 40
    assert 105 < sum(each.population for each in soups) / 40 < 140


def test_the_seed_decides_and_the_cores_do_not():
    one, two, other = (
        census(200, budget=Budget(jobs=jobs, seed=seed)) for jobs, seed in [(1, 5), (2, 5), (2, 6)]
    )
    assert one == two and one.complete
    assert one.objects != other.objects


def test_each_kind_is_reported_once_with_a_soup_that_makes_it():
    found = []
    result = census(100, on_found=found.extend)
    assert sorted(each.classification.apgcode for each in found) == sorted(result.objects)
    for _, classification, soup in found:
        assert classification.apgcode in classified(soup).fate.census
        assert result.samples[classification.apgcode] == soup


def test_a_resumed_census_is_the_unbroken_one(tmp_path):
    def interrupt(progress):
        if progress.done >= 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        census(300, progress=interrupt, checkpoint=Checkpoint(tmp_path))
    steps = []
    resumed = census(300, progress=steps.append, checkpoint=Checkpoint(tmp_path, resume=True))
    assert 100 <= steps[0].done < 300
    assert resumed == census(300)


def test_soups_that_never_settle_are_counted_apart():
    assert count_batch(Soups(Rule.parse("B234/S"), Symmetry.C1, 0), range(2))[:2] == ({}, {"unknown": 2})
    # This one makes a replicator.
    assert count_batch(Soups(Rule.parse("HighLife"), Symmetry.C1, 0), range(232, 233))[:2] == (
        {},
        {"grows": 1},
    )


def test_a_symmetry_that_the_rule_lacks_is_refused():
    with pytest.raises(InputError, match="does not have C4"):
        census(1, "B2/S34H", symmetry="C4")
