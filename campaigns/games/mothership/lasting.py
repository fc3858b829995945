"""Stress, minimum Stress and Bleeding that are given by hand or by a row, and the rest save."""

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, WARDEN, Event, half_secret
from campaigns.engine.result_cards import Gauge, ResultCard
from campaigns.games.mothership.spacers import MAX_STRESS, MOST_BLEEDING, Spacer, gain_stress

STRESS = "mothership#stress"
BLEEDING = "mothership#bleeding"
REST = "mothership#rest"

Changed = tuple[Spacer, tuple[Event, ...]]


def add_stress(spacer: Spacer, amount: int, working: str = "") -> Changed:
    """`working` is the sum of any dice that gave the amount, in brackets."""
    if not spacer.is_character:
        return spacer, ()
    after, words = gain_stress(spacer, amount) if amount >= 0 else _lose_stress(spacer, -amount)
    return after, (Event(EVERYONE, f"{spacer.name}: {words}{working}, now {after.stress}.", STRESS),)


def _lose_stress(spacer: Spacer, amount: int) -> tuple[Spacer, str]:
    stress = max(spacer.least_stress, spacer.stress - amount)
    held = f" (the minimum is {stress})" if stress > spacer.stress - amount else ""
    return replace(spacer, stress=stress), f"-{amount} Stress{held}"


def add_minimum_stress(spacer: Spacer, amount: int, working: str = "") -> Changed:
    if not spacer.is_character:
        return spacer, ()
    least = min(max(0, spacer.least_stress + amount), MAX_STRESS)
    raised = f" Stress rises to {least}." if least > spacer.stress else ""
    text = f"{spacer.name}: {amount:+} minimum Stress{working}, now {least}.{raised}"
    after = replace(spacer, minimum_stress=least, stress=max(spacer.stress, least))
    return after, (Event(EVERYONE, text, STRESS),)


def add_bleeding(spacer: Spacer, amount: int, working: str = "") -> Changed:
    """Anyone can see that a foe bleeds, and only the Warden how much."""
    after = replace(spacer, bleeding=min(max(0, spacer.bleeding + amount), MOST_BLEEDING))
    public = f"{spacer.name} {'is bleeding' if after.bleeding else 'stops bleeding'}."
    text = f"{spacer.name}: {amount:+} Bleeding{working}, now {after.bleeding}." if after.bleeding else public
    if spacer.hidden:
        return after, (Event(WARDEN, text, BLEEDING),)
    return after, half_secret(public if spacer.transient else text, text, BLEEDING)


def rested(spacer: Spacer, face: int) -> Changed:
    """A passed rest save removes as much Stress as its units digit."""
    if not spacer.is_character:
        return spacer, ()
    after, words = _lose_stress(spacer, face % 10)
    text = (
        f"{spacer.name} rests on a {face:02}: {words if face % 10 else 'no Stress lost'}, now {after.stress}."
    )
    relief = Gauge(spacer.id, "Stress", after.stress)
    card = ResultCard(note=f"Stress is now {after.stress}.", gauges=(relief,), adds=True)
    return after, (Event(EVERYONE, text, REST, "good", card=card),)
