"""What attacking leaves on a sheet of the party's: the weapon stays in hand, and its ammunition is spent."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.events import Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.sheet_entries import Item
from campaigns.games.gear import gear_key, swapped, used_once
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon, name_key

RULE = "campaigns#gear"
# By the first of these words that is in the weapon's name. Silver arrows are left for their owner to spend.
AMMUNITION = {
    "crossbow": ("bolt", "quarrel", "crossbowbolt", "crossbowquarrel"),
    "bow": ("arrow",),
    "sling": ("slingstone", "slingbullet", "stone", "bullet"),
}


def ammunition_for(fighter: Adventurer, weapon: Weapon) -> Item | None:
    if not weapon.missile or fighter.side is not Side.PARTY:
        return None
    names = next((names for word, names in AMMUNITION.items() if word in name_key(weapon.name)), ())
    return next((item for item in fighter.items if gear_key(item.name) in names), None)


def after_blows(board: Board, blows: Iterable[tuple[str, Weapon]]) -> Outcome:
    """`blows` has an attacker's id and weapon for each. Nobody is refused a shot for want of arrows."""
    events = []
    for id, weapon in blows:
        before = fighter = board.get(id, Adventurer)
        if fighter.side is not Side.PARTY:
            continue
        names = [held.name for held in fighter.weapons]
        if weapon.name in names:
            fighter = replace(fighter, last_weapon="" if weapon.name == names[0] else weapon.name)
        if item := ammunition_for(fighter, weapon):
            left = used_once(item)
            fighter = replace(fighter, items=swapped(fighter.items, item, left))
            if left is None:
                events.append(Event(fighter.owner, f"{fighter.name} is out of {item.name.lower()}.", RULE))
        if fighter != before:
            board = board.put(fighter)
    return Outcome(board, events)
