"""Hits on a ship, and the lasting damage that each one does."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.house_rules import HouseRules, Row
from campaigns.engine.pieces import Board
from campaigns.engine.roll_tables import RollTable
from campaigns.engine.words import counted, roll_call
from ships.rules.cards import damage_name
from ships.rules.encounter import Encounter, turning_point
from ships.rules.ship import Ship, number_events

MEGADAMAGE = RollTable(
    "megadamage",
    "Megadamage",
    10,
    "ships#megadamage",
    (
        Row(1, 1, "Lights out: the main bus trips, and every deck is down to hand torches."),
        Row(2, 2, "Dead aerial: nothing can be sent or heard beyond the hull."),
        Row(3, 3, "Blind side: the sensors show only snow on one flank."),
        Row(4, 4, "Cargo adrift: the lashings part, and something heavy is loose in the hold."),
        Row(5, 5, "Jammed hatches: every door between decks has to be cranked or cut."),
        Row(6, 6, "Foul air: the scrubbers stop, and the air will be stale within the day."),
        Row(7, 7, "Split fuel line: a glittering trail shows anyone where the ship has gone."),
        Row(8, 8, "Weapon lost: one mount is sheared off at the bolts."),
        Row(9, 9, "Fire below: it has taken one compartment, and is feeling for the next."),
        Row(10, 10, "Hull breach: one compartment is open to space, with whatever was in it."),
    ),
)


def take_hits(
    board: Board, ship: Ship, hits: int, dice: Dice, rules: HouseRules, rule: str, *, briefly: bool = False
) -> tuple[Ship, list[Event]]:
    """Adds hits to a ship, and rolls Megadamage for each.

    `briefly` names the damage in the same line, and leaves the full text to the ship's card.
    """
    faces = [dice.roll(ship.id, MEGADAMAGE.key, MEGADAMAGE.sides) for _ in range(hits)]
    rolls = [(face, rules.row(MEGADAMAGE.key, face, MEGADAMAGE.stand_in)) for face in faces]
    ship = replace(ship, hits=ship.hits + hits, damage=(*ship.damage, *(row for _, row in rolls)))
    takes = f"{ship.name} takes {counted(hits, 'hit')}: {ship.hits}"
    named = f" {', '.join(f'{damage_name(row)} ({face})' for face, row in rolls)}." if briefly else ""
    full, public = f"{takes} of {ship.hull}.{named}", f"{takes} in all.{named}"
    events = list(
        number_events(board, ship, "hull", full=full, public=public, rule=rule, tone="" if briefly else "bad")
    )
    if not briefly:
        for (face, row), times in Counter(rolls).items():
            repeats = f" ×{times}" if times > 1 else ""
            events.append(Event(EVERYONE, f"{ship.name}, Megadamage {face}{repeats}. {row}", MEGADAMAGE.rule))
    if ship.destroyed:
        fate = " The crew's fate is the Warden's call." if ship.crew else ""
        events.append(
            turning_point(f"{ship.name} is destroyed.{fate}", f"{ship.name} was destroyed.", "ships#the-end")
        )
    return ship, events


def land_hits(
    scene: Encounter, board: Board, hits: Mapping[str, int], dice: Dice, rule: str
) -> tuple[Board, list[Event], tuple[str, ...]]:
    """Deals each ship its hits. Returns the board, the events, and a sentence on any ships destroyed."""
    fleet, events, wrecks = scene.wardens_fleet(board), [], []
    for ship in scene.active(board):
        if count := hits[ship.id]:
            ship, told = take_hits(board, ship, count, dice, scene.rules, rule, briefly=ship in fleet)
            board = board.put(ship)
            events += told
            if ship.destroyed:
                wrecks.append(ship.name)
    verdict = f"{roll_call(wrecks)} {'are' if len(wrecks) > 1 else 'is'} destroyed."
    return board, events, (verdict,) if wrecks else ()
