"""The seats: who is connected, what each is doing, who asks for a character, and who has no key yet."""

from msgspec import Struct

from campaigns.engine.creatures import Creature, characters
from campaigns.engine.events import Viewer
from campaigns.engine.words import listed
from campaigns.table.models import Seat
from campaigns.table.panels.scene import running
from campaigns.table.state import TableState


class SeatStatus(Struct, frozen=True):
    id: str
    name: str
    phone: str  # "online", "offline" or "none"
    since: int  # when it went offline
    doing: str  # such as "thinking", "sealed" or "rolling"
    real_dice: bool


def seat_statuses(state: TableState, viewer: Viewer) -> list[SeatStatus]:
    return [_seat_status(state, character) for character in characters(state.board)]


def requests(state: TableState, viewer: Viewer) -> object:
    return [
        (seat.id, character.id, character.name, _requester_name(state, seat))
        for seat in state.all_seats
        if (character := state.board.find(seat.wants, Creature))
    ] or None


def key_reminder(state: TableState, viewer: Viewer) -> object:
    """Shown to a player until they have made a key. At a live table it waits for the scene to end."""
    if state.board.scene and not state.campaign.by_post:
        return None
    seat = state.find_seat(viewer.seat)
    return True if seat and not (seat.key_digest or seat.on_console) else None


def _requester_name(state: TableState, seat: Seat) -> str:
    if names := listed(character.name for character in state.characters_of(seat)):
        return f"The phone of {names}"
    return "A phone that you removed" if seat.removed else "Another phone"


def _seat_status(state: TableState, character: Creature) -> SeatStatus:
    seat = next(iter(state.seats_of(character.id)), None)
    current = running(state)
    prompts = (
        [prompt for prompt in current.stage.prompts if character.id in prompt.holders] if current else []
    )
    doing = ""
    if current and current.record.pending:
        doing = "rolling" if character.id in current.rollers else ""
    elif current and not all(prompt.optional for prompt in prompts):
        down = all(current.slip(prompt) and not prompt.at_once for prompt in prompts)
        doing = ("sealed" if prompts[0].sealed else "declared") if down else "thinking"
        if not down and character.id in state.table.stand_ins:
            doing = ""  # Their crew, or the Warden, is to write it.
    connection = "online" if seat and seat.socket else "offline"
    return SeatStatus(
        id=character.id,
        name=character.name,
        phone=connection if seat else "none",
        since=int(seat.left.timestamp()) if seat and not seat.socket else 0,
        doing=doing,
        real_dice=character.id in state.table.real_dice,
    )


def seat_options(state: TableState, viewer: Viewer, who: str) -> object:
    character = state.board.get(who, Creature)
    own, current = next(iter(state.seats_of(who)), None), running(state)
    theirs = set(own.characters if own else ())
    prompts = [prompt for prompt in current.stage.prompts if theirs & set(prompt.holders)] if current else []
    is_asked = bool(current and any(who in prompt.holders for prompt in current.stage.prompts))
    return {
        "id": character.id,
        "name": character.name,
        "on_stage": character.on_stage,
        "asked": is_asked and bool(own or who in state.table.stand_ins),
        "real_dice": who in state.table.real_dice,
        "seat": own.id if own and not own.on_console else "",
        "stand_in": who in state.table.stand_ins,
        "console_phone": own is None and all(seat.on_console for seat in state.seats),
        "played": [(played.id, played.name) for played in state.characters_of(own)] if own else [],
        # Of a side scene it does not say whether they have answered, which may be a secret.
        "has_slip": bool((current and any(map(current.slip, prompts))) or state.side_stages()),
        "neighbours": [
            (seat.id, names)
            for seat in state.seats
            if seat is not own
            and not seat.on_console
            and (names := listed(played.name for played in state.characters_of(seat)))
        ],
    }
