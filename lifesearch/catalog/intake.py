"""Taking patterns in: classification in bulk, on all cores, which carries on where it last stopped.

The first round goes through the sources in their order. It leaves two things for later rounds: the objects of
a collection, and whatever was being worked on when an earlier import ran out of time. So a slow pattern never
keeps the others out.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, groupby
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeAlias

from lifesearch.catalog.collection import exhibits_of
from lifesearch.catalog.derive import derived_again, entry_of
from lifesearch.catalog.entry import Entry, Find
from lifesearch.catalog.receipts import Receipt, Receipts
from lifesearch.catalog.shipped import shipped_entries
from lifesearch.catalog.sources import Offer, key_of, offers_in, offers_of, offers_of_exhibits
from lifesearch.catalog.store import Catalog
from lifesearch.catalog.upkeep import NO_DEADLINE, batches
from lifesearch.core.budget import Budget, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import Quadtree
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.document import Document
from lifesearch.formats.reading import name_of, read_limited
from lifesearch.formats.rle import to_rle
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.pool import OutOfTime, Pool

Source: TypeAlias = str | os.PathLike[str] | BinaryIO | Document
# An entry, the receipt of a collection, or the reason for skipping.
Outcome: TypeAlias = Entry | Receipt | str

# Raise this when import comes to make something else of the same file. It voids the old receipts.
_EDITION = 1
_LONGEST_BATCHED_PERIOD = 256


@dataclass(frozen=True)
class Intake:
    """How many patterns were new and how many known already, and why the others were skipped.

    `collections` counts the patterns that were split. Their objects count as new or known.
    """

    new: int
    known: int
    skipped: tuple[str, ...]
    complete: bool
    collections: int = 0


def import_patterns(
    catalog: Catalog,
    paths: Iterable[str | os.PathLike[str] | BinaryIO | Document | Pattern | Patch | Quadtree],
    *,
    rule: Rule | str | None = None,
    split: bool | None = None,
    origin: str = "import",
    command: str | None = None,
    on_stored: Callable[[Entry], None] | None = None,
    budget: Budget = NO_DEADLINE,
    progress: OnProgress | None = None,
) -> Intake:
    """Classify and store all that is in pattern files, folders, zip archives, the Lexicon and exports.

    An open binary file, a Document or cells may stand for a path. `origin` and `command` go into the history.
    A pattern file is split into its objects if it looks like a collection; `split` makes that always or
    never. A Document is split only on request, and an export never. A repeated call carries on.
    """
    if rule is not None:
        Rule.parse(rule)  # Its faults are no one file's.
    sources = (
        Document.of(each, rule or LIFE) if isinstance(each, Pattern | Patch | Quadtree) else each
        for each in paths
    )
    offers = chain.from_iterable(_offers_from(each, None if rule is None else str(rule)) for each in sources)
    with closing(Receipts(catalog.path)) as receipts, open_pool(budget, progress) as pool:
        return _Import(catalog, receipts, pool, Find(origin, command), split, on_stored).run(offers)


class _Waiting(NamedTuple):
    offer: Offer
    timeouts: int

    @property
    def effort(self) -> tuple[int, int]:
        content = self.offer.content
        return self.timeouts, content.period or 0 if isinstance(content, Entry) else 0

    @property
    def is_slow(self) -> bool:
        return self.effort > (0, _LONGEST_BATCHED_PERIOD)


class _Import:
    def __init__(
        self,
        catalog: Catalog,
        receipts: Receipts,
        pool: Pool,
        find: Find,
        split: bool | None,
        on_stored: Callable[[Entry], None] | None,
    ) -> None:
        self._catalog, self._receipts, self._pool = catalog, receipts, pool
        self._find, self._split, self._on_stored = find, split, on_stored
        self._new = self._read = self._collections = 0
        self._skipped: list[str] = []
        self._later: list[_Waiting] = []

    def run(self, offers: Iterable[Offer]) -> Intake:
        complete = True
        try:
            self._round(batches(self._left_to_do(offers)))
            while self._later:
                waiting, self._later = sorted(self._later, key=lambda each: each.effort), []
                self._round(_slow_ones_alone(waiting))
        except OutOfTime:
            complete = False
        return Intake(self._new, self._read - self._new, tuple(self._skipped), complete, self._collections)

    def _key(self, offer: Offer) -> str:
        return offer.key and key_of(_EDITION, offer.key, self._find.origin, self._split)

    def _left_to_do(self, offers: Iterable[Offer]) -> Iterator[Offer]:
        since = time.monotonic()
        for offer in offers:
            receipt = self._receipts.get(self._key(offer))
            if receipt.id and (entry := self._catalog.get(receipt.id)):
                self._count([entry])
            elif receipt.exhibits:
                self._open_collection(offer, receipt)
            elif receipt.timeouts:
                self._later.append(_Waiting(offer, receipt.timeouts))
            else:
                yield offer
                since = time.monotonic()
            # If going over the finished part counted, a long import would never get beyond it.
            now = time.monotonic()
            self._pool.deadline.postpone(now - since)
            since = now

    def _open_collection(self, offer: Offer, receipt: Receipt) -> None:
        self._collections += 1
        exhibits = list(self._left_to_do(offers_of_exhibits(offer, receipt.exhibits)))
        self._later += [_Waiting(each, 0) for each in exhibits]

    def _round(self, work: Iterable[list[Offer]]) -> None:
        unanswered: dict[int, deque[Offer]] = {}
        answered: list[tuple[Offer, Outcome]] = []

        def tasks() -> Iterator[tuple[object, ...]]:
            for number, batch in enumerate(work):
                unanswered[number] = deque(batch)
                yield number, batch, self._find, self._split

        try:
            for message in self._pool.stream(_outcomes_of, tasks()):
                number = message.job.arguments[0]
                if message.final:
                    del unanswered[number]
                    self._store(answered)
                    answered.clear()
                else:
                    answered.append((unanswered[number].popleft(), message.value))
        except OutOfTime:
            self._store(answered)
            cut_off = [self._key(each[0]) for each in unanswered.values() if each]
            self._receipts.put(
                {key: Receipt(timeouts=self._receipts.get(key).timeouts + 1) for key in cut_off}
            )
            raise

    def _store(self, answered: list[tuple[Offer, Outcome]]) -> None:
        entries, news, receipts = [], [], {}
        for offer, outcome in answered:
            if isinstance(outcome, str):
                self._skipped.append(outcome)
            elif isinstance(outcome, Receipt):
                receipts[self._key(offer)] = outcome
                self._open_collection(offer, outcome)
            else:
                entries.append(outcome)
                if outcome != shipped_entries().get(outcome.id):
                    news.append(outcome)
                    receipts[self._key(offer)] = Receipt(outcome.id)
        self._new += self._catalog.put(news) if news else 0
        self._receipts.put(receipts)
        self._count(entries)

    def _count(self, entries: list[Entry]) -> None:
        self._read += len(entries)
        self._pool.report(Progress("classifying", self._read, None, "patterns"))
        if self._on_stored:
            for entry in entries:
                self._on_stored(self._catalog.get(entry.id) or entry)


def _offers_from(source: Source, rule: str | None) -> Iterable[Offer]:
    if isinstance(source, Document):
        return [Offer(source.source[:60] or "the pattern", source)]
    if isinstance(source, str | os.PathLike):
        return offers_in(Path(source), rule)
    return offers_of(read_limited(source, name_of(source)), name_of(source), rule)


def _slow_ones_alone(waiting: list[_Waiting]) -> Iterator[list[Offer]]:
    for is_slow, group in groupby(waiting, lambda each: each.is_slow):
        offers = (each.offer for each in group)
        yield from ([each] for each in offers) if is_slow else batches(offers)


def _outcomes_of(_number: int, offers: list[Offer], find: Find, split: bool | None) -> Iterator[Outcome]:
    """A worker's task. It yields each outcome at once, so that a timeout loses only the one in hand."""
    for offer in offers:
        try:
            yield _outcome_of(offer, find, split)
        except InputError as error:
            yield f"{offer.source}: {error}"


def _outcome_of(offer: Offer, find: Find, split: bool | None) -> Outcome:
    content = offer.content
    if isinstance(content, InputError):
        return str(content)
    if isinstance(content, Entry):
        return derived_again(replace(content, finds=content.finds or (find,)))
    may_split = offer.may_be_collection if split is None else split
    if may_split and (exhibits := exhibits_of(content, always=bool(split))):
        return Receipt(exhibits=tuple((to_rle(each.pattern, content.rule), each.period) for each in exhibits))
    return entry_of(content, find)
