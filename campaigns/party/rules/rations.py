"""Rations: each day that passes, everyone eats one of their own."""

import re

from msgspec.structs import replace

from campaigns.engine.creatures import Creature, party
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.sheet_entries import Item
from campaigns.engine.words import counted, listed
from campaigns.games.gear import swapped

RULE = "campaigns#rations"
_NAME = re.compile(r"\brations?\b", re.IGNORECASE)
_SPAN = re.compile(r"\b([1-9][0-9]?|an?|one)[ -]?(day|week)", re.IGNORECASE)


def _days_in_one(item: Item) -> int:
    """A pack holds a day for each of its uses, or what its name says: "Rations (1 week)"."""
    if item.uses or not (span := _SPAN.search(item.name)):
        return item.uses or 1
    return (int(span[1]) if span[1].isdecimal() else 1) * (7 if span[2].lower() == "week" else 1)


def _meals(item: Item) -> int:
    """The days of food in a line of gear."""
    if item.quantity < 1 or item.destroyed or not _NAME.search(item.name):
        return 0
    return max(0, _days_in_one(item) * item.quantity - item.used)


def days_of_food(creature: Creature) -> int:
    return sum(map(_meals, creature.carried))


def eaters(board: Board) -> list[Creature]:
    """The characters who are present, and any follower who carries rations."""
    return [
        member for member in party(board) if member.present and (member.is_character or days_of_food(member))
    ]


def _fed(creature: Creature, days: int) -> Creature:
    gear = creature.carried
    for item in creature.carried:
        if eaten := min(days, _meals(item)):
            days -= eaten
            finished, used = divmod(item.used + eaten, pack := _days_in_one(item))
            left = replace(
                item, quantity=item.quantity - finished, used=used, uses=pack if used else item.uses
            )
            gear = swapped(gear, item, left if left.quantity > 0 else None)
    return creature.carrying(gear)


def eat(board: Board, days: int) -> Outcome:
    """Says who goes without, and leaves what comes of that to the Warden."""
    if days < 1:
        return Outcome(board)
    fed = []
    hungry: dict[int, list[str]] = {}  # names, by the days that they go without
    for eater in eaters(board):
        if food := days_of_food(eater):
            fed.append(_fed(eater, days))
        if food < days:
            hungry.setdefault(days - food, []).append(eater.name)
    events = [Event(EVERYONE, f"Rations are eaten for {counted(days, 'day')}.", RULE)] if fed else []
    for missed, names in hungry.items():
        text = f"{listed(names)} {'goes' if len(names) == 1 else 'go'} without food"
        events.append(Event(EVERYONE, f"{text} for {counted(missed, 'day')}.", RULE, "bad"))
    return Outcome(board.put(*fed), events)
