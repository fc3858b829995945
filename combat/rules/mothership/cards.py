"""The card of an attack in a Mothership round."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine.dice import Total
from campaigns.engine.result_cards import ResultCard
from campaigns.engine.words import roll_call
from campaigns.games.mothership.checks import Check, Grade
from campaigns.games.mothership.spacers import Spacer, Weapon, check_card
from combat.rules.mothership.damage import Hit

_OUTCOMES = {
    Grade.CRITICAL_SUCCESS: "Critical hit",
    Grade.SUCCESS: "Hit",
    Grade.FAILURE: "Miss",
    Grade.CRITICAL_FAILURE: "Critical miss",
}


def attack(actor: Spacer, weapon: Weapon, targets: Sequence[Spacer], check: Check) -> ResultCard:
    return replace(
        check_card(actor, weapon.name, check),
        whom=roll_call(target.name for target in targets),
        about=(actor.id, *(target.id for target in targets)),
        outcome=_OUTCOMES[check.grade],
    )


def damage(total: Total, target: Spacer, hit: Hit, targets: Sequence[Spacer]) -> ResultCard:
    """What one target adds to the attack's card. They all share one roll, which is drawn once."""
    fates = {
        "Cover destroyed": hit.breaks_cover,
        "Armour destroyed": hit.breaks_armor,
        "Nothing gets through": not hit.through,
    }
    note = " ".join(f"{fate}." for fate, holds in fates.items() if holds)
    return ResultCard(
        throws=(total.throw("Damage"),) if target is targets[0] else (),
        note=f"{target.name}: {note}" if note and len(targets) > 1 else note,
        adds=True,
    )
