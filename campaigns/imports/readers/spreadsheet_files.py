"""Gets rows of cells out of CSV, TSV and xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from itertools import count, islice
from typing import Any

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.imports.readers import sizes
from campaigns.imports.readers.decoding import plain
from campaigns.imports.readers.headers import HEADER_WITHIN, MOST_COLUMNS, Row, header_score
from campaigns.imports.readers.headings import field_of

MOST_ROWS = 20_000
MOST_SHEETS = 50
_WIDEST = 20_000  # more than a spreadsheet program allows
_MOST_WITH_BLANKS = 2_000_000
MOST_TAGS = 500_000  # of a workbook's XML, where a cell takes one or two
MOST_OTHER_TAGS = 50_000  # of its styles and its list of sheets


def separated_rows(text: str) -> list[Row]:
    """The rows, by whichever separator gives the best header. Nothing if none gives one."""
    text = re.sub(r'\A"?sep=.?"?\n', "\n", text)
    sample = text[:50_000]
    scores = {
        separator: header_score(_some_rows(sample, separator)) for separator in "\t,;|" if separator in sample
    }
    separator = max(scores, key=scores.__getitem__, default="")
    if not scores.get(separator) or (
        separator == "|" and re.search(r"^[|: ]*+-{2}[-|: ]*+$|^\|", sample, re.MULTILINE)
    ):
        return []
    try:
        return _limited(_rows(text, separator, strict=True))
    except csv.Error:
        # A quote that is never closed must not swallow the rows after it.
        return _limited(
            row for line in text.split("\n") for row in _some_rows(line[:100_000] or " ", separator)
        )


def lacks_names(text: str) -> bool:
    """Whether the first line would be a header, if only one of its columns held names."""
    cells = re.split("[,;]", text.lstrip()[:1000].partition("\n")[0])
    return sum(bool(field_of(cell)) for cell in cells) * 2 > max(len(cells), 2)


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[Row]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _some_rows(text: str, separator: str) -> list[Row]:
    return list(islice(_rows(text, separator), 2 * HEADER_WITHIN))


def _limited(rows: Iterator[Row]) -> list[Row]:
    taken, cells = [], 0
    for row in islice(rows, MOST_ROWS):
        taken.append(row)
        sizes.check(cells := cells + sum(map(bool, row)), sizes.MOST_CELLS, "cells")
    if any(any(row) for row in islice(rows, MOST_ROWS)):
        raise Refused(f"A spreadsheet can have at most {MOST_ROWS:,} rows.")
    return taken


def workbook_rows(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet, by its title."""
    import openpyxl  # slow to import, and rarely needed

    try:
        _check_workbook(data)
        with warnings.catch_warnings(action="ignore"):
            values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            pairs = list(zip(values.worksheets, formulas.worksheets, strict=True))[:MOST_SHEETS]
            cells = count()
            return {
                plain(sheet.title): _limited(_sheet_rows(sheet, formula_sheet, cells))
                for sheet, formula_sheet in pairs
                if sheet.sheet_state == "visible"
            }
    except Refused:
        raise
    except Exception:  # openpyxl raises whatever its zip and XML layers do
        raise Refused("This xlsx file is damaged. Save it again, or paste its cells.") from None


def _check_workbook(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if not any(part.filename.startswith("xl/") for part in parts):
            raise Refused(
                "This is not an xlsx spreadsheet. Save it as xlsx, CSV or text, or paste its contents."
            )
        if sum(part.file_size for part in parts) > limits.UPLOAD_BYTES:
            raise Refused(f"Unpacked, a spreadsheet can be at most {limits.UPLOAD_BYTES >> 20} MB.")
        tags, others = 0, 0
        for part in parts:
            xml = archive.read(part)
            if b"<!ENTITY" in xml:
                raise ValueError("No spreadsheet program writes these, and they can stand for any amount.")
            tags += (opened := xml.count(b"<") - xml.count(b"</"))
            if "worksheets/" in part.filename:  # A whole row is held in memory at once.
                sizes.check(max(row.count(b"<c") for row in xml.split(b"</row>")), _WIDEST, "cells of a row")
            others += opened if part.filename.endswith(("styles.xml", "workbook.xml")) else 0
    if tags > MOST_TAGS or others > MOST_OTHER_TAGS:
        raise Refused(
            f"A workbook can have {MOST_TAGS:,} XML elements, of which {MOST_OTHER_TAGS:,} for styles. "
            "Save the sheet as CSV, or paste its cells."
        )


def _sheet_rows(values: Any, formulas: Any, cells: Iterator[int]) -> Iterator[Row]:
    """`cells` counts those of the whole workbook."""
    # The size that a sheet states for itself is often wrong.
    values.reset_dimensions()
    formulas.reset_dimensions()
    for row, written in zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True):
        # One stray cell far to the right brings all those before it.
        sizes.check(next(islice(cells, len(row), None)), _MOST_WITH_BLANKS, "cells, with the blank ones,")
        yield [_cell_text(cell, formula) for cell, formula in zip(row[:MOST_COLUMNS], written, strict=False)]


def _cell_text(cell: Any, formula: object) -> str:
    """A cell as text. A formula that was never worked out is given as written, so that it gets a doubt."""
    if cell.value is None:
        return plain(formula) if isinstance(formula, str) and '""' not in formula else ""
    if isinstance(cell.value, bool) or not isinstance(cell.value, int | float):
        return plain(str(cell.value))
    number = format(Decimal(f"{cell.value:.15g}").normalize(), "f")
    if re.search(r"\.[0-9]{3}$", number):
        number += "0"  # so that 1.125 does not look like thousands
    # A format may hold the coin: 0 "gp".
    unit = re.search(r'" ?([a-zA-Z]{2,3})"', cell.number_format or "")
    return f"{number} {unit[1]}" if unit else number
