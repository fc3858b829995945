"""The cards of a count's manoeuvres."""

from msgspec.structs import replace

from campaigns.engine.dice import Total
from campaigns.engine.result_cards import ResultCard
from campaigns.engine.words import capitalized
from campaigns.games.old_school.adventurers import Adventurer
from combat.rules.old_school.cards import action_card, attack_name, mood_of_harm
from combat.rules.speed_dice.actions import Action, Parry
from combat.rules.speed_dice.count_state import Strike

_MANOEUVRES = {
    Action.HEAVY: "Heavy attack",
    Action.CLEAVE: "Cleave",
    Action.CHARGE: "Charge",
    Action.THROW: "Throw",
}
_PARRIES = {Parry.PARRIED: "Parried", Parry.PERFECT: "Perfect parry", Parry.TOO_SLOW: "Too slow"}


def does(strike: Strike) -> str:
    return _MANOEUVRES.get(strike.action) or attack_name(strike.weapon)


def _guard(strike: Strike, name: str, race: str) -> ResultCard:
    return replace(action_card(strike.target, name, strike.attacker), note=f"{capitalized(race)}.")


def slow_brace(strike: Strike, race: str) -> ResultCard:
    return replace(_guard(strike, "Brace", race), outcome="Too slow")


def brace(strike: Strike, race: str, damage: Total, *, stopped: bool) -> ResultCard:
    return replace(
        _guard(strike, "Brace", race),
        throws=(damage.throw("Damage"),),
        outcome="Stopped" if stopped else "Braced",
        mood=mood_of_harm(strike.attacker),
    )


def parry(strike: Strike, race: str, result: Parry, damage: Total | None) -> ResultCard:
    """With no `damage` the attacker is slain outright, and the number would give their hp away."""
    card, is_late = _guard(strike, "Parry", race), result is Parry.TOO_SLOW
    return replace(
        card,
        throws=(damage.throw("Takes" if is_late else "Deals"),) if damage else (),
        outcome=_PARRIES[result],
        mood=mood_of_harm(strike.target if is_late else strike.attacker),
        note=card.note if damage else f"{card.note} Slain outright.",
        moment="parry" if result is Parry.PERFECT else "",
    )


def block(strike: Strike, blocker: Adventurer, damage: Total, left: int, through: int) -> ResultCard:
    card = action_card(strike.attacker, does(strike), strike.target)
    shield = f"{blocker.name}'s shield {f'can take {left} more' if left else 'breaks'}."
    return replace(
        card,
        about=tuple(dict.fromkeys((*card.about, blocker.id))),
        throws=(damage.throw("Damage"),),
        outcome="Split" if through else "Blocked",
        mood=mood_of_harm(strike.target) if through else "",
        note=f"{shield} {through} gets through." if through else shield,
    )
