"""Hits on a ship, and the lasting damage that each one does."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, groupby

from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event, Tone
from campaigns.engine.house_rules import HouseRules, Row
from campaigns.engine.pieces import Board
from campaigns.engine.result_cards import Face, Gauge, ResultCard, Throw
from campaigns.engine.roll_tables import RollTable
from campaigns.engine.stories.deeds import Deed, noting
from campaigns.engine.words import counted, roll_call
from ships.rules.cards import damage_name
from ships.rules.encounter import Encounter, turning_point, vessel
from ships.rules.ship import Ship, number_events, public_numbers
from ships.rules.ship_results import CROWD, IN_THE_SUM, mood_of, on_one_card

LONGEST_NOTE = 120
NEARLY_WRECKED = 2  # hits to spare
OPENING = "ships#opening-hits"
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
    thrown = {
        row: Throw(label=damage_name(row), faces=tuple(Face(10, face) for face, same in rolls if same == row))
        for _, row in rolls
    }
    card = replace(
        _hit_card([ship], hits),
        throws=tuple(thrown.values()),
        gauges=(Gauge(ship.id, "Hits", ship.hits),),
    )
    # One short row is worth reading out. More would bury the card, and stay a tap away.
    if len(thrown) == 1 and len(rolls[0][1]) <= LONGEST_NOTE and not briefly:
        card = replace(card, throws=(replace(card.throws[0], label=MEGADAMAGE.title),), note=rolls[0][1])
    tone: Tone = "" if briefly else "bad"
    events = list(
        number_events(board, ship, "hull", full=full, public=public, rule=rule, tone=tone, card=card)
    )
    low = "hull" in public_numbers(board, ship) and 0 < ship.hull - ship.hits <= NEARLY_WRECKED
    how = "opening" if rule == OPENING else ""
    struck = (Deed("damage", vessel(ship, low=low), means=row[:LONGEST_NOTE], how=how) for _, row in rolls)
    events[0] = noting(events[0], *struck)
    if not briefly:
        for (face, row), times in Counter(rolls).items():
            text = f"{ship.name}, Megadamage {face}{f' ×{times}' if times > 1 else ''}. {row}"
            events.append(Event(EVERYONE, text, MEGADAMAGE.rule, card=IN_THE_SUM))
    if ship.destroyed:
        fate = " The crew's fate is the Warden's call." if ship.crew else ""
        text, story = f"{ship.name} is destroyed.{fate}", f"{ship.name} was destroyed."
        wreck = turning_point(text, story, "ships#the-end", ResultCard(note=fate.strip(), adds=True))
        events.append(noting(wreck, Deed("wreck", vessel(ship), how=how)))
    return ship, events


def _hit_card(ships: Sequence[Ship], hits: int) -> ResultCard:
    """The card of ships that have just taken the same hits, to the same end."""
    taken = counted(hits, "hit") + (" each" if len(ships) > 1 else "")
    card = ResultCard(
        who=roll_call(ship.name for ship in ships),
        about=tuple(ship.id for ship in ships),
        outcome=taken,
        mood=mood_of(losers=ships),
    )
    if not ships[0].destroyed:
        return card
    return replace(
        card, does=f"{'take' if len(ships) > 1 else 'takes'} {taken}", outcome="Destroyed", moment="wreck"
    )


def land_hits(
    scene: Encounter, board: Board, hits: Mapping[str, int], dice: Dice, rule: str
) -> tuple[Board, list[Event], tuple[str, ...]]:
    """Deals each ship its hits. Returns the board, the events, and a sentence on any ships destroyed."""
    fleet = [ship.id for ship in scene.wardens_fleet(board)]
    struck = [
        take_hits(board, ship, hits[ship.id], dice, scene.rules, rule, briefly=ship.id in fleet)
        for ship in scene.active(board)
        if hits[ship.id]
    ]
    events: list[Event] = []
    for (in_fleet, count, _), alike in groupby(
        struck, lambda pair: (pair[0].id in fleet, hits[pair[0].id], pair[0].destroyed)
    ):
        ships, told = zip(*alike, strict=True)
        if in_fleet and len(ships) >= CROWD:
            events += on_one_card(_hit_card(ships, count), [(lines, "") for lines in told])
        else:
            events += chain(*told)
    board = board.put(*(ship for ship, _ in struck))
    wrecks = [ship.name for ship, _ in struck if ship.destroyed]
    verdict = f"{roll_call(wrecks)} {'are' if len(wrecks) > 1 else 'is'} destroyed."
    return board, events, (verdict,) if wrecks else ()
