"""A page of notes or of a book: prose, stat blocks and tables."""

import re
from collections.abc import Iterator
from itertools import groupby

from campaigns.imports.readers import sizes
from campaigns.imports.readers.entries import Context, Reading
from campaigns.imports.readers.headers import MOST_COLUMNS, STAT_LINE, Row, header_score
from campaigns.imports.readers.headings import field_of
from campaigns.imports.readers.labels import MOTHERSHIP, OLD_SCHOOL
from campaigns.imports.readers.markup import strip_markdown
from campaigns.imports.readers.spreadsheets import read_rows
from campaigns.imports.readers.stat_blocks import read_stat_blocks

_COLUMN_TITLES = {
    "",
    "stat",
    "stats",
    "statistic",
    "attribute",
    "property",
    "field",
    "key",
    "value",
    "details",
}


def read_document(source: str, context: Context) -> Reading:
    """A table with names is read as a spreadsheet. Any other is written out as the stat block it holds."""
    stripped = strip_markdown(source)
    sizes.check(stripped.text.count("\n"), sizes.MOST_LINES, "lines")
    sizes.check(sum(map(stripped.text.count, "|\t")), sizes.MOST_CELLS, "cells")
    readings, lines, tables, entries = [], list[str](), 0, 0
    for is_table, group in groupby(stripped.text.split("\n"), lambda line: "|" in line or "\t" in line):
        if not is_table:
            lines += group
            continue
        sizes.check(tables := tables + 1, sizes.MOST_ENTRIES, "tables")
        rows = [_cells(line) for line in group if not re.fullmatch(r"[-|:+= \t]*", line) or "-" not in line]
        if header_score(rows):
            readings += [read_stat_blocks("\n".join(lines), stripped.bold, context), read_rows(rows, context)]
            entries += sum(len(reading.entries) for reading in readings[-2:])
            sizes.check(entries, sizes.MOST_ENTRIES, "entries")
            lines = []
        else:
            lines += _written_out(rows)
    readings.append(read_stat_blocks("\n".join(lines), stripped.bold, context))
    return Reading(
        tuple(entry for reading in readings for entry in reading.entries),
        tuple(remark for reading in readings for remark in reading.remarks),
    )


def _cells(line: str) -> Row:
    cells = line.removeprefix("|").removesuffix("|").split("|") if "|" in line else line.split("\t")
    return [cell.strip() for cell in cells]


def _is_label(cell: str) -> bool:
    return len(cell) < 30 and bool(OLD_SCHOOL.names(cell) or MOTHERSHIP.names(cell))


def _written_out(rows: list[Row]) -> Iterator[str]:
    """A table's rows as the lines of a stat block."""
    rows = [row for row in rows if any(row)]
    if len(rows) > 1 and all(map(_is_label, rows[0][:2])) and len(rows[0]) > 1:
        for row in rows[1:]:  # labels along the top
            yield from (_pair(label, value) for label, value in zip(rows[0], row, strict=False))
        return
    headings = [field_of(cell) for cell in rows[0]] if rows else []
    if "name" in headings and any(STAT_LINE.search(cell) for row in rows[1:] for cell in row):
        yield from _named_rows(rows[1:], headings.index("name"))
        return
    labelled = [row for row in rows if _is_label(row[0])]
    if len(labelled) < 2:
        yield from (" | ".join(filter(None, row)) for row in rows)
        return
    head = rows[0] if rows[0] not in labelled[:1] and not rows[0][0].endswith(":") else ()
    body = rows[1:] if head else rows
    width = max(len(row) for row in labelled)
    if width > 2 and not any(_is_label(cell) for row in labelled for cell in row[1:]):
        yield from _side_by_side(head, body, min(width, MOST_COLUMNS))
        return
    yield from (cell for cell in head if cell.lower() not in _COLUMN_TITLES)
    for row in body:
        yield from (_pair(*row[index : index + 2]) for index in range(0, len(row), 2))


def _named_rows(rows: list[Row], column: int) -> Iterator[str]:
    """Writes out a table that has a creature to a row, with its whole stat line in one cell."""
    for row in rows:
        name, others = "".join(row[column : column + 1]), [*row[:column], *row[column + 1 :]]
        if STAT_LINE.search(name):
            yield name
        else:
            yield f"# {name}"
            yield from (cell for cell in others if STAT_LINE.search(cell))
        yield ""
        yield " | ".join(cell for cell in others if cell and not STAT_LINE.search(cell))


def _side_by_side(head: Row, rows: list[Row], width: int) -> Iterator[str]:
    """Writes out a table that has a creature to a column. A row with one value gives it to them all."""
    for column in range(1, width):
        if any(column < len(row) and row[column] for row in rows[:MOST_COLUMNS]):
            yield from (
                f"# {name}" for name in head[column : column + 1] if name.lower() not in _COLUMN_TITLES
            )
            for row in rows[:MOST_COLUMNS]:
                own = "".join(row[column : column + 1])
                yield _pair(row[0], own or ("" if any(row[2:]) else "".join(row[1:2])))


def _pair(label: str, value: str = "") -> str:
    if not value:
        return "" if _is_label(label) else label
    return f"{label.rstrip(':')}: {value}"
