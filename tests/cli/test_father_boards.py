import csv
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.search.fathers import boards
from tests import oracle
from tests.formats.test_kaggle import sheet
from tests.search.fathers.brute import ORPHAN, becomes, soup

TORUS = Rule.parse("B3/S23:T25,25")
TARGETS = [(1 + seed % 2, soup(7, seed, 3, TORUS)) for seed in range(4)]


def rows(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def start(row):
    return Pattern.from_grid(np.array([row[f"start_{cell}"] == "1" for cell in range(625)]).reshape(25, 25))


def test_each_row_is_solved_or_marked(lifesearch, tmp_path):
    (tmp_path / "in.csv").write_text(sheet([*TARGETS, (1, ORPHAN)]))
    outcome = lifesearch("father", "in.csv", "-o", "out.csv", "--mark")
    assert outcome.status == 0
    assert "Solved 4 of 5" in outcome.out
    *solved, unsolved = rows(tmp_path / "out.csv")
    for number, (row, (delta, target)) in enumerate(zip(solved, TARGETS, strict=True)):
        assert (row["id"], row["status"], row["distance"]) == (str(number), "found", "0")
        assert becomes(start(row), target, TORUS, delta)
    assert unsolved["status"] == "garden-of-eden"
    assert int(unsolved["distance"]) == len(oracle.step(set(start(unsolved)), TORUS) ^ set(ORPHAN)) > 0


def test_a_killed_run_resumes(lifesearch, tmp_path):
    # Hard enough to be under way when the run is killed.
    targets = [TARGETS[0], (5, soup(25, 0, 0)), *TARGETS]
    (tmp_path / "in.csv").write_text(sheet(targets))
    arguments = ["father", "in.csv", "-o", "out.csv", "--checkpoint", "kept", "--resume", "--board-timeout"]
    with subprocess.Popen([sys.executable, "-m", "lifesearch", *arguments, "200"], cwd=tmp_path) as process:
        while not (tmp_path / "kept").exists() and process.poll() is None:
            time.sleep(0.02)
        process.kill()
    before = (tmp_path / "out.csv").read_text()
    (tmp_path / "out.csv").write_text(f"{before}1,0,0,half a row")
    outcome = lifesearch(*arguments, 0.2, "--json")
    assert (outcome.status, [line["id"] for line in outcome.lines]) == (3, list("12345"))
    assert (tmp_path / "out.csv").read_text().startswith(before)
    assert [row["id"] for row in rows(tmp_path / "out.csv")] == list("012345")
    assert lifesearch(*arguments, 1, "--seed", 1).refused("its seed is 0")
    (tmp_path / "out.csv").write_text(before)
    assert lifesearch(*arguments, 1).refused("not as the last run left it")


def test_the_input_is_never_overwritten(lifesearch, tmp_path):
    (tmp_path / "in.csv").write_text(sheet(TARGETS))
    assert lifesearch("father", "in.csv", "-o", "in.csv").refused("would be lost")


def test_a_stored_checkpoint_still_resumes(lifesearch, tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "fixtures" / "boards-checkpoint-1.zip", tmp_path)
    before = (tmp_path / "out.csv").read_bytes()
    outcome = lifesearch("father", "in.csv", "-o", "out.csv", "--checkpoint", "kept.json", "--resume")
    assert outcome.status == 0 and "Solved 2 of 2" in outcome.out
    assert (tmp_path / "out.csv").read_bytes() == before


def test_a_fresh_run_keeps_the_rows_of_one_that_got_further(lifesearch, tmp_path):
    (tmp_path / "in.csv").write_text(sheet([TARGETS[0], TARGETS[2]]))
    arguments = ["father", "in.csv", "-o", "out.csv"]
    assert lifesearch(*arguments).status == 0
    before = (tmp_path / "out.csv").read_bytes()
    cut_short = lifesearch(*arguments, "--timeout", 1e-9)
    assert "got further" in cut_short.err and "Wrote out.csv.new" in cut_short.out
    assert (tmp_path / "out.csv").read_bytes() == before
    assert "Solved 2 of 2" in lifesearch(*arguments, "--timeout", 1e-9, "--resume").out
    whole = lifesearch(*arguments)
    assert (whole.err, [each.name for each in tmp_path.glob("out*")]) == ("", ["out.csv"])
    assert "Solved 2 of 2" in lifesearch(*arguments, "--timeout", 1e-9, "--resume").out


@pytest.mark.parametrize("again", [[], ["--resume"]])
def test_outputs_of_one_name_in_two_folders_keep_their_own_progress(lifesearch, tmp_path, monkeypatch, again):
    (tmp_path / "in.csv").write_text(sheet([TARGETS[0], TARGETS[2]]))
    for folder in "AB":
        (tmp_path / folder).mkdir()
    lifesearch("father", "in.csv", "-o", "A/out.csv")
    with monkeypatch.context() as patched:
        honest = boards._results
        patched.setattr(boards, "_results", lambda left, *a, **k: honest(left[:1], *a, **k))
        lifesearch("father", "in.csv", "-o", "B/out.csv")
    for folder, done in (("A", 2), ("B", 1)):
        lifesearch("father", "in.csv", "-o", f"{folder}/out.csv", "--timeout", 1e-9, *again)
        assert len(rows(tmp_path / folder / "out.csv")) == done


def test_boards_of_2013_lie_between_walls_column_by_column(lifesearch, tmp_path):
    walls, names = Rule.parse("B3/S23:P20,20"), [f"stop.{cell}" for cell in range(1, 401)]
    # It touches two walls, and differs from its transpose.
    target = {(0, 1), (0, 2), (1, 1), (5, 19), (6, 19), (7, 19)}
    cells = ",".join(str(int(divmod(cell, 20) in target)) for cell in range(400))
    (tmp_path / "in.csv").write_text(f"id,delta,{','.join(names)}\n7,1,{cells}\n8,2,{cells}\n")
    assert lifesearch("father", "in.csv", "-o", "out.csv").status == 0
    for delta, row in zip((1, 2), rows(tmp_path / "out.csv"), strict=True):
        assert list(row) == ["id", *(name.replace("stop", "start") for name in names)]
        start = Pattern(divmod(cell, 20) for cell in range(400) if row[f"start.{cell + 1}"] == "1")
        assert becomes(start, Pattern(target), walls, delta)
    assert lifesearch("father", "in.csv", "--rule", TORUS).refused(":P20,20")
    assert all(lifesearch("classify", each).refused("Kaggle") for each in ("in.csv", "out.csv"))
