"""Tables that are rolled on, read as a Warden would type or paste them."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile

from msgspec import Struct

from campaigns.engine import limits
from campaigns.engine.house_rules import Row
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed, runs_of

LENGTH = limits.NOTE


class RollTable(Struct, frozen=True):
    key: str
    title: str
    sides: int
    rule: str
    stand_in: tuple[Row, ...] = ()  # used until the Warden gives their own
    from_zero: bool = False  # its d10 is read 0 to 9
    variant_of: str = ""  # the key of the table that serves until this one is given


_ROLL = r"(?P<low>[0-9]{1,4})(?:\s?(?:[-–—−‑]{1,2}|\.\.|to)\s?(?P<high>[0-9]{1,4})|(?P<up>\+| or more))?"
_ROLL_CELL = re.compile(rf"\(?{_ROLL}(?:\.0+|[.)])?")
_TYPED_ROW = re.compile(
    rf"(?:[-*•]\s+)?[(\[]?{_ROLL}(?:[.):\]]+(?![0-9])|(?=\s|$)|[-–—](?![0-9]))(?P<text>.*)"
)
_DIVIDER = re.compile(r"[-–—=_:|+,;\s]*|```\w*|sep=.")
_NOISE = re.compile(r"[\x00-\x08\x0e-\x1f\u200b\ufeff]")
_BOLD = re.compile(r"\*\*|__")
_LEADER = re.compile(r"^(?:[-–—:=]+ )+")


@dataclass
class Entry:
    """A row as it was found, numbered as its writer numbered it."""

    line: int
    low: int
    high: int | None  # None for "9+"
    words: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)  # those after the roll, if it was set in columns
    header: list[str] = field(default_factory=list)  # the cells of the line above the first row


@dataclass(frozen=True)
class Grid:
    """A paste read as columns, each of which may be a table of its own."""

    entries: list[Entry]

    @property
    def titles(self) -> list[str]:
        """The headings of the columns after the roll's, if there are any."""
        width = max((len(entry.cells) for entry in self.entries), default=0)
        return self.entries[0].header[-width:] if width and len(self.entries[0].header) >= width else []

    def is_even(self, width: int) -> bool:
        return len(self.entries) > 1 and all(len(entry.cells) == width for entry in self.entries)

    def column(self, table: RollTable, place: int, asides: Sequence[int] = ()) -> tuple[Row, ...]:
        """One column's rows. The cells of the columns in `asides` follow each, in brackets."""
        entries = []
        for entry in self.entries:
            if len(entry.words) > 1:
                raise Refused(f"Line {entry.line} runs on to the next. Put each row on one line.")
            cells = dict(enumerate(entry.cells))
            words = [cells[place]] if cells.get(place) else []
            words += [f"({cells[aside]})" for aside in asides if words and cells.get(aside)]
            entries.append(Entry(entry.line, entry.low, entry.high, words))
        return rows_of(entries, table.sides, from_zero=table.from_zero)


def read_rows(text: str, sides: int, *, from_zero: bool = False) -> tuple[Row, ...]:
    """Reads `1-3 text` lines, a Markdown table or CSV. Every face of the die must have exactly one row."""
    lines = _lines(text)
    entries = _entries(lines) or _entries([_roll_first(line) for line in lines])
    return rows_of(entries or _unnumbered(lines, sides, 0 if from_zero else 1), sides, from_zero=from_zero)


def read_grid(text: str) -> Grid:
    # A spreadsheet quotes a cell that has a line break in it.
    text = re.sub(r'(?<=[\t,;])"[^"]*"', lambda cell: " ".join(cell[0].split()), text)
    return Grid(_entries(_lines(text)))


def _lines(text: str) -> list[str]:
    text = re.sub(r"([ -])\1{3,}", r"\1\1\1", text)  # a Markdown table's padding does not count
    _check_length(text)
    return [line.strip() for line in _BOLD.sub("", _NOISE.sub("", text)).splitlines()]


def rows_of(
    entries: list[Entry], sides: int, *, from_zero: bool = False, unit: str = "Line"
) -> tuple[Row, ...]:
    """Turns entries into rows, and refuses gaps and overlaps. `unit` is what a refusal calls an entry."""
    _check_length("".join(words for entry in entries for words in entry.words))
    lines_of: dict[int, list[int]] = {face: [] for face in range(1, sides + 1)}
    top = sides - 1 if any(entry.low == 0 for entry in entries) else sides
    rows = []
    for entry in entries:
        if not (words := _LEADER.sub("", " ".join(" ".join(entry.words).split()))):
            raise Refused(f"{unit} {entry.line} has a roll and no result.")
        faces = _faces(entry, sides, top, unit)
        rows += [Row(run[0], run[-1], words) for run in runs_of(faces)]
        for face in faces:
            lines_of[face].append(entry.line)
    if (from_zero or top < sides) and all(entry.high != sides for entry in entries):
        lines_of = {0: lines_of.pop(sides), **lines_of}
    if faults := _gaps(lines_of, sides) + _overlaps(lines_of, unit):
        raise Refused(" ".join(faults))
    return tuple(sorted(rows, key=lambda row: row.low))


def _check_length(text: str) -> None:
    if len(text) > LENGTH:
        raise Refused(f"A table can have at most {LENGTH:,} characters.")


