"""Reads labelled text into an entry's values. Stat blocks, rows, actors and corrections all use it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.engine.words import capitalized
from campaigns.games.old_school.adventurers import ABILITIES, SAVES
from campaigns.imports.readers.damage import one_sign
from campaigns.imports.readers.entries import Context, Doubt, Entry, Game, Kind

CELL_LENGTH = 500
MILLION = 1_000_000
SCORES = (1, 99)

BOUNDS = {
    "count": (1, limits.CREATURES),
    "level": (0, 99),
    "hd": (0, 999),
    "ac": (-20, 60),
    "hp": (0, 99_999),
    "max_hp": (1, 99_999),
    "bonus": (-20, 60),
    "thac0": (-20, 39),
    "damage_bonus": (-20, 60),
    "morale": (2, 12),
    "leader_morale": (2, 12),
    **dict.fromkeys(SAVES, (1, 20)),
    **dict.fromkeys(set(ABILITIES) - {"strength"}, SCORES),
    "xp": (0, 99 * MILLION),
    "next_level": (1, 99 * MILLION),
    "max_health": (0, 99_999),
    "health": (0, 99_999),
    "max_wounds": (1, 999),
    "stress": (0, 20),
    "minimum_stress": (0, 20),
    "bleeding": (0, 99),
    "fuel": (0, 9_999),
    "max_fuel": (0, 9_999),
    "hull": (1, 999),
    "quantity": (1, 1_000 * MILLION),
    "weight": (0, 1_000 * MILLION),
}
_USUAL_BOUNDS = (0, 999)

# Thousands may be grouped, and a spreadsheet may write a whole number as 8.00 or 8,0.
_WHOLE = re.compile(
    r"([+-]?) ?([1-9][0-9]{0,2}(?:[,.'’ ][0-9]{3}(?![0-9d])){1,3}|[0-9]{1,12}+)(?:[.,]0{1,2}(?![0-9]))?+"
    r"(?![.,]?[0-9]|d[0-9%]|[ek]\b|e[+-]?[0-9]|\** ?HD\b)",
    re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[eE]\+?[0-9]{1,2}")
_ALTERNATIVE = re.compile(r"(?: ?\([^()]*\))? ?(?:[/,;-]|,? ?or|to|and|(?<= )) ?[+-]?[0-9]", re.IGNORECASE)
_QUALIFIED = re.compile(r" ?(?:(?!each|hp|xp|hit po|or see|fuel|coins|cn|hits)[a-z×]|[+-] ?\w|\[[+-]\])")
_BLANK = {"", "-", "--", "n/a", "na", "none", "nil", "null"}
_YES = {"yes", "y", "true", "x", "1", "on", "✓", "✔", "☑"}
_DASHES = str.maketrans("‐‑‒–—−", "------")


def quoted(text: str) -> str:
    text = " ".join(text[:200].split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def whole(text: str) -> tuple[int, str] | None:
    """The whole number that the text starts with, and the rest of the text."""
    if not (found := _WHOLE.match(text)):
        number = Fraction(text.replace(",", ".")) if _SCIENTIFIC.fullmatch(text) else None
        return (int(number), "") if number is not None and number.denominator == 1 else None
    return int(found[1] + re.sub(r"\D", "", found[2])), text[found.end() :]


def whole_or_zero(text: str) -> int:
    return found[0] if (found := whole(text)) else 0


class Cells:
    """An entry being read: the text given for each field, the values read so far, and the doubts."""

    def __init__(self, given: Mapping[str, str], context: Context) -> None:
        self.given = given
        self.context = context
        self.values: dict[str, Any] = {}
        self._doubts: list[Doubt] = []
        self._unread: dict[str, str] = {}
        self._used = {"name", "notes", "secret"}

    def __getitem__(self, field: str) -> str:
        """The cell on one line, with plain dashes; or nothing if it holds only a mark for "none"."""
        self._used.add(field)
        if field not in self.given:
            return ""
        text = one_sign(" ".join(self.given[field][:CELL_LENGTH].translate(_DASHES).split()))
        return "" if text.lower() in _BLANK else text.removeprefix("'")

    def doubt(self, field: str, text: str, other: int | None = None, routine: bool = False) -> None:
        self._doubts.append(Doubt(field, text, other, routine))

    def keep(self, field: str) -> None:
        """Copies the cell into the entry's notes, because it says more than was read from it."""
        if text := " ".join(self.given.get(field, "").split()):
            self._unread[field] = text

    def keep_line(self, field: str, line: str) -> None:
        """As `keep`, for one line of a cell that is a list."""
        self._unread[field] = "; ".join(filter(None, (self._unread.get(field), " ".join(line.split()))))

    def keep_unused(self) -> None:
        for field in self.given:
            if field not in self._used and self[field]:
                self.keep(field)

    def leave_out(self, field: str, why: str, cell: str = "") -> None:
        self.doubt(field, f"{quoted(self.given.get(cell or field, ''))} {why}, so it is left out.")
        self.keep(cell or field)

    @contextmanager
    def reading(self, field: str, cell: str = "") -> Iterator[None]:
        """Turns a refusal inside into a doubt, so that only this field is lost."""
        try:
            yield
        except Refused as refusal:
            self.doubt(field, f"{refusal.message} It is left out.")
            self.keep(cell or field)

    def put(self, field: str, number: int, cell: str = "") -> None:
        low, high = BOUNDS.get(field, _USUAL_BOUNDS)
        if low <= number <= high:
            self.values[field] = number
        else:
            self.leave_out(field, f"is not from {low:,} to {high:,}", cell)

    def number(self, field: str, cell: str = "") -> None:
        cell = cell or field
        if not (text := self[cell]):
            return
        if (found := whole(text)) is None:
            self.leave_out(field, "is not a whole number", cell)
            return
        self.put(field, found[0], cell)
        if field in self.values:
            self.remainder(field, found[1], cell)

    def remainder(self, field: str, rest: str, cell: str = "") -> None:
        """Accounts for what followed the number. A remark in brackets only goes into the notes."""
        cell = cell or field
        if _ALTERNATIVE.match(rest):
            self.first_of_several(field, cell)
        elif _QUALIFIED.match(rest):
            self.doubt(
                field, f"{quoted(self.given[cell])} says more than a number. The rest is in the notes."
            )
        if re.search(r"[\w+]|\[-", rest):
            self.keep(cell)

    def first_of_several(self, field: str, cell: str = "") -> None:
        self.doubt(
            field, f"{quoted(self.given[cell or field])} gives more than one value. The first is used."
        )
        self.keep(cell or field)

    def track(self, field: str, maximum: str, cell: str = "") -> None:
        """Reads a number that may come with its maximum, as in "9/16". `maximum` names that field."""
        cell = cell or field
        if pair := re.fullmatch(r"([0-9]{1,9}) ?(?:/|of) ?([0-9]{1,9})", self[cell]):
            self.put(field, int(pair[1]), cell)
            self.put(maximum, int(pair[2]), cell)
        else:
            self.number(field)
        if not (pair and cell == maximum):
            self.number(maximum)
        if self.values.get(field, 0) > self.values.get(maximum, 100 * MILLION):
            self.doubt(field, f"{self.values[field]} is over the maximum, so {self.values[maximum]} is used.")
            self.values[field] = self.values[maximum]

    def words(self, *fields: str) -> None:
        for field in fields:
            text = " ".join(self.given[field].split()) if self[field] else ""
            if len(text) > limits.NAME:
                self.doubt(field, f"It can have at most {limits.NAME} characters, so it is cut short.")
                self.keep(field)
            self.values[field] = text[: limits.NAME].strip()

    def flags(self, *fields: str) -> None:
        for field in fields:
            self.values[field] = self[field].lower() in _YES or self[field].lower() == field
            if not self.values[field] and self[field].lower() not in ("", "no", "n", "false", "0"):
                self.leave_out(field, "is neither yes nor no")

    def entry(self, kind: Kind, game: Game | None, labels: Mapping[str, str]) -> Entry:
        """The finished entry. `labels` are the source's own words for the cells."""
        self.words("name")
        if not self.values["name"]:
            self.values["name"] = f"Unnamed {kind}"
            self.doubt("name", "No name was found.")
        unread = [f"{labels.get(field) or label(field)}: {text}" for field, text in self._unread.items()]
        self._long("notes", "\n".join([*unread, self.given.get("notes", "").strip()]))
        self._long("secret", self.given.get("secret", ""))
        side = {Kind.CHARACTER: "party", Kind.FOE: "foes"}.get(kind, "")
        return Entry(kind=kind, game=game, side=side, doubts=tuple(self._doubts), **self.values)

    def _long(self, field: str, text: str) -> None:
        if len(text := text.strip()) > limits.NOTE:
            self.doubt(field, f"Only the first {limits.NOTE:,} characters are kept.")
        self.values[field] = text[: limits.NOTE]


_LABELS = {
    "ac": "AC",
    "hd": "Hit Dice",
    "hp": "hp",
    "max_hp": "Max hp",
    "xp": "XP",
    "thac0": "THAC0",
    "bonus": "Attack bonus",
    "calling": "Class",
    "count": "How many",
    "armor": "Armour",
    "next_level": "XP for next level",
    "max_health": "Max Health",
    "wounds": "Wounds taken",
    "max_wounds": "Max Wounds",
    "max_fuel": "Fuel tank",
    "hits": "Hits taken",
    "value": "Value of one",
    "weight": "Weight of one",
    "items": "Gear",
    "slots": "Spell slots",
    "minimum_stress": "Minimum Stress",
    "trauma": "Trauma response",
    "secret": "Warden's secret",
    **dict.fromkeys(SAVES, "Saves"),
}


def label(field: str) -> str:
    return _LABELS.get(field) or capitalized(field.replace("_", " "))
