"""`lifesearch run` beside bgolly, as whole processes. bgolly's population is the check."""

import gzip
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from benchmarks.harness import BAD_INPUT, MEMORY, TIME, Row, Run, Setup, median, timed

from lifesearch import Pattern, write

# Where Debian's golly package puts it.
TURING_MACHINE = Path("/usr/share/golly/Patterns/Life/Signal-Circuitry/Turing-Machine-3-state.rle")
MOST_TIME, MOST_MEMORY = 1.5, 2


def measure_hashlife(setup: Setup) -> Iterator[Row]:
    for name in ("metacatacryst.mc", "gotts-dots.mc"):
        yield from _beside_bgolly(setup, f"{name}, 2^30", setup.data / "files" / name, 2**30, "HashLife")


def measure_soup(setup: Setup) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "soup.rle")
        write(Pattern.from_grid(np.random.default_rng(1).random((1024, 1024)) < 0.5), path)
        yield from _beside_bgolly(setup, "1024x1024 soup, 10,000", path, 10_000, "QuickLife")


def measure_turing_machine(setup: Setup) -> Iterator[Row]:
    task = "Rendell's Turing machine, 10^8"
    if TURING_MACHINE.exists():
        yield from _beside_bgolly(setup, task, TURING_MACHINE, 10**8, "HashLife")
    else:
        yield Row(task, "skipped: Golly's patterns are not installed")


def measure_refusals(setup: Setup) -> Iterator[Row]:
    files = {
        "a run count of 10^18": b"x = 1, y = 1\n%do!" % 10**18,
        "a macrocell with a missing node": b"[M2]\n*$\n4 1 9 0 0\n",
        "a gzip of 10 GB": gzip.compress(b"o" * 10**7) * 1000,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            (path := Path(folder, "pattern")).write_bytes(data)
            sample = setup.sample(
                "run", path, "--generations", 0, check=lambda run: run.status == BAD_INPUT, seeded=False
            )
            yield sample.row(f"refuse {name}", 1, detail=lambda run: f", {MEMORY.text(run)}")


def _beside_bgolly(setup: Setup, task: str, path: Path, generations: int, algorithm: str) -> Iterator[Row]:
    """They run in turns. bgolly gets the same memory, and its fastest step."""
    for engine in ("tiles", "hashlife"):
        setup.warm_up("run", "3o!", "--generations", 1, "--engine", engine)
    theirs: list[Run] = []

    def bgolly() -> None:
        if shutil.which("bgolly"):
            steps = "-i", generations, "-m", generations
            theirs.append(timed(["bgolly", "-a", algorithm, "-M", 2048, *steps, path]))

    sample = setup.sample("run", path, "--generations", generations, "--json", seeded=False, between=bgolly)
    task = f"{task} generations"
    if not (theirs and sample.right):
        peer = "" if theirs else "bgolly is not installed"
        yield sample.row(task, detail=lambda run: f", {MEMORY.text(run)}", peer=peer)
        return
    population, expected = (
        sample.typical.json["population"],
        int(theirs[0].output.split()[-1].replace(",", "")),
    )
    yield Row(f"{task}: population", f"{population:,}", f"{expected:,}", "the same", population == expected)
    for name, figure, times in (("time", TIME, MOST_TIME), ("memory", MEMORY, MOST_MEMORY)):
        their = median(theirs, figure.of)
        peer = f"bgolly {algorithm} {figure.text(their)}"
        row = sample.row(f"{task}: {name}", times * figure.of(their), figure=figure, peer=peer)
        yield replace(row, target=f"at most {times} times")