def as_numbered(table: RollTable, rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """The rows as shown: on a die that is read from zero, the row stored for 10 comes first, as 0."""
    if not (table.from_zero and rows):
        return rows
    *rest, last = rows
    if last.low < last.high:
        rest.append(Row(last.low, last.high - 1, last.text))
    if rest and rest[0].text == last.text:
        return Row(0, rest[0].high, last.text), *rest[1:]
    return Row(0, 0, last.text), *rest


def write_rows(rows: Iterable[Row]) -> str:
    """Text that `read_rows` reads back."""
    return "\n".join(f"{span(row.low, row.high)}: {row.text}" for row in rows)


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def _entries(lines: list[str]) -> list[Entry]:
    """The rows found in these lines.

    Lines above the first row are a title or a header. Below it, a line with no roll continues its row.
    """
    entries: list[Entry] = []
    above: list[str] = []
    for number, line in enumerate(lines, 1):
        if _DIVIDER.fullmatch(line):
            continue
        entry = _from_cells(number, line, above) or _from_typing(number, line)
        if entry and not _is_text_of(entries, entry):
            entries.append(entry)
        elif entries:
            entries[-1].words.append(line.removesuffix('"') if line.count('"') % 2 else line)
        else:
            above.append(line)
    return entries


def _roll_first(line: str) -> str:
    """Moves a roll from the last column to the first."""
    return re.sub(r'^(.+)([,;\t|]) ?("?[0-9][0-9–+-]*"?)[ |]*$', r"\3\2\1", line)


def _is_text_of(entries: list[Entry], entry: Entry) -> bool:
    """Whether what looks like a new row is the text of the row before.

    Under a roll that stands alone, "2 decks go dark" is its result, unless 2 is the next roll.
    """
    return bool(entries) and not any(entries[-1].words) and entry.low - 1 != entries[-1].high


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        cells = [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)]
    else:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return list(dropwhile(lambda cell: not cell, cells))


def _from_cells(number: int, line: str, above: list[str]) -> Entry | None:
    for delimiter in "|\t;,":
        first, *rest = _cells(line, delimiter) or [""]
        if delimiter not in line or not (roll := _ROLL_CELL.fullmatch(first)):
            continue
        entry, header = _entry(number, roll), _cells(above[-1], delimiter) if above else []
        titles = header[1:] if len(header) == len(rest) + 1 else []
        if len(rest) > 1 and rest[0].isdecimal() and len(rest[0]) < 5 and entry.high == entry.low:
            entry.high, rest, titles = int(rest[0]), rest[1:], titles[1:]
        entry.words, entry.cells = [_joined(rest, titles, delimiter)], rest
        entry.header = header if len(header) > 1 else []
        return entry
    return None


def _joined(cells: list[str], titles: list[str], delimiter: str) -> str:
    """A row's cells as one text.

    Two are a name and its effect. More are alternatives, each under its title.
    """
    if len(titles) > 2:
        return "; ".join(f"{title}: {cell}" for title, cell in zip(titles, cells, strict=True) if cell)
    joint = ": " if len(cells) == 2 else "; "
    if delimiter in ",;" and not titles:  # Probably punctuation in a sentence, so it is put back.
        joint = f"{delimiter} "
    return joint.join(filter(None, cells))


def _from_typing(number: int, line: str) -> Entry | None:
    if not (roll := _TYPED_ROW.fullmatch(line)):
        return None
    entry = _entry(number, roll)
    entry.words = [roll["text"]]
    return entry


def _entry(number: int, roll: re.Match[str]) -> Entry:
    return Entry(number, int(roll["low"]), None if roll["up"] else int(roll["high"] or roll["low"]))


def _unnumbered(lines: list[str], sides: int, first: int) -> list[Entry]:
    found = [(number, line) for number, line in enumerate(lines, 1) if not _DIVIDER.fullmatch(line)]
    if len(found) != sides:
        raise Refused("No rows were found. Start each line with its roll, as in “1-3 Lights out”.")
    return [
        Entry(number, face, face, [re.sub(r"^[-*•]\s+", "", line)])
        for face, (number, line) in enumerate(found, first)
    ]


def _faces(entry: Entry, sides: int, top: int, unit: str) -> list[int]:
    """The faces that an entry covers.

    The 0 on a d10 is its ten, so a table numbered 0-9 matches the real die face for face.
    """
    least = 0 if sides == 10 else 1
    low, high = entry.low, max(entry.low, top) if entry.high is None else entry.high
    if high == 0 and low > 0 and sides == 10:
        high = sides
    if high < low:
        raise Refused(f"{unit} {entry.line}: {low}-{high} runs backwards. Write {high}-{low}.")
    if low < least or high > sides:
        stray = low if low < least else high
        raise Refused(f"{unit} {entry.line}: this table is rolled on a d{sides}, which cannot show {stray}.")
    return sorted({face or sides for face in range(low, high + 1)})


def _spans(faces: Iterable[int]) -> str:
    return listed(span(run[0], run[-1]) for run in runs_of(faces))


def _gaps(lines_of: dict[int, list[int]], sides: int) -> list[str]:
    missing = [face for face, lines in lines_of.items() if not lines]
    return [f"There is a gap: no row covers {_spans(missing)} on the d{sides}."] if missing else []


def _overlaps(lines_of: dict[int, list[int]], unit: str) -> list[str]:
    shared: dict[tuple[int, int], list[int]] = {}
    for face, lines in lines_of.items():
        if len(lines) > 1:
            shared.setdefault((lines[0], lines[1]), []).append(face)
    return [
        f"{unit}s {first} and {second} overlap: both cover {_spans(faces)}."
        for (first, second), faces in shared.items()
    ]
