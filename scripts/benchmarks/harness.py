"""What the benchmark groups share: timing whole processes in turns with a baseline, and printing a row."""

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

# How many seeds a median is over, by how long one run takes.
SECONDS, HALF_A_MINUTE, MINUTES = 11, 3, 1
MOST_RATIO = 1.15
BAD_INPUT = 2

# These would have a side run other code, share its kernels with the other, or keep no byte code.
_UNSET = ("PYTHONPATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX", "NUMBA_CACHE_DIR")
# A child's peak memory starts at its parent's, so the parent is a bare interpreter: about 8 MB.
_WATCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as report:
    print(time.perf_counter() - started, usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=report)
"""

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    seconds: float
    # The peak of the largest process in the tree.
    megabytes: float
    status: int
    output: str

    @property
    def json(self) -> Any:
        return json.loads(self.output.splitlines()[-1])


Check = Callable[[Run], bool]


def succeeded(run: Run) -> bool:
    return run.status == 0


def says(status: str, **others: object) -> Check:
    """Whether the JSON has this status, and these other values."""
    return lambda run: all(run.json[key] == value for key, value in {"status": status, **others}.items())


FOUND = says("found")


def median(values: Iterable[T], key: Callable[[T], float]) -> T:
    """The middle one itself, so that all that a row says is about one real run."""
    ordered = sorted(values, key=key)
    return ordered[len(ordered) // 2]


def clean_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _UNSET}


def timed(
    command: Sequence[object], environment: Mapping[str, str] | None = None, catalog: Path | None = None
) -> Run:
    """Run a whole process in an empty folder, with a catalog of its own: empty, or a copy of `catalog`.

    `python -m` looks in the current folder first, so a checkout there would replace the baseline.
    """
    with tempfile.TemporaryDirectory() as folder:
        report, own = Path(folder, "report"), Path(folder, "catalog.sqlite")
        if catalog:
            shutil.copy(catalog, own)
        variables = {**clean_environment(), "LIFESEARCH_CATALOG": str(own), **(environment or {})}
        watched = [sys.executable, "-I", "-S", "-c", _WATCHER, str(report), *map(str, command)]
        done = subprocess.run(watched, capture_output=True, text=True, env=variables, cwd=folder, check=True)
        seconds, peak, status = report.read_text().split()
    return Run(
        float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10), int(status), done.stdout
    )


@dataclass(frozen=True)
class Side:
    """One lifesearch: the checkout's or the baseline's."""

    python: Path
    package: Path

    def run(self, *arguments: object, cold: bool = False, catalog: Path | None = None) -> Run:
        """A run that compiled something is made again, as that happens once per installation.

        A `cold` run has an empty folder for its kernels, so it always compiles them.
        """
        variables = {"PYTHONPATH": str(self.package.parent)} | ({"NUMBA_CACHE_DIR": "cold"} if cold else {})
        for _ in range(3):
            before = self._compiled()
            run = timed([self.python, "-m", "lifesearch", *arguments], variables, catalog)
            if self._compiled() == before:
                break
        return run

    def _compiled(self) -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for path in self.package.rglob("__pycache__/*")}


@dataclass(frozen=True)
class Row:
    """One line of the report. `met` is None where there is no target, or the peer is missing."""

    task: str
    measured: str
    peer: str = ""
    target: str = ""
    met: bool | None = None
    baseline: str = ""
    # Above 1 is worse than the baseline, whichever way the figure points.
    ratio: float | None = None

    @property
    def missed(self) -> bool:
        return self.met is False or (self.ratio or 0) > MOST_RATIO

    def __str__(self) -> str:
        baseline = self.baseline if self.ratio is None else f"{self.baseline}, ratio {self.ratio:.2f}"
        # A target whose peer is missing has not been met just because the baseline has.
        verdict = "met" if self.met or (self.ratio is not None and not self.target) else ""
        if self.missed:
            verdict = "MISSED" if self.met is False else "MISSED the baseline"
        if self.met is False and (self.ratio or 0) > MOST_RATIO:
            verdict = "MISSED, and the baseline too"
        return f"| {self.task} | {self.measured} | {baseline} | {self.peer} | {self.target} | {verdict} |"


@dataclass(frozen=True)
class Figure:
    """What a row reads from a run, and how it prints that."""

    of: Callable[[Run], float]
    form: str
    more_is_better: bool = False

    def ratio(self, ours: Run, baseline: Run) -> float:
        above, below = map(self.of, (baseline, ours) if self.more_is_better else (ours, baseline))
        return above / below if below else math.inf if above else 1

    def text(self, run: Run) -> str:
        return self.form.format(self.of(run))


TIME = Figure(lambda run: run.seconds, "{:.2f} s")
MEMORY = Figure(lambda run: run.megabytes, "{:.0f} MB")


@dataclass(frozen=True)
class Sample:
    """The runs of one command on each side. `check` says whether a run gave the right answer."""

    check: Check
    ours: Sequence[Run]
    baseline: Sequence[Run] = ()

    @property
    def right(self) -> bool:
        return not self._fault(self.ours)

    @property
    def typical(self) -> Run:
        return median(self.ours, TIME.of)

    def row(
        self,
        task: str,
        most: float | None = None,
        *,
        figure: Figure = TIME,
        detail: Callable[[Run], str] = lambda _: "",
        peer: str = "",
        target: str = "",
        met: Check | None = None,
    ) -> Row:
        """The median figure, with a target of `most` or of `met`. `detail` and `met` get the median run."""
        if most is not None:
            target, met = f"{most:g} {figure.form.partition(' ')[2]}", lambda run: figure.of(run) <= most
        row, theirs = Row(task, self._fault(self.ours), peer, target, met=False), None
        if fault := self._fault(self.baseline):
            # An option that the baseline does not know is no fault of its own.
            row = replace(row, baseline="" if self.baseline[-1].status == BAD_INPUT else fault)
        elif self.baseline:
            theirs = median(self.baseline, figure.of)
            row = replace(row, baseline=figure.text(theirs))
        if not self.right:
            return row
        run = median(self.ours, figure.of)
        measured, ratio = figure.text(run) + detail(run), figure.ratio(run, theirs) if theirs else None
        return replace(row, measured=measured, met=met and bool(met(run)), ratio=ratio)

    def _fault(self, runs: Sequence[Run]) -> str:
        for number, run in enumerate(runs, 1):
            if not _passes(self.check, run):
                return f"wrong answer (run {number}, exit status {run.status})"
        return ""


@dataclass(frozen=True)
class Setup:
    data: Path
    lls: Path | None
    # Fewer seeds and boards, for a look rather than a record.
    quick: bool
    # Ours, and then the baseline if there is one.
    sides: Sequence[Side]
    qfind: Path | None = None

    def warm_up(self, *arguments: object) -> None:
        """Have each side compile the kernels of a short command, so that a long one is not made twice."""
        for side in self.sides:
            side.run(*arguments)

    def sample(
        self,
        *arguments: object,
        check: Check = succeeded,
        seeds: int = SECONDS,
        seeded: bool = True,
        between: Callable[[], object] = lambda: None,
        cold: bool = False,
        catalog: Path | None = None,
    ) -> Sample:
        """Run a command on each side with each seed, or only that often if it is not `seeded`.

        The machine's speed drifts, so the sides run back to back and take turns to go first, and `between`
        lets a peer run after each seed. A side stops at a wrong answer, which settles its cell.
        """
        runs: list[list[Run]] = [[] for _ in self.sides]
        for seed in range(1 if self.quick else seeds):
            words = (*arguments, "--seed", seed) if seeded else arguments
            for side, made in list(zip(self.sides, runs, strict=True))[:: -1 if seed % 2 else 1]:
                if not made or _passes(check, made[-1]):
                    made.append(side.run(*words, cold=cold, catalog=catalog))
            between()
        return Sample(check, *runs)


def _passes(check: Check, run: Run) -> bool:
    try:
        return check(run)
    except (LookupError, ValueError):  # A run that failed prints no JSON, or not the keys of an answer.
        return False
