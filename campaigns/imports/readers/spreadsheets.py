"""Rows of cells under a header: a roster, a bestiary, a fleet or a hoard."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from campaigns.engine.words import counted
from campaigns.games.old_school.adventurers import modifier_of
from campaigns.imports.readers import sizes
from campaigns.imports.readers.building import build, doubted
from campaigns.imports.readers.cells import quoted, whole
from campaigns.imports.readers.entries import Context, Doubt, Entry, Game, Kind, Reading
from campaigns.imports.readers.headers import (
    MOST_COLUMNS,
    STAT_LINE,
    Row,
    best_header,
    header_fields,
    transposed,
)
from campaigns.imports.readers.headings import characters_field_of, field_of, words_of
from campaigns.imports.readers.names import counted_name
from campaigns.imports.readers.stat_blocks import read_stat_blocks

_BEST_USUAL_BONUS = 9
_MOST_HEADERS = 1_000

_SCORES = {"wisdom", "dexterity", "constitution", "charisma"}
_MOTHERSHIP = {"combat", "instinct", "sanity", "fear", "body", "stress", "wounds", "max_wounds"}
_OLD_SCHOOL = {"ac", "aac", "dac", "hd", "hp", "max_hp", "thac0", "morale", "kindred", "level"} | _SCORES
_LOOT = {"value", "total", "holder", "weight", "magical"}
_THINGS = {"item", "items", "loot", "treasure", "goods", "object"}
# Spreadsheets take "1-1", "2-8" and "9/16" for dates.
_LIKE_DATES = {"count", "ac", "hd", "hp", "attacks", "damage", "health", "wounds", "max_wounds", "fuel"}
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d\d?[- ]{_MONTH}(?:-\d+)?|{_MONTH}[- ]\d\d?|\d{{4}}-\d\d-\d\d(?: [\d:]+)?|\d\d?[/.]\d\d?[/.]\d{{4}}",
    re.IGNORECASE,
)
_SUM = re.compile(r"(?:grand |sub ?)?totals?:?|sum:?", re.IGNORECASE)


def read_rows(rows: Sequence[Row], context: Context) -> Reading:
    if best_header(turned := transposed(rows)).score > best_header(rows).score:
        rows = turned
    score, index = best_header(rows)
    if not score:
        return Reading()
    entries, remarks, sheet = [], [], Sheet(rows[index : index + 4], context)
    headers = 1
    for number, row in enumerate(rows[index + 1 :], index + 2):
        filled = [cell for cell in row if cell.strip()]
        if not filled or filled[0].startswith("# "):
            continue
        if all(map(field_of, filled[:2])) and sum(map(bool, header_fields(row))) * 2 > len(filled):
            sizes.check(headers := headers + 1, _MOST_HEADERS, "headers")
            sheet = Sheet(rows[number - 1 : number + 3], context)
        elif _SUM.fullmatch(filled[0].strip()):
            remarks.append(f"Row {number} is a total, so it is left out.")
        elif entry := sheet.entry(row):
            entries.append(entry)
            sizes.check(len(entries), sizes.MOST_ENTRIES, "entries")
        elif any(cell.strip().lower() not in ("0", "false", "-") for cell in filled):
            remarks.append(f"Row {number}, name: there is none, so {quoted(', '.join(filled))} is left out.")
    return Reading(tuple(entries), tuple(remarks))


class Sheet:
    """Reads the rows under one header."""

    def __init__(self, rows: Sequence[Row], context: Context) -> None:
        """`rows` are the header and a few of those under it."""
        header, *first_rows = rows
        self.context = context
        self.headings = [" ".join(cell.split()) for cell in header[:MOST_COLUMNS]]
        fields = header_fields(header)
        if "quantity" in fields and _numbers_rows(header, first_rows, fields.index("quantity")):
            fields[fields.index("quantity")] = ""
        others = [characters_field_of(heading) for heading in self.headings]
        known = {*fields, *_SCORES.intersection(others)}
        self.kind, self.game = _kind_and_game(known, words_of(header[fields.index("name")]), context)
        for index, other in enumerate(others if self.kind is Kind.CHARACTER else ()):
            fields[index] = fields[index] or ("" if other in fields else other)
        meant = _meanings(fields, self.kind, self.game)
        self.fields = [field if meant.get(field) in fields else meant.get(field, field) for field in fields]
        self.labels = dict(zip(self.fields, self.headings, strict=True))

    def entry(self, row: Row) -> Entry | None:
        cells, notes, doubts = dict[str, str](), [], list[Doubt]()
        for field, heading, cell in zip_longest(self.fields, self.headings, row[:MOST_COLUMNS], fillvalue=""):
            if field and not (field in _LIKE_DATES and _DATE.fullmatch(cell.strip())):
                cells[field] = cell.strip()
            elif cell := cell.strip():
                notes.append(f"{heading}: {cell}" if heading else cell)
                doubts += self._passed_over(field, heading, cell)
        if not cells["name"]:
            return None
        if self.game is None and (creature := self._stat_block(cells, row)):
            return creature
        if self.kind is Kind.FOE and not cells.get("count"):
            cells["name"], cells["count"] = counted_name(cells["name"])
        doubts += self._attack_as_bonus(cells)
        cells["notes"] = "\n".join(filter(None, [cells.get("notes"), *notes]))
        entry = self._settled(build(self.kind, self.game, cells, self.context, self.labels), cells)
        return doubted(entry, [*doubts, *self._misshapen(row)])

    def _attack_as_bonus(self, cells: dict[str, str]) -> list[Doubt]:
        """A bare number under "Attack" is a bonus. Under "Attacks", or beside a foe's dice, it is a count."""
        text = cells.get("attacks", "").replace("−", "-").removeprefix("'")
        number, rest = whole(text) or (0, "none")
        if rest or self.game is not Game.OLD_SCHOOL or cells.get("bonus") or cells.get("thac0"):
            return []
        singular_heading = words_of(self.labels["attacks"]) in ("attack", "att", "atk")
        signed = text[0] in "+-0"
        if not signed and not (singular_heading and (self.kind is Kind.CHARACTER or not cells.get("damage"))):
            return []
        cells["bonus"], cells["attacks"] = text, ""
        if signed or (self.kind is Kind.CHARACTER and number <= _BEST_USUAL_BONUS):
            return []
        return [Doubt("bonus", f"{quoted(text)} is read as an attack bonus, and not as a count or a THAC0.")]

    def _passed_over(self, field: str, heading: str, cell: str) -> Iterator[Doubt]:
        """Why a cell that looks as if it counts is only in the notes."""
        if field:
            why = "was made a date by the spreadsheet, so it is left out. Format its column as text."
            yield Doubt(field, f"{quoted(cell)} {why}")
        elif self.kind is Kind.ITEM and self.context.coinage.find(heading) and cell != "0":
            yield Doubt(
                "value", f"{quoted(f'{cell} {heading}')} is in a column of its own, and is not added."
            )
        elif (twice := field_of(heading)) and twice in self.fields and twice != "name" and whole(cell):
            yield Doubt(twice, f"A second column gives {quoted(cell)}. The first is used.")

    def _misshapen(self, row: Row) -> Iterator[Doubt]:
        """Doubts about a row with only a name, or with more cells than the header."""
        beyond = sum(bool(cell.strip()) for cell in row[len(self.fields) :])
        if (
            self.kind is not Kind.ITEM
            and len(self.labels) > 3
            and sum(bool(cell.strip()) for cell in row) == 1
        ):
            yield Doubt("row", "It has only a name, so it may be a heading or a note.")
        elif beyond:
            yield Doubt(
                "row", f"It has {counted(beyond, 'cell')} more than the header, so some may be misplaced."
            )

    def _stat_block(self, cells: dict[str, str], row: Row) -> Entry | None:
        """The entry of a row that has a whole stat line in one cell, as in a table of encounters."""
        if not any(STAT_LINE.search(cell) for cell in row):
            return None
        rest = [cell for cell in row if cell.strip() not in (cells["name"], cells.get("quantity"))]
        rest.sort(key=lambda cell: not STAT_LINE.search(cell))  # or another cell would pass for its name
        text = "\n".join([f"# {cells.get('quantity', '')} {cells['name']}".replace("#  ", "# "), *rest])
        found = read_stat_blocks(text, frozenset(), self.context).entries
        return found[0] if len(found) == 1 else None

    def _settled(self, entry: Entry, cells: dict[str, str]) -> Entry:
        """Adjusts the doubts for a spreadsheet.

        Routine ones are dropped, and a bare count of Wounds gets one.
        """
        doubts = [doubt for doubt in entry.doubts if not doubt.routine]
        if self.game is Game.OLD_SCHOOL and (plus := modifier_of(entry.strength)) and _adds_to_blows(entry):
            why = f"STR adds {plus:+} in melee on top of this. If it is counted already, take it off."
            doubts.append(Doubt("bonus", why))
        if self.kind is Kind.CHARACTER and entry.wounds and entry.max_wounds is None:
            entry = replace(entry, wounds=None, max_wounds=entry.wounds)
            why = f"{cells['wounds']} is read as the most. If 1 is taken, write 1/{entry.max_wounds}."
            doubts.append(Doubt("wounds", why))
        return replace(entry, doubts=tuple(doubts))


