"""The progress of a long run, as versioned JSON that survives a kill or a power cut."""

import hashlib
import json
import math
import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

from lifesearch.core.arguments import fit_fields
from lifesearch.core.errors import InputError
from lifesearch.core.files import replacing
from lifesearch.core.notation import mirror_hexagonal_maps
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern

FORMAT = "lifesearch checkpoint"
VERSION = 2
_SECONDS_BETWEEN_WRITES = 1.0
_SECONDS_WORTH_RESUMING = 5.0
# A quick run that is made again soon catches up with itself, and needs no note.
_SECONDS_BEFORE_A_NOTE = 10.0

State: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Checkpoint:
    """Where a run records its progress, and whether it carries on from what is there.

    `path` is a file, or an existing folder that keeps a file for each set of options. `on_note` gets a line
    whenever an earlier run's checkpoint is kept, moved or not wholly used.

    One that is `optional` never stands in a search's way. Its path is a folder, which is made if a run lasts
    long enough to be worth resuming. A file that cannot be read or written is then only noted.
    """

    path: str | os.PathLike[str]
    resume: bool = False
    on_note: Callable[[str], None] | None = None
    optional: bool = False

    def __post_init__(self) -> None:
        fit_fields(self)


class Journal:
    """One run's checkpoint. Leaving its `with` block writes the latest state.

    `work_in` measures a state. Another run's checkpoint is replaced only by a state with as much work in it.
    """

    def __init__(
        self,
        checkpoint: Checkpoint | None,
        command: str,
        options: Mapping[str, object],
        work_in: Callable[[State], tuple[float, ...]],
    ) -> None:
        # Through JSON and back, so that tuples and enums compare equal to what was read.
        self._options: dict[str, Any] = json.loads(json.dumps({"command": command, **options}))
        self._is_optional, self._began = bool(checkpoint and checkpoint.optional), time.monotonic()
        self._path = self._place(Path(checkpoint.path), command) if checkpoint else None
        self._work_in, self._on_note = work_in, checkpoint and checkpoint.on_note
        self._unwritten: State | None = None
        self._written_at, self._note_at = 0.0, time.monotonic() + _SECONDS_BEFORE_A_NOTE
        # The digest of the checkpoint that this run last wrote, or that it resumed.
        self._own = ""
        saved = None
        with self._unless_optional():
            saved = self._saved()
        # The state that another run with these options left, and the one to carry on from. Each may be empty.
        self.earlier: dict[str, Any] = saved["state"] if saved and not self._difference(saved) else {}
        self.resumed: dict[str, Any] = {}
        if saved and checkpoint and checkpoint.resume:
            if difference := self._difference(saved):
                raise InputError(f"the checkpoint {self._path} is from other options: {difference}")
            self.resumed, self._own = saved["state"], saved["digest"]
        self._is_behind = bool(self.earlier and not self.resumed and any(work_in(self.earlier)))

    def record(self, state: State, *, at_once: bool = False) -> None:
        """Note the state after a step. It reaches the disk about once a second, or `at_once`."""
        self._unwritten = state
        if at_once or time.monotonic() - self._written_at >= _SECONDS_BETWEEN_WRITES:
            self._write()
            if time.monotonic() > self._note_at:
                self._tell_if_behind()

    def note(self, line: str) -> None:
        if self._on_note:
            self._on_note(line)

    def _place(self, path: Path, command: str) -> Path:
        # Without the unset options, so that a later release can add one and still find the file. For the same
        # reason, the rule is spelt as in version 1.
        given = {name: value for name, value in _respelt(self._options).items() if value is not None}
        return path / f"{command}-{_digest(given)}.json" if self._is_optional or path.is_dir() else path

    @contextmanager
    def _unless_optional(self) -> Iterator[None]:
        """Pass on an error with the file or, if the checkpoint is optional, go on without one."""
        try:
            yield
        except (InputError, OSError) as error:
            if not self._is_optional:
                raise
            self._path = None
            self.note(f"this run cannot be resumed: {error}")

    def _saved(self) -> dict[str, Any] | None:
        return self._read(self._path) if self._path and self._path.exists() else None

    def _read(self, path: Path) -> dict[str, Any]:
        try:
            saved: dict[str, Any] = json.loads(path.read_bytes())
            ours, newer = saved["format"] == FORMAT, saved["version"] > VERSION
            whole = newer or saved["digest"] == _digest([saved["options"], saved["state"]])
        except (ValueError, KeyError, TypeError, RecursionError):
            ours = newer = whole = False
        if not (ours and whole):
            raise InputError(
                f"{path} is damaged or is not a lifesearch checkpoint; remove it to start afresh"
            )
        if newer:
            raise InputError(f"the checkpoint {path} comes from a newer lifesearch; upgrade to use it")
        return {**saved, "options": _respelt(saved["options"])} if saved["version"] == 1 else saved

    def _difference(self, saved: Mapping[str, Any]) -> str:
        """The first option in which a checkpoint differs from this run, in words."""
        for name, value in self._options.items():
            if saved["options"].get(name) != value:
                return f"its {name} is {json.dumps(saved['options'].get(name))}, not {json.dumps(value)}"
        return ""

    def _may_replace(self, path: Path, state: State) -> bool:
        # The file is read each time, because another run may be writing it too.
        saved = self._saved()
        if not saved or saved["digest"] == self._own:
            return True
        if difference := self._difference(saved):
            aside = next(each for n in count(1) if not (each := Path(f"{path}.{n}")).exists())
            path.replace(aside)
            self.note(f"the checkpoint {path} was from other options ({difference}), so it is now {aside}")
            return True
        return self._work_in(state) >= self._work_in(saved["state"])

    def _tell_if_behind(self) -> None:
        if self._is_behind and self._note_at < math.inf:
            self._note_at = math.inf
            self.note("another run with these options got further, so its checkpoint is kept for --resume")

    @property
    def _is_too_soon(self) -> bool:
        return self._is_optional and time.monotonic() - self._began < _SECONDS_WORTH_RESUMING

    def _write(self) -> None:
        if self._is_too_soon:
            return
        state, self._unwritten = self._unwritten, None
        if self._path and state is not None:
            with self._unless_optional():
                self._replace(self._path, state)

    def _replace(self, path: Path, state: State) -> None:
        self._is_behind, self._written_at = not self._may_replace(path, state), time.monotonic()
        if self._is_behind:
            return
        digest = _digest([self._options, state])
        content = {"format": FORMAT, "version": VERSION, "options": self._options, "state": state}
        if self._is_optional:
            path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_text(json.dumps({**content, "digest": digest}), "utf-8")
        self._own, self._written_at = digest, time.monotonic()

    def __enter__(self) -> "Journal":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._write()
        if kind in (None, KeyboardInterrupt) and not self._is_too_soon:
            self._tell_if_behind()


def fingerprint(value: object) -> str:
    """A short name for a target, a template or constraints, to stand among a checkpoint's options."""
    return _digest(json.loads(json.dumps(value, default=_as_plain_data)))


def _as_plain_data(value: Any) -> object:
    if isinstance(value, Pattern | Patch):
        cells = value.states if isinstance(value, Patch) else value.cells.astype("<i8")
        return [type(value).__name__, value.box, hashlib.sha256(cells.tobytes()).hexdigest()]
    if is_dataclass(value):
        return [type(value).__name__, *(getattr(value, each.name) for each in fields(value))]
    return value.tolist()


def _respelt(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options with their rule changed from the spelling of version 1 to today's, or back."""
    return {
        name: mirror_hexagonal_maps(value) if name == "rule" else value for name, value in options.items()
    }


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
