"""How a stand-in varies its blows under speed dice."""

from random import Random

from campaigns.engine.stand_ins import Known, Wishes, opponents, weighted
from campaigns.games.old_school.adventurers import Adventurer
from combat.rules.old_school import stand_in
from combat.rules.speed_dice.actions import Action

_LEAST_CLEAVE = 2


def choose(known: Known, random: Random) -> Wishes:
    """It never charges, braces or throws, since those depend on where everyone stands."""
    wishes = stand_in.choose(known, random)
    if wishes["action"] != Action.ATTACK:
        return wishes
    me = known.board.get(known.prompt.key, Adventurer)
    enemies, guard = opponents(known, me), 4 if stand_in.is_badly_hurt(me) else 1
    weights = {Action.ATTACK: 7, Action.HEAVY: 2, Action.PARRY: guard, Action.BLOCK: guard}
    if len(enemies) >= _LEAST_CLEAVE:
        weights[Action.CLEAVE] = 4
    in_hand = known.offered("weapon")[0]
    offered = known.offered("action", under=in_hand)
    action = weighted(
        random, {action.value: weight for action, weight in weights.items() if action in offered}
    )
    cleave = next((weapon.cleave for weapon in me.weapons if weapon.name == in_hand), 1)
    return {**wishes, "action": action, "targets": random.sample(enemies, min(len(enemies), cleave))}
