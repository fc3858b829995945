"""Resolving a chase: the rolls, the totals, and who catches whom."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import chain, groupby

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import Audience, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.result_cards import Gauge, ResultCard, Throw
from campaigns.engine.stories.deeds import Deed, noting_first
from campaigns.engine.words import capitalized, roll_call, ruled
from ships.rules.chase.scene import RESULT, RULE, Bid, Chase, Course
from ships.rules.encounter import ships_by_fact, turning_point, vessel
from ships.rules.ship import Ship, number_events, public_numbers, who_knows_number
from ships.rules.ship_results import CROWD, on_one_card, verdict

_NO_CHASE = turning_point(
    "Nobody gives chase: no contact.",
    "Nobody gave chase.",
    RULE,
    verdict("Nobody", "gives chase", "No contact", (), ()),
)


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
    deeds = [
        *(_bid(chase, board, run) for run in runs.values()),
        *(_pursuit(*finish[:3]) for finish in finishes),
    ]
    endings = noting_first(_endings(finishes) or [_NO_CHASE], *deeds)
    totals = {id: run.total for id, run in runs.items() if id in contested}

    burnt = [run.ship.burn(run.bid.fuel) for run in runs.values() if run.bid.fuel]
    events = _totals(chase, board, [runs[id] for id in totals])
    events += [*endings, *_fuel_left(board, burnt)]
    speeds = {id: run.speed for id, run in runs.items()}
    chase = replace(chase, stage=RESULT, speeds=speeds, totals=totals, contacts=contacts)
    return Outcome(board.put(chase, *burnt), events, {"totals": totals, "contacts": contacts})


def _bid(chase: Chase, board: Board, run: Run) -> Deed:
    is_dry = run.bid.fuel == run.ship.fuel and "fuel" in public_numbers(board, run.ship)
    how = run.bid.course.name.lower() + (" dry" if is_dry else "")
    return Deed("bid", vessel(run.ship), means=chase.range.value, how=how, number=run.bid.fuel)


def _pursuit(pursuer: Run, quarry: Run, finish: Finish) -> Deed:
    ships = vessel(pursuer.ship), vessel(quarry.ship)
    if quarry.bid.course is Course.EVADE:
        return Deed("pursue", *ships, how=finish.value, number=pursuer.total - quarry.total)
    busy = "head on" if quarry.bid.quarry == pursuer.ship.id else "still"
    return Deed("pursue", *ships, how=busy)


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
    head_on: dict[str, tuple[Ship, Ship]] = {}
    for pursuer, quarry, finish, overruled in finishes:
        if quarry.bid.quarry == pursuer.ship.id:
            head_on[" and ".join(sorted((pursuer.ship.name, quarry.ship.name)))] = pursuer.ship, quarry.ship
        else:
            groups.setdefault((quarry, finish, overruled), []).append(pursuer)
    caught = {quarry for quarry, finish, _ in groups if finish is Finish.CONTACT}
    return [
        *(_head_on(both, ships) for both, ships in head_on.items()),
        *(_ending(pursuers, *fate, caught=fate[0] in caught) for fate, pursuers in groups.items()),
    ]


def _head_on(both: str, ships: Sequence[Ship]) -> Event:
    card = replace(verdict(both, "close on each other", "Contact", ships, ()), mood="")
    return turning_point(f"{both} close on each other: contact.", f"{both} closed on each other.", RULE, card)


def _ending(pursuers: list[Run], quarry: Run, finish: Finish, overruled: bool, *, caught: bool) -> Event:
    """`caught` says that some pursuer, if not these, has reached the quarry."""
    chasers, chased = roll_call(run.ship.name for run in pursuers), quarry.ship.name
    hunters, alone = [run.ship for run in pursuers], len(pursuers) == 1
    if quarry.bid.course is not Course.EVADE:
        does = f"{'reaches' if alone else 'reach'} {chased}, which does not run"
        card = verdict(chasers, does, "Contact", hunters, [quarry.ship])
        story = f"{chasers} reached {chased}, which did not run."
        return turning_point(f"{chasers} {does}: contact.", story, RULE, card)
    winner, loser = (quarry, pursuers[0]) if finish is Finish.ESCAPE else (pursuers[0], quarry)
    tie = ", on the tie" if winner.total == loser.total and not overruled else ""
    score = f": {winner.total} to {loser.total}{tie}" if alone else ""
    why = score + ruled(overruled)
    if finish is Finish.ESCAPE:
        card, fate = verdict(chased, f"escapes {chasers}", "Escape", [quarry.ship], hunters), "got away"
        if caught:
            card = replace(card, outcome="Left behind", mood="", moment="")
    else:
        does = f"{'catches' if alone else 'catch'} {chased}"
        card, fate = verdict(chasers, does, "Caught", hunters, [quarry.ship]), "was caught"
    note = why.lstrip(":, ")
    card = replace(card, note=note and f"{capitalized(note)}.")
    return turning_point(
        f"{card.who} {card.does}{why}.", f"{chased} ran from {chasers}, and {fate}.", RULE, card
    )


def _totals(chase: Chase, board: Board, runs: Iterable[Run]) -> list[Event]:
    """Each ship's total, with those of a fleet on one course on one card."""
    fleet = chase.wardens_fleet(board)
    events: list[Event] = []
    for (in_fleet, course), group in groupby(runs, lambda run: (run.ship in fleet, run.bid.course)):
        alike = list(group)
        told = [_total_events(board, run) for run in alike]
        if not in_fleet or len(alike) < CROWD:
            events += chain(*told)
            continue
        head = ResultCard(
            who=roll_call(run.ship.name for run in alike),
            does="evade" if course is Course.EVADE else "pursue",
            about=tuple(run.ship.id for run in alike),
            outcome=f"Best {max(run.total for run in alike)}",
        )
        events += on_one_card(head, [(lines, "") for lines in told])
    return events


