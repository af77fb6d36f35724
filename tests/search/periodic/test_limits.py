"""Bounds on population and change, several objects, unknown rules and backgrounds, against brute force."""

from contextlib import suppress
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesearch import Budget, Checkpoint, InputError, Pattern, Rule, find
from lifesearch.analysis.identify import identify
from lifesearch.core.partial_rule import PartialRule
from lifesearch.core.rule import LIFE
from lifesearch.core.topology import Topology
from lifesearch.search.periodic.descent import Descent
from lifesearch.search.periodic.each_rule import SweepEachRule
from lifesearch.search.periodic.method import PeriodicSituation
from lifesearch.search.periodic.request import problem_of
from lifesearch.search.periodic.solving import SolveBox
from lifesearch.search.periodic.sweep import Sweep
from tests.oracle import drawn_patch, step
from tests.search.methods import run_to_the_end
from tests.search.periodic.brute import cycles, id_of, is_answer, is_object

STRIPES = "o$b!"
SHAPES = [
    ("still-life", "B3/S23", {"size": "4x4"}),
    ("oscillator", "B3/S23", {"size": "4x4"}),
    ("oscillator", "B3/S23:T4,3", {}),
    ("oscillator", "B35/S1256", {"size": "4x3"}),
    ("oscillator", "B2-a/S12", {"size": "4x3", "period": 3}),
    ("spaceship", "B3/S23", {"size": "4x4", "speed": "c/4d"}),
]


def bounds(most):
    return st.none() | st.integers(0, most)


def populations_by_brute_force(problem, change, decay, growth):
    """The population of each answer, by its id."""
    found = {}
    for history in cycles(problem):
        first, cells = history[0], history.sum(axis=(1, 2)).min()
        counts = [
            (each).sum(axis=(1, 2)).max() for each in (history != first, history < first, history > first)
        ]
        is_within = all(
            most is None or n <= most for n, most in zip(counts, (change, decay, growth), strict=True)
        )
        is_exact = not any(np.array_equal(first, each) for each in history[1:-1])
        is_wanted = is_exact if problem.several else is_object(history, problem)
        if is_within and is_wanted and cells >= problem.min_population:
            found[id_of(Pattern.from_grid(first), problem)] = cells
    return found


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.sampled_from(SHAPES), st.integers(1, 8), st.booleans(), bounds(8), bounds(5), bounds(5))
def test_each_method_keeps_the_bounds(shape, least, several, change, decay, growth):
    kind, rule, options = shape
    limits = {"max_change": change, "max_decay": decay, "max_growth": growth}
    problem = problem_of(kind, rule, **options, **limits, min_population=least, several=several)
    expected = populations_by_brute_force(problem, change, decay, growth)
    for method in (Sweep(problem, "", problem, 1), SolveBox(problem, "", problem, 0)):
        found = run_to_the_end(method)[0]
        assert {each.id: each.population for each in found} == expected
        assert all(is_answer(each.pattern, problem) for each in found)
    largest = run_to_the_end(Descent(problem, "", problem, 0, largest=True))[0]
    assert [each.population for each in largest[-1:]] == sorted(expected.values())[-1:]


def test_the_phase_that_is_shown_keeps_the_bound_on_change():
    """A beacon only loses cells from its full phase, and only gains them from its thin one."""
    for limit, cells in (("max_growth", 8), ("max_decay", 6)):
        result = find("oscillator", max_population=6, exhaustive=True, **{limit: 0})
        assert ([each.population for each in result.patterns], result.populations) == ([cells], (6,))
        assert result.complete


def rules_of(rules):
    counts = range(len(rules.open_classes) + 1)
    return [
        rules.with_live(list(each)) for count in counts for each in combinations(rules.open_classes, count)
    ]


def evolution(pattern, rule, period):
    """The same for a pattern in any place, orientation and phase, and in any rule that runs it alike."""
    phases = [Pattern(step(set(pattern), rule, n)) for n in range(period)]
    return frozenset(each.transformed(turn).at_origin() for each in phases for turn in LIFE.transforms)


