"""Reading and writing a class's tables, as they are printed in a book or kept in a spreadsheet."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.refusal import Refused, prefixed
from campaigns.engine.sheet_entries import OwnRoll
from campaigns.games.old_school.class_numbers import (
    read_attack,
    read_chance,
    read_die,
    read_primes,
    read_saves,
    read_slots,
    read_whole,
    read_xp,
    write_chance,
    write_slots,
)
from campaigns.games.old_school.classes import (
    MOST_LEVELS,
    AdventurerClass,
    Level,
)
from campaigns.games.pasted_tables import cells_of, lines_of, plain, records, separator_of

MOST_SKILLS = 16
SUMMARY_HEADINGS = "Class | Prime | Die | Attack | Saves | XP | Spells"

_LEVEL = re.compile(r"(?:level|lvl|lv)\b", re.IGNORECASE)
_LEVEL_NUMBER = re.compile(r"([0-9]+)(?:st|nd|rd|th|\.)?(?: |$)", re.IGNORECASE)
# What a page copied from a book leaves as one cell, although it holds a space.
_WORD = re.compile(
    r"(?:hit (?:points|dice|die)|attack bonus|to hit|(?:rank|level) [1-9](?= |$)|\d+ in \d+|\S+)"
    r"(?: \[[^\]]*\])?",
    re.IGNORECASE,
)
_COLUMNS = {
    "xp": r"xp|exp",
    "hp": r"hd|hp|hit ?(?:d|p)",
    "thac0": r"thac",
    "attack": r"att|ab$|to hit",
    "saves": r"sav",
    "save 0": r"d$|death|doom",
    "save 1": r"[wr]$|wand|ray",
    "save 2": r"[ph]$|paral|hold",
    "save 3": r"b$|breath|blast",
    "rank": r"(?:rank |level )?[1-9](?:st|nd|rd|th)?$",
    "slots": r"s$|spell|slots",
}
_SUMMARY_COLUMNS = {
    "primes": "prime",
    "die": r"die|hd|hit ?d",
    "kindred": "kindred|race",
    **{key: _COLUMNS[key] for key in ("thac0", "attack", "saves", "xp", "slots")},
}


class ReadTable(Struct, frozen=True):
    levels: tuple[Level, ...]
    die: int | None = None  # if a column of Hit Dice gave it
    left_out: tuple[str, ...] = ()  # columns and lines that were not understood


def _split(line: str, separator: str) -> tuple[list[str], bool]:
    """The cells, and whether only spaces set them apart, so that an empty one would have been lost."""
    cells = cells_of(line, separator)
    return (_WORD.findall(cells[0]), True) if len(cells) == 1 else (cells, False)


def _rows(text: str, left_out: list[str]) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    """Each level, with its cells and their headings. Several tables may follow one another."""
    titles: list[str] = []
    separator, seen = "", set[int]()
    for line in lines_of(text):
        if _LEVEL.match(start := plain(line).lstrip('|" ')):
            separator, seen = separator_of(line), set()
            titles = _split(line, separator)[0]
            continue
        if not start[:1].isdecimal():
            left_out.append(start[:30])
            continue
        if not titles:
            raise Refused("Start with the row of headings, whose first is Level.")
        cells, spaced = _split(line, separator)
        if any(cells[len(titles) :]) or (spaced and len(cells) != len(titles)):
            raise Refused(
                f"“{start}” has {len(cells)} cells under {len(titles)} headings. Put | between the cells."
            )
        number = _LEVEL_NUMBER.fullmatch(cells[0])
        level = read_whole(number[1] if number else cells[0], 1, MOST_LEVELS, "A level")
        if level in seen:
            raise Refused(f"Level {level} is there twice.")
        seen.add(level)
        yield level, list(zip(titles[1:], cells[1:], strict=False))
    if left_out and not titles:
        raise Refused("Start with the row of headings, whose first is Level.")


def _column(title: str, before: str) -> str:
    key = next((key for key, pattern in _COLUMNS.items() if re.match(pattern, title, re.IGNORECASE)), "")
    # "Spells" is the fifth save if it follows the fourth.
    return "save 4" if key == "slots" and before == "save 3" else key


class _HitDice:
    """Follows a column such as "8d8, 9d8, 9d8+2" or "1d8, +1d8, +2" down the table."""

    def __init__(self) -> None:
        self.die: int | None = None
        self._count, self._plus = "", 0

    def fixed(self, text: str) -> int | None:
        if not (found := re.fullmatch(r"\+?([0-9]*)d([0-9]+)(?:\+([0-9]{1,3}))?", text.replace(" ", ""))):
            return read_whole(text, 0, 999, "A gain of hit points without dice")
        self.die = self.die or read_die(found[2])
        plus = int(found[3] or 0)
        gain = plus - self._plus if self._count in ("", found[1]) else 0
        self._count, self._plus = found[1], plus
        return gain if gain > 0 else None


def read_levels(text: str) -> ReadTable:
    """Reads a table whose first column is the level. Raises Refused."""
    levels: dict[int, Level] = {}
    left_out: list[str] = []
    hit_dice = _HitDice()
    for level, cells in _rows(text, left_out):
        with prefixed(f"Level {level}"):
            levels[level] = replace(levels.get(level, Level(level)), **_numbers(cells, hit_dice, left_out))
    return ReadTable(tuple(levels[n] for n in sorted(levels)), hit_dice.die, tuple(dict.fromkeys(left_out)))


def _numbers(cells: list[tuple[str, str]], hit_dice: _HitDice, left_out: list[str]) -> dict[str, Any]:
    readers: dict[str, tuple[str, Callable[[str], Any]]] = {
        "xp": ("xp", read_xp),
        "hp": ("fixed_hp", lambda cell: hit_dice.fixed(cell.lower())),
        "thac0": ("attack", lambda cell: read_attack(cell, thac0=True)),
        "attack": ("attack", read_attack),
        "saves": ("saves", read_saves),
        "slots": ("slots", read_slots),
    }
    numbers: dict[str, Any] = {}
    saves, ranks, key = {}, [], ""
    for title, cell in cells:
        key = _column(title, key)
        if key == "rank":
            ranks.append(cell or "0")
        elif not key:
            left_out += [title] if title else []
        elif cell and (cell != "-" or key == "slots"):
            if key in readers:
                numbers[readers[key][0]] = readers[key][1](cell)
            else:
                saves[key] = cell
    if saves:
        numbers["saves"] = read_saves(" ".join(saves[key] for key in sorted(saves)))
    return numbers | ({"slots": read_slots(" ".join(ranks))} if ranks else {})


def read_skills(text: str) -> ReadTable:
    """Reads a table with a column for each skill. Only its levels' `rolls` are filled in."""
    left_out: list[str] = []
    rows = list(_rows(text, left_out))
    cells = [(level, name, cell) for level, row in rows for name, cell in row if name and cell.strip("-")]
    names = {name for _, name, _ in cells}
    if len(names) > MOST_SKILLS or any(len(name) > limits.NAME for name in names):
        raise Refused(f"A class has at most {MOST_SKILLS} skills, with names of {limits.NAME} characters.")
    first: dict[str, OwnRoll] = {}
    by_level: dict[int, dict[str, OwnRoll]] = {}
    for level, name, cell in cells:
        try:
            roll = read_chance(name, cell, first.get(name))
        except Refused as refusal:
            raise Refused(f"Level {level}, {refusal.message}") from None
        by_level.setdefault(level, {})[name] = roll
        first.setdefault(name, roll)
    levels = (Level(level, rolls=tuple(by_level[level].values())) for level in sorted(by_level))
    return ReadTable(tuple(levels), left_out=tuple(left_out))


