"""Splits a table that was copied from a book, a spreadsheet or a Markdown file into cells."""

import csv
import re
from collections.abc import Iterator

from campaigns.engine.refusal import Refused

LENGTH = 20_000
LINE_LENGTH = 1_000
_PLAIN = str.maketrans({"–": "-", "—": "-", "−": "-", "\N{NO-BREAK SPACE}": " ", "*": "", "†": ""})


def plain(text: str) -> str:
    """With one kind of dash and of space, and no footnote marks."""
    return " ".join(text.translate(_PLAIN).split())


def lines_of(text: str) -> Iterator[str]:
    """Those that hold something, which a Markdown table's rule does not."""
    if len(text) > LENGTH:
        raise Refused(f"A pasted table can have at most {LENGTH:,} characters.")
    for line in text.splitlines():
        if len(line) > LINE_LENGTH:
            raise Refused(f"A line of a table can have at most {LINE_LENGTH:,} characters.")
        if any(map(str.isalnum, line)):
            yield line


def separator_of(heading: str) -> str:
    """A comma or semicolon if the heading is one of a CSV file."""
    return "" if "\t" in heading or "|" in heading else next((mark for mark in ";," if mark in heading), "")


def cells_of(line: str, separator: str = "") -> list[str]:
    """A line with no tabs, bars or `separator` is one cell."""
    if "\t" in line:
        cells = line.split("\t")
    elif "|" in line:
        cells = re.sub(r"^\s*\||\|\s*$", "", line).split("|")
    else:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True)) if separator else [line]
    return [plain(cell) for cell in cells]


def records(text: str, columns: dict[str, str], example: str) -> Iterator[dict[str, tuple[str, str]]]:
    """Each row under the first: its cells by column, each with its heading. The first column is `name`.

    `columns` has a pattern for how each one's heading starts.
    """
    heading, *rows = list(lines_of(text)) or [""]
    separator = separator_of(heading)
    titles = cells_of(heading, separator)
    keys = [
        next((key for key, pattern in columns.items() if re.match(pattern, title, re.IGNORECASE)), "")
        for title in titles[1:]
    ]
    if not (any(keys) and rows):
        raise Refused(f"Start with a row of headings, then one class to a row: {example}")
    for row in rows:
        cells = cells_of(row, separator)
        if len(cells) < 2 or any(cells[len(titles) :]):
            raise Refused(f"“{plain(row)}” does not fit the {len(titles)} headings. Put | between its cells.")
        named = zip(["name", *keys], zip(titles, cells, strict=False), strict=False)
        yield {key: cell for key, cell in named if key and (cell[1] or key == "name")}
