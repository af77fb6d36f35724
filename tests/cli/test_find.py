import json

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from lifesearch.core.rule import LIFE
from lifesearch.formats.reading import parse, parse_all
from tests.oracle import step


def test_an_answer_is_named_stored_and_can_be_piped(lifesearch):
    found = lifesearch("find", "spaceship", "--speed", "c/4d", "--size", 5)
    assert found.status == 0
    assert "glider, xq4_153" in found.out
    assert parse(found.out).pattern.population == 5
    assert lifesearch("catalog", "list", "--origin", "mine", "--json").json["command"].endswith("--size 5")


def test_all_as_json(lifesearch):
    result = lifesearch("find", "oscillator", "--size", 4, "--all", "--json").json
    assert (result["status"], result["complete"]) == ("found", True)
    assert sorted(result["apgcodes"]) == ["xp2_2a54", "xp2_318c", "xp2_7", "xp2_7e"]
    assert len(result["patterns"]) == 4


def test_a_proof_of_none_verifies_until_its_claim_is_changed(lifesearch, tmp_path):
    none = lifesearch("find", "oscillator", "--period", 3, "--size", 3, "--proof", "p", "--json")
    assert (none.status, none.json["status"]) == (0, "none")
    assert "no period-3 oscillator within 3x3" in lifesearch("verify", "p").out
    claim = tmp_path / "p/pattern.rle"
    honest = claim.read_text()
    for period in ("2", '"3"'):
        claim.write_text(honest.replace('"period": 3', f'"period": {period}'))
        assert lifesearch("verify", "p", "--json").json["verified"] is False


def test_a_proof_that_a_completion_is_the_smallest(lifesearch):
    search = "a * *\n* 1 *\n* * -a\n"
    found = lifesearch(
        "find", "template", "-", "--period", 1, "--smallest", "--proof", "p", "--json", stdin=search
    )
    assert (found.json["apgcodes"], found.json["optimal"]) == (["xs4_33"], True)
    assert "at most 3 cells" in lifesearch("verify", "p").out


def test_no_proof_is_claimed_where_only_a_loose_pair_fits(lifesearch, tmp_path):
    outcome = lifesearch("find", "still-life", "--size", "5x2", "--population", 8, "--proof", "p")
    assert outcome.status == 3
    assert "several objects" in outcome.err
    assert not (tmp_path / "p").exists()


def test_an_outside_solver_can_use_the_formula(lifesearch, tmp_path):
    assert lifesearch("find", "oscillator", "--size", 3, "--dimacs", "f.cnf").status == 0
    formula = CNF(from_file=str(tmp_path / "f.cnf"))
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert solver.solve()
        model = set(solver.get_model())
    table = [list(map(int, line.split()[2:])) for line in formula.comments if line.startswith("c cell ")]
    cells = {(x, y) for variable, generation, x, y in table if generation == 0 and variable in model}
    assert step(cells, LIFE, 2) == cells != step(cells, LIFE)


def test_generations_that_do_not_repeat_are_given_too(lifesearch):
    result = lifesearch("find", "template", "-", "--json", stdin="a 0\n0 0\n\n0 0\n0 1'\n").json
    assert [(each["x"], each["y"]) for each in result["chains"][0]] == [(1, 1)]


def test_out_of_time_is_undecided(lifesearch):
    outcome = lifesearch("find", "oscillator", "--period", 19, "--timeout", 0.2, "--json")
    assert (outcome.status, outcome.json["status"]) == (3, "unknown")


def test_bad_input(lifesearch):
    assert lifesearch("find", "oscillator", "--proof", "p").refused("needs --size")
    assert lifesearch("find", "template", "absent.cells", "--period", 2).refused("absent.cells")


def test_fill_finds_the_missing_periods(lifesearch):
    outcome = lifesearch("catalog", "periods", "--rule", "B2/S34H", "--fill", "2..4", "--json")
    assert (outcome.status, [row["period"] for row in outcome.lines]) == (0, [2, 3, 4])
    assert outcome.lines[0]["smallest"]["origin"] == "find"


