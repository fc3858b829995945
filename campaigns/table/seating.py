"""Seats changing hands. Each change is announced, since it moves who may see a slip."""

from campaigns.engine import limits
from campaigns.engine.creatures import Creature, characters
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import plain_name
from campaigns.table import registry, stand_ins
from campaigns.table.models import Bookmark, Device, Seat
from campaigns.table.plugins import OnJoining, SecretKeepers
from campaigns.table.state import TableState, socket_group
from campaigns.tokens import new_id


def sit_down(state: TableState, device: str, character_id: str = "", name: str = "") -> Seat:
    """Gives the device a free or a new character. Anything else becomes a request to the Warden."""
    seat = seat_of(state, device)
    if seat is None or not seat.characters:
        if is_shut_out(state, seat):
            raise Refused("The Warden has locked this table.")
        # The other devices of a seat that was lost do not come back with this one.
        if seat is None or seat.devices.count() > 1:
            seat = _new_seat(state, device, removed=bool(seat and seat.removed))
    known = {character.id for character in characters(state.board)}
    character = _find_or_add_character(state, seat, character_id, name)
    if character.id in seat.characters:
        return seat
    if character.id in known and character.id not in free_for(state, seat):
        seat.wants, seat.left = character.id, seat.left if seat.characters else state.clock
        seat.save()
    else:
        hand_over(state, character, seat, announce=character.id in known)
    _forget_old_visitors(state)
    return seat


def _forget_old_visitors(state: TableState) -> None:
    """Keeps only the latest requests for a seat, and the latest seats that were turned away or left empty.

    The newest request is never the one refused, so strangers' old ones cannot keep a player out.
    """
    empty = [seat for seat in state.all_seats if not (seat.characters or seat.removed or seat.left_behind)]
    empty.sort(key=lambda seat: seat.left, reverse=True)
    asking, idle = [seat for seat in empty if seat.wants], [seat for seat in empty if not seat.wants]
    if old := {seat.id for seats in (asking, idle) for seat in seats[limits.SEAT_REQUESTS :]}:
        Seat.objects.filter(id__in=old).delete()
        Bookmark.objects.filter(campaign=state.campaign, reader__in=old).delete()
        state.all_seats = [seat for seat in state.all_seats if seat.id not in old]


def seat_of(state: TableState, device: str) -> Seat | None:
    """The seat of the device with that digest."""
    held = Device.objects.filter(campaign=state.campaign, digest=device).first()
    return state.find_seat(held.seat_id) if held else None


def _new_seat(state: TableState, device: str, *, removed: bool) -> Seat:
    seat = Seat.objects.create(campaign=state.campaign, left=state.clock, removed=removed)
    Device.objects.filter(campaign=state.campaign, digest=device).delete()
    Device.objects.create(campaign=state.campaign, seat=seat, digest=device)
    state.all_seats.append(seat)
    return seat


def free_for(state: TableState, seat: Seat | None) -> set[str]:
    """The characters that this device may take without asking.

    Those with private notes are left out, since the notes come with the character.
    """
    if state.campaign.locked or (seat and (seat.removed or _has_enough(state, seat))):
        return set()
    held = {
        character
        for other in state.all_seats
        if not other.on_console
        for character in (*other.characters, *other.left_behind)
    }
    return {character.id for character in characters(state.board)} - held - _with_secrets(state)


def _with_secrets(state: TableState) -> set[str]:
    return {character for keepers in registry.every(SecretKeepers) for character in keepers.find(state)}


def is_shut_out(state: TableState, seat: Seat | None) -> bool:
    return state.campaign.locked and seat is not None and seat.removed


def may_make_character(state: TableState, seat: Seat | None) -> bool:
    return not state.campaign.locked or bool(seat and seat.characters)


def _has_enough(state: TableState, seat: Seat) -> bool:
    played = state.characters_of(seat)
    living = sum(not character.dead for character in played)
    return living >= limits.LIVING_CHARACTERS or len(played) >= limits.CHARACTERS_WITH_THE_DEAD


def check_may_take_more(state: TableState, seat: Seat) -> None:
    if _has_enough(state, seat):
        raise Refused(
            f"One seat can take {limits.LIVING_CHARACTERS} living characters, and "
            f"{limits.CHARACTERS_WITH_THE_DEAD} with the dead. The Warden can give you more.",
            "name",
        )


def _is_called(character: Creature, name: str) -> bool:
    return plain_name(character.name) == plain_name(name)


