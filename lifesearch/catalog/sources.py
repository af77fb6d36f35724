"""What `catalog import` reads. The content tells what a file is, in a folder or an archive too."""

import hashlib
import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from lifesearch.catalog.entry import FORMAT_KEY, Entry
from lifesearch.catalog.export import ENTRY_TAG
from lifesearch.catalog.json_text import objects_in
from lifesearch.catalog.lexicon import is_lexicon, read_lexicon
from lifesearch.catalog.loading import pattern_files_in
from lifesearch.catalog.spreadsheet import is_csv_header, read_csv
from lifesearch.core.errors import InputError
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Notes
from lifesearch.formats.prose import Line
from lifesearch.formats.reading import documents_in
from lifesearch.formats.records import is_record, read_records
from lifesearch.formats.rle import to_rle

_PEEK_BYTES = 4096
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')


class Offer(NamedTuple):
    """A pattern, an exported entry that is not yet believed, or the reason why there is neither.

    `key` is the same whenever the same thing is read, wherever its file lies. It is "" if nothing was read.
    """

    source: str
    content: Document | Entry | InputError
    key: str = ""
    may_be_collection: bool = False


def key_of(*parts: str | int | None) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=12).hexdigest()


def offers_in(path: Path, rule: str | None = None) -> Iterator[Offer]:
    """`rule` takes the place of the rule of pattern files."""
    if path.is_file():
        # Our own exports may be of any size, so they are never held whole.
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            if start := _export_in(file.read(_PEEK_BYTES)):
                file.seek(0)
                yield from _exported(file, start, str(path), rule)
                return
    for name, data in pattern_files_in(path):
        yield from [Offer(name, data)] if isinstance(data, InputError) else offers_of(data, name, rule)


def offers_of(data: bytes, name: str, rule: str | None = None) -> Iterator[Offer]:
    text = data.decode("utf-8-sig", "replace")
    file_key = key_of(hashlib.sha256(data).hexdigest(), rule)
    keys = (key_of(file_key, place) for place in count())
    if start := _export_in(text[:_PEEK_BYTES]):
        yield from _exported(io.StringIO(text, newline=""), start, name, rule)
    elif is_lexicon(text):
        for term, document in read_lexicon(text, rule or LIFE):
            yield Offer(f"{name} ({term})", document, next(keys))
    else:
        try:
            for document in documents_in(data, name, rule):
                yield Offer(name, _with_entry(document, name), next(keys), may_be_collection=True)
        except InputError as error:
            yield Offer(name, error)


def offers_of_exhibits(collection: Offer, exhibits: Iterable[tuple[str, int | None]]) -> Iterator[Offer]:
    """The author of a collection did not find all that is in it, and so is credited in a comment."""
    document = collection.content
    assert isinstance(document, Document)
    by = f", by {document.author}" if document.author else ""
    comment = f'From the collection "{document.name or PurePath(collection.source).name}"{by}.'
    for place, (rle, period) in enumerate(exhibits, 1):
        # The period is only a claim, which tells the classifier how long to watch.
        claims = {"kind": "periodic", "period": period} if period else {}
        entry = Entry.from_json({"rle": rle, "comments": [comment], **claims})
        key = collection.key and key_of(collection.key, rle)
        yield Offer(f"{collection.source} (object {place})", entry, key)


class _Start(NamedTuple):
    line: int
    is_json: bool


def _export_in(head: str) -> _Start | None:
    """Whatever comes before an export, such as a title, is passed over."""
    place = 0
    for number, line in enumerate(io.StringIO(head, newline=""), 1):
        if (is_json := bool(_JSON.match(head, place))) or is_csv_header(line):
            return _Start(number, is_json)
        place += len(line)
    return None


def _exported(file: Iterator[str], start: _Start, name: str, rule: str | None) -> Iterator[Offer]:
    lines = islice(file, start.line - 1, None)
    for place, content in objects_in(lines) if start.is_json else read_csv(lines):
        line = Line(start.line - 1 + place, "")
        source = f"{name}, {'line' if start.is_json else 'row'} {line.number}"
        if isinstance(content, dict) and is_record(content) and not content.keys() & {"rle", FORMAT_KEY}:
            yield from _printed(content, line, name, rule)
            continue
        try:
            if isinstance(content, InputError):
                raise content
            entry = content if isinstance(content, Entry) else Entry.from_json(content)
            yield Offer(source, entry, key_of(entry.to_line()))
        except InputError as error:
            yield Offer(source, InputError(f"{source}: {error}"))


def _printed(record: dict[str, Any], line: Line, name: str, rule: str | None) -> Iterator[Offer]:
    """The patterns in what a command printed with `--json`."""
    key = key_of(json.dumps(record), rule)
    try:
        for place, document in enumerate(read_records([(line, record)], Notes(rule, name))):
            yield Offer(f"{name}, line {line.number}", document, key_of(key, place))
    except InputError as error:
        yield Offer(name, InputError(f"{name}: {error}"))


def _with_entry(document: Document, name: str) -> Document | Entry:
    """The entry of an exported RLE file, or the document of any other."""
    tagged = [
        each.removeprefix(ENTRY_TAG) for each in document.comments if each.startswith(f"{ENTRY_TAG} {{")
    ]
    if not tagged:
        return document
    try:
        record = json.loads(tagged[-1])
        shape = document.as_patch() if "defined" in record else document.as_pattern()
        entry, rule = Entry.from_json({**record, "rle": "!"}), document.rule
        if entry.rule != record.get("rule") and Rule.parse(record["rule"]) == rule:
            # The entry's rule has been migrated, and the file's header gave the same one.
            rule = Rule.parse(entry.rule)
        return replace(entry, rle=to_rle(shape, rule))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: its `{ENTRY_TAG}` comment is damaged ({error})") from None
