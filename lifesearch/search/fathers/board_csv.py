"""The CSV that a run over many boards writes, and the checkpoint that says how much of it is good."""

import hashlib
import os
import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.status import Status
from lifesearch.formats.kaggle import Board, Contest, start_header, start_row
from lifesearch.workers.checkpoint import Checkpoint, Journal, State


def open_journal(
    checkpoint: Checkpoint | None, output: Path | BinaryIO | None, options: Mapping[str, object]
) -> Journal:
    path = output if isinstance(output, Path) else None
    if checkpoint and not path:
        raise InputError("a checkpoint needs an output file, which holds the rows that are done")
    if checkpoint and path:
        options = {**options, "output": path.name}
        options = {**options, "folder": _folder_to_tell_apart(path, checkpoint, options)}
    return Journal(checkpoint, "father", options, lambda state: (_rows_kept(path, state),))


class StartsFile:
    """While an earlier run's file has more rows, this run writes beside it."""

    def __init__(
        self, output: Path | BinaryIO | None, contest: Contest, mark: bool, journal: Journal
    ) -> None:
        self._contest, self._mark, self._journal = contest, mark, journal
        self._output = output if isinstance(output, Path) else None
        self._file = None if isinstance(output, Path) else output
        self._digest, self._length = hashlib.sha256(), journal.resumed.get("length", 0)
        self._rows_to_beat = 0 if journal.resumed else _rows_kept(self._output, journal.earlier)
        self.path = Path(f"{self._output}.new") if self._rows_to_beat else self._output
        if self.path and self._length:
            self._file = self._reopened(self.path)
        # A new file waits for its first row, so that a run that cannot start destroys nothing.

    def add(self, board: Board, start: Pattern, status: Status, distance: int, tally: Counter[str]) -> None:
        marks = (status, str(distance)) if self._mark else ()
        self._write(start_row(board, start, *marks))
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
            row = start_header(self._contest, *(("status", "distance") if self._mark else ())) + row
            self._file = self.path.open("wb") if self.path else self._file
        self._digest.update(data := row.encode())
        self._length += len(data)
        if self._file:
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
        return Journal(looking, "father", {**options, "folder": folder}, lambda state: ()).earlier

    folder, shared = os.path.realpath(output.parent), earlier(None)
    is_taken = shared and not checkpoint.resume and not _rows_kept(output, shared)
    return folder if is_taken or earlier(folder) else None
