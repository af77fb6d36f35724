"""How scripts/benchmark takes turns and judges a row. The runs are made up, so nothing is timed."""

import sys
from pathlib import Path

import pytest

from scripts.benchmarks import harness
from scripts.benchmarks.harness import FOUND, Figure, Run, Sample, Setup, Side

UNDECIDED, REFUSED, CRASHED = Run(9, 0, 3, '{"status": "unknown"}'), Run(0.1, 0, 2, ""), Run(0.1, 0, 1, "")


def found(*seconds):
    return [Run(each, 0, 0, '{"status": "found"}') for each in seconds]


def commands(ours, baseline, quick=False, **options):
    """What a sample runs, in order, when each side always gives the same run."""
    made = []

    class Fake:
        def __init__(self, name, result):
            self.name, self.result = name, result

        def run(self, *arguments, **_):
            made.append(" ".join(map(str, [self.name, *arguments])))
            return self.result

    Setup(Path(), None, quick, [Fake("new", ours), Fake("old", baseline)]).sample(check=FOUND, **options)
    return made


@pytest.mark.parametrize(("seconds", "missed"), [(50, False), (115, False), (116, True)])
def test_more_than_15_percent_slower_is_missed(seconds, missed):
    row = Sample(FOUND, found(seconds), found(100)).row("task")
    assert row.missed == ("MISSED" in str(row)) == missed
    assert f"| 100.00 s, ratio {seconds / 100:.2f} |" in str(row)


@pytest.mark.parametrize(
    ("ours", "baseline", "missed"),
    [(40, 20, False), (35, 40, False), (34, 40, True), (0, 1, True), (0, 0, False)],
)
def test_a_figure_of_merit_is_missed_when_it_falls(ours, baseline, missed):
    solved = Figure(lambda run: run.seconds, "{} solved", more_is_better=True)
    assert Sample(FOUND, found(ours), found(baseline)).row("task", figure=solved).missed == missed


def test_the_target_and_the_baseline_must_both_be_met():
    assert not Sample(FOUND, found(2), found(2)).row("task", 3).missed
    assert Sample(FOUND, found(2), found(2)).row("task", 1).missed
    assert Sample(FOUND, found(2), found(1)).row("task", 3).missed


def test_each_side_gives_its_median():
    row = Sample(FOUND, found(90, 1, 2), found(4, 5, 0.1)).row("task", 3)
    assert str(row) == "| task | 2.00 s | 4.00 s, ratio 0.50 |  | 3 s | met |"


@pytest.mark.parametrize("wrong", [UNDECIDED, REFUSED, CRASHED])
def test_one_wrong_answer_replaces_the_time(wrong):
    row = Sample(FOUND, [*found(1, 1), wrong], found(5)).row("task")
    assert row.measured.startswith("wrong answer") and row.missed and row.ratio is None


@pytest.mark.parametrize(("run", "cell"), [(REFUSED, ""), (UNDECIDED, "wrong answer (run 1, exit status 3)")])
def test_a_baseline_with_no_answer_is_not_compared(run, cell):
    row = Sample(FOUND, found(60), [run]).row("task")
    assert (row.measured, row.baseline, row.missed) == ("60.00 s", cell, False)


def test_the_sides_share_a_seed_and_take_turns_to_go_first():
    made = commands(*found(1, 1))
    assert made[:4] == ["new --seed 0", "old --seed 0", "old --seed 1", "new --seed 1"]
    assert len(set(made)) == 22
    assert commands(*found(1, 1), seeds=3, seeded=False) == ["new", "old", "old", "new", "new", "old"]
    assert commands(*found(1, 1), quick=True) == made[:2]


def test_a_side_stops_at_a_wrong_answer():
    assert commands(*found(1), REFUSED, seeds=3, seeded=False) == ["new", "old", "new", "new"]


def test_a_run_that_compiled_is_made_again(tmp_path, monkeypatch):
    runs = iter(found(9, 1))

    def timed(*_):
        (tmp_path / "__pycache__").mkdir(exist_ok=True)
        if (run := next(runs)).seconds == 9:
            (tmp_path / "__pycache__/kernel.bin").touch()
        return run

    monkeypatch.setattr(harness, "timed", timed)
    assert Side(Path(sys.executable), tmp_path).run().seconds == 1


def test_a_target_with_no_peer_to_judge_it_is_not_called_met():
    assert str(Sample(FOUND, found(1), found(1)).row("task", target="5 times LLS")).endswith("LLS |  |")
