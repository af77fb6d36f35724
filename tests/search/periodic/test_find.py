from collections import Counter

import pytest

from lifesearch import find
from lifesearch.core.budget import Budget
from lifesearch.core.errors import InputError
from lifesearch.core.rule import LIFE
from lifesearch.search.periodic.request import parse_speed
from tests.oracle import drawn, drawn_patch, step


def codes(result):
    return sorted(each.apgcode for each in result.classifications)


def test_still_lifes_number_as_in_oeis_a019473():
    result = find("still-life", max_population=9, exhaustive=True)
    assert Counter(each.population for each in result.patterns) == {4: 2, 5: 1, 6: 5, 7: 4, 8: 9, 9: 10}
    assert result.complete


def test_16x6_holds_the_25_cell_ship():
    (ship,) = find("spaceship", speed="c/3", size="16x6").patterns
    assert ship.population == 25
    assert step(set(ship), LIFE, 3) == set(ship.shifted(0, 1))


@pytest.mark.parametrize("shift", [(1, 1), (-1, 1), (0, -2), (2, 0)])
def test_a_ship_moves_the_way_that_was_asked(shift):
    (ship,) = find("spaceship", period=4, shift=shift).patterns
    assert step(set(ship), LIFE, 4) == set(ship.shifted(*shift))


def test_a_period_4_needs_no_hint_and_is_no_blinker():
    (found,) = find("oscillator", period=4, size=8).patterns
    assert step(set(found), LIFE, 4) == set(found) != step(set(found), LIFE, 2)


def test_one_core_repeats_itself():
    first, second = (find("oscillator", period=3, budget=Budget(jobs=1, seed=5)) for _ in range(2))
    assert first.patterns == second.patterns != ()


@pytest.mark.parametrize("size", [None, 6])
def test_the_smallest_is_proved(size):
    result = find("oscillator", size=size, smallest=True)
    assert (codes(result), result.optimal, result.complete) == (["xp2_7"], True, False)


def test_all_of_the_smallest():
    result = find("still-life", smallest=True, exhaustive=True)
    assert (codes(result), result.optimal, result.complete) == (["xs4_252", "xs4_33"], True, True)


def test_a_limit_is_not_a_complete_list():
    seen = []
    result = find("still-life", limit=6, on_found=seen.append)
    assert len(set(codes(result))) == 6
    assert (tuple(seen), result.complete) == (result.patterns, False)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("still-life", {"population": 3}),
        ("still-life", {"size": "5x2", "population": 8}),
        ("oscillator", {"period": 3, "size": 5}),
        ("oscillator", {"period": 3, "size": 5, "smallest": True}),
        ("spaceship", {"speed": "2c/3"}),
    ],
)
def test_none(kind, options):
    result = find(kind, **options)
    assert (result.status, result.complete, result.optimal, result.patterns) == ("none", True, False, ())


def test_running_out_of_time_is_not_none():
    result = find("oscillator", period=19, size=20, budget=Budget(timeout=0.3))
    assert (result.status, result.complete) == ("unknown", False)


def test_a_template_keeps_its_cells_in_place():
    template = drawn_patch("OO?? O??? ???? ????")
    result = find(template, period=2, exhaustive=True)
    assert "xp2_318c" in codes(result)
    assert all(template.matches(each) for each in result.patterns)


def test_a_template_that_contradicts_its_symmetry_has_none():
    assert find(drawn_patch("O?. ??? ???"), period=1, symmetry="D2|").status == "none"


def test_variables_do_not_change_the_answers(tmp_path):
    path = tmp_path / "search"
    path.write_text("a b c d\ne f g h\ni j k l\nm n o p\n")
    expected = find("oscillator", size=4, exhaustive=True)
    assert codes(find(path, period=2, exhaustive=True)) == codes(expected)


def test_a_search_file_can_ask_for_a_father(tmp_path):
    path = tmp_path / "search"
    path.write_text("* * *\n* * *\n* * *\n\n0 1 0\n0 1 0\n0 1 0\n")
    result = find(path, smallest=True)
    assert step(set(result.patterns[0]), LIFE) == set(drawn(".O. .O. .O."))
    assert (result.patterns[0].population, result.optimal) == (3, True)


def test_a_cell_may_be_exempt_from_the_rule(tmp_path):
    path = tmp_path / "search"
    path.write_text("1 0\n0 0\n\n1 0\n0 0\n")
    assert find(path).status == "none"
    path.write_text("1 0\n0 0\n\n1' 0\n0 0\n")
    assert find(path).patterns == (drawn("O"),)


@pytest.mark.parametrize(
    ("speed", "period", "expected"),
    [
        ("c/3", None, (3, (0, 1))),
        ("C/2", 4, (4, (0, 2))),
        ("c/4 diagonal", None, (4, (1, 1))),
        ("(2, -1)c/6", None, (6, (2, -1))),
        ("c", None, (1, (0, 1))),
    ],
)
def test_speeds(speed, period, expected):
    assert parse_speed(speed, period) == expected


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("gun", {}, "choose from"),
        ("oscillator", {"period": 0}, "period must be"),
        ("oscillator", {"period": 1}, "still-life"),
        ("oscillator", {"size": "6x8", "symmetry": "C4"}, "square"),
        ("oscillator", {"size": 1000}, "limit"),
        ("oscillator", {"exhaustive": True}, "never end"),
        ("oscillator", {"limit": 0}, "at least 1"),
        ("oscillator", {"rule": "B3/S23:T0,5"}, "needs --size"),
        ("oscillator", {"rule": "B3/S23:T5,5", "size": 6}, "does not fit"),
        ("still-life", {"population": 9, "max_population": 8}, "above the maximum"),
        ("spaceship", {"period": 4}, "needs --speed"),
        ("spaceship", {"speed": "fast"}, "not a speed"),
        ("spaceship", {"speed": "c/3", "period": 4}, "multiple of 3"),
        ("spaceship", {"speed": "c/3", "symmetry": "C2"}, "cannot have"),
        ("spaceship", {"speed": "c/3", "glide": True}, "even period"),
        ("spaceship", {"period": 2, "shift": "0,3"}, "outruns light"),
        (drawn_patch("O? ??"), {}, "needs --period"),
    ],
)
def test_nonsense_is_refused(kind, options, cause):
    with pytest.raises(InputError, match=cause):
        find(kind, **options)
