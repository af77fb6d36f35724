"""Every public function takes what a command takes, and refuses a wrong type by name."""

import inspect
import io
import json
import pickle
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import lifesearch as life
from lifesearch.core.arguments import AnyDocument, kinds_of

GLIDER = life.parse("bo$2bo$3o!").pattern
BLOCK = life.parse("2o$2o!").pattern
METHODS = [name for name, each in inspect.getmembers(life.Catalog, inspect.isfunction) if name[0] != "_"]
FUNCTIONS = [name for name in life.__all__ if not isinstance(getattr(life, name), type)]
# `select` serves the commands' own lists, and takes a type that is not public.
EVERY = [*FUNCTIONS, *(f"Catalog.{name}" for name in METHODS if name != "select"), "Budget", "Checkpoint"]


def parameters(name):
    return inspect.signature(function_called(name)).parameters


def function_called(name):
    owner, _, name = name.rpartition(".")
    return getattr(life.Catalog if owner else life, name)


def classes_in(hint):
    for kind, parts in kinds_of(hint).items():
        yield kind
        if kind.__name__ != "Callable":
            yield from (each for part in parts for each in classes_in(part))


@pytest.mark.parametrize("name", EVERY)
def test_a_wrong_type_is_refused_by_name_in_every_argument(name):
    class Wrong:
        pass

    every = parameters(name)
    with life.Catalog() as catalog:
        right = {str: "block", int: 1, life.Catalog: catalog, inspect.Parameter.empty: catalog}
        needed = {
            key: next((right[kind] for kind in kinds_of(each.annotation) if kind in right), [])
            for key, each in every.items()
            if each.default is each.empty and each.kind is each.POSITIONAL_OR_KEYWORD
        }
        for key, each in every.items():
            if key == "self" or each.kind is each.VAR_KEYWORD:
                continue
            call = partial(function_called(name), **needed | {key: Wrong()})
            if each.kind is each.VAR_POSITIONAL:
                call = partial(function_called(name), catalog, Wrong())
            with pytest.raises(life.InputError, match=f"^{key} must be .*, not a Wrong$") as caught:
                call()
            assert isinstance(caught.value, TypeError)


@pytest.mark.parametrize("name", EVERY)
def test_every_argument_for_a_pattern_or_a_rule_takes_text(name):
    for key, each in parameters(name).items():
        classes = set(classes_in(each.annotation))
        if classes & {life.Pattern, life.Patch, life.Document} and key not in ("what", "paths"):
            assert AnyDocument in classes, f"add Given to the annotation of {key}"
        if key == "rule":
            assert {str, life.Rule} <= classes


def written(function, suffix):
    def call(source, path):
        function(source, path.with_suffix(suffix))
        return [line for line in path.with_suffix(suffix).read_text().splitlines() if line[0] != "#"]

    return call


def told(result):
    return json.loads(json.dumps(result.to_json())) | {"seconds": 0}


def added(source, path):
    with life.Catalog(path) as catalog:
        catalog.add(source)
        return [each.id for each in catalog.entries(origin="mine")]


def refusal(function, *arguments):
    with pytest.raises(life.LifeSearchError) as caught:
        function(*arguments)
    return str(caught.value)


TAKERS = {
    "Catalog.add": added,
    "classify": lambda each, _: told(life.classify(each)),
    "classify_all": lambda each, _: [told(one) for one in life.classify_all([each, (each, "B36/S23")])],
    "father": lambda each, _: life.father(each, margin=0, count=True).count,
    "find_catalyst": lambda each, _: refusal(life.find_catalyst, each),
    "find_stator": lambda each, _: refusal(life.find_stator, each),
    "orphan": lambda each, _: told(life.orphan(each)),
    "prove": lambda each, path: refusal(
        life.prove, life.Patch(BLOCK.grid()) if each is BLOCK else each, path
    ),
    "run": lambda each, _: life.run(each, 1, "B2/S").pattern,
    "show": lambda each, _: life.show(each) or sys.stdout.getvalue(),
    "to_rle": lambda each, _: life.to_rle(each),
    "write": written(life.write, ".rle"),
    "write_father_dimacs": written(life.write_father_dimacs, ".cnf"),
    "write_picture": written(life.write_picture, ".svg"),
}


def test_no_function_that_takes_a_pattern_is_left_out():
    firsts = {name: [each for key, each in parameters(name).items() if key != "self"][:1] for name in EVERY}
    takers = {name for name in EVERY for each in firsts[name] if AnyDocument in classes_in(each.annotation)}
    assert takers == set(TAKERS)


@pytest.mark.parametrize("name", TAKERS)
def test_a_pattern_may_be_given_in_any_way(name, tmp_path):
    life.write(BLOCK, file := tmp_path / "a block.rle")
    answers = []
    for number, source in enumerate([BLOCK, "block", "2o$2o!", "xs4_33", file, str(file), life.read(file)]):
        with redirect_stdout(io.StringIO()):
            answers.append(TAKERS[name](source, tmp_path / str(number)))
    assert answers[0] and answers == answers[:1] * 7


def test_a_documents_rule_applies_unless_one_is_given():
    seeds = life.parse("x = 2, y = 1, rule = B2/S\n2o!")
    assert life.run(seeds, 1).population == life.run(seeds, 1, None).population == 4
    assert life.run(seeds, 1, "Life").population == 0
    assert "B2/S" in life.to_rle(seeds) and "B36/S23" in life.to_rle(seeds, rule="HighLife")
    high = life.Document.of(BLOCK, "HighLife")
    assert [str(each.rule) for each in life.classify_all([high, (high, "Life")])] == ["B36/S23", "B3/S23"]
    # The text's own rule need not be one that can be run.
    assert life.run("x = 3, y = 1, rule = Unheard\n3o!", 1, "Life").population == 3


