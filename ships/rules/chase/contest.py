"""Resolving a chase: the rolls, the totals, and who catches whom."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import Audience, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.words import roll_call, ruled
from ships.rules.chase.scene import RESULT, RULE, Bid, Chase, Course
from ships.rules.encounter import ships_by_fact, turning_point
from ships.rules.ship import Ship, number_events, who_knows_number

_NO_CHASE = turning_point("Nobody gives chase: no contact.", "Nobody gave chase.", RULE)


class Finish(StrEnum):
    CONTACT = "contact"
    ESCAPE = "escape"


class Run(Struct, frozen=True):
    """One ship's bid and roll in a chase."""

    ship: Ship
    bid: Bid
    face: int
    speed: int

    @property
    def total(self) -> int:
        return self.face + self.speed // 10 + self.bid.fuel


def run_chase(chase: Chase, board: Board, bids: Mapping[str, Bid], dice: Dice) -> Outcome:
    # Every ship rolls whatever it wrote, so that being asked for a die gives nothing away.
    runs = {
        ship.id: Run(
            ship, bids[ship.id], dice.roll(ship.id, "chase", 10), dice.number(ship, "speed", "Speed")
        )
        for ship in chase.active(board)
    }
    dice.settle()
    pairs = [(run, runs[run.bid.quarry]) for run in runs.values() if run.bid.course is Course.PURSUE]
    evaded = [(pursuer, quarry) for pursuer, quarry in pairs if quarry.bid.course is Course.EVADE]
    contested = {run.ship.id for pair in evaded for run in pair}
    finishes = [(pursuer, quarry, *_finish(chase, pursuer, quarry, dice)) for pursuer, quarry in pairs]
    contacts = tuple(
        (pursuer.ship.id, other.ship.id) for pursuer, other, end, _ in finishes if end is Finish.CONTACT
    )
    endings = _endings(finishes) or [_NO_CHASE]
    results = tuple(event.text for event in endings)
    totals = {id: run.total for id, run in runs.items() if id in contested}

    burnt = [run.ship.burn(run.bid.fuel) for run in runs.values() if run.bid.fuel]
    events = [event for id in totals for event in _total_events(board, runs[id])]
    events += [*endings, *_fuel_left(board, burnt)]
    chase = replace(chase, stage=RESULT, totals=totals, contacts=contacts, results=results)
    return Outcome(board.put(chase, *burnt), events, {"totals": totals, "contacts": contacts})


def _finish(chase: Chase, pursuer: Run, quarry: Run, dice: Dice) -> tuple[Finish, bool]:
    """How one pursuit ends, and whether the Warden overruled the dice."""
    if quarry.bid.course is not Course.EVADE:
        return Finish.CONTACT, False
    lead = quarry.total - pursuer.total
    natural = Finish.ESCAPE if lead > 0 or (lead == 0 and chase.ties_escape) else Finish.CONTACT
    finish = dice.judge(pursuer.ship.id, "chase", natural)
    return finish, finish is not natural


def _endings(finishes: Iterable[tuple[Run, Run, Finish, bool]]) -> list[Event]:
    """An event for each pursuit. Pursuers who fared alike against one quarry share a sentence."""
    groups: dict[tuple[Run, Finish, bool], list[Run]] = {}
    head_on: dict[str, None] = {}
    for pursuer, quarry, finish, overruled in finishes:
        if quarry.bid.quarry == pursuer.ship.id:
            head_on[" and ".join(sorted((pursuer.ship.name, quarry.ship.name)))] = None
        else:
            groups.setdefault((quarry, finish, overruled), []).append(pursuer)
    return [
        *(
            turning_point(f"{both} close on each other: contact.", f"{both} closed on each other.", RULE)
            for both in head_on
        ),
        *(_ending(pursuers, *fate) for fate, pursuers in groups.items()),
    ]


def _ending(pursuers: list[Run], quarry: Run, finish: Finish, overruled: bool) -> Event:
    chasers, chased = roll_call(run.ship.name for run in pursuers), quarry.ship.name
    alone = len(pursuers) == 1
    if quarry.bid.course is not Course.EVADE:
        text = f"{chasers} {'reaches' if alone else 'reach'} {chased}, which does not run: contact."
        return turning_point(text, f"{chasers} reached {chased}, which did not run.", RULE)
    winner, loser = (quarry, pursuers[0]) if finish is Finish.ESCAPE else (pursuers[0], quarry)
    tie = ", on the tie" if winner.total == loser.total and not overruled else ""
    score = f": {winner.total} to {loser.total}{tie}" if alone else ""
    why = score + ruled(overruled)
    if finish is Finish.ESCAPE:
        text, story = f"{chased} escapes {chasers}{why}.", f"{chased} ran from {chasers}, and got away."
    else:
        verb = "catches" if alone else "catch"
        text, story = f"{chasers} {verb} {chased}{why}.", f"{chased} ran from {chasers}, and was caught."
    return turning_point(text, story, RULE)


def _total_events(board: Board, run: Run) -> tuple[Event, ...]:
    does, fuel = f"{run.ship.name} {'evades' if run.bid.course is Course.EVADE else 'pursues'}", run.bid.fuel
    told = number_events(
        board,
        run.ship,
        "speed",
        full=f"{does}: {run.face} on the d10 + {run.speed // 10} for Speed + {fuel} fuel = {run.total}.",
        public=f"{does}: {run.total - fuel} from its d10 and Speed + {fuel} fuel = {run.total}.",
        rule=RULE,
    )
    # With a secret Speed the table does not see the die land, so the crew is told its face.
    if len(told) > 1 and run.ship.crew:
        crew = Audience(warden=False, table=False, characters=run.ship.crew)
        told += (Event(crew, f"{run.ship.name}'s d10 showed {run.face}."),)
    return told


def _fuel_left(board: Board, ships: Iterable[Ship]) -> list[Event]:
    tanks = ships_by_fact((ship, (who_knows_number(board, ship, "fuel"), ship.fuel)) for ship in ships)
    return [
        Event(audience, f"{names} {'each have' if several else 'has'} {fuel or 'no'} fuel left.", RULE)
        for names, several, (audience, fuel) in tanks
    ]
