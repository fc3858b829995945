"""How a stand-in flies a ship: its bid of fuel, its intent, and when it gives way."""

from random import Random

from campaigns.engine.stand_ins import Known, Wishes, weighted
from ships.rules.chase.scene import Chase, Course
from ships.rules.encounter import enemies, ship_of
from ships.rules.ship import Ship
from ships.rules.ship_combat.scene import Battle, Choice, Intent
from ships.rules.ship_combat.stakes import stakes_of

HUNT, FLEE = "hunt", "flee"  # the Warden's orders
_MOST_WORTH_BURNING = 8  # over the least: against a d10, more buys little


def _flees(known: Known) -> bool:
    """A crew's stand-ins keep their ship out of trouble."""
    return bool(known.prompt.holders) or known.orders == FLEE


def bid(known: Known, random: Random) -> Wishes:
    (chase,), ship = known.board.all(Chase), ship_of(known.board, known.prompt)
    course, least = (Course.EVADE, chase.minimum) if _flees(known) else (Course.PURSUE, 1)
    others = enemies(chase, known.board, ship) or chase.others(known.board, ship)
    if (spare := (ship.fuel or 0) - least) < 0 or not others:
        return {"slip": Course.HOLD.value}
    # Most often about a third of what it can spare, and now and then nearly all.
    most = min(spare, _MOST_WORTH_BURNING)
    fuel = str(least + round(random.triangular(0, most, most / 3)))
    return {"slip": course.value, "fuel": fuel, "up_to": fuel, "quarry": random.choice(others).id}


def order(known: Known, random: Random) -> Wishes:
    (battle,), ship = known.board.all(Battle), ship_of(known.board, known.prompt)
    if known.prompt.sealed:
        gives_way = random.random() < _chance_of_giving_way(battle, known, ship)
        return {"choice": (Choice.INTENT if gives_way else Choice.DAMAGE).value}
    if _flees(known) or ship.hits + battle.round + 1 >= ship.hull:
        # To escape, every enemy must give way.
        foes = enemies(battle, known.board, ship) or battle.others(known.board, ship)
        return {"intent": Intent.ESCAPE.value, "attack": [foe.id for foe in foes]}
    if (last := battle.aims.get(ship.id)) and last.intent is not Intent.ESCAPE:
        return {"intent": last.intent.value, "text": last.text}
    return {
        "intent": weighted(
            random, {Intent.BOARD.value: 2, Intent.DISABLE.value: 1, Intent.SURRENDER.value: 1}
        )
    }


def _chance_of_giving_way(battle: Battle, known: Known, ship: Ship) -> float:
    if not (hits := stakes_of(battle, known.board, ship).hits()):
        return 0
    after = ship.hits + hits
    if after >= ship.hull:
        return 1
    return 0.8 if after + battle.round + 1 >= ship.hull else 0.5 * after / ship.hull
