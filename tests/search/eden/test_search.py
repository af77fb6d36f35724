import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from lifesearch import Budget, Checkpoint, InputError, Rule, Status, Symmetry, eden
from lifesearch.search.eden.known import published_note
from tests.oracle import count_fathers, is_orphan

LIFE, SEEDS = Rule.parse("Life"), Rule.parse("B2/S")
FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize(
    ("size", "rule", "options"),
    [
        ("11x11", "Life", {}),
        ("1000x30", "B23/S", {"symmetry": "D2|"}),
        ("12x12", "B23/S", {"method": "anneal"}),
        ("10x10", "B23/S", {"method": "shortlist"}),
        ("20x20", "B3/S23:T30,30", {}),
        ("4x9", "B2/S", {"method": "beam"}),
        ("9x4", "B2/S", {"method": "beam", "symmetry": "D4+"}),
        ("9x5", "B2/S", {"method": "beam", "symmetry": "C2"}),
        ("12x12", "B2/S34H", {}),
    ],
)
def test_an_orphan_fits_its_box_and_has_the_symmetry(size, rule, options):
    result = eden(size, rule, **options)
    (patch,) = result.patterns
    width, height = map(int, size.split("x"))
    x, y, used_width, used_height = patch.box
    assert (result.status, result.complete) == (Status.FOUND, False)
    assert 0 <= x <= width - used_width and 0 <= y <= height - used_height
    assert is_orphan(patch, Rule.parse(rule).on_plane)
    if symmetry := options.get("symmetry"):
        assert set(Symmetry.parse(symmetry).transforms) <= set(Symmetry.of(patch.states).transforms)
        assert (2 * x + used_width, 2 * y + used_height) == (width, height)


def test_a_limit_on_population_is_kept():
    (free,), (sparse,) = (eden("4x4", SEEDS, method="anneal", max_population=n).patterns for n in (None, 10))
    assert sparse.population <= 10 < free.population
    assert count_fathers(sparse.states, SEEDS) == 0


def test_a_seed_gives_the_same_orphans_on_any_number_of_cores():
    one, three, other = (
        eden("4x6", SEEDS, limit=4, method="join", budget=Budget(seed=seed, jobs=jobs)).patterns
        for seed, jobs in [(1, 1), (1, 3), (7, 1)]
    )
    assert one == three != other
    assert len(set(one)) == 4
    assert not any(count_fathers(each.states, SEEDS) for each in one)


@pytest.mark.parametrize(("size", "symmetry"), [("1x1", None), ("4x4", None), ("8x8", "D8")])
def test_none_is_said_after_the_whole_box(size, symmetry):
    result = eden(size, symmetry=symmetry)
    assert (result.status, result.complete, result.patterns) == (Status.NONE, True, ())
    assert result.coverage[0].covered == result.coverage[0].total


def test_running_out_of_time_is_not_a_no():
    result = eden("8x8", budget=Budget(timeout=0.5))
    assert (result.status, result.complete) == (Status.UNKNOWN, False)


class Stop(Exception):
    pass


def test_a_resumed_search_gives_the_answer_of_an_unbroken_one(tmp_path):
    def stop(progress):
        if progress.done:
            raise Stop

    search = {"size": "3x4", "rule": "B2/S0123456:T3,4", "exhaustive": True, "limit": 400}
    with pytest.raises(Stop):
        eden(**search, checkpoint=Checkpoint(tmp_path), progress=stop)
    told = []
    resumed = eden(**search, checkpoint=Checkpoint(tmp_path, resume=True), progress=told.append)
    unbroken = eden(**search)
    assert 0 < told[0].done < told[0].total
    assert unbroken.patterns
    assert replace(resumed, seconds=0) == replace(unbroken, seconds=0)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("eden-checkpoint-*.json")), ids=lambda path: path.stem)
def test_a_stored_checkpoint_still_resumes(tmp_path, path):
    """Each was cut short, so this fails if a method's tasks come to cover other candidates."""
    options = json.loads(path.read_text())["options"]
    search = {"size": options["size"], "rule": options["rule"], "symmetry": options["symmetry"]}
    starts = []
    checkpoint = Checkpoint(shutil.copy(path, tmp_path), resume=True)
    resumed = eden(**search, exhaustive=True, checkpoint=checkpoint, progress=starts.append)
    unbroken = eden(**search, exhaustive=True)
    assert 0 < starts[0].done < starts[0].total
    assert replace(resumed, seconds=0) == replace(unbroken, seconds=0)


@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [
        ("10x12", {"symmetry": "C4"}, "square"),
        ("10x10", {"symmetry": "C4", "rule": "B2/S34H"}, "C4"),
        ("10x10", {"rule": "B3/S23:T8,8"}, "does not fit"),
        ("200000x5", {}, "too large"),
        ("30x30", {"exhaustive": True}, "too large to cover"),
        ("10x10", {"exhaustive": True, "method": "beam"}, "cannot cover"),
        ("10x10", {"method": "join"}, "the join needs"),
        ("10x10", {"method": "magic"}, "unknown method"),
        ("10x10", {"max_population": 50, "exhaustive": True}, "neither"),
        ("10x10", {"limit": 0}, "limit"),
    ],
)
def test_impossible_requests_are_refused(size, options, cause):
    with pytest.raises(InputError, match=cause):
        eden(size, **options)


def test_published_knowledge_is_given_only_for_small_boxes_in_life():
    assert all("no orphan fits" in published_note(*size, LIFE) for size in [(7, 6), (7, 7), (1000, 4)])
    assert all("no known orphan" in published_note(*size, LIFE) for size in [(8, 5), (7, 8)])
    assert "no known orphan" in published_note(9, 9, LIFE)
    assert published_note(12, 8, LIFE) == published_note(5, 5, SEEDS) == ""
