"""No command loses a file that it was not asked to replace, or leaves an old one to pass for its answer."""

import pytest

from lifesearch import verify
from lifesearch.check.folders import clearing

PROVE = ["father", "o!", "--margin", 0, "--proof", "p"]


def files(folder):
    return {each: each.read_bytes() for each in folder.rglob("*") if each.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "father p/pattern.rle --smallest --proof p",
        "orphan p/../p/pattern.rle --proof p",
        "find template p/pattern.rle --period 1 --proof p",
        "father link.rle --dimacs p/pattern.rle",
        "father block --dimacs catalog.sqlite",
        "father block --dimacs y.db --catalog y.db",
        "find still-life --size 3 --dimacs catalog.sqlite --no-save",
        "eden --size 3 --checkpoint y.db --catalog y.db",
        "eden --size 3 --checkpoint y.rle -o y.rle",
        "eden --size 3 --proof p -o p/pattern.rle",
        "run block -g 1 -o y.rle --catalog y.rle",
        "eden --size 3 --proof mine",
    ],
)
def test_one_file_is_never_written_over_another(lifesearch, tmp_path, line):
    lifesearch(*PROVE)
    lifesearch("catalog", "add", "block")
    (tmp_path / "link.rle").symlink_to("p/pattern.rle")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "pattern.rle").write_text("3o!")
    before = files(tmp_path)
    assert lifesearch(*line.split()).refused("would overwrite")
    assert files(tmp_path) == before


def test_a_run_may_be_carried_on_in_its_own_file(lifesearch, tmp_path):
    (tmp_path / "mine.rle").write_text("3o!")
    assert lifesearch("run", "mine.rle", "-g", 1, "-o", "mine.rle").status == 0
    assert "o$o$o!" in (tmp_path / "mine.rle").read_text()


@pytest.mark.parametrize(
    "line",
    [
        "father block",
        "father block --timeout 1e-9",
        "eden --size 2",
        "orphan block",
        "find still-life --size 2",
    ],
)
def test_an_earlier_proof_is_moved_aside_when_none_is_written(lifesearch, tmp_path, line):
    lifesearch(*PROVE)
    assert "is now in p/earlier" in lifesearch(*line.split(), "--proof", "p").err
    assert lifesearch("verify", "p").refused("not a proof folder")
    (earlier,) = (tmp_path / "p" / "earlier").iterdir()
    assert verify(earlier).verified


def test_so_are_the_further_proofs_of_a_longer_list(lifesearch, tmp_path):
    for limit in (3, 1):
        lifesearch("eden", "--size", 2, "--rule", "B/S", "--limit", limit, "--proof", "p")
    assert [(tmp_path / "p" / each / "proof.drat").exists() for each in ("", "2", "3")] == [
        True,
        False,
        False,
    ]


def test_bad_input_leaves_an_earlier_proof_in_place(lifesearch, tmp_path):
    lifesearch(*PROVE)
    assert lifesearch("eden", "--size", 3, "--limit", 0, "--proof", "p").refused("limit")
    assert verify(tmp_path / "p").verified
    assert not (tmp_path / "p" / "earlier").exists()


@pytest.mark.parametrize("line", ["eden --size 3x4 --all", "census --soups 20"])
def test_running_again_without_resume_keeps_the_checkpoint(lifesearch, line):
    assert lifesearch(*line.split()).status == 0
    assert "got further" in lifesearch(*line.split(), "--timeout", 1e-9).err
    assert lifesearch(*line.split(), "--timeout", 1e-9, "--resume").status == 0


@pytest.mark.parametrize("name", ["formula.cnf", "proof.drat"])
def test_an_outside_solvers_files_are_not_written_over(lifesearch, tmp_path, name):
    (tmp_path / "p").mkdir()
    (tmp_path / "p" / name).write_text("mine")
    assert lifesearch(*PROVE).refused(f"would overwrite p/{name}")
    assert (tmp_path / "p" / name).read_text() == "mine"


def test_an_earlier_proof_is_gone_before_the_search_which_may_be_killed(lifesearch, tmp_path):
    lifesearch(*PROVE)
    with clearing(tmp_path / "p", print):
        assert [each.name for each in (tmp_path / "p").iterdir()] == ["earlier"]


def test_a_link_that_loops_is_no_crash(lifesearch, tmp_path):
    (tmp_path / "loop.rle").symlink_to("loop.rle")
    assert lifesearch("run", "block", "-g", 1, "-o", "loop.rle").status == 0
    assert "2o$2o!" in (tmp_path / "loop.rle").read_text()
