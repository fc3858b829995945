"""The archive as a file: one JSON object, read strictly."""

import json
import re
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from campaigns.engine.refusal import Refused
from campaigns.exports.archive.contents import sections
from campaigns.table.boards import without_nul

FORMAT = "facedown-campaign"
VERSION = 3  # goes up with each release that stores something new
DEEPEST = 32

_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"')
_HUGE = re.compile(rb"(?<![\d.])\d{18}")
_BRACKETS = bytes.maketrans(b"{}", b"[]")
_ALL_ELSE = bytes(set(range(256)) - set(b"[]{}"))

Rows = dict[str, list[Any]]  # by section


class Heading(Struct):
    format: Any = None
    version: Any = None


@cache
def _document_type() -> type[Struct]:
    parts: list[Any] = [
        (section.name, section.row_type) if section.single else (section.name, list[section.row_type], [])  # type: ignore[name-defined]
        for section in sections()
    ]
    fields = [("format", str), ("version", int), *parts]
    return msgspec.defstruct("Archive", fields, kw_only=True, forbid_unknown_fields=True)


def write(rows: Rows) -> bytes:
    """The archive's bytes, with one row to a line so that two archives can be compared with `diff`."""
    parts = [f'"format":"{FORMAT}"'.encode(), f'"version":{VERSION}'.encode()]
    for section in sections():
        lines = b",\n".join(map(msgspec.json.encode, rows[section.name]))
        as_list = b"[\n%b\n]" % lines if lines else b"[]"
        value = lines if section.single else as_list
        parts.append(b'"%b":%b' % (section.name.encode(), value))
    data = b"{\n%b\n}\n" % b",\n".join(parts)
    return without_nul(data)


def read(data: bytes) -> Rows:
    try:
        data = _utf8(data)
        _check_heading(data)
        _check_content(data)
        document = msgspec.json.decode(data, type=_document_type())
    except msgspec.ValidationError as error:
        raise damaged(
            str(error)
            .replace("Object missing", "Missing")
            .replace("Object contains", "It has an")
            .replace("$.", "")
        ) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise _unreadable(error) from None
    except RecursionError:
        raise _too_deep() from None
    parts = ((section, getattr(document, section.name)) for section in sections())
    return {section.name: [part] if section.single else part for section, part in parts}


def damaged(cause: str) -> Refused:
    return Refused(f"This archive is damaged. {cause[:300].rstrip('.')}.")


def _unreadable(error: Exception) -> Refused:
    if "truncated" in str(error):
        return Refused("This file is cut short. Download or copy it again.")
    if isinstance(error, UnicodeError) or "UTF-8" in str(error):
        return Refused("This is not a Facedown archive, or it was saved again as something other than UTF-8.")
    return Refused(f"This file is damaged, or is not a Facedown archive. {error}.")


def _too_deep() -> Refused:
    return Refused(f"This is not a Facedown archive: it is nested more than {DEEPEST} deep.")


def _utf8(data: bytes) -> bytes:
    """Converts to plain UTF-8, since Windows editors add a byte-order mark and PowerShell saves UTF-16."""
    encoding = json.detect_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding).encode()


def _check_heading(data: bytes) -> None:
    if not data.strip():
        raise Refused("The file is empty.")
    if not data.lstrip().startswith(b"{"):
        raise Refused("This is not a Facedown archive, which is a JSON file downloaded from a campaign.")
    heading = msgspec.json.decode(data, type=Heading)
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
    """Refuses what a database or the decoder could not take: NULs, huge numbers and deep nesting."""
    if without_nul(data) != data:
        raise damaged("Some text holds a NUL character")
    bare = _STRING.sub(b"", data)
    if _HUGE.search(bare):
        raise damaged("A number in it is absurdly large")
    brackets = bare.translate(_BRACKETS, _ALL_ELSE)
    for _ in range(DEEPEST):  # each pass removes the innermost level
        brackets = brackets.replace(b"[]", b"")
    if brackets:
        raise _too_deep()