def _find_or_add_character(state: TableState, seat: Seat, character_id: str, name: str) -> Creature:
    for character in characters(state.board):
        if character.id == character_id or (name and _is_called(character, name)):
            return character
    if not name:
        raise Refused("Pick a character, or give a name.", "name")
    if not may_make_character(state, seat):
        raise Refused("The Warden has locked this table, so nobody new can join.")
    if seat.removed:
        raise Refused("The Warden removed this seat. Pick a character to ask for a place again.")
    check_may_take_more(state, seat)
    return add_character(state, name, seated=True)


def add_character(state: TableState, name: str, *, seated: bool = False) -> Creature:
    if any(_is_called(character, name) for character in characters(state.board)):
        raise Refused(f"There is already a character called {name}.", "name")
    if len(characters(state.board)) >= limits.CREATURES:
        raise Refused(f"A party can have at most {limits.CREATURES} characters.", "name")
    character = state.system.creature(id=new_id(), name=name)
    joined = Event(EVERYONE, f"{name} joins the party.", kind="seat", data={"who": character.id})
    step = state.step(
        f"{name} joins", Outcome(settled_in(state.board.put(character), character), [joined]), aside=True
    )
    if seated:
        # A stray Undo must not take a character from under their player.
        step.undoable = False
        step.save(update_fields=["undoable"])
    return character


def settled_in(board: Board, newcomer: Creature) -> Board:
    for joining in registry.every(OnJoining):
        board = joining.run(board, newcomer)
    return board


def hand_over(state: TableState, character: Creature, seat: Seat, *, announce: bool = True) -> None:
    """Moves the character to this seat from any other, and tells the table."""
    if not seat.on_console:
        close_console_phone(state)
    stand_ins.take_back(state, character, announce=False)
    former = [other for other in state.seats_of(character.id) if other is not seat]
    for former_seat in former:
        release(state, former_seat, character.id)
    if not seat.characters and len(state.seats) >= limits.SEATS:
        raise Refused(f"A table has at most {limits.SEATS} seats.")
    for other in state.all_seats:
        if character.id in other.left_behind:
            other.left_behind.remove(character.id)
            other.save(update_fields=["left_behind"])
    others = [played.name for played in state.characters_of(seat) if played.id != character.id]
    seat.characters = list(dict.fromkeys([*seat.characters, character.id]))
    seat.wants, seat.removed = "", False
    seat.save()
    place = "a new phone" if former else "a phone"
    if seat.on_console:
        place = "the phone on the Warden's console"
    elif others:
        place = f"{others[0]}'s phone"
    if announce or others:
        state.say(Event(EVERYONE, f"{character.name} is now played from {place}.", kind="seat"))


def open_console_phone(state: TableState, character: Creature) -> None:
    """Seats the Warden as this character. Only while they are alone, since a seat reads its crew's slips."""
    if not all(seat.on_console for seat in state.seats):
        raise Refused("Players have sat down, so the console cannot hold a seat.")
    if state.seats_of(character.id):
        return
    # Until a real phone has joined, every secret is the Warden's own.
    if not all(seat.on_console for seat in state.all_seats) and character.id in _with_secrets(state):
        raise Refused(
            f"{character.name} has a player's private notes or words, so the console cannot play them."
        )
    close_console_phone(state)
    seat = Seat.objects.create(campaign=state.campaign, left=state.now, on_console=True)
    state.all_seats.append(seat)
    hand_over(state, character, seat)


def close_console_phone(state: TableState) -> None:
    """Removes the console's seat, if there is one, and gives its character to a stand-in."""
    for seat in [seat for seat in state.all_seats if seat.on_console]:
        stand_ins.hand_over(state, state.characters_of(seat))
        close_sockets(state, seat)
        state.all_seats.remove(seat)
        seat.delete()


def release(state: TableState, seat: Seat, *character_ids: str) -> None:
    """Takes these characters from the seat. If it has none left, it loses its key and its sockets."""
    seat.characters = [played for played in seat.characters if played not in character_ids]
    if not seat.characters:
        seat.key_digest = ""
        close_sockets(state, seat)
    seat.save()


def close_sockets(state: TableState, seat: Seat) -> None:
    """Makes each of the seat's pages reload, and so prove its place again. The caller saves the seat."""
    if seat.socket:
        seat.socket, seat.left = "", state.clock
    state.dismissed.append(socket_group(state.campaign, state.viewer(seat)))
