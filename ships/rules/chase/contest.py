"""The roll, the flip, and who catches whom."""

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
    contested = {run.ship.id for pair in pairs if pair[1].bid.course is Course.EVADE for run in pair}
    finishes = [(pursuer, quarry, *_finish(chase, pursuer, quarry, dice)) for pursuer, quarry in pairs]
    contacts = tuple((one.ship.id, other.ship.id) for one, other, end, _ in finishes if end is Finish.CONTACT)
    endings = _endings(finishes) or [_NO_CHASE]
    results = tuple(event.text for event in endings)
    totals = {id: run.total for id, run in runs.items() if id in contested}

    burnt = [run.ship.burn(run.bid.fuel) for run in runs.values() if run.bid.fuel]
    events = [event for id in totals for event in _sum(board, runs[id])]
    events += [*endings, *_fuel_left(board, burnt)]
    chase = replace(chase, stage=RESULT, totals=totals, contacts=contacts, results=results)
    return Outcome(board.put(chase, *burnt), events, {"totals": totals, "contacts": contacts})


def _finish(chase: Chase, pursuer: Run, quarry: Run, dice: Dice) -> tuple[Finish, bool]:
    """And whether that is the Warden's ruling."""
    if quarry.bid.course is not Course.EVADE:
        return Finish.CONTACT, False
    lead = quarry.total - pursuer.total
    natural = Finish.ESCAPE if lead > 0 or (lead == 0 and chase.ties_escape) else Finish.CONTACT
    finish = dice.judge(pursuer.ship.id, "chase", natural)
    return finish, finish is not natural


def _endings(finishes: Iterable[tuple[Run, Run, Finish, bool]]) -> list[Event]:
    """Pursuers who fared alike against one quarry share a sentence."""
    packs: dict[tuple[Run, Finish, bool], list[Run]] = {}
    head_on: dict[str, None] = {}
    for pursuer, quarry, finish, overruled in finishes:
        if quarry.bid.quarry == pursuer.ship.id:
            head_on[" and ".join(sorted((pursuer.ship.name, quarry.ship.name)))] = None
        else:
            packs.setdefault((quarry, finish, overruled), []).append(pursuer)
    return [
        *(
            turning_point(f"{both} close on each other: contact.", f"{both} closed on each other.", RULE)
            for both in head_on
        ),
        *(_ending(pack, *fate) for fate, pack in packs.items()),
    ]


def _ending(pack: list[Run], quarry: Run, finish: Finish, overruled: bool) -> Event:
    hunters, hunted, es = roll_call(run.ship.name for run in pack), quarry.ship.name, "es" * (len(pack) == 1)
    if quarry.bid.course is not Course.EVADE:
        text = f"{hunters} reach{es} {hunted}, which does not run: contact."
        return turning_point(text, f"{hunters} reached {hunted}, which did not run.", RULE)
    high, low = (quarry, pack[0]) if finish is Finish.ESCAPE else (pack[0], quarry)
    score = f": {high.total} to {low.total}" + ", on the tie" * (high.total == low.total and not overruled)
    why = ("" if pack[1:] else score) + ruled(overruled)
    if finish is Finish.ESCAPE:
        text, story = f"{hunted} escapes {hunters}{why}.", f"{hunted} ran from {hunters}, and got away."
    else:
        text, story = f"{hunters} catch{es} {hunted}{why}.", f"{hunted} ran from {hunters}, and was caught."
    return turning_point(text, story, RULE)


def _sum(board: Board, run: Run) -> tuple[Event, ...]:
    does, fuel = f"{run.ship.name} {'evades' if run.bid.course is Course.EVADE else 'pursues'}", run.bid.fuel
    told = number_events(
        board,
        run.ship,
        "speed",
        full=f"{does}: {run.face} on the d10 + {run.speed // 10} for Speed + {fuel} fuel = {run.total}.",
        public=f"{does}: {run.total - fuel} from its d10 and Speed + {fuel} fuel = {run.total}.",
        rule=RULE,
    )
    if told[1:] and run.ship.crew:  # the table does not see this die land
        crew = Audience(warden=False, table=False, characters=run.ship.crew)
        told += (Event(crew, f"{run.ship.name}'s d10 showed {run.face}."),)
    return told


def _fuel_left(board: Board, ships: Iterable[Ship]) -> list[Event]:
    tanks = ships_by_fact((ship, (who_knows_number(board, ship, "fuel"), ship.fuel)) for ship in ships)
    return [
        Event(audience, f"{names} {'each have' if several else 'has'} {fuel or 'no'} fuel left.", RULE)
        for names, several, (audience, fuel) in tanks
    ]
