"""A ship's check, in combat or out, and what a failure does to those aboard."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.result_cards import Gauge, ResultCard
from campaigns.engine.words import listed, roll_call
from campaigns.games.calls import panic_call
from campaigns.games.mothership.checks import Check, Grade
from campaigns.games.mothership.spacers import Spacer, gain_stress
from ships.rules.ship import Ship, crew_on_stage, number_events
from ships.rules.ship_results import mood_of

RULE = "ships#aboard"


def after_ship_check(
    board: Board,
    ship: Ship,
    title: str,
    number: str,
    check: Check,
    occasion: str,
    then: str = "",
    at: Sequence[Ship] = (),
) -> Outcome:
    """Tells a check's result, and gives the crew Stress or a Panic check if it failed.

    `number` names the stat that it was rolled against. `occasion` is unique to this check, and goes into the
    ids of its Panic checks.
    """
    ending = f". {then}" if then else "."
    card = ResultCard(
        who=ship.name,
        does=title,
        whom=roll_call(target.name for target in at),
        about=(ship.id, *(target.id for target in at)),
        outcome=check.grade.capitalize(),
        mood=mood_of(winners=[ship]) if check.passed else mood_of(losers=[ship]),
        note=then,
    )
    events = number_events(
        board,
        ship,
        number,
        full=f"{ship.name}, {title}: {check.sum()}{ending}",
        public=f"{ship.name}, {title}: {check.sum(target_shown=False)}{ending}",
        rule="ships#checks" if then else RULE,
        tone="" if not ship.crew else "good" if check.passed else "bad",
        card=replace(card, throws=(check.throw(target_shown=False),)),
        full_card=replace(card, throws=(check.throw(),)),
    )
    crew = [member for member in crew_on_stage(board, ship) if isinstance(member, Spacer)]
    if check.passed or not crew:
        return Outcome(board, events)
    stressed = [gain_stress(member) for member in crew]
    # Whatever follows "+1 Stress" in the words tells of Stress beyond the sheet's maximum.
    gains = ", ".join(
        f"{member.name} {member.stress}{words.removeprefix('+1 Stress')}" for member, words in stressed
    )
    board = board.put(*(member for member, _ in stressed))
    gauges = tuple(Gauge(member.id, "Stress", member.stress) for member, _ in stressed)
    stress = ResultCard(note="+1 Stress for all aboard.", gauges=gauges, adds=True)
    events += (
        Event(EVERYONE, f"+1 Stress for all aboard {ship.name}. Now: {gains}.", RULE, "bad", card=stress),
    )
    if check.grade is not Grade.CRITICAL_FAILURE:
        return Outcome(board, events)
    calls = [
        panic_call(f"{occasion}-{member.id}", member.id, f"{ship.name}'s critical failure") for member in crew
    ]
    text = f"A Panic check for {listed(member.name for member in crew)}."
    alarm = Event(EVERYONE, text, RULE, "bad", card=ResultCard(note="A Panic check each.", adds=True))
    return Outcome(board.put(*calls), (*events, alarm))