def _adds_to_blows(entry: Entry) -> bool:
    return bool(entry.bonus or entry.damage_bonus or re.search("[+-]", entry.damage))


def _numbers_rows(header: Row, rows: list[Row], column: int) -> bool:
    """Whether a column headed "No." only numbers the rows, and does not count creatures."""
    cells = ["".join(row[column : column + 1]).strip() for row in rows]
    return words_of(header[column]) in ("no", "number") and cells in (["1", "2"], ["1", "2", "3"])


def _meanings(fields: list[str], kind: Kind, game: Game | None) -> dict[str, str]:
    """The headings that mean something else on this sort of sheet."""
    meant = {"quantity": "count"} if kind is Kind.FOE else {}
    if "save_doom" in fields:
        meant["spells"] = "save_spell"
    if game is Game.MOTHERSHIP:
        meant |= {"hp": "health", "max_hp": "max_health"} | (
            {"wounds": "max_wounds"} if kind is Kind.FOE else {}
        )
    elif kind is not Kind.ITEM:
        meant |= {"health": "hp", "max_health": "max_hp"}
        meant |= {"intellect": "intelligence"} if kind is Kind.CHARACTER else {}
    return meant


def _kind_and_game(fields: set[str], name_heading: str, context: Context) -> tuple[Kind, Game | None]:
    """What the rows are, going by the columns."""
    if fields & {"fuel", "hull"} or name_heading in ("ship", "ship name", "vessel"):
        return Kind.SHIP, Game.MOTHERSHIP
    spacers, adventurers = len(fields & _MOTHERSHIP), len(fields & _OLD_SCHOOL - {"hp", "max_hp"})
    game = None
    if spacers and spacers >= adventurers:
        game = Game.MOTHERSHIP
    elif fields & _OLD_SCHOOL:
        game = Game.OLD_SCHOOL
    of_things = name_heading.partition(" ")[0] in _THINGS
    if of_things or (not game and "calling" not in fields and fields & (_LOOT | {"quantity"})):
        return Kind.ITEM, None
    if fields & {"player", "calling", "kindred", "stress"}:
        return Kind.CHARACTER, game
    if fields & {"hd", "morale", "instinct"} or name_heading in ("monster", "creature", "foe", "enemy"):
        return Kind.FOE, game
    fits = context.expected is Kind.FOE or game is None
    return context.expected if context.expected and fits else Kind.CHARACTER, game
