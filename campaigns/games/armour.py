"""Putting armour on and off, and the AC or AP that follows."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.engine.creatures import ArmourParts, C, Creature
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Item
from campaigns.games.gear import MOST_ARMOUR, Gear, stowed, swapped
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Shield


def armour_parts(creature: Creature, gear: Gear) -> ArmourParts:
    """What adds up to the AC or AP that this gear gives the creature, each with its name."""
    worn = [item for item in gear if item.worn and not item.destroyed]
    suits = [(item.name, item.armour) for item in worn if item.armour is not None and _place(item) == "body"]
    extras = [(item.name, item.armour) for item in worn if item.armour and _place(item) != "body"]
    return creature.armour_parts(suits[:1], extras)


def armour_given(creature: Creature, gear: Gear) -> int:
    return min(max(sum(number for _, number in armour_parts(creature, gear)), 0), MOST_ARMOUR)


def typed_over(creature: Creature) -> bool:
    """Whether the sheet's number is not the one that the gear gives, so that gear leaves it alone."""
    return creature.armour_number not in (None, armour_given(creature, creature.carried))


def with_gear(creature: C, gear: Gear) -> C:
    """The creature with this list in place of what it carries. AC or AP follows, unless typed over."""
    after, before = creature.carrying(gear), creature.carried
    if typed_over(creature) or armour_parts(creature, gear) == armour_parts(creature, before):
        return after
    return after.with_armour_number(armour_given(creature, gear))


def wearing(creature: C, name: str, on: bool = True) -> C:
    """The creature with the named armour or shield put on, in place of any other, or taken off."""
    return with_gear(creature, worn(creature.carried, name, on))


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
    gear = creature.carried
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
    return after.with_armour_number(armour_given(after, after.carried))


def _place(item: Item) -> str:
    """Where it is worn. Only one thing is worn in each place."""
    return "arm" if item.shield else f"as {item.name}" if item.stacks else "body"
