"""`father` for a CSV of boards: a row out for each row in, written as it comes, and a summary."""

import hashlib
import os
import sys
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from lifesearch.cli.exits import ANSWERED, UNDECIDED
from lifesearch.cli.father_request import Request
from lifesearch.cli.output import Printer, pattern_json
from lifesearch.cli.progress import progress_display, status_line
from lifesearch.cli.saving import checkpoint_for, saver
from lifesearch.core.errors import InputError
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.formats.kaggle import SIDE, Board, start_header, start_row
from lifesearch.search.fathers.boards import BoardResult, father_boards, on_torus
from lifesearch.simulate.plain import step
from lifesearch.workers.checkpoint import Checkpoint, Journal, State


def answer_boards(request: Request, boards: list[Board]) -> int:
    rule, budget, printer = on_torus(request.rule or LIFE), request.budget, Printer(request.as_json)
    _check_output(request)
    checkpoint = (
        checkpoint_for(request.catalog, request.checkpoint, request.resume) if request.output else None
    )
    options = {
        "boards": hashlib.sha256(repr(boards).encode()).hexdigest()[:16],
        "output": request.output and request.output.name,
        "rule": str(rule),
        "seed": request.seed,
        "mark": request.mark,
    }
    if checkpoint and request.output:
        options["folder"] = _folder_to_tell_apart(request.output, checkpoint, options)
    began = time.monotonic()
    with (
        saver(request.catalog, request.no_save, request.seed) as save,
        Journal(checkpoint, "father", options, partial(_rows_kept, request.output)) as journal,
    ):
        tally = Counter[str](journal.resumed.get("tally", {}))
        with progress_display() as progress, closing(_Sheet(request, journal)) as sheet:
            left = boards[tally["boards"] :]
            results = father_boards(
                left, rule, board_timeout=request.board_timeout, budget=budget, progress=progress
            )
            with closing(results):
                for result in results:
                    if result.status is Status.FOUND and result.start.population:
                        save.chain([step(result.start, rule, n) for n in range(result.board.delta + 1)], rule)
                    tally.update(_counts(result))
                    sheet.add(result, tally)
                    _tell(result, rule, printer)
    for line in _summary(tally, boards, time.monotonic() - began, sheet.path):
        click.echo(line, err=request.as_json or not request.output)
    return UNDECIDED if tally[Status.UNKNOWN] or tally["boards"] < len(boards) else ANSWERED


class _Sheet:
    """The CSV that is written. The checkpoint says how much of the file is good, and what that part holds.

    While an earlier run's file has more rows, this run writes beside it.
    """

    def __init__(self, request: Request, journal: Journal) -> None:
        self._mark, self._journal, self._output = request.mark, journal, request.output
        self._digest, self._length = hashlib.sha256(), journal.resumed.get("length", 0)
        self._file: BinaryIO | None = None if request.as_json else sys.stdout.buffer
        self._rows_to_beat = 0 if journal.resumed else _rows_kept(self._output, journal.earlier)
        self.path = Path(f"{self._output}.new") if self._rows_to_beat else self._output
        if self.path and self._length:
            self._file = self._reopened(self.path)
        # A new file waits for its first row, so that a run that cannot start destroys nothing.

    def add(self, result: BoardResult, tally: Counter[str]) -> None:
        marks = (result.status, str(result.distance)) if self._mark else ()
        self._write(start_row(result.board, result.start, *marks))
        has_caught_up = tally["boards"] == self._rows_to_beat
        if has_caught_up and self._file and self.path and self._output:
            self._file.close()
            self.path = self.path.replace(self._output)
            self._file = self.path.open("ab")
        if tally["boards"] >= self._rows_to_beat:
            state = {"tally": dict(tally), "length": self._length, "digest": self._digest.hexdigest()}
            self._journal.record(state, at_once=has_caught_up)

    def close(self) -> None:
        if not self._length and sys.exception() is None:
            self._write("")
        if self.path and self._length and self._file:
            self._file.close()

    def _write(self, row: str) -> None:
        if not self._length:
            row = start_header(*(("status", "distance") if self._mark else ())) + row
            self._file = self.path.open("wb") if self.path else self._file
        self._digest.update(data := row.encode())
        self._length += len(data)
        if self._file:
            status_line.erase()
            self._file.write(data)
            self._file.flush()
            if self.path:
                os.fsync(self._file.fileno())

    def _reopened(self, path: Path) -> BinaryIO:
        if not _rows_kept(path, self._journal.resumed):
            raise InputError(f"{path} is not as the last run left it; start afresh without --resume")
        os.truncate(path, self._length)
        self._digest.update(path.read_bytes())
        return path.open("ab")


