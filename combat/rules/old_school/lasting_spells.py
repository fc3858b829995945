"""A spell that lasts is counted down as a condition of its name."""

import re
from collections.abc import Iterable
from contextlib import suppress

from campaigns.engine.conditions import give_condition
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Effect, Span
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.spells import Spell

TURNS_AN_HOUR = 6
# A whole part of the line, so that "1d6+1 turns" and "2 turns per level" are left to the Warden.
_DURATION = re.compile(
    r"(?:^|[,;] )(?:lasts |duration:? )?(?:for )?([1-9][0-9]{0,2}) (round|turn|hour|day)s?(?:[,;]|$)", re.I
)


def condition_of(spell: Spell) -> Effect | None:
    if not (found := _DURATION.search(spell.effect)):
        return None
    number, unit = int(found[1]), found[2].lower()
    if unit == "hour":
        number, unit = number * TURNS_AN_HOUR, "turn"
    return Effect(spell.name, span=Span(f"{unit}s"), left=number)


def laid_on(board: Board, conditions: Iterable[tuple[str, Effect]]) -> Board:
    for id, condition in conditions:
        with suppress(Refused):  # a sheet with no room for it does not stop the spell
            board = board.put(give_condition(board.get(id, Adventurer), condition))
    return board
