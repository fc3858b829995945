"""Mothership's Wound rolls and death saves, for damage done outside a round."""

from dataclasses import replace

from campaigns.engine.events import Event
from campaigns.engine.procedure import Outcome
from campaigns.games.calls import wound_call
from campaigns.games.mothership.offers import with_offers
from campaigns.games.mothership.spacers import Spacer
from campaigns.games.mothership.wounds import HARMS, UNTYPED, death_save, wound_roll
from campaigns.table.state import TableState
from campaigns.table.undo import step_dice
from campaigns.tokens import new_id


def after_harm(state: TableState, outcome: Outcome) -> Outcome:
    """Adds Wound rolls and death saves to an outcome that harmed someone.

    Whoever rolls real dice is asked for each Wound's d10, as they are in a round.
    """
    harmed = [
        (before, after)
        for after in outcome.board.all(Spacer)
        if (before := state.board.find(after.id, Spacer)) and _is_worse(before, after)
    ]
    if not harmed:
        return outcome
    board, events, dice = outcome.board, list[Event](), step_dice(state)
    harm = HARMS.get(outcome.facts.get("harm", ""), UNTYPED)
    for before, after in harmed:
        for _ in range(after.wounds - before.wounds):
            if after.id in state.table.real_dice:
                board = board.put(wound_call(new_id(), after.id, harm))
            else:
                events += wound_roll(after, dice, state.campaign.rules, harm)
        if after.down and after.is_character:
            events.append(death_save(after, dice))
    return replace(outcome, board=with_offers(board, events), events=[*outcome.events, *events])


def _is_worse(before: Spacer, after: Spacer) -> bool:
    # Wounds that come with a character's first Health are copied from paper, and were rolled for then.
    copied = before.max_health is None and not before.health_lost and bool(after.max_health)
    return not (before.down or before.dead or copied) and (after.down or after.wounds > before.wounds)