def _table(titles: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    kept = [row for row in rows if any(row[1:])]
    return "\n".join(" | ".join(map(str, row)).rstrip(" |") + " |" for row in (titles, *kept)) if kept else ""


def write_levels(calling: AdventurerClass) -> str:
    rows = [
        (
            row.level,
            "" if row.xp is None else f"{row.xp:,}",
            "" if row.attack is None else f"{row.attack:+}",
            " ".join(map(str, row.saves)),
            "" if row.slots is None else write_slots(row.slots),
            "" if row.fixed_hp is None else f"+{row.fixed_hp}",
        )
        for row in calling.levels
    ]
    return _table(("Level", "XP", "Attack", "Saves", "Spells", "Hit points"), rows)


def write_skills(calling: AdventurerClass) -> str:
    names = list(dict.fromkeys(roll.name for row in calling.levels for roll in row.rolls))
    chances = [(row.level, {roll.name: write_chance(roll) for roll in row.rolls}) for row in calling.levels]
    return _table(("Level", *names), [(n, *(row.get(name, "") for name in names)) for n, row in chances])


def read_classes(text: str, known: Callable[[str], AdventurerClass | None]) -> list[AdventurerClass]:
    """Reads one class from each row. A class that is `known` keeps whatever its row does not give."""
    classes = []
    for row in records(text, _SUMMARY_COLUMNS, SUMMARY_HEADINGS):
        name = row["name"][1]
        with prefixed(name):
            classes.append(_from_summary(known(name) or AdventurerClass(name), row))
    return classes


def _from_summary(calling: AdventurerClass, row: dict[str, tuple[str, str]]) -> AdventurerClass:
    cells = {key: cell for key, (_, cell) in row.items() if cell != "-"}
    readers: dict[str, Callable[[str], Any]] = {"primes": read_primes, "die": read_die, "kindred": str}
    calling = replace(calling, **{key: read(cells[key]) for key, read in readers.items() if key in cells})
    # The heading "Saves, levels 1-3" says for how long the first level's numbers hold.
    span = re.search(r"\b1-([1-9])\b", row.get("saves", ("", ""))[0])
    first_levels = range(1, int(span[1]) + 1 if span else 2)
    numbers: list[tuple[int, str, Any]] = []
    if attack := cells.get("attack") or cells.get("thac0"):
        numbers += [(n, "attack", read_attack(attack, "attack" not in cells)) for n in first_levels]
    if "saves" in cells:
        numbers += [(n, "saves", read_saves(cells["saves"])) for n in first_levels]
    thresholds = re.split(r" ?[;/] ?|, ", cells["xp"]) if "xp" in cells else []
    numbers += [(n, "xp", read_xp(xp)) for n, xp in enumerate(thresholds, 2)]
    spells = re.split(r"[;,]", cells["slots"]) if "slots" in cells else []
    numbers += [(n, "slots", read_slots(slots)) for n, slots in enumerate(spells, 1)]
    for level, field, value in numbers:
        if level > MOST_LEVELS:
            raise Refused(f"A class has at most {MOST_LEVELS} levels.")
        calling = calling.with_level(replace(calling.at(level), **{field: value}))
    return calling
