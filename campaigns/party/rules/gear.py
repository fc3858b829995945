"""A creature's own gear: adding, using, wearing and changing it. Only its player and the Warden hear."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Event
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Item
from campaigns.engine.words import counted, listed
from campaigns.games import armour
from campaigns.games.gear import free_name, gear_key, label, split, swapped, used_once, uses_left, weight_of
from campaigns.games.gear_lines import within_limits
from campaigns.games.mothership.spacers import Spacer
from campaigns.games.mothership.spacers import Weapon as SpacersWeapon
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon
from campaigns.party.rules.ground import Thing, thing_label

RULE = "campaigns#gear"
ARMOUR_RULE = "campaigns#armour"
MOST_WEAPONS = 40


def item_of(creature: Creature, name: str) -> Item:
    if found := next((item for item in creature.carried if item.name == name), None):
        return found
    raise Refused(f"{creature.name} no longer has that.")


def weapons_of(creature: Creature) -> Sequence[Weapon | SpacersWeapon]:
    return creature.weapons if isinstance(creature, Adventurer | Spacer) else ()


def armed(creature: Creature, weapon: Weapon | SpacersWeapon) -> Creature:
    """The creature with this weapon too, after the one in hand."""
    held = weapons_of(creature)
    if isinstance(weapon, Weapon) != isinstance(creature, Adventurer):
        raise Refused(f"{weapon.name} is a weapon of another game.")
    if len(held) >= MOST_WEAPONS:
        raise Refused(f"{creature.name} has {MOST_WEAPONS} weapons, which is the most that a sheet holds.")
    name = free_name(weapon.name, (other.name for other in held))
    return replace(creature, weapons=(*held, replace(weapon, name=name)))


def with_line(creature: Creature, old: Item, new: Item | None) -> Creature:
    return armour.with_gear(creature, swapped(creature.carried, old, new))


def armour_sum(creature: Creature, rules: HouseRules) -> str:
    """What the gear gives: "AC 16 (Chain mail 14, Shield +1, DEX +1)"."""
    gear = creature.carried
    parts = ", ".join(
        f"{name} {number:{'+' if index else ''}}"
        for index, (name, number) in enumerate(armour.armour_parts(creature, gear))
    )
    return creature.armour_words(armour.armour_given(creature, gear), rules) + (parts and f" ({parts})")


def armour_events(before: Creature, after: Creature, rules: HouseRules) -> list[Event]:
    """Says what a change of gear did to AC or AP, or that a typed number was left alone."""
    was, now = (armour.armour_parts(sheet, sheet.carried) for sheet in (before, after))
    if was == now or (number := after.armour_number) is None:
        return []
    text = f"{after.name} has {armour_sum(after, rules)}."
    if armour.typed_over(after):
        kept = after.armour_words(number, rules)
        text = f"{after.name} keeps {kept}, as typed. The gear gives {armour_sum(after, rules)}."
    return [Event(after.owner, text, ARMOUR_RULE)]


def _changed(board: Board, before: Creature, after: Creature, text: str, rules: HouseRules) -> Outcome:
    return Outcome(board.put(after), [Event(after.owner, text, RULE), *armour_events(before, after, rules)])


def add(
    board: Board, creature: Creature, things: Sequence[Thing], rules: HouseRules, *, weighed: bool = False
) -> Outcome:
    """`weighed` says that these were part of the sheet's gear weight, so they come off it."""
    if not things:
        raise Refused("Type what to add, such as “Torch x6”.")
    items = [thing for thing in things if isinstance(thing, Item)]
    weapons = [thing for thing in things if not isinstance(thing, Item)]
    after = armour.equipped(creature, items)
    for weapon in weapons:
        after = armed(after, weapon)
    text = f"{creature.name} adds {listed(map(thing_label, things))}."
    if weapons:
        text += f" Now among the weapons: {listed(weapon.name for weapon in weapons)}."
    if weighed and isinstance(after, Adventurer) and (weight := min(after.gear, weight_of(items))) > 0:
        text += f" Unlisted gear now weighs {after.gear - weight:,}, not {after.gear:,}."
        after = replace(after, gear=after.gear - weight)
    return _changed(board, creature, after, text, rules)


def use(board: Board, creature: Creature, name: str, rules: HouseRules) -> Outcome:
    item = item_of(creature, name)
    if item.refills and uses_left(item) == 0:
        raise Refused(f"{item.name} is empty.")
    left = used_once(item)
    if left is None:
        rest = "none"
    elif left.used:
        rest = counted(uses_left(left) or 0, "turn" if left.light else "use")
    else:
        rest = f"{left.quantity:,}"
    text = f"{creature.name} uses {item.name}: {rest} left."
    return _changed(board, creature, with_line(creature, item, left), text, rules)


def cross_off(board: Board, creature: Creature, name: str, count: int | None, rules: HouseRules) -> Outcome:
    """Takes it off the list for good, starting with the one in hand."""
    item = item_of(creature, name)
    stays, goes = split(item, how_many(item, count), in_hand=True)
    text = f"{creature.name} crosses off {label(goes)}."
    return _changed(board, creature, with_line(creature, item, stays), text, rules)


def how_many(item: Item, count: int | None) -> int:
    """All, if no number is given."""
    if count is not None and count > item.quantity:
        raise Refused(f"{item.name}: choose from 1 to {item.quantity:,}, not {count:,}.", "count")
    return item.quantity if count is None else count


def wear(board: Board, creature: Creature, name: str, on: bool, rules: HouseRules) -> Outcome:
    if item_of(creature, name).worn == on:
        raise Refused(f"{name} is {'on' if on else 'off'} already.")
    text = f"{creature.name} {'puts on' if on else 'takes off'} {name}."
    return _changed(board, creature, armour.wearing(creature, name, on), text, rules)


def follow_gear(board: Board, creature: Creature, rules: HouseRules) -> Outcome:
    """Puts the gear's AC or AP in place of a typed one, so that it follows the gear again."""
    after = creature.with_armour_number(armour.armour_given(creature, creature.carried))
    text = f"{after.name} has {armour_sum(after, rules)}."
    return Outcome(board.put(after), [Event(after.owner, text, ARMOUR_RULE)])


def change(board: Board, creature: Creature, old: Item, new: Item, rules: HouseRules) -> Outcome:
    others = (item.name for item in creature.carried if item.name != old.name)
    if new.name != old.name and gear_key(new.name) in map(gear_key, others):
        raise Refused(f"{creature.name} already has a line called {new.name}.", "name")
    new = replace(
        within_limits(new),
        worn=new.worn and new.armour is not None,
        shield=new.shield and new.armour is not None,
        lit=new.lit and new.light and uses_left(new) != 0,
    )
    gear = swapped(creature.carried, old, new)
    after = armour.with_gear(creature, armour.worn(gear, new.name, on=True) if new.worn else gear)
    renamed = f" to {label(new)}" if label(new) != label(old) else ""
    return _changed(board, creature, after, f"{creature.name} changes {label(old)}{renamed}.", rules)
