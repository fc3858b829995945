"""The archive as a file: one JSON object, written and read a few rows at a time, and read strictly."""

import codecs
import json
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from io import SEEK_END
from typing import IO, Any

import msgspec
from msgspec import Struct

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.exports.archive import scanning
from campaigns.exports.archive.contents import sections
from campaigns.exports.archive.scanning import Scanner, Stretch
from campaigns.exports.archive.sections import Section
from campaigns.table.boards import without_nul

FORMAT = "facedown-campaign"
VERSION = 3  # goes up with each release that stores something new
TOO_LARGE = f"An archive can be at most {limits.ARCHIVE_BYTES >> 20} MB."

_SHORT_FILE = 2**20
_HUGE = re.compile(rb"(?<![\d.])\d{18}")
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"000000000")

OnRead = Callable[[int], None]  # is told of each stretch that is read, by its length in bytes


class Heading(Struct):
    format: Any = None
    version: Any = None


def write(rows_of: Callable[[Section], Iterable[Any]]) -> Iterator[bytes]:
    """The archive's bytes, with one row to a line so that two archives can be compared with `diff`."""
    yield f'{{\n"format":"{FORMAT}",\n"version":{VERSION}'.encode()
    for section in sections():
        yield f',\n"{section.name}":'.encode()
        before, after = (b"", b"") if section.single else (b"[\n", b"[]")
        for row in rows_of(section):
            yield before + without_nul(msgspec.json.encode(row))
            before, after = b",\n", b"" if section.single else b"\n]"
        yield after
    yield b"\n}\n"


@contextmanager
def read(file: IO[bytes], on_read: OnRead = lambda length: None) -> Iterator["Archive"]:
    """Reads the file through once, and refuses it unless every row is of its section's type."""
    if file.seek(0, SEEK_END) > limits.ARCHIVE_BYTES:
        raise Refused(TOO_LARGE)
    with ExitStack() as cleanup:
        try:
            archive = Archive(_as_utf8(file, cleanup), on_read)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise _unreadable(error) from None
        except RecursionError:
            raise scanning.too_deep() from None
        yield archive


class Archive:
    """An archive's rows, by section. They stay in the file, and are decoded each time they are asked for."""

    def __init__(self, file: IO[bytes], on_read: OnRead) -> None:
        self._file, self.on_read = file, on_read
        self._sections = {section.name: section for section in sections()}
        self._stretches: dict[str, list[Stretch]] = {}
        self.counts: Counter[str] = Counter()
        self.size = file.seek(0, SEEK_END)
        _check_outside(file)
        heading: dict[str, Any] = {}
        for stretch in Scanner(file).stretches():
            if stretch.key in Heading.__struct_fields__:
                heading[stretch.key] = self._heading_value(stretch)
                if len(heading) == len(Heading.__struct_fields__):
                    _check_heading(Heading(**heading))
            else:
                self._add(stretch)
        _check_heading(Heading(**heading))
        for section in sections():
            if section.single and section.name not in self._stretches:
                raise damaged(f"Missing required field `{section.name}`")

    def one(self, name: str) -> Any:
        return next(self.rows(name))

    def rows(self, name: str) -> Iterator[Any]:
        return (row for batch in self.batches(name) for row in batch)

    def batches(self, name: str) -> Iterator[list[Any]]:
        """The section's rows in lists, each short enough to save in one transaction."""
        return map(self._decode, self._stretches.get(name, ()))

    def last_to_first(self, name: str) -> Iterator[tuple[int, Any]]:
        """The section's rows backwards, each with its index."""
        for stretch in reversed(self._stretches.get(name, ())):
            yield from reversed(list(enumerate(self._decode(stretch), stretch.first or 0)))

    def _add(self, stretch: Stretch) -> None:
        if (section := self._sections.get(stretch.key)) is None:
            raise damaged(f"It has an unknown field `{stretch.key}`")
        if section.single != (stretch.first is None):
            raise damaged(f"`{section.name}` must be {'an object' if section.single else 'a list'}")
        if not stretch.first and section.name in self._stretches:
            raise damaged(f"It has `{section.name}` twice")
        self._stretches.setdefault(section.name, []).append(stretch)
        self.counts[section.name] += len(self._decode(stretch, first_time=True))
        if self.counts[section.name] > section.most:
            raise Refused(f"An archive can hold at most {section.most:,} rows of `{section.name}`.")

    def _heading_value(self, stretch: Stretch) -> Any:
        if stretch.first is not None or stretch.end - stretch.start > limits.NAME:
            raise damaged(f"Its `{stretch.key}` cannot be read")
        return msgspec.json.decode(self._bytes(stretch))

    def _bytes(self, stretch: Stretch) -> bytes:
        self.on_read(stretch.end - stretch.start)
        self._file.seek(stretch.start)
        return self._file.read(stretch.end - stretch.start)

    def _decode(self, stretch: Stretch, *, first_time: bool = False) -> list[Any]:
        data = b"[%b]" % self._bytes(stretch)
        if first_time:
            _check_content(data)
        row_type: Any = self._sections[stretch.key].row_type
        try:
            return msgspec.json.decode(data, type=list[row_type])
        except msgspec.ValidationError as error:
            raise damaged(_in_words(error, stretch)) from None


