"""The dice that follow a Mothership Wound, however it was taken."""

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.house_rules import HouseRules
from campaigns.games.mothership.spacers import WOUND_TABLE, Spacer

RULE = "mothership#wounds"


def wound_roll(spacer: Spacer, dice: Dice, rules: HouseRules) -> list[Event]:
    """Rolls on the Wound table.

    Only the Warden hears a foe's roll, and not even they if the foe is down and the table has no text for it.
    """
    face = dice.roll(spacer.id, "wound", 10, secret=spacer.transient, from_zero=True)
    row = rules.row(WOUND_TABLE, face)
    if spacer.transient and spacer.down and not row:
        return []
    text = f"{spacer.name}, Wound table: {face % 10}. {row}".strip()
    return [Event(WARDEN if spacer.transient else EVERYONE, text, RULE)]


def death_save(spacer: Spacer, dice: Dice) -> Event:
    face = dice.roll(spacer.id, "death", 10, secret=True, from_zero=True)
    return Event(WARDEN, f"{spacer.name}, death save: {face % 10} on a d10.", "mothership#death-saves")
