"""A list of gear: putting things in, taking them out and using them up."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Item

MOST_LINES = 100
MOST_OF_ONE = 9_999
MOST_USES = 999
MOST_WEIGHT = 99_999
MOST_ARMOUR = 99

Gear = tuple[Item, ...]


def gear_key(name: str) -> str:
    """The same for "Torches" and "torch", and for "Flasks of oil" and "flask of oil"."""
    words = re.findall(r"\w+|\+", name.casefold())
    return (
        "".join(re.sub(r"(?:(?<=ch|sh|ss)es|(?<=x)es|(?<=\w\w)(?<!s)s)$", "", word) for word in words) or name
    )


def unnumbered(name: str) -> str:
    """Without the "(2nd)" that tells it from another line of the same name."""
    return re.sub(r"(?<=.) \([0-9]+(?:st|nd|rd|th)\)$", "", name)


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, or with "(2nd)" after it if it is taken. Undo tells a list's entries apart by name."""
    keys, free, number = set(map(gear_key, taken)), unnumbered(name), 1
    while gear_key(free) in keys:
        number += 1
        ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        free = f"{unnumbered(name)[: limits.NAME - 8]} ({number}{ending})"
    return free


def label(item: Item) -> str:
    return item.name if item.quantity == 1 else f"{item.name} ×{item.quantity:,}"


def uses_left(item: Item) -> int | None:
    """Of the one in hand."""
    return None if item.uses is None else max(0, item.uses - item.used)


def weight_of(gear: Iterable[Item]) -> int:
    return sum(max(0, item.weight) * max(0, item.quantity) for item in gear)


def unused(item: Item) -> Item:
    """Like the spares of its line, which are new."""
    return replace(item, used=0, worn=False, lit=False, destroyed=False)


def stowed(gear: Gear, item: Item) -> Gear:
    """The list with this too. It joins a like line, unless both are started on or either is destroyed."""
    for held in gear:
        same = gear_key(unnumbered(held.name)) == gear_key(unnumbered(item.name))
        # "2 rations" adds to the rations that are already weighed.
        as_held = replace(item, name=held.name, quantity=held.quantity, weight=item.weight or held.weight)
        alike = unused(as_held) == unused(held)
        bare = item == Item(item.name, item.quantity)
        apart = held.destroyed or item.destroyed or (held != unused(held) and item != unused(item))
        if same and (bare or alike) and not apart:
            if (quantity := held.quantity + item.quantity) > MOST_OF_ONE:
                raise Refused(f"A line of gear can hold at most {MOST_OF_ONE:,}.")
            in_hand = held if item == unused(item) else as_held
            return swapped(gear, held, replace(in_hand, quantity=quantity))
    if len(gear) >= MOST_LINES:
        raise Refused(f"A list can have at most {MOST_LINES} lines of gear.")
    return (*gear, replace(item, name=free_name(item.name, (held.name for held in gear))))


def swapped(gear: Gear, old: Item, new: Item | None) -> Gear:
    """The list with one line changed, or without it."""
    lines = (new if item.name == old.name else item for item in gear)
    return tuple(item for item in lines if item)


def split(item: Item, count: int, *, in_hand: bool = False) -> tuple[Item | None, Item]:
    """What stays and what goes, when `count` are taken from a line. Spares go first, unless `in_hand`."""
    if count >= item.quantity:
        return None, item
    stays, goes = (unused(item), item) if in_hand else (item, unused(item))
    return replace(stays, quantity=item.quantity - count), replace(goes, quantity=count)


def used_once(item: Item) -> Item | None:
    """The line after one use, or None if that was the last of it."""
    if (uses_left(item) or 0) > 1:
        return replace(item, used=item.used + 1)
    if item.refills and item.uses is not None:
        return replace(item, used=item.uses, lit=False)
    return split(item, 1, in_hand=True)[0]
