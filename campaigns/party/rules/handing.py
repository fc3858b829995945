"""Gear and weapons changing hands: handed over, dropped and picked up, in everyone's sight."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature, party
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Item
from campaigns.games.armour import with_gear
from campaigns.games.gear import split, stowed, unnumbered
from campaigns.party.rules import gear
from campaigns.party.rules.ground import MOST_DROPPED, Dropped, Thing, lying, thing_label
from campaigns.party.rules.travel import party_place


class Pick(Struct, frozen=True):
    """What is to leave a sheet."""

    name: str
    weapon: bool = False
    count: int | None = None  # all, if None
    in_hand: bool = False  # the one that is lit, worn or started on goes before any spare


def takers(board: Board, giver: Creature) -> list[Creature]:
    others = (other for other in party(board) if other.id != giver.id)
    return [other for other in others if not (other.retired or other.hidden or other.dead)]


def hand_over(board: Board, giver: Creature, pick: Pick, to: str, rules: HouseRules) -> Outcome:
    if (taker := next((other for other in takers(board, giver) if other.id == to), None)) is None:
        raise Refused("They are no longer with the party.")
    after, thing = _without(giver, pick)
    text = f"{giver.name} hands {thing_label(thing)} to {taker.name}."
    events = [Event(giver.onlookers, text, gear.RULE), *gear.armour_events(giver, after, rules)]
    if giver.hidden:
        events.append(Event(taker.owner, f"{taker.name} now has {thing_label(thing)}.", gear.RULE))
    return Outcome(board.put(after, _with(taker, thing)), events)


def drop(board: Board, creature: Creature, pick: Pick, id: str, rules: HouseRules) -> Outcome:
    if len(board.all(Dropped)) >= MOST_DROPPED:
        raise Refused(f"At most {MOST_DROPPED} things can lie on the ground. Pick one up, or cross this off.")
    after, thing = _without(creature, pick)
    event = Event(creature.onlookers, f"{creature.name} drops {thing_label(thing)}.", gear.RULE)
    board = board.put(after, lying(id, thing, party_place(board)))
    return Outcome(board, [event, *gear.armour_events(creature, after, rules)])


def pick_up(board: Board, creature: Creature, id: str, *, anywhere: bool) -> Outcome:
    """Only the Warden knows whether another place is in reach, and says so with `anywhere`."""
    dropped = _dropped(board, id)
    if not anywhere and dropped.place != party_place(board):
        raise Refused(f"{dropped.name} was left behind. Ask the Warden to fetch it.")
    text = f"{creature.name} picks up {thing_label(dropped.thing)}."
    board = board.without(id).put(_with(creature, dropped.thing))
    return Outcome(board, [Event(creature.onlookers, text, gear.RULE)])


def clear_away(board: Board, id: str) -> Outcome:
    text = f"{thing_label(_dropped(board, id).thing)} is gone from the ground."
    return Outcome(board.without(id), [Event(EVERYONE, text, gear.RULE)])


def _dropped(board: Board, id: str) -> Dropped:
    if dropped := board.find(id, Dropped):
        return dropped
    raise Refused("That is no longer on the ground.")


def _without(creature: Creature, pick: Pick) -> tuple[Creature, Thing]:
    if pick.weapon:
        weapons = list(gear.weapons_of(creature))
        if (weapon := next((held for held in weapons if held.name == pick.name), None)) is None:
            raise Refused(f"{creature.name} no longer has that.")
        weapons.remove(weapon)
        return replace(creature, weapons=tuple(weapons)), replace(weapon, name=unnumbered(weapon.name))
    item = gear.item_of(creature, pick.name)
    stays, goes = split(item, gear.how_many(item, pick.count), in_hand=pick.in_hand)
    return gear.with_line(creature, item, stays), replace(goes, name=unnumbered(goes.name), worn=False)


def _with(creature: Creature, thing: Thing) -> Creature:
    if not isinstance(thing, Item):
        return gear.armed(creature, thing)
    return with_gear(creature, stowed(creature.carried, replace(thing, worn=False)))
