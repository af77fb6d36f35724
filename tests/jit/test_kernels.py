"""Kernels of a small package, called from fresh processes, since that is when a cache is read."""

import os
import subprocess
import sys

import numpy as np
import pytest

from lifesearch.analysis.kernel_arrays import kernels

SOURCES = {
    "__init__": "",
    "deep": "FACTOR = 2",
    "shallow": "from sample import (\n    deep,\n)\nFACTOR = deep.FACTOR",
    "tuples": """
from typing import NamedTuple
Inner = NamedTuple("Inner", [("grid", object), ("is_on", bool)])
Outer = NamedTuple("Outer", [("first", int), ("inner", Inner), ("row", object)])
""",
    "loops": """
import math, numpy
from lifesearch.jit.decorator import kernel
from sample.shallow import FACTOR

@kernel()
def alone(numbers):
    return numbers[3] * FACTOR

@kernel()
def nested(outer, last):
    outer.row[1] = outer.first * 1000 + outer.inner.grid[1, 0] * 100 + outer.inner.is_on * 10 + last

@kernel()
def needs_a_symbol(numbers):
    return math.gamma(numbers[5] + 0.0)

@kernel(allocates=True)
def allocating(numbers):
    made = numpy.empty(1, numpy.int64)
    made[0] = numbers[7]
    return made
""",
}
CALL = """
import sys, numpy
from lifesearch.jit import compiling
from lifesearch.jit.kernels import Kernels
compiled = []
compiling.listeners.append(compiled.append)
for name in sys.argv[1:]:
    print(int(numpy.sum(getattr(Kernels("sample.loops"), name)(numpy.arange(9)))))
print("compiled" if compiled else "loaded", "numba" if "numba" in sys.modules else "alone")
"""
EVERY_KIND, ANSWERS = ("alone", "needs_a_symbol", "allocating"), ["6", "24", "7"]


@pytest.fixture
def python(tmp_path):
    (tmp_path / "sample").mkdir()
    for name, text in SOURCES.items():
        (tmp_path / "sample" / f"{name}.py").write_text(text)

    def run(program, *arguments):
        variables = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [
            sys.executable,
            "-W",
            "error",
            "-c",
            f"import sys; sys.dont_write_bytecode = True\n{program}",
        ]
        return subprocess.check_output([*command, *arguments], env=variables, cwd=tmp_path, text=True).split()

    return run


def test_each_kind_of_kernel_is_kept_and_a_damaged_file_is_mended(python, tmp_path):
    assert python(CALL, *EVERY_KIND) == [*ANSWERS, "compiled", "numba"]
    for kept in tmp_path.rglob("*.bin"):
        kept.write_bytes(kept.read_bytes()[:-100])
    assert python(CALL, *EVERY_KIND) == [*ANSWERS, "compiled", "numba"]
    assert python(CALL, *EVERY_KIND) == [*ANSWERS, "loaded", "numba"]
    assert python(CALL, "alone") == ["6", "loaded", "alone"]
    (tmp_path / "sample" / "deep.py").write_text("FACTOR = 3")
    assert python(CALL, "alone") == ["9", "compiled", "numba"]


def test_named_tuples_are_passed_without_numba(python):
    program = """
import numpy
from lifesearch.jit.kernels import Kernels
from sample.tuples import Inner, Outer
outer = Outer(7, Inner(numpy.arange(6).reshape(2, 3)[:, ::2], True), numpy.zeros(2, numpy.uint16))
Kernels("sample.loops").nested(outer, 5)
print(outer.row[1], "numba" in sys.modules)
"""
    assert (python(program), python(program)) == (["7315", "True"], ["7315", "False"])


@pytest.mark.parametrize("broken", ["link", "build"])
def test_plain_numba_takes_over_when_the_cache_fails(python, broken):
    assert python(f"sys.modules['lifesearch.jit.{broken}'] = None\n{CALL}", *EVERY_KIND)[:3] == ANSWERS


def test_real_kernels_run_under_plain_numba_too(python):
    program = """
sys.modules["lifesearch.jit.cache"] = None
import lifesearch
from lifesearch import Budget, Pattern
print(lifesearch.eden("3x3", budget=Budget(jobs=1)).status)
print(lifesearch.father(Pattern([(0, 0)]), budget=Budget(jobs=1)).status)
"""
    assert python(program) == ["none", "found"]


def test_compiling_finishes_and_is_kept_under_a_short_timeout(python):
    program = """
import numpy, lifesearch.jit.cache, lifesearch.jit.link
from lifesearch import Budget
from lifesearch.jit import compiling
from lifesearch.jit.kernels import Kernels
from lifesearch.workers.pool import Pool

def task():
    import time
    compiling.listeners.append(lambda started: time.sleep(1.5 * started))
    return Kernels("sample.loops").alone(numpy.arange(9))

stages = set()
with Pool(Budget(timeout=1), lambda progress: stages.add(progress.stage.split(",")[0])) as pool:
    print(pool.call(task), *stages)
"""
    assert python(program) == ["6", "compiling"]
    assert python(CALL, "alone") == ["6", "loaded", "alone"]


def test_each_kind_of_array_gets_code_of_its_own():
    series = np.arange(120) % 10
    assert [kernels.least_lag(each) for each in (series, series[::2], series.astype(np.int8))] == [10, 5, 10]
