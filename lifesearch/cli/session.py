"""What every command has: the printer, the catalog, progress, the deadline and the exit status."""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import lifesearch
from lifesearch.check.folders import clearing
from lifesearch.cli.exits import ANSWERED, BAD_INPUT, FAILURE, UNDECIDED, complain, telling_input_warnings
from lifesearch.cli.overwrites import refuse_overwrites
from lifesearch.core.budget import Deadline

if TYPE_CHECKING:
    from lifesearch.report.printer import Printer

_BUDGET = ("timeout", "jobs", "seed", "scheduler")
_PRINTING = ("output", "as_json", "theme", "side_by_side")
_SHARED = (*_BUDGET, *_PRINTING, "resume", "checkpoint", "catalog", "no_save", "proof", "dimacs")
_WORSE_AND_WORSE = (ANSWERED, UNDECIDED, BAD_INPUT, FAILURE)
# A bulk run's command line names thousands of files, and would be stored with every result.
_MAX_COMMAND_LENGTH = 2000


def in_session(command: Callable[..., None]) -> Callable[..., int]:
    """The command gets a Session in place of the options that commands share."""

    @wraps(command)
    def run(**given: Any) -> int:
        refuse_overwrites(given)
        with ExitStack() as stack:
            session = Session(given, stack)
            stack.enter_context(telling_input_warnings(session.note))
            if not session.output:
                session.refuse(("side_by_side",), "arranges the patterns in a file, so it needs -o FILE")
            command(session, **{name: value for name, value in given.items() if name not in _SHARED})
        return session.status

    return run