@pytest.mark.parametrize(
    ("kind", "rule", "options"),
    [
        ("still-life", "B3/S1..B34/S12", {"size": "3x3"}),
        ("still-life", "B/S012345678..B4/S012345678", {"size": "3x2"}),
        ("still-life", "B/S0..B2ci/S01c", {"size": "3x3"}),
        # The aircraft carrier is one object only with B3, although none of its own cells meets that.
        ("still-life", "B/S12..B3/S12", {"size": "4x3"}),
        ("oscillator", "B3/S2..B34/S123", {"size": "4x3"}),
        ("oscillator", "B2c/S..B2cen/S01c", {"size": "3x3", "max_change": 4}),
        ("oscillator", "B3/S23..B37/S238", {"size": "3x3", "period": 3}),
        ("spaceship", "B2/S..B23/S01", {"size": "4x3", "speed": "c"}),
    ],
)
def test_an_unknown_rule_gives_the_answers_of_each_rule_in_its_range(kind, rule, options):
    problem, expected = problem_of(kind, rule, **options), set()
    for each in map(problem.in_rule, rules_of(problem.partial_rule)):
        expected |= {
            evolution(Pattern.from_grid(history[0]), each.rule, each.period)
            for history in cycles(each)
            if is_object(history, each)
            and (history != history[0]).sum(axis=(1, 2)).max() <= options.get("max_change", 99)
        }
    result = find(kind, rule, **options, exhaustive=True, budget=Budget(jobs=1))
    found = [evolution(*each, problem.period) for each in zip(result.patterns, result.rules, strict=True)]
    assert result.complete and (len(found), set(found)) == (len(expected), expected)
    ((sweep, _),) = SweepEachRule.applies(problem, PeriodicSituation())
    for method in (sweep, SolveBox(problem, "", problem, 0)):
        alone = run_to_the_end(method)[0]
        assert {
            evolution(each.pattern, each.classification.rule, problem.period) for each in alone
        } == expected
    for pattern, own in zip(result.patterns, result.rules, strict=True):
        assert own in problem.partial_rule and identify(pattern, own).is_one_object


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("B3/S23..B3678/S235678", 7),
        ("Life..HighLife", 1),
        ("B3/S23..B36aceikn/S23", 6),
        ("23/3..23/34i:T5,5", 1),
    ],
)
def test_the_choices_in_a_range_of_rules(text, count):
    assert len(PartialRule.parse(text).open_classes) == count