def _rows_kept(path: Path | None, state: State) -> int:
    """How many boards a state has done, or 0 if the file no longer holds their rows."""
    if not (state and path and path.exists()):
        return 0
    is_intact = hashlib.sha256(path.read_bytes()[: state["length"]]).hexdigest() == state["digest"]
    return int(state["tally"]["boards"]) if is_intact else 0


def _folder_to_tell_apart(output: Path, checkpoint: Checkpoint, options: Mapping[str, object]) -> str | None:
    """The output's folder, if the checkpoint of these options describes another file of the same name.

    Otherwise the folder is left out of the options, so that it can be moved between runs.
    """

    def earlier(folder: str | None) -> State:
        looking = replace(checkpoint, resume=False)
        return Journal(looking, "father", {**options, "folder": folder}, partial(_rows_kept, output)).earlier

    folder, shared = os.path.realpath(output.parent), earlier(None)
    is_taken = shared and not checkpoint.resume and not _rows_kept(output, shared)
    return folder if is_taken or earlier(folder) else None


def _check_output(request: Request) -> None:
    path = request.output
    if path is None:
        request.refuse(("resume", "checkpoint"), "needs -o FILE.csv, which holds the rows that are done")
    elif path.suffix.lower() != ".csv":
        raise InputError(f"boards are written as CSV, so {path} must end in .csv")
    elif not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"cannot write {path}: no such folder, or permission denied")
    elif path.exists() and request.patterns[0] != "-" and path.samefile(request.patterns[0]):
        raise InputError(f"{path} is the input, and would be lost")


def _counts(result: BoardResult) -> dict[str, int]:
    solved = int(result.status is Status.FOUND)
    return {
        "boards": 1,
        str(result.status): 1,
        "distance": result.distance,
        f"delta {result.board.delta}": solved,
    }


def _tell(result: BoardResult, rule: Rule, printer: Printer) -> None:
    board = result.board
    printer.json(
        {
            "id": board.id,
            "generations": board.delta,
            "status": result.status,
            "distance": result.distance,
            "patterns": [pattern_json(result.start, rule)],
            "seconds": round(result.seconds, 3),
        }
    )
    if result.distance and not printer.as_json:
        status_line.erase()
        wrong = counted(result.distance, "cell")
        click.echo(
            f"id {board.id} is unsolved ({result.status}): its best effort gets {wrong} wrong", err=True
        )


def _summary(tally: Counter[str], boards: list[Board], seconds: float, path: Path | None) -> list[str]:
    done = tally["boards"]
    lines = [f"Solved {tally[Status.FOUND]:,} of {counted(done, 'board')} exactly, in {seconds:.1f} s."]
    for delta, total in sorted(Counter(board.delta for board in boards[:done]).items()):
        lines.append(f"  delta {delta}: {tally[f'delta {delta}']:,} of {total:,}")
    if tally["distance"]:
        error = tally["distance"] / (done * SIDE * SIDE)
        wrong = counted(tally["distance"], "cell")
        lines.append(f"Best efforts get {wrong} wrong: a mean absolute error of {error:.2g}.")
    if done < len(boards):
        hint = "--resume carries on" if path else "with -o FILE.csv, --resume could carry on"
        lines.append(f"Time ran out with {counted(len(boards) - done, 'board')} left; {hint}.")
    return [*lines, f"Wrote {path}."] if path else lines
