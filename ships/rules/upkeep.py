"""What is done to a ship outside the round: fitting out, crewing, refuelling, repairs and disclosure."""

from collections.abc import Collection, Sequence
from itertools import count

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature, characters
from campaigns.engine.events import EVERYONE, WARDEN, Audience, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted, listed, roll_call
from ships.rules.cards import damage_name, in_view
from ships.rules.ship import NUMBERS, Ship, crew_on_stage, insiders, who_knows_number

REPAIRS = "ships#repairs"


def who_knows_ship(board: Board, ship: Ship) -> Audience:
    """Those who know that the ship exists."""
    return EVERYONE if in_view(board, ship) else insiders(ship)


def put_ship(board: Board, ship: Ship) -> Outcome:
    """Puts a new or edited ship on the board. Its crew leave any other ship, in plain view."""
    if any(
        other.name.casefold() == ship.name.casefold() and other.id != ship.id for other in board.all(Ship)
    ):
        raise Refused(f"There is already a ship called {ship.name}.", "name")
    if ship.tank and (ship.fuel or 0) > ship.tank:
        raise Refused(f"The tank holds {ship.tank}. Give less fuel, or a larger tank.", "fuel")
    old = board.find(ship.id, Ship)
    others = (other for other in board.all(Ship) if other.id != ship.id)
    board = board.put(
        ship,
        *(replace(other, crew=tuple(id for id in other.crew if id not in ship.crew)) for other in others),
    )
    events = (
        _edits(board, old, ship) if old else [Event(who_knows_ship(board, ship), f"A new ship: {ship.name}.")]
    )
    before, after = set(old.crew if old else ()), set(ship.crew)
    for ids, words in ((after - before, "Joining"), (before - after, "Leaving")):
        if names := listed(character.name for character in characters(board) if character.id in ids):
            events.append(Event(EVERYONE, f"{words} the crew of {ship.name}: {names}."))
    return Outcome(board, events)


def take_aboard(board: Board, newcomer: Creature) -> Board:
    """Where the whole party is one ship's crew, a newcomer is too."""
    others = {member.id for member in characters(board) if not member.dead} - {newcomer.id}
    ships = [ship for ship in board.all(Ship) if ship.crew and not ship.destroyed and others <= {*ship.crew}]
    return board.put(replace(ships[0], crew=(*ships[0].crew, newcomer.id))) if len(ships) == 1 else board


def numbered_copies(board: Board, ship: Ship, ids: Sequence[str]) -> list[Ship]:
    """Copies, numbered on from any that have the name already."""
    if ship.crew:
        raise Refused("A crew has one ship. Untick everyone to make several.", "copies")
    stem = ship.name[: limits.NAME - len(" 999")].rstrip()
    taken = {other.name.casefold() for other in board.all(Ship)}
    names = (name for number in count(1) if (name := f"{stem} {number}").casefold() not in taken)
    return [replace(ship, id=id, name=name) for id, name in zip(ids, names, strict=False)]


def add_ships(board: Board, ships: Sequence[Ship]) -> Outcome:
    """Adds several of the Warden's ships. The players hear of them when they meet them."""
    for ship in ships:
        board = put_ship(board, ship).board
    return Outcome(board, [Event(WARDEN, f"New ships: {roll_call(ship.name for ship in ships)}.")])


def _edits(board: Board, old: Ship, new: Ship) -> list[Event]:
    events = []
    for field in ("name", *NUMBERS, "tank", "hits"):
        if (now := getattr(new, field)) != getattr(old, field):
            number = "fuel" if field == "tank" else field
            audience = (
                who_knows_number(board, new, number) if number in NUMBERS else who_knows_ship(board, new)
            )
            events.append(Event(audience, f"{old.name}: {field} set to {'nothing' if now is None else now}."))
    if new.portrait != old.portrait:
        events.append(Event(WARDEN, f"{old.name}: portrait changed."))
    return events


def refuel(board: Board, ship: Ship, amount: int | None) -> Outcome:
    """Adds fuel, or fills the tank if no amount is given."""
    fuel = ship.fuel or 0
    if ship.tank and fuel >= ship.tank:
        raise Refused(f"The tank is full, at {ship.tank}. Edit the ship to give it a larger one.", "amount")
    if not ship.tank and amount is None:
        raise Refused("Its tank has no size yet. Say how much fuel.", "amount")
    filled = ship.tank if amount is None else min(fuel + amount, ship.tank or fuel + amount)
    text = f"{ship.name} takes on {filled - fuel} fuel, and has {filled}."
    return Outcome(
        board.put(replace(ship, fuel=filled)), [Event(who_knows_number(board, ship, "fuel"), text)]
    )


def repair_hit(board: Board, ship: Ship) -> Outcome:
    if not ship.hits:
        raise Refused(f"{ship.name} has no hits to repair.")
    mended = replace(ship, hits=ship.hits - 1)
    return _repaired(board, mended, f"a hit is repaired, leaving {counted(mended.hits, 'hit')}")


def repair_damage(board: Board, ship: Ship, text: str) -> Outcome:
    if text not in ship.damage:
        raise Refused("That has been repaired already.")
    place = ship.damage.index(text)
    mended = replace(ship, damage=ship.damage[:place] + ship.damage[place + 1 :])
    return _repaired(board, mended, f"“{damage_name(text)}” is repaired")


def overhaul(board: Board, ship: Ship) -> Outcome:
    return _repaired(board, replace(ship, hits=0, damage=()), "every hit and all damage are repaired")


def _repaired(board: Board, ship: Ship, words: str) -> Outcome:
    return Outcome(
        board.put(ship), [Event(who_knows_ship(board, ship), f"{ship.name}: {words}.", REPAIRS, "good")]
    )


def disclose(board: Board, ship: Ship, numbers: Collection[str]) -> Outcome:
    """Makes these numbers public from now on, and the others secret."""
    shown = replace(ship, disclosed=tuple(number for number in NUMBERS if number in numbers))
    told = listed(
        f"{number.capitalize()} {'unknown' if getattr(ship, number) is None else getattr(ship, number)}"
        for number in shown.disclosed
        if number not in ship.disclosed
    )
    events = [Event(EVERYONE, f"The Warden discloses {ship.name}'s numbers: {told}.")] if told else []
    if hidden := listed(number for number in ship.disclosed if number not in numbers):
        events.append(Event(EVERYONE, f"No longer shown for {ship.name}: {hidden}."))
    return Outcome(board.put(shown), events)


def pass_pen(board: Board, ship: Ship, to: str) -> Outcome:
    taker = next((member for member in crew_on_stage(board, ship) if member.id == to), None)
    if taker is None:
        raise Refused("Choose one of the crew who is not sitting out.")
    return Outcome(
        board.put(replace(ship, pen=to)),
        [Event(EVERYONE, f"{taker.name} now seals for the crew of {ship.name}.")],
    )
