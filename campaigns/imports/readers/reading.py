"""Works out what a file or a pasted text is, and reads it."""

import re

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.imports.readers import sizes
from campaigns.imports.readers.decoding import decode, plain
from campaigns.imports.readers.documents import read_document
from campaigns.imports.readers.entries import Context, Reading
from campaigns.imports.readers.headers import may_be_prose
from campaigns.imports.readers.json_files import is_json, read_json
from campaigns.imports.readers.lists import read_names, read_treasure
from campaigns.imports.readers.sizes import LONGEST_TEXT
from campaigns.imports.readers.spreadsheet_files import lacks_names, separated_rows, workbook_rows
from campaigns.imports.readers.spreadsheets import read_rows
from campaigns.imports.readers.yaml_notes import read_note

_FENCE = re.compile(r"^ *+```\w*+ *+$", re.MULTILINE)
_COMMENTS = re.compile(r"\A(?:\s*+(?:#|//).*+){1,20}")
_NOTHING = (
    "Nothing here could be read. Give stat blocks, treasure with its prices, a Foundry actor,"
    " a character file, or a spreadsheet whose header has a Name or Item column."
)


def read_file(data: bytes, context: Context) -> Reading:
    """Reads a file by its contents, never its name. Raises Refused if nothing is readable."""
    if len(data) > limits.UPLOAD_BYTES:
        raise Refused(f"A file can be at most {limits.UPLOAD_BYTES >> 20} MB.")
    if data.startswith(b"PK\x03\x04"):
        return _checked(_read_workbook(data, context))
    return read_text(decode(data), context)


def read_text(text: str, context: Context) -> Reading:
    source = plain(text)
    text = _FENCE.sub("", source)
    if not text.strip():
        raise Refused("This is empty.")
    if is_json(bare := _COMMENTS.sub("", text)):
        return _checked(read_json(bare, context))
    if len(text) > LONGEST_TEXT:
        raise Refused(f"Text can have at most {LONGEST_TEXT:,} characters. Bring it in parts.")
    sizes.check(text.count("\n"), sizes.MOST_LINES, "lines")
    if (note := read_note(source, context)).entries:
        return _checked(note)
    if rows := separated_rows(text):
        if may_be_prose(rows) and (page := read_document(text, context)).entries:
            return _checked(page)
        return _checked(read_rows(rows, context), "There are no rows under the header.")
    if lacks_names(text):
        raise Refused("This looks like a spreadsheet, but no column is headed Name or Item.")
    remarks = note.remarks
    for reader in (read_document, read_treasure, read_names):
        if (reading := reader(text, context)).entries:
            return _checked(reading)
        remarks += reading.remarks
    return _checked(Reading((), remarks))


def _read_workbook(data: bytes, context: Context) -> Reading:
    reading = Reading()
    for title, rows in workbook_rows(data).items():
        if not (part := read_rows(rows, context)).entries and any(map(any, rows)):
            part = read_document("\n".join("\t".join(row) for row in rows)[:LONGEST_TEXT], context)
            if not part.entries:
                part = Reading((), (f"The sheet “{title}” has no rows under a Name or Item heading.",))
        reading += part
        sizes.check(len(reading.entries), sizes.MOST_ENTRIES, "entries")
    return reading


def _checked(reading: Reading, otherwise: str = _NOTHING) -> Reading:
    """The reading, unless it has no entries or too many."""
    if not reading.entries:
        raise Refused(" ".join(reading.remarks[:3]) or otherwise)
    sizes.check(len(reading.entries), sizes.MOST_ENTRIES, "entries")
    if (more := len(reading.remarks) - sizes.MOST_REMARKS) > 1:
        remarks = (*reading.remarks[: sizes.MOST_REMARKS], f"There are {more:,} more remarks like these.")
        return Reading(reading.entries, remarks)
    return reading
