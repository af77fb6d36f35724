"""The one way in for pattern files. The content tells the format, since extensions lie.

Each function takes a `rule` to use in place of the file's, which then need not be one that we can run.
"""

import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path
from typing import IO, TypeAlias, TypeVar

from lifesearch.core.errors import InputError, InputWarning, warn
from lifesearch.core.rule import Rule
from lifesearch.formats.document import Document
from lifesearch.formats.guessing import documents_of
from lifesearch.formats.lists import NPY, read_npy
from lifesearch.formats.notes import Notes
from lifesearch.formats.pasted import lines_of
from lifesearch.formats.prose import Line
from lifesearch.formats.rle import unjoined

MAX_BYTES = 2**26

Found: TypeAlias = tuple[str, bytes | InputError]
_Read = TypeVar("_Read")

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II\*\0|MM\0\*|P[1-6]\s+(?:#.*?\n\s*)*\d+\s+\d+\s",
    re.DOTALL,
)
# A QR code is about half dark.
_MOST_LIVE_SHARE = 2 / 3
_CHUNK = 2**20
# zipfile raises RuntimeError for encryption and for methods that it lacks, ValueError for bad offsets.
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


def read(path: str | PathLike[str], rule: Rule | str | None = None) -> Document:
    """The pattern of a file. If it holds several, this is the first, with an InputWarning."""
    return read_bytes(contents(Path(path)), str(path), rule)


def read_all(path: str | PathLike[str], rule: Rule | str | None = None) -> list[Document]:
    """Every pattern of a file."""
    return list(documents_in(contents(Path(path)), str(path), rule))


def read_bytes(data: bytes, source_name: str, rule: Rule | str | None = None) -> Document:
    return first_of(documents_in(data, source_name, rule), source_name)


def parse(text: str, rule: Rule | str | None = None) -> Document:
    """The pattern of a text. If it holds several, this is the first, with an InputWarning."""
    return first_of(parse_all(text, rule), "the text")


def first_of(documents: Iterator[_Read], source_name: str) -> _Read:
    """For a caller that takes one pattern, so that it never drops the others in silence."""
    first = next(documents)
    try:
        has_more = next(documents, None) is not None
    except InputError:
        has_more = True
    if has_more:
        message = f"{source_name} holds more than one pattern, and only the first is used"
        warn(message, InputWarning)
    return first


def parse_all(text: str, rule: Rule | str | None = None, source_name: str = "") -> Iterator[Document]:
    """Each pattern of a text, and at least one."""
    return documents_of(unjoined(lines_of(text)), Notes(rule, source_name))


def is_picture(data: bytes) -> bool:
    return bool(_PICTURE.match(data))


def documents_in(data: bytes, source_name: str, rule: Rule | str | None = None) -> Iterator[Document]:
    """Each pattern of a file's bytes. Errors start with `source_name`."""
    if isinstance(rule, str):
        Rule.parse(rule)  # Its faults are not the file's.
    try:
        if data.startswith(_ZIP):
            raise InputError("this is a zip archive: unpack it, or give it to `catalog import`")
        if data.startswith(_GZIP):
            data = _unpacked(lambda: gzip.GzipFile(fileobj=io.BytesIO(data)))
        if data.startswith(NPY):
            yield from read_npy(data, Notes(rule, source_name))
        elif is_picture(data):
            yield _picture(data, Notes(rule, source_name))
        else:
            yield from parse_all(data.decode("utf-8-sig", "replace"), rule, source_name)
    except InputError as error:
        raise InputError(f"{source_name}: {error}") from None


def _picture(data: bytes, notes: Notes) -> Document:
    """Golly draws light on dark, as we do, so a screenshot would otherwise give its negative in silence."""
    from lifesearch.formats.drawing import from_image

    document = from_image(data, notes.rule())
    share = document.pattern.population / (document.box.width * document.box.height)
    if share > _MOST_LIVE_SHARE:
        cause = f"dark pixels are live, which is {share:.0%} of the cells: invert a picture of light cells"
        notes.warn(Line(0, ""), cause)
    return document


def files_in(path: str | PathLike[str]) -> Iterator[Found]:
    """The name and the bytes, or the refusal, of a file, or of each file in a zip archive or a folder."""
    top = Path(path)
    if not top.is_dir():
        yield from _found_in_file(top)
        return
    for each in sorted(top.rglob("*")):
        if each.is_file() and not _is_hidden(each.relative_to(top).as_posix()):
            yield from _found_in_file(each)


def name_of(stream: IO[bytes]) -> str:
    """What a message calls an open file."""
    name = getattr(stream, "name", "<stdin>")
    return "standard input" if name in ("<stdin>", 0) else str(name)


def read_limited(stream: IO[bytes], source_name: str) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{source_name}: the file is past the limit of {MAX_BYTES >> 20} MiB")
    return data


def contents(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_limited(stream, str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _unpacked(open_stream: Callable[[], io.BufferedIOBase | IO[bytes]]) -> bytes:
    try:
        # Measure first and keep nothing, so that refusing a huge stream takes no memory.
        with open_stream() as stream:
            fits = any(not stream.read(_CHUNK) for _ in range(MAX_BYTES // _CHUNK + 1))
        if fits:
            with open_stream() as stream:
                return stream.read()
    except _DAMAGE as error:
        raise InputError(f"the compressed data is damaged or cut short ({error})") from None
    raise InputError(f"it unpacks to more than the limit of {MAX_BYTES >> 20} MiB")


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part not in (".", "..") for part in name.split("/"))


def _found_in_file(path: Path) -> Iterator[Found]:
    try:
        if path.is_file() and zipfile.is_zipfile(path):
            yield from _found_in_zip(path)
        else:
            yield str(path), contents(path)
    except InputError as error:
        yield str(path), error


def _found_in_zip(path: Path) -> Iterator[Found]:
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE as error:
        raise InputError(f"{path}: the zip archive is damaged ({error})") from None
    with archive:
        for member in archive.infolist():
            if member.filename.endswith("/") or _is_hidden(member.filename):
                continue
            name = f"{path}/{member.filename}"
            try:
                data = _unpacked(partial(archive.open, member))
            except InputError as error:
                yield name, InputError(f"{name}: {error}")
            else:
                yield name, data
