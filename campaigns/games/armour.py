"""Putting armour on and off, and the AC or AP that follows."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import C, Creature
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Item
from campaigns.games.gear import MOST_ARMOUR, Gear, free_name, stowed, swapped
from campaigns.games.mothership.spacers import Spacer
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import SHIELD, Shield

UNARMOURED = 10


def carried(creature: Creature) -> Gear:
    """The gear as it stands, with what the rest of the sheet says of it.

    A shield that was chosen on the sheet is among it, and worn armour is destroyed while AP is 0.
    """
    gear = creature.items
    if isinstance(creature, Spacer):
        return tuple(_as_left(item, creature.armor) for item in gear)
    if not isinstance(creature, Adventurer) or not (shield := creature.shield):
        return gear
    if not any(item.shield and item.worn for item in gear):
        name = free_name(shield.name, (item.name for item in gear))
        gear = (*gear, Item(name, armour=1, shield=True, worn=True))
    guard = None if shield.line == SHIELD.line else (shield.block, shield.parry)
    return tuple(replace(item, guard=guard) if item.shield and item.worn else item for item in gear)


def _as_left(item: Item, points: int) -> Item:
    """A round destroys armour by setting AP to 0. Undoing that, or typing the AP back, mends it."""
    if not (item.worn and item.armour):
        return item
    return replace(item, destroyed=not points or (item.destroyed and points < item.armour))


def armour_parts(creature: Creature, gear: Gear) -> list[tuple[str, int]]:
    """What adds up to the AC or AP that this gear gives the creature, each with its name."""
    worn = [item for item in gear if item.worn and not item.destroyed]
    suits = [(item.name, item.armour) for item in worn if item.armour is not None and _place(item) == "body"]
    extras = [(item.name, item.armour) for item in worn if item.armour and _place(item) != "body"]
    if not isinstance(creature, Adventurer):
        return [*suits[:1], *extras]
    dexterity = creature.modifier("dexterity")
    return [*(suits[:1] or [("Unarmoured", UNARMOURED)]), *extras, *[("DEX", dexterity)] * bool(dexterity)]


def armour_given(creature: Creature, gear: Gear) -> int:
    return min(max(sum(number for _, number in armour_parts(creature, gear)), 0), MOST_ARMOUR)


def armour_number(creature: Creature) -> int | None:
    """The ascending AC, or the AP, that is on the sheet."""
    if isinstance(creature, Spacer):
        return creature.armor
    return creature.ac if isinstance(creature, Adventurer) else None


def typed_over(creature: Creature) -> bool:
    """Whether the sheet's number is not the one that the gear gives, so that gear leaves it alone."""
    return armour_number(creature) not in (None, armour_given(creature, carried(creature)))


def with_armour_number(creature: C, number: int) -> C:
    return replace(creature, **{"armor" if isinstance(creature, Spacer) else "ac": number})


def with_gear(creature: C, gear: Gear) -> C:
    """The creature with this list in place of `carried(creature)`. AC or AP follows, unless typed over."""
    after, before = replace(creature, items=gear), carried(creature)
    if isinstance(creature, Adventurer):
        shield, was = _shield_of(gear), _shield_of(before)
        after = after if shield == was else replace(after, shield=shield)
        # A shield that only the sheet names stays that way until something is done with it.
        named_only = set(before[len(creature.items) :])
        after = replace(after, items=tuple(item for item in gear if item not in named_only))
    if typed_over(creature) or armour_parts(creature, gear) == armour_parts(creature, before):
        return after
    return with_armour_number(after, armour_given(creature, gear))


def wearing(creature: C, name: str, on: bool = True) -> C:
    """The creature with the named armour or shield put on, in place of any other, or taken off."""
    return with_gear(creature, worn(carried(creature), name, on))


def worn(gear: Gear, name: str, on: bool) -> Gear:
    chosen = next((item for item in gear if item.name == name), None)
    if chosen is None or chosen.armour is None:
        raise Refused(f"{name} is not armour that is on this sheet.")
    return tuple(
        replace(item, worn=on and item is chosen)
        if item is chosen or (on and item.armour is not None and _place(item) == _place(chosen))
        else item
        for item in gear
    )


def wears_two_in_one_place(creature: Creature) -> bool:
    places = [_place(item) for item in creature.items if item.worn]
    return len(set(places)) < len(places)


def equipped(creature: C, items: Iterable[Item]) -> C:
    """The creature with these added. Armour and a shield are put on, if none is worn yet."""
    gear = carried(creature)
    named_only = gear[len(creature.items) :]
    for item in items:
        if item.shield and named_only and named_only[0] in gear:  # it is the shield that the sheet names
            item = replace(item, guard=named_only[0].guard)
            gear, named_only = swapped(gear, named_only[0], None), ()
        bare = not any(held.worn and not held.destroyed and _place(held) == _place(item) for held in gear)
        on = item.armour is not None and not item.destroyed and (item.worn or bare)
        if on:
            gear = tuple(replace(held, worn=False) if _place(held) == _place(item) else held for held in gear)
        gear = stowed(gear, replace(item, worn=on))
    return with_gear(creature, gear)


def with_shield(adventurer: Adventurer, shield: Shield | None) -> Adventurer:
    """For a shield that is chosen on the sheet. AC follows only if the sheet lists its armour."""
    gear = tuple(
        replace(item, worn=False) if item.shield and not shield else item for item in adventurer.items
    )
    after = replace(adventurer, shield=shield, items=gear)
    if typed_over(adventurer) or all(item.armour is None for item in gear):
        return after
    return with_armour_number(after, armour_given(after, carried(after)))


def _place(item: Item) -> str:
    """Where it is worn. Only one thing is worn in each place."""
    return "arm" if item.shield else f"as {item.name}" if item.stacks else "body"


def _shield_of(gear: Gear) -> Shield | None:
    item = next((item for item in gear if item.shield and item.worn and not item.destroyed), None)
    if item is None or item.guard is None:
        return SHIELD if item else None
    block, parry = (min(max(sides, 0), limits.SIDES) for sides in item.guard)
    return Shield(item.name, block, parry)
