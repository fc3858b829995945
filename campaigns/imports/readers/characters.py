"""What only a character's sheet has: scores, gear, spells and lasting harm."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.games import gear_lines
from campaigns.games.armour import equipped
from campaigns.games.mothership.spacers import LONGEST_TRAUMA, Spacer
from campaigns.games.old_school.adventurers import ABILITIES, Adventurer
from campaigns.games.old_school.spell_lines import HIGHEST_RANK, read_spells
from campaigns.imports.readers.cells import SCORES, Cells
from campaigns.imports.readers.entries import Game

# A comma starts another spell if a capital follows it, outside brackets: "Sleep, Magic missile, 1d6+1".
_NEXT_SPELL = re.compile(r"\n|;|,(?= ?(?!Rank|Level|Save|Heals|No save)[A-Z])(?![^()]*\))")
_SLOTS = re.compile(rf"[0-9]{{1,2}}(?:[ ,/+-]+[0-9]{{1,2}}){{0,{HIGHEST_RANK - 1}}}")


def fill(cells: Cells, game: Game | None) -> None:
    _gear(cells, game)
    if game is Game.MOTHERSHIP:
        cells.number("minimum_stress")
        cells.number("bleeding")
        _trauma(cells)
        return
    _spells(cells)
    _slots(cells)
    if game is Game.OLD_SCHOOL:
        _scores(cells)


@contextmanager
def _or_noted(cells: Cells, field: str, line: str) -> Iterator[None]:
    """A line of a list that cannot be read goes into the notes, and the other lines are kept."""
    try:
        yield
    except Refused as refusal:
        cells.doubt(field, f"{refusal.message} It is left out.")
        cells.keep_line(field, line)


def _gear(cells: Cells, game: Game | None) -> None:
    old_school = game is not Game.MOTHERSHIP
    bearer = Adventurer(id="", name="") if old_school else Spacer(id="", name="")
    lines: list[str] = []
    with cells.reading("items"):
        lines = gear_lines.entries(cells.given["items"][: limits.NOTE]) if cells["items"] else []
    for line in lines:
        with _or_noted(cells, "items", line):
            bearer = equipped(bearer, [gear_lines.read_item(line, old_school=old_school)])
    cells.values["items"] = bearer.items


def _trauma(cells: Cells) -> None:
    cells.values["trauma"] = cells["trauma"][:LONGEST_TRAUMA]
    if len(cells["trauma"]) > LONGEST_TRAUMA:
        cells.doubt("trauma", f"It can have at most {LONGEST_TRAUMA} characters, so it is cut short.")
        cells.keep("trauma")


def _spells(cells: Cells) -> None:
    if not any(map(str.isalpha, cells["spells"])):
        if cells["spells"]:  # a bare number may be slots, a save or how many are known
            cells.keep("spells")
        return
    text = cells.given["spells"][: limits.NOTE].strip()
    read: list[str] = []
    for line in filter(str.strip, text.splitlines() if "\n" in text else _NEXT_SPELL.split(text)):
        with _or_noted(cells, "spells", line):
            cells.values["spells"] = read_spells("\n".join([*read, line]))
            read.append(line)


def _slots(cells: Cells) -> None:
    # A spreadsheet may write 2 as 2.0.
    if _SLOTS.fullmatch(text := re.sub(r"\.0{1,2}$", "", cells["slots"])):
        cells.values["slots"] = tuple(map(int, re.findall("[0-9]+", text)))
    elif text:
        cells.leave_out("slots", "is not a number for each rank, such as 2, 1")


def _scores(cells: Cells) -> None:
    for ability in ABILITIES:
        # "16 (+2)" says no more than 16.
        if found := re.fullmatch(r"([0-9]{1,9}) ?(?:[(\[/] ?[+-]?[0-9] ?[)\]]?|[+-][0-9])", cells[ability]):
            cells.put(ability, int(found[1]))
        else:
            cells.number(ability)
    # Strength's usual bounds are Mothership's.
    if not SCORES[0] <= cells.values.get("strength", SCORES[0]) <= SCORES[1]:
        del cells.values["strength"]
        cells.leave_out("strength", f"is not from {SCORES[0]} to {SCORES[1]}")
