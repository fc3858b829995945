"""Cuts a large JSON object into short stretches, without decoding it or holding all of it.

Its layout is free, since an editor may have indented it afresh. Whoever decodes a stretch checks its syntax.
"""

import re
from collections.abc import Iterator
from typing import IO, NamedTuple

import msgspec

from campaigns.engine.refusal import Refused

DEEPEST = 32
ROW_BYTES = 16 * 2**20
ROW_VALUES = 1_000_000
STRETCH_BYTES = 128 * 2**10
STRETCH_ROWS = 200
_READ_BYTES = 2**18

# These also match what is cut off by the end of the buffer, so they never go back.
_TEXT = rb'"[^"\\]*+(?:\\.?[^"\\]*+)*+"?'
STRING = re.compile(_TEXT, re.DOTALL)
_TO_A_BRACKET = re.compile(rb'[^"\[\]{}]*+(?:%b[^"\[\]{}]*+){0,1000}+(?:([\[{])|([\]}]))?' % _TEXT, re.DOTALL)
_PLAIN_VALUE = re.compile(rb"%b|[^\s,:\[\]{}]*+" % _TEXT, re.DOTALL)
_SPACE = re.compile(rb"[ \t\r\n]*+")


class Stretch(NamedTuple):
    """Where some neighbouring rows of one list lie in the file, or one value that is not a list."""

    key: str
    start: int
    end: int
    first: int | None = None  # the index of its first row, if it is part of a list


def cut_short() -> Refused:
    return Refused("This file is cut short. Download or copy it again.")


def too_deep() -> Refused:
    return Refused(f"This is not a Facedown archive: it is nested more than {DEEPEST} deep.")


def too_large() -> Refused:
    return Refused(
        f"This is not a Facedown archive: one row of it is over {ROW_BYTES >> 20} MB, "
        f"or holds over {ROW_VALUES:,} values."
    )


class Scanner:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._buffer = b""
        self._base = 0  # where the buffer begins in the file
        self._at = 0  # in the buffer

    def stretches(self) -> Iterator[Stretch]:
        self._take(b"{")
        while True:
            if self._peek() != b'"':
                raise self._unexpected()
            start = self._skip_value()
            key = msgspec.json.decode(self._buffer[start - self._base : self._at], type=str)
            self._take(b":")
            if self._peek() == b"[":
                yield from self._rows(key)
            else:
                yield Stretch(key, self._skip_value(), self._position)
            if self._take(b",}") == b"}":
                break
        if self._peek():
            raise self._unexpected()

    def _rows(self, key: str) -> Iterator[Stretch]:
        self._take(b"[")
        if self._peek() == b"]":
            yield Stretch(key, self._position, self._position, 0)
            self._take(b"]")
            return
        first, count, start = 0, 0, self._position
        while True:
            self._skip_value()
            count += 1
            end, last = self._position, self._take(b",]") == b"]"
            if last or count == STRETCH_ROWS or self._position - start > STRETCH_BYTES:
                yield Stretch(key, start, end, first)
                if last:
                    return
                self._peek()
                first, count, start = first + count, 0, self._position
            elif self._peek() and self._position - start > ROW_BYTES:
                raise too_large()

    @property
    def _position(self) -> int:
        return self._base + self._at

    def _skip_value(self) -> int:
        """Moves past one value, and returns where in the file it began."""
        nested = self._peek() in (b"[", b"{")
        start = self._position
        while (end := self._end_of_nested() if nested else self._end_of_plain()) is None:
            if len(self._buffer) - self._at > ROW_BYTES:
                raise too_large()
            if not self._read_more():
                raise cut_short()
        if end == self._at:
            raise self._unexpected()
        self._at = end
        return start

    def _end_of_plain(self) -> int | None:
        end = _PLAIN_VALUE.match(self._buffer, self._at).end()  # type: ignore[union-attr]
        return end if end < len(self._buffer) else None

    def _end_of_nested(self) -> int | None:
        depth = 0
        for count, found in enumerate(_TO_A_BRACKET.finditer(self._buffer, self._at)):
            if found.lastindex == 1:
                depth += 1
                if depth > DEEPEST - 2:  # the archive and its section are two more
                    raise too_deep()
                if count > ROW_VALUES:
                    raise too_large()
            elif found.lastindex == 2:
                depth -= 1
                if not depth:
                    return found.end()
        return None

    def _peek(self) -> bytes:
        """The next byte that is not white space, or none at the end of the file."""
        while True:
            self._at = _SPACE.match(self._buffer, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._buffer) or not self._read_more():
                return self._buffer[self._at : self._at + 1]

    def _take(self, allowed: bytes) -> bytes:
        if not (found := self._peek()) or found not in allowed:
            raise self._unexpected()
        self._at += 1
        return found

    def _read_more(self) -> bool:
        kept = self._buffer[self._at :]
        self._file.seek(self._base + len(self._buffer))
        # Doubling, since a long value is scanned again from its start each time.
        more = self._file.read(max(_READ_BYTES, min(len(kept), ROW_BYTES + 1 - len(kept))))
        self._base, self._at, self._buffer = self._position, 0, kept + more
        return bool(more)

    def _unexpected(self) -> Refused:
        if not self._peek():
            return cut_short()
        return Refused(
            f"This file is damaged, or is not a Facedown archive. JSON is malformed at byte {self._position}."
        )
