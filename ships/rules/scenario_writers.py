"""Finished chases and rounds of ship combat, as scenario files."""

from campaigns.engine.played import Played, Table, Written, without_defaults, written_conditions
from campaigns.games.mothership.spacers import Spacer
from ships.rules.chase.scene import Bid, Chase, Course
from ships.rules.chase.slip import FUEL, effective_bid
from ships.rules.encounter import slip_key
from ships.rules.ship import USUAL_HULL, Ship, crew_on_stage
from ships.rules.ship_combat.scene import CHOICE, INTENTS, Battle, Choice, Intent, Order


def write_chase(played: Played) -> Written:
    chase = played.after.get(played.scene.id, Chase)
    ships = [ship for ship in played.before.all(Ship) if ship.id in chase.ships]
    bids = {
        ship.id: effective_bid(chase, played.before, ship, bid)
        for ship in ships
        if (bid := played.answers.get(slip_key(FUEL, ship)))
    }
    results = {
        "totals": {played.name(id): total for id, total in chase.totals.items()},
        "contacts": [played.names(pair) for pair in chase.contacts],
    }
    return Written(
        actors=[
            {"name": played.name(ship.id), "speed": ship.speed or 0, "fuel": ship.fuel or 0} for ship in ships
        ],
        round={
            "range": chase.range,
            "declare": {played.name(id): _bid(played, bid) for id, bid in bids.items()},
            "expect": results,
        },
        expect={played.name(ship.id): {"fuel": played.ended(ship).fuel or 0} for ship in ships},
    )


def _bid(played: Played, bid: Bid) -> Table:
    if bid.course is Course.HOLD:
        return {"fuel": 0}
    return without_defaults({"slip": bid.slip, "fuel": bid.fuel, "quarry": played.name(bid.quarry)})


def write_combat(played: Played) -> Written:
    opened = played.scene
    assert isinstance(opened, Battle)
    battle, ships = played.after.get(opened.id, Battle), opened.active(played.before)
    crew = [
        (member, ship)
        for ship in ships
        for member in crew_on_stage(played.before, ship)
        if isinstance(member, Spacer)
    ]
    actors = [
        without_defaults(
            {"name": played.name(ship.id), "combat": ship.combat or 0, "hull": ship.hull, "hits": ship.hits},
            hull=USUAL_HULL,
            hits=0,
        )
        for ship in ships
    ]
    actors += [
        {"name": played.name(member.id), "aboard": played.name(ship.id), "stress": member.stress}
        | without_defaults({"conditions": written_conditions(member)})
        for member, ship in crew
    ]
    # Until the checks are rolled, the aims are still last round's.
    aims = {} if battle.stage == INTENTS else battle.aims
    declared = {played.name(ship.id): _order(played, battle, ship) for ship in ships if ship.id in aims}
    expect: dict[str, Table] = {
        played.name(ship.id): {"hits": played.ended(ship).hits, "destroyed": played.ended(ship).destroyed}
        for ship in ships
    }
    expect |= {played.name(member.id): {"stress": played.ended(member).stress} for member, _ in crew}
    return Written(actors=actors, round={"number": opened.round, "declare": declared}, expect=expect)


def _order(played: Played, battle: Battle, ship: Ship) -> Table:
    aim, choice = battle.aims[ship.id], played.answers.get(slip_key(CHOICE, ship), Order())
    attackers = [id for id in battle.aims if battle.attacks(id, ship.id)]
    conceded = {Choice.INTENT: attackers, Choice.SOME: [id for id in attackers if id in choice.concede]}
    return {
        "intent": aim.text if aim.intent is Intent.OTHER else aim.intent,
        "attack": played.names(aim.targets),
        "concede": played.names(conceded.get(choice.choice, ())),
    }