def _total_events(board: Board, run: Run) -> tuple[Event, ...]:
    ship, fuel = run.ship, run.bid.fuel
    does = "evades" if run.bid.course is Course.EVADE else "pursues"
    # The die lies on the table already, so the card takes up the sum from there.
    sums = Throw(label="d10 and Speed", total=run.total - fuel), Throw(label="+ fuel", total=fuel)
    tank = (_tank(ship.burn(fuel)),)
    public = public_numbers(board, ship)
    card = ResultCard(who=ship.name, does=does, about=(ship.id,), throws=sums, outcome=f"Total {run.total}")
    card = replace(card, gauges=tank if "fuel" in public else ())
    ending = f"+ {fuel} fuel = {run.total}."
    told = number_events(
        board,
        ship,
        "speed",
        full=f"{ship.name} {does}: {run.face} on the d10 + {run.speed // 10} for Speed {ending}",
        public=f"{ship.name} {does}: {run.total - fuel} from its d10 and Speed {ending}",
        rule=RULE,
        card=card,
        full_card=card if "speed" in public else replace(card, gauges=tank),
    )
    # With a secret Speed the table does not see the die land, so the crew is told its face.
    if len(told) > 1 and ship.crew:
        crew = Audience(warden=False, table=False, characters=ship.crew)
        told += (
            Event(crew, f"{ship.name}'s d10 showed {run.face}.", card=ResultCard(gauges=tank, adds=True)),
        )
    return told


def _tank(ship: Ship) -> Gauge:
    return Gauge(ship.id, "Fuel", ship.fuel or 0)


def _fuel_left(board: Board, ships: Sequence[Ship]) -> list[Event]:
    facts = {ship: (who_knows_number(board, ship, "fuel"), ship.fuel) for ship in ships}
    events = []
    for names, several, (audience, fuel) in ships_by_fact(facts.items()):
        text = f"{names} {'each have' if several else 'has'} {fuel or 'no'} fuel left."
        tanks = tuple(_tank(ship) for ship in ships if facts[ship] == (audience, fuel))
        events.append(Event(audience, text, RULE, card=ResultCard(gauges=tanks, adds=True)))
    return events