class Session:
    def __init__(self, given: dict[str, Any], stack: ExitStack) -> None:
        self.given, self._stack, self.status = given, stack, ANSWERED
        self.output: Path | None = given.get("output")
        self.catalog_path: Path | None = given.get("catalog")
        self._budget = lifesearch.Budget(**{name: given[name] for name in _BUDGET if name in given})
        self._deadline: Deadline | None = None

    @cached_property
    def printer(self) -> Printer:
        from lifesearch.report.printer import Printer

        chosen = {
            name: self.given[name] for name in ("as_json", "theme", "side_by_side") if self.given.get(name)
        }
        return self._stack.enter_context(Printer(output_path=self.output, **chosen))

    def prefer_theme(self, theme: str) -> None:
        """Draw in this theme from now on, unless --theme was given."""
        self.printer.theme = self.given.get("theme") or theme

    @cached_property
    def catalog(self) -> lifesearch.Catalog:
        return self._stack.enter_context(lifesearch.Catalog(self.catalog_path))

    @property
    def deadline(self) -> Deadline:
        """It starts with the first piece of work, and covers all that follow."""
        self._deadline = self._deadline or Deadline(self._budget.timeout)
        return self._deadline

    def restart_the_clock(self) -> None:
        self._deadline = None

    @property
    def limits(self) -> dict[str, Any]:
        """The arguments that all of the library takes: what is left of the budget, and progress."""
        return {"budget": self.deadline.limit(self._budget), "progress": self.printer.progress}

    @property
    def local_limits(self) -> dict[str, Any]:
        """For the work that follows a search, which stays on this machine."""
        budget = lifesearch.Budget(timeout=0, jobs=self._budget.jobs, seed=self._budget.seed)
        return {**self.limits, "budget": self.deadline.limit(budget)}

    @property
    def command_line(self) -> str:
        line = shlex.join(["lifesearch", *click.get_current_context().obj])
        return line if len(line) <= _MAX_COMMAND_LENGTH else f"{line[:_MAX_COMMAND_LENGTH]}..."

    def ends_with(self, status: int) -> None:
        self.status = max(self.status, status, key=_WORSE_AND_WORSE.index)

    def undecided_if(self, is_undecided: object) -> None:
        self.ends_with(UNDECIDED if is_undecided else ANSWERED)

    def note(self, line: str) -> None:
        """Tell the user of something beside the result, while progress may be showing."""
        # Making the printer checks -o, which must not fail in the middle of reading a file.
        if "printer" in vars(self):
            self.printer.erase_progress()
        complain(line)

    def refuse(self, names: tuple[str, ...], reason: str) -> None:
        """Refuse the first of these options that was given."""
        for option in click.get_current_context().command.params:
            value = self.given.get(str(option.name))
            if option.name in names and value is not None and value is not False:
                raise lifesearch.InputError(f"{option.opts[-1]} {reason}")

    def prepare_to_save(self) -> None:
        """Refuse a catalog that is damaged, foreign or too new before any search has been paid for."""
        if not self.given["no_save"]:
            _ = self.catalog

    def save(self, *found: lifesearch.Result | lifesearch.Discovery) -> None:
        """What cannot be stored is still shown, and the exit status is 1."""
        if self.given["no_save"]:
            return
        origin = click.get_current_context().command_path.split()[1]
        try:
            self.catalog.add(*found, origin=origin, command=self.command_line, seed=self.given.get("seed"))
        except lifesearch.CatalogError as error:
            if self.status != FAILURE:
                self.note(f"not saved: {error} (see --catalog and --no-save)")
            self.ends_with(FAILURE)

    def checkpoint(self, *, optional: bool = False) -> lifesearch.Checkpoint | None:
        """The file that was asked for, else a folder beside the catalog, if one can be written there.

        Commands that mostly answer at once make it `optional`, so that they leave no file for each target.
        """
        resume = self.given["resume"]
        if chosen := self.given.get("checkpoint"):
            return lifesearch.Checkpoint(chosen, resume, self.note)
        folder = Path(f"{lifesearch.Catalog.path_for(self.catalog_path)}.checkpoints")
        if optional and not resume:
            return lifesearch.Checkpoint(folder, on_note=self.note, optional=True)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        if folder.is_dir() and os.access(folder, os.W_OK):
            return lifesearch.Checkpoint(folder, resume, self.note)
        if resume:
            raise lifesearch.LifeSearchError(
                f"cannot keep progress in {folder}: name a file with --checkpoint"
            )
        return None

    @contextmanager
    def searching(self, *, optional_checkpoint: bool = False) -> Iterator[dict[str, Any]]:
        """Around a long search. It gives the arguments that all of those take."""
        self.prepare_to_save()
        proof = self.given.get("proof")
        with clearing(proof, self.note) if proof else nullcontext():
            yield {"checkpoint": self.checkpoint(optional=optional_checkpoint), **self.limits}

    def conclude(self, result: lifesearch.Result) -> None:
        """Set the exit status by a search's result, and write its proofs if they were asked for."""
        self.undecided_if(result.status is lifesearch.Status.UNKNOWN)
        if not (folder := self.given.get("proof")):
            return
        if not result.claims:
            self.printer.say(f"No proof was written: {result.no_claim}.")
            return

        def tell(place: Path, claim: object) -> None:
            self.printer.say(f"Wrote the proof to {place}: {claim}. `lifesearch verify` checks it.")

        try:
            if lifesearch.prove(result, folder, on_written=tell, **self.local_limits):
                return
            self.note(f"time ran out before the proof in {folder} was written; raise --timeout")
        except lifesearch.ProofError as error:
            self.note(str(error))
        self.ends_with(UNDECIDED)

    def write_dimacs(
        self, write: Callable[..., lifesearch.Dimacs | None], what: object, **options: Any
    ) -> None:
        others = (
            "smallest",
            "largest",
            "exhaustive",
            "limit",
            "count",
            "forced",
            "nearest",
            "proof",
            "output",
        )
        self.refuse(
            (*others, "resume", "checkpoint", "scheduler"), "does not go with --dimacs, which does not search"
        )
        options = {name: value for name, value in options.items() if name not in others}
        if written := write(what, self.given["dimacs"], **options, budget=self._budget):
            self.printer.say(f"Wrote {written}.")
            self.printer.json(written.to_json())
        else:
            self.note(f"time ran out before {self.given['dimacs']} was written; raise --timeout")
            self.ends_with(UNDECIDED)
