"""Finds a spreadsheet's header, which may be below some other rows, or run down the side."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from campaigns.imports.readers.headings import field_of

Row = Sequence[str]
HEADER_WITHIN = 30
MOST_COLUMNS = 200
STAT_LINE = re.compile(r"\b(?:AC|HD|THR|BTL|Armou?r Class|Hit Dice|Instinct|[CIW](?=:)):? ?[0-9]")


def header_fields(row: Row) -> list[str]:
    """A field for each cell, or nothing if the row is not a header."""
    fields = [field_of(cell) for cell in row[:MOST_COLUMNS]]
    fields = [field if field not in fields[:index] else "" for index, field in enumerate(fields)]
    known = set(fields) - {""}
    if "name" not in known and len(known) > 1:
        first = next(index for index, field in enumerate(fields) if field)
        if fields[first] == "notes":
            fields[first] = "name"
        elif first and not any(
            re.search(r"\d", cell) for cell, field in zip(row, fields, strict=False) if not field
        ):
            fields[first - 1] = "name"
    return fields if "name" in fields and len(known) > 1 else []


def header_score(rows: Sequence[Row]) -> int:
    """How many known headings the best header has, along the top or down the side."""
    return max(best_header(rows).score, best_header(transposed(rows)).score)


def may_be_prose(rows: Sequence[Row]) -> bool:
    """Whether the header may be a sentence with commas: "It forgets spells, skills, saves and so on"."""
    score, index = best_header(rows)
    if not score:
        return False
    header = [cell.strip() for cell in rows[index] if cell.strip()]
    unknown = [cell for cell in header if not field_of(cell)]
    return (
        any(len(cell.split()) > 4 or cell.endswith((".", "!")) or ": " in cell for cell in unknown)
        or any(STAT_LINE.search(cell) for row in rows[: index + 1] for cell in row)
        or not any(len(row) > 1 for row in rows[index + 1 : index + 4])
    )


class Header(NamedTuple):
    score: int
    row_index: int


def best_header(rows: Sequence[Row]) -> Header:
    """The first row that is a header, unless a fuller one follows at once.

    Its score is 0 if there is none.
    """
    found = [
        Header(sum(map(bool, header_fields(row))), index) for index, row in enumerate(rows[:HEADER_WITHIN])
    ]
    first = next((header.row_index for header in found if header.score), 0)
    return max(found[first : first + 3], key=lambda header: header.score, default=Header(0, 0))


def transposed(rows: Sequence[Row]) -> list[Row]:
    """The columns as rows, for a sheet with a character to a column, or else nothing.

    Such a sheet's first column names each field once.
    """
    rows = [row for row in rows[:MOST_COLUMNS] if any(row)]
    if sum(field_of(row[0]) == "name" for row in rows) != 1:
        return []
    columns: list[Row] = list(zip_longest(*(row[:MOST_COLUMNS] for row in rows), fillvalue=""))
    return columns if header_fields(columns[0]) else []