def differences_by_brute_force(tile, rule, size, period, shift):
    """The population of each disturbance that repeats, from every one that fits the box."""
    (width, height), side = size, 12
    phases = [Pattern.from_grid(np.tile(tile, (side // tile.shape[0], side // tile.shape[1])))]
    torus = Rule(rule.table, Topology(side, side, wraps=True))
    phases += [Pattern(step(set(phases[0]), torus, n)) for n in range(1, period + 1)]
    ground = np.array([each.grid(torus.topology.padded(each.box, 0)) for each in phases])
    history = np.zeros((1, 2 ** (width * height) - 1, side, side), bool)
    bits = np.arange(1, 2 ** (width * height))[:, None] >> np.arange(width * height) & 1
    history[0, :, :height, :width] = bits.reshape(-1, height, width)
    for generation in range(period):
        cells = (history[-1] ^ ground[generation]).astype(np.int16)
        around = [(dy, dx) for dy in (1, 0, -1) for dx in (1, 0, -1)]
        index = sum(np.roll(cells, each, axis=(1, 2)) << 8 - bit for bit, each in enumerate(around))
        history = np.concatenate([history, [rule.lookup[index] != ground[generation + 1]]])
        history = history[:, history[-1].sum(axis=(1, 2)) == history[-1, :, :height, :width].sum(axis=(1, 2))]
    repeats = (np.roll(history[0], shift[::-1], axis=(1, 2)) == history[-1]).all(axis=(1, 2))
    is_exact = (history[0] != history[1]).any(axis=(1, 2)) | (period == 1)
    return history[:, repeats & is_exact].sum(axis=(2, 3)).min(axis=0).tolist()


@pytest.mark.parametrize(
    ("kind", "rule", "tile", "options"),
    [
        ("still-life", "B3/S23", "O .", {"size": "4x3"}),
        ("still-life", "B3/S23", "OO.. OO.. .... ....", {"size": "4x3"}),
        ("oscillator", "B3/S23", "...... ...... .OOO.. ...... ...... ......", {"size": "4x3"}),
        ("oscillator", "B3/S23", "O .", {"size": "3x3"}),
        ("oscillator", "B1/S2346", "O .", {"size": "4x3"}),
        ("oscillator", "B3456/S8", "O. .O", {"size": "4x3"}),
        ("spaceship", "B237/S267", "O .", {"size": "4x3", "period": 1, "shift": (1, 0)}),
    ],
)
def test_a_background_agrees_with_brute_force(kind, rule, tile, options):
    options = {**options, "background": drawn_patch(tile), "budget": Budget(jobs=1)}
    problem = problem_of(kind, rule, **{name: each for name, each in options.items() if name != "budget"})
    cells = differences_by_brute_force(
        drawn_patch(tile).states, problem.rule, problem.size, problem.period, problem.shift
    )
    result = find(kind, rule, **options, exhaustive=True)
    assert result.complete and set(result.populations) == set(cells)
    for pattern, torus in zip(result.patterns, result.rules, strict=True):
        moved = Pattern(torus.topology.wrap(pattern.cells + problem.shift))
        assert step(set(pattern), torus, problem.period) == set(moved)
    assert find(kind, rule, **options, smallest=True).populations == tuple(sorted(cells)[:1])


def test_a_template_on_a_background_gives_cells_as_they_really_are():
    blocks = drawn_patch("OO.. OO.. .... ....")
    assert find(drawn_patch(".? ??"), period=1, background=blocks).populations == (4,)
    assert find(drawn_patch("O? ??"), period=1, background=blocks).status == "none"


class Stop(Exception):
    pass


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("still-life", {"size": 5, "largest": True, "several": True}),
        ("oscillator", {"size": 4, "largest": True, "max_change": 6, "exhaustive": True}),
        ("oscillator", {"size": 3, "rule": "B3/S..B34/S123", "exhaustive": True}),
        ("still-life", {"size": 5, "background": STRIPES, "smallest": True}),
    ],
)
def test_a_search_resumes_and_then_repeats_its_answer(tmp_path, kind, options):
    def stop(result):
        raise Stop

    def outcome(result):
        return sorted(result.populations), sorted(map(str, result.rules)), result.optimal, result.complete

    with suppress(Stop):
        find(kind, **options, checkpoint=Checkpoint(tmp_path), on_result=stop)
    resumed, again = (find(kind, **options, checkpoint=Checkpoint(tmp_path, True)) for _ in range(2))
    assert outcome(resumed) == outcome(find(kind, **options)) and again == resumed


def test_a_range_of_periods_takes_a_range_of_rules():
    result = find("oscillator", "B2c/S..B2-a34/S0123", period="2..3", size=4)
    for pattern, rule, period in zip(result.patterns, result.rules, (2, 3), strict=True):
        assert step(set(pattern), rule, period) == set(pattern) != step(set(pattern), rule)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"largest": True}, "needs --size"),
        ({"largest": True, "size": 50}, "limited to 2,000"),
        ({"largest": True, "smallest": True, "size": 4}, "not both"),
        ({"largest": True, "size": 4, "period": "2..4"}, "range of periods"),
        ({"min_population": 0}, "from 1 to"),
        ({"min_population": 9, "max_population": 8}, "below the minimum"),
        ({"max_decay": -1}, "from 0 to"),
        ({"several": True, "population": 8, "exhaustive": True}, "never end"),
        ({"rule": "B36/S23..B3/S23"}, "is empty"),
        ({"rule": "B3/S23.."}, "not a range of rules"),
        ({"rule": "B3/S23..B03/S23"}, "B0"),
        ({"rule": "B2/S3H..B2/S34H"}, "must be isotropic"),
        ({"rule": "B3/S23:T4,4..B36/S23:T5,5"}, "same grid"),
        ({"rule": "B3/S23..B36/S23", "size": 80}, "limit of 10,000"),
        ({"background": STRIPES}, "needs --size"),
        ({"background": STRIPES, "size": 4, "symmetry": "D2-"}, "does not have D2- symmetry"),
        ({"background": STRIPES, "size": 4, "rule": "B3/S23..B36/S23"}, "one rule"),
        ({"background": STRIPES, "size": 4, "period": "2..4"}, "range of periods"),
        ({"background": "o!", "size": 4}, "does not come back"),
        ({"background": "x = 2, y = 2\n!", "size": 4}, "no live cell"),
        ({"background": "x = 65, y = 2\n65o!", "size": 4}, "from 1 to 64"),
        ({"background": drawn_patch("O? .."), "size": 4}, "unknown cells"),
        ({"background": "x = 5, y = 5\n3o!", "size": 4, "period": 3}, "must be back after 3"),
    ],
)
def test_nonsense_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        find("oscillator", **options)
