"""Seats changing hands. Each change is announced, since it moves who may see a slip."""

from campaigns import registry
from campaigns.engine import limits
from campaigns.engine.creatures import Creature, characters
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import straight
from campaigns.table.live import Live, group_of
from campaigns.table.models import Seat
from campaigns.tokens import new_id


def sit_down(live: Live, device: str, character_id: str = "", name: str = "") -> Seat:
    """Gives the device a free or a new character. Anything else becomes a request to the Warden."""
    seat = next((seat for seat in live.all_seats if seat.device == device), None)
    if seat is None or not seat.characters:
        _check_room(live, seat)
    if seat is None:
        seat = Seat(campaign=live.campaign, device=device, left=live.now)
        live.all_seats.append(seat)
    known = {one.id for one in characters(live.board)}
    character = _chosen(live, seat, character_id, name)
    if character.id in seat.characters:
        return seat
    if character.id in known and character.id not in free_for(live, seat):
        seat.wants = character.id
        seat.save()
    else:
        hand_over(live, character, seat, announce=character.id in known)
    return seat


def free_for(live: Live, seat: Seat | None) -> set[str]:
    """The characters that this device may take without asking. With one come its secrets."""
    if live.campaign.locked or (seat and seat.removed):
        return set()
    held = {character for other in live.all_seats for character in (*other.characters, *other.left_behind)}
    secretive = {character for keepers in registry.secret_keepers for character in keepers(live)}
    return {character.id for character in characters(live.board)} - held - secretive


def is_shut_out(live: Live, seat: Seat | None) -> bool:
    return live.campaign.locked and seat is not None and seat.removed


def may_make_character(live: Live, seat: Seat | None) -> bool:
    return not live.campaign.locked or bool(seat and seat.characters)


def _check_room(live: Live, seat: Seat | None) -> None:
    if is_shut_out(live, seat):
        raise Refused("The Warden has locked this table.")
    if sum(bool(one.characters or one.wants) for one in live.all_seats if one is not seat) >= limits.SEATS:
        raise Refused(f"A table has at most {limits.SEATS} seats.")


def _is_called(character: Creature, name: str) -> bool:
    return straight(character.name).casefold() == straight(name).casefold()


def _chosen(live: Live, seat: Seat, character_id: str, name: str) -> Creature:
    for character in characters(live.board):
        if character.id == character_id or (name and _is_called(character, name)):
            return character
    if not name:
        raise Refused("Pick a character, or give a name.", "name")
    if not may_make_character(live, seat):
        raise Refused("The Warden has locked this table, so nobody new can join.")
    if seat.removed:
        raise Refused("The Warden removed this seat. Pick a character to ask for a place again.")
    return add_character(live, name, seated=True)


def add_character(live: Live, name: str, *, seated: bool = False) -> Creature:
    if any(_is_called(character, name) for character in characters(live.board)):
        raise Refused(f"There is already a character called {name}.", "name")
    if len(characters(live.board)) >= limits.CREATURES:
        raise Refused(f"A party can have at most {limits.CREATURES} characters.", "name")
    character = live.system.creature(id=new_id(), name=name)
    joined = Event(EVERYONE, f"{name} joins the party.", kind="seat")
    step = live.step(f"{name} joins", Outcome(live.board.put(character), [joined]), aside=True)
    if seated:
        # A stray Undo must not take a character from under their player.
        step.undoable = False
        step.save(update_fields=["undoable"])
    return character


def hand_over(live: Live, character: Creature, seat: Seat, *, announce: bool = True) -> None:
    former = [one for one in live.seats_of(character.id) if one is not seat]
    for one in former:
        release(live, one, character.id)
    for other in live.all_seats:
        if character.id in other.left_behind:
            other.left_behind.remove(character.id)
            other.save(update_fields=["left_behind"])
    others = [one.name for one in live.played_by(live.viewer(seat)) if one.id != character.id]
    seat.characters, seat.wants, seat.removed = (
        list(dict.fromkeys([*seat.characters, character.id])),
        "",
        False,
    )
    seat.save()
    place = f"{others[0]}'s phone" if others else "a new phone" if former else "a phone"
    if announce or others:
        live.say(Event(EVERYONE, f"{character.name} is now played from {place}.", kind="seat"))


def release(live: Live, seat: Seat, *character_ids: str) -> None:
    """A seat left with no character gets nothing more."""
    group = group_of(live.campaign, live.viewer(seat))
    seat.characters = [one for one in seat.characters if one not in character_ids]
    if not seat.characters:
        seat.socket = ""
        live.dismissed.append(group)
    seat.save()
