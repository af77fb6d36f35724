"""Gardens of Eden. The plain sweep is one incremental SAT call per candidate, at its rate in this run."""

import time
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np
from benchmarks.harness import FOUND, MINUTES, Check, Row, Run, Sample, Setup, says

from lifesearch import Box, Rule, Symmetry
from lifesearch.search.eden.tester import Tester

CORES = 2


def measure_first_run(setup: Setup) -> Iterator[Row]:
    yield _eden(setup, "10x10", cold=True).row("`eden --size 10x10`, first run", 45)


def measure_main(setup: Setup) -> Iterator[Row]:
    # Its time varies most with the seed, so it gets more of them.
    yield _box(setup, "10x10", 10, 1, f"plain sweep {plain_sweep_seconds() / 3600:.1f} h", seeds=21)
    yield setup.sample("--help", seeded=False).row("`--help`", 0.2)


def _boxes(boxes: dict[str, int | None], setup: Setup) -> Iterator[Row]:
    setup.warm_up("eden", "--size", "8x20")
    for options, seconds in boxes.items():
        yield _box(setup, options, seconds, 4)


# Each box has its target in seconds.
measure_boxes_square = partial(_boxes, {"11x11": 5, "12x12": 5, "12x12 --symmetry C1": 5})
measure_boxes_large = partial(_boxes, {"20x20": 5, "100x100": 5})
measure_boxes_9x13 = partial(_boxes, {"9x13": 30, "13x9": 30})
measure_boxes_8x15 = partial(_boxes, {"8x15": 30, "15x8": 30})
measure_boxes_7x20 = partial(_boxes, {"7x20": 30, "20x7": 30})
measure_boxes_6x32 = partial(_boxes, {"6x32": 30, "32x6": 30})
measure_boxes_tight = partial(_boxes, {"8x14": 90, "11x10": 90})
measure_boxes_highlife = partial(_boxes, {"12x12 --rule HighLife": 15, "14x14 --rule HighLife": None})
measure_boxes_shortlist = partial(_boxes, {"10x10 --rule B3/S24": None})


def _generations(boxes: dict[str, int], setup: Setup) -> Iterator[Row]:
    setup.warm_up("eden", "--size", "21x21", "--generations", 2)
    for options, seconds in boxes.items():
        yield _box(setup, options, seconds, 2, seeds=5)


measure_generations_two = partial(_generations, {"22x22 --generations 2": 10, "18x18 --generations 2": 15})
measure_generations_three = partial(_generations, {"26x26 --generations 3": 45})
measure_generations_four = partial(_generations, {"32x32 --generations 4": 600})


def measure_exhaust_c4(setup: Setup) -> Iterator[Row]:
    options = "10x10 --symmetry C4 --all"
    sample, plain = _eden(setup, options, check=says("found", complete=True)), plain_sweep_seconds() / CORES
    yield sample.row(
        f"`eden --size {options}`",
        detail=lambda run: f": {plain / run.seconds:,.0f} times faster",
        peer=f"plain sweep {plain / 3600:.1f} h on {CORES} cores",
        target="500 times; goal 10,000",
        met=lambda run: plain / run.seconds >= 500,
    )


def measure_exhaust_5x5(setup: Setup) -> Iterator[Row]:
    yield _eden(setup, "5x5", 20, says("none")).row("`eden --size 5x5`: none", 10)


def measure_exhaust_6x6(setup: Setup) -> Iterator[Row]:
    if not setup.quick:
        setup.warm_up("eden", "--size", "5x5")
        yield _eden(setup, "6x6", 1200, says("none"), seeds=MINUTES).row("`eden --size 6x6`: none", 600)


def measure_shrink(setup: Setup) -> Iterator[Row]:
    def defined(run: Run) -> int:
        return run.json["patterns"][0]["defined"]

    path = setup.data / "orphans/hhkn-10x10.rle"
    yield setup.sample("orphan", path, "--patch", "--json", check=lambda run: defined(run) > 0).row(
        "`orphan hhkn-10x10.rle`",
        detail=lambda run: f", {defined(run)} defined cells",
        target="92 cells",
        met=lambda run: defined(run) <= 92,
    )


def _eden(setup: Setup, options: str, timeout: int = 300, check: Check = FOUND, **how: Any) -> Sample:
    words = f"eden --size {options} --timeout {timeout} --jobs {CORES} --json"
    return setup.sample(*words.split(), check=check, **how)


def _box(setup: Setup, options: str, seconds: int | None, gigabytes: int, peer: str = "", **how: Any) -> Row:
    sample = _eden(setup, options, 2 * (seconds or 60), **how)
    # Each worker, and the parent, at the peak of the largest.
    megabytes = (CORES + 1) * max(run.megabytes for run in sample.ours)
    return sample.row(
        f"`eden --size {options}`",
        detail=lambda _: f", under {megabytes:,.0f} MB",
        peer=peer,
        target=f"{seconds} s, {gigabytes} GB" if seconds else "",
        met=(lambda run: run.seconds <= seconds and megabytes < 1024 * gigabytes) if seconds else None,
    )


@cache
def plain_sweep_seconds() -> float:
    """All 2^25 quarter-turn candidates of the 10x10 box, from a sample, on one core."""
    tester, orbits = Tester(Rule.parse("Life"), Box(0, 0, 10, 10)), Symmetry.C4.orbits(10, 10)
    sample = np.random.default_rng(0).integers(2, size=(3000, 25))
    started = time.perf_counter()
    for bits in sample:
        tester.is_orphan(bits[orbits])
    return (time.perf_counter() - started) / len(sample) * 2**25
