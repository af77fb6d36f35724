"""Promises about the package as a whole."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

import lifesearch as library
from lifesearch.cli.main import cli

PACKAGE = Path(library.__file__).parent
# Each may import only those before it.
LAYERS = [
    "core",
    "jit",
    "workers",
    "simulate",
    "formats",
    "sat",
    "check",
    "analysis",
    "search",
    "render",
    "catalog",
    "report",
    "cli",
]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}".split(".") for each in node.names)
        elif isinstance(node, ast.Import):
            yield from (each.name.split(".") for each in node.names)


def commands(command=cli, words=()):
    yield words, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), (*words, name))


def python(program, **variables):
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, text=True, env={**os.environ, **variables})


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for path in (PACKAGE / layer).rglob("*.py"):
        inner = [name for name in imported_by(path) if name[0] == "lifesearch" and name[1:2] != []]
        upward = [name for name in inner if name[1] not in allowed + library.__all__ * (layer == "cli")]
        assert not upward, path


def test_the_commands_use_little_but_the_public_library():
    names = [name for path in (PACKAGE / "cli").glob("*.py") for name in imported_by(path)]
    private = {name[-1] for name in names if name[0] == "lifesearch" and len(name) > 2 and name[1] != "cli"}
    # Each command has a report of its own.
    private = {name for name in private if not name.endswith("Report")}
    assert len(private) <= 14 and not private & set(library.__all__), sorted(private)


def test_the_checker_shares_no_code_with_the_searches():
    program = "import sys, pkgutil, importlib, lifesearch.check as c\n"
    program += (
        "for each in pkgutil.iter_modules(c.__path__): importlib.import_module(f'{c.__name__}.{each.name}')\n"
    )
    loaded = [
        each.split(".")[1:]
        for each in python(f"{program}print(*sys.modules)").split()
        if each.startswith("lifesearch.")
    ]
    assert {".".join(each) for each in loaded if each[0] not in ("check", "core", "formats", "workers")} == {
        *("jit", "jit.compiling", "sat", "sat.solver", "simulate", "simulate.plain")
    }


def test_one_module_owns_pysat():
    owners = [path for path in PACKAGE.rglob("*.py") if any(name[0] == "pysat" for name in imported_by(path))]
    assert owners == [PACKAGE / "sat" / "solver.py"]


def test_every_public_name_is_there_and_documented():
    page = (PACKAGE.parent / "docs" / "library.md").read_text("utf-8")
    for name in library.__all__:
        assert getattr(library, name).__name__ == name
        assert f"`{name}" in page, name
    with pytest.raises(AttributeError):
        library.nothing  # noqa: B018


def test_one_module_calls_the_compiler():
    compilers = [path for path in PACKAGE.rglob("*.py") if "njit" in path.read_text("utf-8")]
    assert compilers == [PACKAGE / "jit" / "decorator.py"]


def test_help_loads_nothing_heavy():
    program = "import sys; from lifesearch.cli.main import run; run(['--help']); print(*sys.modules)"
    assert not {"numpy", "numba", "pysat", "rich", "networkx"} & set(python(program).split())


def test_every_help_has_an_example():
    for words, command in commands():
        assert "Example" in command.help and " ".join(["lifesearch", *words]) in command.help, words


def test_version_and_completion(as_process):
    assert as_process("--version").out.startswith("lifesearch 0.")
    typed = {"_LIFESEARCH_COMPLETE": "bash_complete", "COMP_WORDS": "lifesearch eden --sy", "COMP_CWORD": "2"}
    assert python("from lifesearch.cli.main import main; main()", **typed) == "plain,--symmetry\n"


@pytest.mark.parametrize(
    "line", ["eden --size 4x4 --rule B2/S", "father glider", "find still-life --size 3x3", "census --soups 9"]
)
def test_workers_start_under_spawn(line):
    arguments = [*line.split(), "--json", "--jobs", "2"]
    program = "import multiprocessing; multiprocessing.set_start_method('spawn')\n"
    program += f"from lifesearch.cli.main import run; raise SystemExit(run({arguments}))"
    spawned = python(program)
    assert '"status": "found"' in spawned or '"soups": 9' in spawned