def damaged(cause: str) -> Refused:
    return Refused(f"This archive is damaged. {cause[:300].rstrip('.')}.")


def _in_words(error: msgspec.ValidationError, stretch: Stretch) -> str:
    """The error, with its place counted from the start of the section and not of the stretch."""

    def place(found: re.Match[str]) -> str:
        return stretch.key if stretch.first is None else f"{stretch.key}[{stretch.first + int(found[1])}]"

    text = re.sub(r"(?<=`)\$\[(\d{1,9})\]", place, str(error))
    return text.replace("Object missing", "Missing").replace("Object contains", "It has an")


def _unreadable(error: Exception) -> Refused:
    if "truncated" in str(error):
        return scanning.cut_short()
    if isinstance(error, UnicodeError) or "UTF-8" in str(error):
        return Refused("This is not a Facedown archive, or it was saved again as something other than UTF-8.")
    return Refused(f"This file is damaged, or is not a Facedown archive. {error}.")


def _as_utf8(file: IO[bytes], cleanup: ExitStack) -> IO[bytes]:
    """Converts to plain UTF-8, since Windows editors add a byte-order mark and PowerShell saves UTF-16."""
    file.seek(0)
    start = file.read(_SHORT_FILE)
    encoding = json.detect_encoding(start)
    opening = start.decode(encoding, "replace").lstrip()
    if opening and not opening.startswith("{"):
        raise Refused("This is not a Facedown archive, which is a JSON file downloaded from a campaign.")
    if encoding == "utf-8":
        return file
    file.seek(0)
    converted = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    for text in codecs.iterdecode(iter(lambda: file.read(_SHORT_FILE), b""), encoding):
        converted.write(text.encode())
    return converted


def _check_outside(file: IO[bytes]) -> None:
    """Refuses what can be told at a glance. A short file's heading is found wherever in it that is."""
    size = file.seek(0, SEEK_END)
    file.seek(max(0, size - _SHORT_FILE))
    ending = file.read().rstrip()
    if size > _SHORT_FILE:
        if ending and not ending.endswith(b"}"):
            raise scanning.cut_short()
    elif not ending:
        raise Refused("The file is empty.")
    else:
        _check_heading(msgspec.json.decode(ending, type=Heading))


def _check_heading(heading: Heading) -> None:
    if heading.format == "facedown-character":
        raise Refused("This is one character's sheet. Open a campaign, and bring it in with Import.")
    if heading.format != FORMAT:
        raise Refused("This is JSON, but not a Facedown campaign archive.")
    if type(heading.version) is not int or heading.version < 1:
        raise damaged("It has no version number")
    if heading.version > VERSION:
        raise Refused(
            f"This archive is from a newer Facedown: it is version {heading.version}, "
            f"and this one reads up to {VERSION}. Upgrade, then import it again."
        )


def _check_content(data: bytes) -> None:
    """Refuses what a database or the memory could not take: NULs, huge numbers and too many values."""
    if without_nul(data) != data:
        raise damaged("Some text holds a NUL character")
    # Taking the strings out is slow, so it is done only if there may be something to find.
    if data.count(b",") >= scanning.ROW_VALUES or b"0" * 18 in data.translate(_DIGITS_AS_ZEROS):
        bare, strings = scanning.STRING.subn(b"", data, scanning.ROW_VALUES)
        if max(strings, bare.count(b",")) >= scanning.ROW_VALUES:
            raise scanning.too_large()
        if _HUGE.search(bare):
            raise damaged("A number in it is absurdly large")
