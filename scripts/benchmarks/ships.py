"""Ships by width beside qfind, as whole processes with the same number of threads."""

from collections.abc import Iterator
from statistics import median

from benchmarks.harness import FOUND, HALF_A_MINUTE, MEMORY, SECONDS, Check, Row, Run, Setup, says, timed

from lifesearch.core.budget import available_cores


def _beside_qfind(
    setup: Setup,
    speed: str,
    width: int,
    most: float | None = None,
    times: float | None = None,
    status: str = "found",
) -> Row:
    """The target is `most` seconds, or so many `times` those of qfind."""
    runs: list[Run] = []
    # A width bounds both parities, so qfind needs a run for each to say that there is none.
    widths = (width,) if status == "found" else (width, width - 1)

    def run_qfind() -> None:
        for each in widths if setup.qfind else ():
            strip = "-w", (each + 1) // 2, "-s", "odd" if each % 2 else "even"
            runs.append(timed([setup.qfind, "-v", speed, *strip, "-t", available_cores(), "-f", 1]))
            assert ("spaceship found" in runs[-1].output) == (status == "found")

    sample = setup.sample(
        *("find", "spaceship", "--speed", speed, "--width", width, "--symmetry", "D2|", "--json"),
        check=says(status),
        seeds=SECONDS if status == "found" else HALF_A_MINUTE,
        between=run_qfind,
    )
    task = f"{'no ' * (status == 'none')}{speed} ship of width {width}, symmetric"
    if not runs:
        return sample.row(task, most)
    theirs = sum(median(each.seconds for each in runs[start :: len(widths)]) for start in range(len(widths)))
    met: Check | None = (lambda run: run.seconds <= times * theirs) if times else None
    return sample.row(
        task, most, peer=f"qfind {theirs:.2f} s", target=f"{times} times qfind" * bool(times), met=met
    )


def measure_beside_qfind(setup: Setup) -> Iterator[Row]:
    setup.warm_up("find", "spaceship", "--speed", "c/3", "--width", 12)
    yield _beside_qfind(setup, "c/4", 13, most=1)
    yield _beside_qfind(setup, "2c/5", 15, most=1.5)
    yield _beside_qfind(setup, "c/10", 10, times=1.5)
    for speed, width in (("2c/7", 14), ("c/5", 16), ("c/6", 14)):
        yield _beside_qfind(setup, speed, width, status="none")


def measure_with_less_help(setup: Setup) -> Iterator[Row]:
    for speed in ("c/4", "2c/5"):
        sample = setup.sample("find", "spaceship", "--speed", speed, "--json", check=FOUND)
        yield sample.row(f"{speed} ship, with no hint", 15)
    sample = setup.sample("find", "spaceship", "--speed", "c/10", "--width", 10, "--json", check=FOUND)
    yield sample.row("c/10 ship of width 10, in any symmetry")


def measure_memory(setup: Setup) -> Iterator[Row]:
    options = "--speed", "c/6", "--width", 28, "--timeout", 60, "--json"
    sample = setup.sample("find", "spaceship", *options, check=says("unknown"), seeds=1)
    yield sample.row("c/6 at width 28 for a minute, memory of a process", 512, figure=MEMORY)
