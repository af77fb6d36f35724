"""A checkpoint is believed no further than it can be checked."""

import json

import pytest

from lifesearch import Budget, CheckError, Checkpoint, Status, eden
from lifesearch.search.eden import funnel, join
from lifesearch.workers.checkpoint import _digest


class Stop(Exception):
    pass


def cut_short(path, **search):
    def stop(progress):
        if progress.done:
            raise Stop

    with pytest.raises(Stop):
        eden(**search, checkpoint=Checkpoint(path), progress=stop)


def rewritten(path, change):
    saved = json.loads(path.read_text())
    change(saved)
    path.write_text(json.dumps({**saved, "digest": _digest([saved["options"], saved["state"]])}))
    return Checkpoint(path, resume=True)


@pytest.mark.parametrize(("before", "after"), [(1, 3), (3, 1)])
@pytest.mark.parametrize(
    ("module", "name", "search"),
    [
        (funnel, "_BLOCK_BITS", {"size": "4x4", "symmetry": "C2"}),
        (join, "_STARTS_PER_TASK_BITS", {"size": "3x5"}),
    ],
)
def test_a_sweep_resumes_in_the_layout_that_it_began_in(
    tmp_path, monkeypatch, module, name, search, before, after
):
    monkeypatch.setattr(module, name, before)
    cut_short(tmp_path, **search, exhaustive=True)
    monkeypatch.setattr(module, name, after)
    told = []
    result = eden(
        **search, exhaustive=True, checkpoint=Checkpoint(tmp_path, resume=True), progress=told.append
    )
    assert 0 < told[0].done < told[0].total
    assert (result.status, result.complete, result.coverage[0].covered) == (Status.NONE, True, told[0].total)


def test_a_sweep_in_another_order_starts_again(tmp_path, monkeypatch):
    search, notes, told = {"size": "4x4", "symmetry": "C2", "exhaustive": True}, [], []
    monkeypatch.setattr(funnel, "_BLOCK_BITS", 3)
    cut_short(tmp_path, **search)
    monkeypatch.setattr(funnel, "scrambled", lambda number, bits, seed: number)
    assert eden(**search, checkpoint=Checkpoint(tmp_path, True, notes.append), progress=told.append).complete
    assert told[0].done == 0 and "starts again" in notes[0]


def test_version_1_tried_one_place_between_walls_and_so_counts_for_nothing(tmp_path):
    def as_version_1(saved):
        saved["version"], saved["state"] = 1, {"methods": {"funnel 1x1 C1:P2,9": [1, 2]}, "found": []}

    search = {"size": "1x1", "rule": "B4/S:P2,9", "exhaustive": True}
    eden(**search, checkpoint=Checkpoint(tmp_path / "run"))
    assert eden(**search, checkpoint=rewritten(tmp_path / "run", as_version_1)).status is Status.FOUND


def test_tasks_that_do_not_add_up_to_the_whole_are_not_complete(tmp_path):
    search = {"size": "4x4", "symmetry": "C2", "exhaustive": True}
    eden(**search, checkpoint=Checkpoint(tmp_path / "run"))
    short = rewritten(
        tmp_path / "run", lambda saved: saved["state"]["methods"].update({"funnel 4x4 C2": [1, 28]})
    )
    with pytest.raises(CheckError, match="28 of 256"):
        eden(**search, checkpoint=short)


def test_a_restored_orphan_is_proved_again(tmp_path):
    shown = []
    eden("3x3", checkpoint=Checkpoint(tmp_path / "run"))
    forged = rewritten(tmp_path / "run", lambda saved: saved["state"]["found"].append([0, 0, "110 110 000"]))
    with pytest.raises(CheckError, match="has a father"):
        eden("3x3", checkpoint=forged, on_found=shown.append)
    unchecked = eden("3x3", checkpoint=forged, on_found=shown.append, budget=Budget(timeout=1e-9))
    assert (unchecked.status, unchecked.complete, shown) == (Status.UNKNOWN, False, [])