def test_father_takes_a_documents_box_and_mask_as_the_command_does(lifesearch):
    target, mask = "x = 3, y = 3\n$bo!", "???\n?O?\n???"
    counts = [life.father(target, margin=0, count=True, mask=each).count for each in (None, mask)]
    assert counts[0] > counts[1] > 0
    assert (
        counts[1]
        == lifesearch("father", target, "--margin=0", "--count", "--mask", mask, "--json").json["count"]
    )
    assert isinstance(life.father("O?\n.O").patterns[0], life.Patch)


def test_a_template_a_background_and_a_region_may_be_text(tmp_path):
    (file := tmp_path / "template.cells").write_text("O?\n??\n")
    for template in ("O?\n??", file, str(file), life.read(file)):
        assert life.find(template, period=1).patterns == (BLOCK,)
    formulas = [
        life.write_find_dimacs("still-life", tmp_path / "f.cnf", size=4, background=tile).clauses
        for tile in ("x = 1, y = 2\no!", life.Patch([[1], [0]]))
    ]
    assert formulas[0] == formulas[1]
    eater = life.find_catalyst("bo$2bo$3o3$4b4+$4b4+$4b4+$4b4+!")
    assert eater.status is life.Status.FOUND


def test_a_name_may_stand_for_an_entry_and_one_path_for_a_list(tmp_path):
    life.write("x = 4, y = 3\n4o$o2bo$3bo!", file := tmp_path / "own.rle")
    with life.Catalog() as catalog:
        assert life.import_patterns(catalog, str(file), rule=life.Rule.parse("Life")).new == 1
        (entry,) = catalog.entries(origin="mine")
        assert life.lineage(catalog, entry.id) == [(0, entry)]
        assert life.classify(entry.id).population == 7
        catalog.remove(entry.id)
        assert not catalog.entries(origin="mine")
        assert "no entry" in refusal(life.lineage, catalog, entry.id)


def test_numpys_numbers_reach_no_json_checkpoint_or_catalog(tmp_path):
    one, three = np.int64(1), np.uint8(3)
    budget = life.Budget(timeout=np.float32(60), jobs=one, seed=three)
    given = {"budget": budget, "checkpoint": life.Checkpoint(tmp_path, np.False_)}
    results = [
        life.father(GLIDER, generations=one, margin=one, box=life.Box(*np.array([0, 0, 3, 3])), **given),
        life.eden((three, three), "B2/S", limit=one, **given),
        life.find("oscillator", size=np.array([3, 3]), period=np.int32(2), smallest=np.True_, **given),
    ]
    assert {told(each)["status"] for each in results} == {"found"}
    assert told(life.classify("block", max_generations=three, budget=budget))["population"] == 4
    assert json.dumps(life.run(life.Document.of(GLIDER).shifted(one, one), three).generation) == "3"
    with life.Catalog() as catalog:
        catalog.add(*results, seed=three)
        mine = catalog.entries(origin="mine", limit=np.int64(2))
        assert [json.loads(each.to_line()) and each.finds[0].seed for each in mine] == [3, 3]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: life.classify("-"), "only a command reads standard input"),
        (lambda: life.classify(Path("glider")), "glider: No such file"),
        (lambda: life.classify("glidr"), "not a file, a name in the catalog"),
        (lambda: life.classify(np.eye(3)), "use Pattern.from_grid"),
        (lambda: life.classify("O?\nOO"), "don't-care"),
        (lambda: life.father(GLIDER, generations=1.5), "generations must be a whole number, not 1.5"),
        (lambda: life.father(GLIDER, smallest="no"), "smallest must be True or False"),
        (lambda: life.father(GLIDER, steps=2), "father: .*'steps'"),
        (lambda: life.write_find_dimacs("oscillator", "f.cnf", width="3"), "width must be"),
        (lambda: life.Rule.parse(3), "rule must be a Rule or text, not 3"),
    ],
)
def test_what_is_refused_and_why(call, cause):
    with pytest.raises(life.InputError, match=cause):
        call()


def test_a_second_pattern_is_a_warning_at_the_callers_line(tmp_path):
    life.write(["block", "glider"], file := tmp_path / "two.rle")
    assert [each.pattern.population for each in life.read_all(file)] == [4, 5]
    with pytest.warns(life.InputWarning, match="only the first") as caught:
        assert life.classify(file).apgcode == "xs4_33"
    assert caught[0].filename == __file__


def test_a_run_never_wraps_at_64_bits():
    far = 2**63 - 3
    assert life.run(GLIDER.shifted(far, far), 8).box == (far + 2, far + 2, 3, 3)
    assert "past the limit" in refusal(life.run, GLIDER.shifted(far, 0) | GLIDER.shifted(-far, 0), 8)


def test_the_functions_can_be_sent_to_other_processes():
    assert all(pickle.loads(pickle.dumps(each)) is each for each in map(function_called, FUNCTIONS))


def test_pairs_may_be_text_as_a_csv_reader_gives_them():
    assert life.Pattern([("1", "-2")]) == life.Pattern([(1, -2)])


@pytest.mark.parametrize("call", [life.classify, lambda given: life.run(given, 1)])
def test_a_boundary_cell_that_would_kill_is_not_run(call):
    with pytest.raises(life.InputError, match="a boundary cell"):
        call("x = 4, y = 2, rule = LifeHistory\nF2A$.2A!")
