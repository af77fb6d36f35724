"""How a command keeps its results: in the catalog, at once, with the command line that found them."""

import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import click

from lifesearch.analysis.results import Classification
from lifesearch.catalog.database import CatalogError
from lifesearch.catalog.describe import describe, describe_chain
from lifesearch.catalog.entry import Entry, Find
from lifesearch.catalog.store import Catalog, catalog_path
from lifesearch.cli.exits import FAILURE, complain
from lifesearch.cli.progress import status_line
from lifesearch.core.errors import LifeSearchError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.formats.rle import to_rle
from lifesearch.workers.checkpoint import Checkpoint

# A bulk run's command line names thousands of files, and would be stored with every result.
_MAX_COMMAND_LENGTH = 2000


def this_command(seed: int | None = None) -> Find:
    context = click.get_current_context()
    line = shlex.join(["lifesearch", *context.obj])
    if len(line) > _MAX_COMMAND_LENGTH:
        line = f"{line[:_MAX_COMMAND_LENGTH]}..."
    words = context.command_path.split()[1:]
    return Find(words[-1] if words[0] == "catalog" else words[0], line, seed)


class Saver:
    """Call it with each result. A result that cannot be stored is still shown, and the exit status is 1."""

    def __init__(self, catalog: Catalog | None, find: Find) -> None:
        self._catalog = catalog
        self._find = find
        self._waiting: list[Entry] = []
        self._gathering = self._failed = False

    def __call__(
        self,
        shape: Pattern | Patch,
        rule: Rule,
        *,
        label: str | None = None,
        classification: Classification | None = None,
        soup: Pattern | str | None = None,
    ) -> None:
        """Pass the classification if it is at hand. Without it, only short periods are recognised."""
        if self._catalog:
            find = self._find._replace(soup=to_rle(soup, rule) if isinstance(soup, Pattern) else soup)
            self._keep([replace(describe(shape, rule, classification, label), finds=(find,))])

    def chain(self, shapes: Sequence[Pattern | Patch], rule: Rule) -> None:
        """Store successive generations, the oldest first and the target last, with the links between them."""
        if self._catalog:
            self._keep([replace(each, finds=(self._find,)) for each in describe_chain(shapes, rule)])

    @contextmanager
    def together(self) -> Iterator[None]:
        """Store the block's results in one commit, at its end."""
        self._gathering = True
        try:
            yield
        finally:
            self._gathering = False
            self._keep([])

    def _keep(self, entries: list[Entry]) -> None:
        self._waiting += entries
        if self._gathering or not self._waiting or not self._catalog:
            return
        entries, self._waiting = self._waiting, []
        try:
            self._catalog.put(entries)
        except CatalogError as error:
            if not self._failed:
                note(f"not saved: {error} (see --catalog and --no-save)")
                click.get_current_context().find_root().call_on_close(_fail)
            self._failed = True


def note(line: str) -> None:
    """Tell the user of something beside the result, while progress may be showing."""
    status_line.erase()
    complain(line)


def _fail() -> None:
    if sys.exception() is None:
        raise click.exceptions.Exit(FAILURE)


@contextmanager
def saver(catalog: Path | None, no_save: bool, seed: int | None = None) -> Iterator[Saver]:
    """Entering refuses a catalog that is damaged, foreign or too new, before any search has been paid for."""
    if no_save:
        yield Saver(None, this_command(seed))
    else:
        with Catalog(catalog) as opened:
            yield Saver(opened, this_command(seed))


def checkpoint_for(catalog: Path | None, checkpoint: Path | None, resume: bool) -> Checkpoint | None:
    """The file that was asked for, else a folder beside the catalog, if one can be written there."""
    if checkpoint:
        return Checkpoint(checkpoint, resume, note)
    folder = Path(f"{catalog_path(catalog)}.checkpoints")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if folder.is_dir() and os.access(folder, os.W_OK):
        return Checkpoint(folder, resume, note)
    if resume:
        raise LifeSearchError(f"cannot keep progress in {folder}: name a file with --checkpoint")
    return None