def test_fill_hunts_for_the_long_periods_of_an_open_range(lifesearch):
    outcome = lifesearch("catalog", "periods", "--rule", "HighLife", "--fill", "..13", "--timeout", 6)
    assert outcome.status == 3 and "Traceback" not in outcome.err


def test_fill_says_when_time_ran_out(lifesearch):
    assert lifesearch("catalog", "periods", "--rule", "B2/S34H", "--fill", 41, "--timeout", 0.2).status == 3


def test_none_says_that_it_is_about_one_object(lifesearch):
    told = lifesearch("find", "still-life", "--size", "5x2", "--population", 8).out
    assert "no still life of 8 cells within 5x2 in B3/S23 that is one object" in told


def test_a_model_that_is_an_answer_is_not_called_several_objects(lifesearch, monkeypatch):
    monkeypatch.setattr("lifesearch.search.periodic.problem.PeriodicProblem.is_too_fast", True)
    outcome = lifesearch("find", "still-life", "--size", 2, "--proof", "p")
    assert outcome.status == 1 and "the search was wrong" in outcome.err


def test_a_model_with_a_thinner_phase_is_not_called_several_objects(lifesearch):
    outcome = lifesearch(
        "find", "oscillator", "--size", 4, "--symmetry", "D4X", "--population", 8, "--proof", "p"
    )
    assert outcome.status == 3 and "8 cells in one phase and fewer in another" in outcome.err


@pytest.mark.parametrize(
    "line",
    [
        "oscillator --size 4x4 --symmetry D4+",
        "still-life --size 4x4 --population 6 --symmetry D4+",
        "spaceship --size 6x8 --period 4 --shift 0,2 --glide",
    ],
)
def test_none_with_a_symmetry_speaks_only_of_the_centre(lifesearch, line):
    """The blinker, the beehive and the lightweight spaceship fit, but off centre."""
    words = "symmetry about the box's centre"
    assert words in lifesearch("find", *line.split(), "--proof", "p").out
    assert words in lifesearch("verify", "p").out


@pytest.mark.parametrize(
    "line", ["find oscillator --limit 2", "father r-pentomino -g 2", "orphan 3o$3o$3o! --rule B2/S"]
)
def test_a_finished_run_repeats_its_answer(lifesearch, line):
    first, again = (lifesearch(*line.split(), "--json", "--resume").json for _ in range(2))
    assert again["patterns"] == first["patterns"] != []
    lifesearch(*line.split(), "--checkpoint", "run.json")
    assert lifesearch(*line.split(), "--checkpoint", "run.json", "--resume", "--seed", 1).refused("seed is 0")


@pytest.mark.parametrize("line", ["find still-life", "father glider"])
def test_a_quick_run_leaves_no_checkpoint(lifesearch, line, tmp_path, monkeypatch):
    monkeypatch.setattr("lifesearch.workers.checkpoint._SECONDS_WORTH_RESUMING", 3600)
    assert lifesearch(*line.split(), "--no-save", "--catalog", tmp_path / "new" / "c.db").status == 0
    assert not (tmp_path / "new").exists()


def test_a_range_of_periods(lifesearch):
    asked = "find", "oscillator", "--period", "2..4", "--size", 4
    result = lifesearch(*asked, "--json").json
    assert (result["periods"], result["periods_ruled_out"], len(result["patterns"])) == ([2], [3, 4], 1)
    words = lifesearch(*asked).out
    assert "Found 1 period of 3: 2." in words
    assert "no period-3 oscillator within 4x4 in B3/S23 that is one object, nor one of period 4" in words
    for option in ("--proof", "--dimacs"):
        assert "one period" in lifesearch(*asked, option, "out").err


def test_the_largest_says_what_it_counted_and_has_a_proof(lifesearch):
    one = lifesearch("find", "still-life", "--size", 5, "--largest").out
    assert "12 cells" in one and "that is one object has more cells" in one and "--several" in one
    found = lifesearch("find", "still-life", "--size", 5, "--largest", "--several", "--proof", "p", "--json")
    assert (found.json["patterns"][0]["population"], found.json["optimal"]) == (16, True)
    assert "17 or more cells in each phase" in lifesearch("verify", "p").out


