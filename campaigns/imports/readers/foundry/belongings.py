"""An actor's items as the gear, spells and rolls of a sheet."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from msgspec.structs import replace

from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Item
from campaigns.games.gear import Gear, stowed
from campaigns.games.gear_lines import within_limits
from campaigns.games.old_school.spell_lines import HIGHEST_RANK, MOST_SPELLS
from campaigns.games.old_school.spells import Spell
from campaigns.imports.readers.damage import dice_in
from campaigns.imports.readers.foundry.actor import Part


def gear(parts: Iterable[Part], item_of: Callable[[Part], Item], weight: str = "weight") -> Gear:
    """`item_of` gives what the game says of one. Those of which there are none are passed over."""
    items: Gear = ()
    for part in parts:
        if part["quantity"] == "0":
            continue
        try:
            item = item_of(part)
            item = replace(item, quantity=part.number("quantity", "items") or 1)
            with suppress(ValueError, OverflowError):  # Foundry allows a fraction of a coin
                item = replace(item, weight=round(float(part[weight])))
            items = stowed(items, within_limits(item))
        except Refused as refusal:
            part.doubt("items", f"{refusal.message} It is left out.")
    return items


def spells(parts: Iterable[tuple[Part, int, str]]) -> tuple[Spell, ...]:
    """Each is given with its rank and the sheet's field for its save. One that is there twice counts once."""
    found = {part.label.casefold(): _spell(part, rank, save) for part, rank, save in parts}
    return tuple(found.values())[:MOST_SPELLS]


def _spell(part: Part, rank: int, save: str) -> Spell:
    """Its roll may be anything, such as the Hit Dice that it affects, so its words must say what it is."""
    words = f"{part.name} {part['description']}".casefold()
    spell = Spell(part.label, min(max(rank, 0), HIGHEST_RANK), save=save)
    try:
        dice = dice_in(part["roll"][:200], fixed=False)
    except Refused:
        dice = ""
    if re.search(r"\b(?:cure|heal)", part.name.casefold()):
        return replace(spell, healing=dice)
    if dice and "damage" in words:
        return replace(spell, damage=dice, save_halves=bool(save) and "half" in words)
    return spell


def slots(counts: Iterable[int]) -> tuple[int, ...]:
    """Without the ranks at the end that have none."""
    kept = [min(max(count, 0), 99) for count in counts][:HIGHEST_RANK]
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)
