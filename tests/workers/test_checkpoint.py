import json

import pytest

from lifesearch.core.errors import InputError
from lifesearch.workers.checkpoint import Checkpoint, Journal


def work_in(state):
    return (state["done"],)


def recorded(path, state, **options):
    """What the run was told."""
    notes = []
    with Journal(Checkpoint(path, on_note=notes.append), "eden", options, work_in) as journal:
        journal.record({"done": 0})
        journal.record(state)
    return notes


def resumed(path, **options):
    return Journal(Checkpoint(path, resume=True), "eden", options, work_in).resumed


def test_a_folder_keeps_the_last_state_of_each_set_of_options(tmp_path):
    recorded(tmp_path, {"done": 7}, size=(5, 5))
    recorded(tmp_path, {"done": 9}, size=(6, 6))
    assert resumed(tmp_path, size=(5, 5)) == {"done": 7}
    assert resumed(tmp_path, size=(7, 7)) == {}
    assert Journal(Checkpoint(tmp_path), "eden", {"size": (5, 5)}, work_in).resumed == {}


def test_a_fresh_run_replaces_a_checkpoint_only_once_it_has_caught_up(tmp_path):
    assert recorded(tmp_path, {"done": 7}) == []
    (note,) = recorded(tmp_path, {"done": 6})
    assert "got further" in note and "--resume" in note
    assert resumed(tmp_path) == {"done": 7}
    assert recorded(tmp_path, {"done": 8}) == []
    assert resumed(tmp_path) == {"done": 8}


def test_of_two_runs_at_once_the_one_behind_overwrites_nothing(tmp_path):
    with Journal(Checkpoint(tmp_path), "eden", {}, work_in) as slow:
        slow.record({"done": 1}, at_once=True)
        recorded(tmp_path, {"done": 7})
        slow.record({"done": 2})
    assert resumed(tmp_path) == {"done": 7}


def test_a_file_from_other_options_is_moved_aside(tmp_path):
    for seed in (1, 2):
        recorded(tmp_path / "run.json", {"done": 7}, seed=seed)
    (note,) = recorded(tmp_path / "run.json", {"done": 1}, seed=3)
    assert "run.json.2" in note
    kept = [resumed(tmp_path / f"run.json{end}", seed=seed) for seed, end in enumerate((".1", ".2", ""), 1)]
    assert kept == [{"done": 7}, {"done": 7}, {"done": 1}]


def test_other_options_are_refused_by_name(tmp_path):
    recorded(tmp_path / "run.json", {"done": 7}, seed=1)
    with pytest.raises(InputError, match="its seed is 1, not 2"):
        resumed(tmp_path / "run.json", seed=2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"state": {"done": 8}}, "damaged"), ({"version": 3}, "newer"), ({"format": ""}, "not")],
)
def test_a_changed_or_newer_file_is_refused_and_left_alone(tmp_path, change, cause):
    path = tmp_path / "run.json"
    recorded(path, {"done": 7})
    path.write_text(text := json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=cause):
        recorded(path, {"done": 1})
    assert path.read_text() == text


def optional_run(folder, notes):
    with Journal(Checkpoint(folder, on_note=notes.append, optional=True), "eden", {}, work_in) as journal:
        journal.record({"done": 3})


def test_an_optional_checkpoint_is_written_only_by_a_long_run(tmp_path, monkeypatch):
    notes, folder = [], tmp_path / "new" / "folder"
    optional_run(folder, notes)
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr("lifesearch.workers.checkpoint._SECONDS_WORTH_RESUMING", 0)
    optional_run(folder, notes)
    assert (resumed(folder), notes) == ({"done": 3}, [])


def test_an_optional_checkpoint_that_fails_is_noted_and_left(tmp_path, monkeypatch):
    monkeypatch.setattr("lifesearch.workers.checkpoint._SECONDS_WORTH_RESUMING", 0)
    optional_run(tmp_path, notes := [])
    (file,) = tmp_path.iterdir()
    file.write_text("damaged")
    optional_run(tmp_path, notes)
    optional_run(file / "under a file", notes)
    assert file.read_text() == "damaged" and len(notes) == 2
    assert all(each.startswith("this run cannot be resumed") for each in notes)
