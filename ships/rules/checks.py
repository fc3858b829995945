"""A ship's check, in combat or out, and what a failure does to those aboard."""

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.words import listed
from campaigns.games.calls import panic_call
from campaigns.games.mothership.checks import Check, Grade
from campaigns.games.mothership.spacers import Spacer, gain_stress
from ships.rules.ship import Ship, crew_on_stage, number_events

RULE = "ships#aboard"


def after_ship_check(
    board: Board, ship: Ship, title: str, number: str, check: Check, occasion: str, then: str = ""
) -> Outcome:
    """`number` names what it was rolled against. `occasion` is unique, and keeps its Panic checks apart."""
    ending = f". {then}" if then else "."
    events = number_events(
        board,
        ship,
        number,
        full=f"{ship.name}, {title}: {check.sum()}{ending}",
        public=f"{ship.name}, {title}: {check.sum(target_shown=False)}{ending}",
        rule="ships#checks" if then else RULE,
        tone="" if not ship.crew else "good" if check.passed else "bad",
    )
    crew = [one for one in crew_on_stage(board, ship) if isinstance(one, Spacer)]
    if check.passed or not crew:
        return Outcome(board, events)
    stressed = [gain_stress(one) for one in crew]
    # Anything after the usual words is the excess over the most that a sheet holds.
    gains = ", ".join(f"{one.name} {one.stress}{words.removeprefix('+1 Stress')}" for one, words in stressed)
    board = board.put(*(one for one, _ in stressed))
    events += (Event(EVERYONE, f"+1 Stress for all aboard {ship.name}. Now: {gains}.", RULE, "bad"),)
    if check.grade is not Grade.CRITICAL_FAILURE:
        return Outcome(board, events)
    calls = [panic_call(f"{occasion}-{one.id}", one.id, f"{ship.name}'s critical failure") for one in crew]
    alarm = Event(EVERYONE, f"A Panic check for {listed(one.name for one in crew)}.", RULE, "bad")
    return Outcome(board.put(*calls), (*events, alarm))
