"""What the cards of an old-school fight share. A foe's hp is only on the Warden's."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.events import Event, Tone, half_secret
from campaigns.engine.result_cards import Gauge, Mood, ResultCard
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon
from combat.rules.old_school.wielding import NAMELESS

HP = "Hp"


def mood_of_harm(victim: Adventurer) -> Mood:
    return victim.mood(fares_well=False)


def ruling_note(overruled: bool) -> str:
    return "The Warden's ruling." if overruled else ""


def attack_name(weapon: Weapon) -> str:
    return "" if weapon.name == NAMELESS else weapon.name


def action_card(actor: Adventurer, does: str, target: Adventurer | None = None) -> ResultCard:
    """Who does what, and at whom."""
    if target is None:
        return ResultCard(who=actor.name, does=does, about=(actor.id,))
    return ResultCard(who=actor.name, does=does, whom=target.name, about=(actor.id, target.id))


def with_hp(card: ResultCard, left: Iterable[Adventurer], *, whole: bool) -> ResultCard:
    """The card, moving the track of each fighter as it leaves them."""
    shown = (fighter for fighter in left if whole or fighter.side is Side.PARTY)
    return replace(card, gauges=tuple(Gauge(fighter.id, HP, fighter.hp) for fighter in shown))


def tell(text: str, rule: str, tone: Tone, card: ResultCard, *left: Adventurer) -> tuple[Event, ...]:
    """A line that all hear, whose card moves the tracks of those it has hurt or healed."""
    public, full = with_hp(card, left, whole=False), with_hp(card, left, whole=True)
    return half_secret(text, text, rule, tone, card=public, full_card=full)