def test_each_answer_of_a_range_of_rules_is_shown_and_stored_in_its_own(lifesearch, tmp_path):
    command = ("find", "oscillator", "--size", 3, "--rule", "B3/S..B34/S123", "--all")
    result = lifesearch(*command, "--json").json
    assert len(set(result["rules"])) > 1 and result["rule"] == "B3/S..B34/S123"
    assert [str(parse(each["rle"]).rule) for each in result["patterns"]] == result["rules"]
    stored = map(json.loads, lifesearch("catalog", "list", "--origin", "mine", "--json").out.splitlines())
    assert sorted(each["rule"] for each in stored) == sorted(result["rules"])
    assert "That file holds only" in lifesearch(*command, "-o", "all.rle").out
    for each in parse_all((tmp_path / "all.rle").read_text()):
        assert step(set(each.pattern), each.rule, 2) == set(each.pattern)


def test_a_ship_on_stripes_is_shown_on_a_torus_and_stored_as_such(lifesearch):
    found = lifesearch("find", "spaceship", "--speed", "(2,0)c/2", "--size", "12x9", "--background", "o$b!")
    assert "off the background" in found.out
    ship = lifesearch("classify", "-", "--json", "--no-save", stdin=found.out).json
    assert (ship["kind"], ship["period"], ship["rule"]) == ("spaceship", 2, "B3/S23:T20,18")
    assert lifesearch("catalog", "list", "--origin", "mine", "--json").json["rule"] == ship["rule"]


def test_none_names_every_constraint(lifesearch):
    bounds = ("--min-population", 5, "--max-change", 3, "--max-growth", 1, "--several")
    said = lifesearch("find", "oscillator", "--size", 3, "--rule", "Life..HighLife", *bounds).out
    assert "of at least 5 cells within 3x3 with at most 3 cells changed and 1 cell gained" in said
    assert "in any rule from B3/S23 to B36/S23 (as one object or several)" in said


@pytest.mark.parametrize(
    "options",
    [("--period", "9-200"), ("--rule", "Life..HighLife"), ("--background", "o$b!"), ("--max-decay", 0)],
)
def test_what_has_no_proof_is_refused_before_the_search(lifesearch, options):
    outcome = lifesearch("find", "oscillator", "--size", 20, "--proof", "p", *options)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1) and "--proof" in outcome.err


@pytest.mark.parametrize(
    ("options", "is_satisfiable"),
    [
        (("--size", 2), False),
        (("--size", 2, "--rule", "B/S..B2345/S0123"), True),
        (("--size", 3, "--max-change", 3), False),
        (("--size", "4x3", "--rule", "B1/S2346", "--background", "o$b!"), True),
    ],
)
def test_the_formula_has_the_constraints(lifesearch, tmp_path, options, is_satisfiable):
    assert lifesearch("find", "oscillator", *options, "--dimacs", "f.cnf").status == 0
    with Solver(bootstrap_with=CNF(from_file=str(tmp_path / "f.cnf")).clauses) as solver:
        assert solver.solve() is is_satisfiable


def test_completions_that_differ_only_in_exempt_cells_are_all_listed(lifesearch, tmp_path):
    (tmp_path / "t.txt").write_text("1 1 0 0 0\n1 1 0 0 0\n\n1 1 0 0 *'\n1 1 0 *' *'\n")
    answer = lifesearch("find", "template", "t.txt", "--all", "--json").json
    assert (len(answer["patterns"]), answer["complete"]) == (2**3, True)


def test_all_the_largest_are_listed_when_the_bound_is_reached(lifesearch):
    options = "--size", 6, "--max-population", 9, "--largest", "--all", "--json"
    largest = lifesearch("find", "still-life", *options).json
    # One of the ten still lifes of nine cells is 7 wide.
    assert (len(largest["patterns"]), largest["complete"], largest["optimal"]) == (9, True, True)
