"""`find`, `father` and `orphan` carry on from a checkpoint, and believe no pattern in it unchecked."""

import json
import shutil
from pathlib import Path

import pytest

from lifesearch import Budget, CheckError, Checkpoint, Status, father, find, orphan
from lifesearch.search import tuning
from tests.oracle import drawn_patch
from tests.search.eden.test_resume import Stop, rewritten
from tests.search.fathers.brute import GLIDER, ORPHAN, R_PENTOMINO, becomes, soup

FIXTURES = Path(__file__).parents[1] / "fixtures"
NO_TIME = Budget(timeout=1e-9)


def stop_at(number):
    calls = iter(range(1, number))

    def progress(_):
        if not next(calls, None):
            raise Stop

    return progress


def codes(result):
    return sorted(each.apgcode for each in result.classifications)


@pytest.mark.parametrize(
    ("what", "options"),
    [
        ("oscillator", {"size": 5, "exhaustive": True}),
        ("still-life", {"max_population": 7, "exhaustive": True}),
        ("still-life", {"size": 5, "smallest": True, "exhaustive": True}),
        ("oscillator", {"size": 5, "period": 3}),
        (drawn_patch("OO?? O??? ???? ????"), {"period": 2, "exhaustive": True}),
    ],
)
def test_a_search_that_is_stopped_again_and_again_ends_as_an_unbroken_one(
    tmp_path, monkeypatch, what, options
):
    unbroken, result, stops = find(what, **options), None, 0
    monkeypatch.setattr(tuning, "FIRST_TURN", 500)
    monkeypatch.setattr(tuning, "EFFORT_A_CELL", dict.fromkeys(tuning.EFFORT_A_CELL, 0) | {"solver": 10**5})
    while result is None:
        try:
            budget, progress = Budget(jobs=1 + stops % 3), stop_at(3 + 3 * stops)
            result = find(
                what, **options, checkpoint=Checkpoint(tmp_path, True), budget=budget, progress=progress
            )
        except Stop:
            stops += 1
    assert stops and codes(result) == codes(unbroken)
    assert (result.status, result.complete, result.optimal) == (unbroken.status, True, unbroken.optimal)


@pytest.mark.parametrize("options", [{"limit": 3}, {"smallest": True, "size": 6}, {"period": 3, "size": 4}])
def test_a_finished_find_repeats_its_answer_without_searching(tmp_path, monkeypatch, options):
    first = find("oscillator", **options, checkpoint=Checkpoint(tmp_path))
    monkeypatch.setattr("lifesearch.search.periodic.one_period.plan", None)
    assert find("oscillator", **options, checkpoint=Checkpoint(tmp_path, True)) == first


def test_a_forged_answer_is_refused(tmp_path):
    find("still-life", size=3, checkpoint=Checkpoint(tmp_path / "run"))
    forged = rewritten(tmp_path / "run", lambda saved: saved["state"].update(found=[[None, None, [[0, 0]]]]))
    with pytest.raises(CheckError, match="no answer"):
        find("still-life", size=3, checkpoint=forged)


def test_a_stored_checkpoint_of_find_still_resumes_in_the_middle_of_its_trees(tmp_path):
    """If this fails for a note, the trees have changed, and users' long searches would start again."""
    notes, path = [], shutil.copy(FIXTURES / "find-checkpoint-2.json", tmp_path)
    assert json.loads(Path(path).read_text())["state"]["unfinished"]["sweep 6x6"][1][0][2]
    result = find("oscillator", size=6, exhaustive=True, checkpoint=Checkpoint(path, True, notes.append))
    assert (result.complete, notes) == (True, [])
    assert codes(result) == codes(find("oscillator", size=6, exhaustive=True))


def test_a_father_is_kept_and_checked_again(tmp_path):
    first = father(R_PENTOMINO, generations=2, checkpoint=Checkpoint(tmp_path / "run"))
    assert (
        father(R_PENTOMINO, generations=2, checkpoint=Checkpoint(tmp_path / "run", True), budget=NO_TIME)
        == first
    )
    forged = rewritten(tmp_path / "run", lambda saved: saved["state"].update(found=[GLIDER.cells.tolist()]))
    with pytest.raises(CheckError, match="ancestor is wrong"):
        father(R_PENTOMINO, generations=2, checkpoint=forged)


def test_the_thinnest_father_so_far_outlives_a_run_that_forgot_to_resume(tmp_path):
    def stop(progress):
        if progress.best.startswith("best") and not progress.best.endswith("least 0"):
            raise Stop

    target = soup(14, 1)
    with pytest.raises(Stop):
        father(target, smallest=True, checkpoint=Checkpoint(tmp_path), progress=stop)
    assert (
        father(target, smallest=True, checkpoint=Checkpoint(tmp_path), budget=NO_TIME).status
        is Status.UNKNOWN
    )
    resumed = father(target, smallest=True, checkpoint=Checkpoint(tmp_path, True), budget=NO_TIME)
    assert becomes(resumed.patterns[0], target) and not resumed.optimal


def test_no_refutation_is_taken_from_a_checkpoint(tmp_path):
    assert father(ORPHAN, checkpoint=Checkpoint(tmp_path)).status is Status.GARDEN_OF_EDEN
    assert father(ORPHAN, checkpoint=Checkpoint(tmp_path, True), budget=NO_TIME).status is Status.UNKNOWN


def test_shrinking_carries_on_after_its_last_try(tmp_path):
    def stop(progress):
        if progress.done == 2:
            raise Stop

    patch, told = drawn_patch("OOOO OOOO OOOO OOOO"), []
    with pytest.raises(Stop):
        orphan(patch, "B2/S", tries=4, checkpoint=Checkpoint(tmp_path), progress=stop)
    resumed = orphan(patch, "B2/S", tries=4, checkpoint=Checkpoint(tmp_path, True), progress=told.append)
    assert min(each.done for each in told if each.done is not None) == 2
    assert resumed.patterns == orphan(patch, "B2/S", tries=4).patterns


@pytest.mark.parametrize("name", ["father", "orphan"])
def test_a_stored_checkpoint_still_gives_its_pattern(tmp_path, name):
    checkpoint = Checkpoint(shutil.copy(FIXTURES / f"{name}-checkpoint-2.json", tmp_path), True)
    (found,) = json.loads(Path(checkpoint.path).read_text())["state"]["found"]
    if name == "father":
        assert father(R_PENTOMINO, checkpoint=checkpoint, budget=NO_TIME).patterns[0].cells.tolist() == found
    else:
        result = orphan(drawn_patch("OOOO OOOO OOOO OOOO"), "B2/S", checkpoint=checkpoint)
        assert result.patterns[0].box[:2] == tuple(found[:2]) and result.minimal


def test_answers_are_recorded_in_the_middle_of_a_turn(tmp_path):
    """A template with variables is solved in one turn, however long that takes."""
    (template := tmp_path / "template.lls").write_text("a * * *\n* * * *\n* * * *\n* * * a")
    checkpoint, third = Checkpoint(tmp_path / "run"), stop_at(3)
    with pytest.raises(Stop):
        find(template, period=1, exhaustive=True, checkpoint=checkpoint, on_found=third)
    assert len(json.loads(checkpoint.path.read_text())["state"]["found"]) >= 2
