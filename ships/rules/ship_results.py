"""What the result cards of a chase and a combat share."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from campaigns.engine.events import Event
from campaigns.engine.result_cards import Mood, ResultCard, Throw
from ships.rules.ship import Ship

IN_THE_SUM = ResultCard(adds=True)  # for a line that says what the screen shows already
CROWD = 3  # from this many, ships of a fleet that do the same share one card


def mood_of(winners: Iterable[Ship] = (), losers: Iterable[Ship] = ()) -> Mood:
    """How the party takes it. Between two crews, or two of the Warden's ships, it takes no side."""
    for_party = {bool(ship.crew) for ship in winners} | {not ship.crew for ship in losers}
    return "" if len(for_party) != 1 else "good" if True in for_party else "bad"


def verdict(who: str, does: str, outcome: str, winners: Sequence[Ship], losers: Sequence[Ship]) -> ResultCard:
    """The card of what a chase or a round comes to."""
    about = tuple(ship.id for ship in (*winners, *losers))
    mood = mood_of(winners, losers)
    return ResultCard(who=who, does=does, about=about, outcome=outcome, mood=mood, moment="verdict")


def on_one_card(head: ResultCard, told: Sequence[tuple[Sequence[Event], str]]) -> list[Event]:
    """Several ships' events, redrawn as parts of `head`.

    Each ship keeps its gauges. It keeps its last throw too, if it comes with a label for that.
    """
    gathered = []
    for place, (events, label) in enumerate(told):
        for event in events:
            card = event.card or IN_THE_SUM
            throws: tuple[Throw, ...] = tuple(
                replace(last, label=label) for last in card.throws[-1:] if label
            )
            part = IN_THE_SUM if place or card.adds else head
            gathered.append(replace(event, card=replace(part, throws=throws, gauges=card.gauges)))
    return gathered
