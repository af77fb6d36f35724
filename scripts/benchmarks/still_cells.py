"""Searches for still cells round a given pattern: catalysts and stators, as whole processes."""

from collections.abc import Iterator

from benchmarks.harness import FOUND, HALF_A_MINUTE, Check, Row, Setup, says

EATER = "xs7_178c"
# A glider, and 8x8 marked cells in its way.
DRAWN = "bo$2bo$3o2$" + "4b8+$" * 8 + "!"
# The burloaferimeter's rotor, in a stator of 31 cells.
FAT_BURLOAFERIMETER = "4b2ob2o$2o3bobo$o2bobobo$2b2o3bob2obo$7bobob2o$2b5o$bo$2b3o$4bo!"


def _smallest_has(cells: int) -> Check:
    return lambda run: run.json["optimal"] and run.json["patterns"][0]["population"] == cells


def measure_catalysts(setup: Setup) -> Iterator[Row]:
    yield setup.sample(
        *("find", "catalyst", "glider", "--size", 6, "--smallest", "--json"),
        check=lambda run: run.json["optimal"] and run.json["catalysts"][0]["apgcode"] == EATER,
    ).row("smallest catalyst for a glider in 6x6", 10)
    yield setup.sample(
        *("find", "catalyst", "glider", "--size", 6, "--all", "--json"),
        check=says("found", complete=True),
        seeds=HALF_A_MINUTE,
    ).row("every catalyst for a glider in 6x6")
    yield setup.sample(
        *("find", "catalyst", "r-pentomino", "--size", 6, "--limit", 10, "--json"), check=FOUND
    ).row("10 outcomes for the R-pentomino in 6x6")
    yield setup.sample(
        *("find", "catalyst", DRAWN, "--within", 2, "--json"), check=says("none"), seeds=HALF_A_MINUTE
    ).row("no catalyst in 8x8 marked cells that recovers from a glider within 2")


def measure_stators(setup: Setup) -> Iterator[Row]:
    for name, given in (("its own stator", "burloaferimeter"), ("a fatter one", FAT_BURLOAFERIMETER)):
        sample = setup.sample("find", "stator", given, "--smallest", "--json", check=_smallest_has(28))
        yield sample.row(f"smallest burloaferimeter, from {name}", 10)
    sample = setup.sample("find", "stator", "58P37", "--smallest", "--json", check=_smallest_has(58))
    yield sample.row("smallest stator of a period-37 hassler")
