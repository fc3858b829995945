"""Bleeding, which does its damage at the end of each round."""

from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.words import roll_call
from campaigns.games.mothership.lasting import BLEEDING
from campaigns.games.mothership.spacers import MOST_BLEEDING, Spacer, WoundType
from campaigns.games.mothership.wounds import Harm
from combat.rules.mothership.damage import aftermath


def bleed(board: Board, dice: Dice, rules: HouseRules) -> Outcome:
    """Everyone on their feet takes their Bleeding as one lot of damage, which nothing reduces.

    A foe that has gone out of sight bleeds too, and only the Warden is told.
    """
    bleeding = [
        spacer
        for spacer in board.all(Spacer)
        if spacer.bleeding > 0 and replace(spacer, hidden=False).standing
    ]
    if not bleeding:
        return Outcome(board)
    for spacer in bleeding:
        if not spacer.hidden:
            dice.number(spacer, "max_health", "Health")
    dice.settle()
    events: list[Event] = []
    for before in bleeding:
        damage = min(before.bleeding, MOST_BLEEDING)
        after = before.hurt(damage)
        wounds = [Harm(WoundType.BLEEDING)] * (after.wounds - before.wounds)
        told = aftermath(after, damage, wounds, dice, rules, " from Bleeding", BLEEDING)
        if before.hidden:
            told = [replace(event, audience=WARDEN, twin=False) for event in told if event.audience.warden]
        board = board.put(after)
        events += told
    return Outcome(board, events)


def still_bleeding(board: Board) -> list[Event]:
    """Says, when a fight ends, that the app stops dealing the party's Bleeding."""
    party = (spacer for spacer in board.all(Spacer) if spacer.standing and not spacer.transient)
    names = [spacer.name for spacer in party if spacer.bleeding > 0]
    text = f"Still bleeding: {roll_call(names)}. Outside a fight, that damage is left to the Warden."
    return [Event(EVERYONE, text, BLEEDING, "bad")] if names else []
