"""Periodic searches beside Logic Life Search, as whole processes, over several seeds."""

from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean
from typing import NamedTuple

from benchmarks.harness import FOUND, MEMORY, MINUTES, Figure, Row, Run, Setup, median, says
from benchmarks.lls import lls


class Task(NamedTuple):
    name: str
    ours: str
    # LLS is also told that a shorter period is no answer, or it gives a block or nothing at all.
    theirs: str
    status: str = "found"
    within: float | None = None


TASKS = [
    Task("c/3 ship in 16x6", "spaceship --period 3 --shift 0,1 --size 16x6", "-b 16 6 -s p3 y1 -c"),
    Task("p3 in 10x10", "oscillator --period 3 --size 10", "-b 10 10 -s p3 -c"),
    Task("p5 in 14x14 D8", "oscillator --period 5 --size 14 --symmetry D8", "-b 14 14 -s p5 -s D8 -c"),
    Task("p4 in 8x8 D2/", "oscillator --period 4 --size 8 --symmetry D2/", "-b 8 8 -s p4 -s D2/ -c 0 2"),
    Task("p4 in 8x8, no hint", "oscillator --period 4 --size 8", "-b 8 8 -s p4 -c 0 2", within=10),
    Task(
        "no p4 in 12x12 D4+",
        "oscillator --period 4 --size 12 --symmetry D4+",
        "-b 12 12 -s p4 -s D4+ -c 0 2",
        "none",
    ),
]


def measure_beside_lls(setup: Setup) -> Iterator[Row]:
    seeds, patience = (range(1), 45) if setup.quick else (range(3), 65)
    setup.warm_up("find", "oscillator", "--period", 4, "--size", 6)
    ratios = []
    for task in TASKS:
        sample, peer = setup.sample("find", *task.ours.split(), "--json", check=says(task.status)), ""
        if setup.lls:
            outcomes = [
                lls(setup.lls, *task.theirs.split(), f"--parameters=--seed={seed}", timeout=patience)
                for seed in seeds
            ]
            theirs = median(outcomes, lambda each: each.seconds)
            peer = str(theirs)
            if sample.right:
                ratios.append(theirs.seconds / sample.typical.seconds)
        yield sample.row(task.name, task.within, peer=peer)
    if len(ratios) == len(TASKS):
        alike = [ratio for ratio, task in zip(ratios, TASKS, strict=True) if not task.within]
        for name, mean in (
            ("these", geometric_mean(ratios)),
            ("all but the unhinted one", geometric_mean(alike)),
        ):
            yield Row(f"geometric mean of {name}", f"{mean:.1f} times as fast", "LLS", "6 times", mean >= 6)


def measure_long_periods(setup: Setup) -> Iterator[Row]:
    for period in (22, 30, 36, 46):
        sample = setup.sample("find", "oscillator", "--period", period, "--json", check=FOUND)
        yield sample.row(f"period {period}, with no hint", 30)


def measure_hunt(setup: Setup) -> Iterator[Row]:
    setup.warm_up("find", "oscillator", "--period", 30)
    sample = setup.sample("find", "oscillator", "--period", "9..200", "--json", check=FOUND, seeds=MINUTES)
    periods = Figure(lambda run: len(run.json["periods"]), "{:.0f} periods", more_is_better=True)
    yield sample.row(
        "periods 9..200 in 300 s", figure=periods, target="15 periods", met=lambda run: periods.of(run) >= 15
    )
    # The figure is that of the largest process, and there are three.
    yield sample.row("periods 9..200, memory of a process", 333, figure=MEMORY)


def measure_densest(setup: Setup) -> Iterator[Row]:
    for side, cells in ((7, 28), (8, 36), (9, 43)):
        options = f"still-life --size {side} --largest --several"
        sample = setup.sample("find", *options.split(), "--json", check=partial(_is_optimal, cells))
        yield sample.row(f"densest still life in {side}x{side}, proved", 30)


def _is_optimal(cells: int, run: Run) -> bool:
    return bool(run.json["optimal"] and run.json["patterns"][0]["population"] == cells)


def measure_constraints(setup: Setup) -> Iterator[Row]:
    for name, options in {
        "c/5 diagonal ship in 5x5, in any isotropic rule with B2a": (
            "spaceship --speed c/5d --size 5 --rule B2a/S..B2345678/S012345678"
        ),
        "2c/2 ship on zebra stripes in 12x9": "spaceship --speed (2,0)c/2 --size 12x9 --background o$b!",
        "p3 in 10x10 with at most 2 cells changed": "oscillator --period 3 --size 10 --max-change 2",
    }.items():
        yield setup.sample("find", *options.split(), "--json", check=FOUND).row(name, 30)


def _still_lifes(setup: Setup, cells: int, count: int, within: int | None = None) -> Iterator[Row]:
    yield setup.sample(
        *("find", "still-life", "--population", cells, "--all", "--json"),
        check=lambda run: run.json["complete"] and len(run.json["patterns"]) == count,
    ).row(f"all {count} still lifes of {cells} cells", within)


measure_still_lifes_10 = partial(_still_lifes, cells=10, count=25, within=30)
measure_still_lifes_12 = partial(_still_lifes, cells=12, count=121)
