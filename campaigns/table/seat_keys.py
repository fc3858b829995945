"""A player's own key to their seat, and the devices that it lets in."""

import textwrap
import unicodedata

from django.utils.crypto import get_random_string

from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.table import seating
from campaigns.table.access import digest
from campaigns.table.models import Device, Seat
from campaigns.table.state import TableState
from campaigns.tokens import CODE_LETTERS

KEY_LENGTH = 12  # 54 bits
MOST_DEVICES = 20  # of one seat. Each new address adds one, so past this the oldest is forgotten.

WRONG_KEY = (
    "That key opens no seat. Check its letters. "
    "A key stops working when it is replaced, or when the Warden gives its seat away."
)


def plain(typed: str) -> str:
    """A key or a table code without case, spaces or dashes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def grouped(key: str) -> str:
    return "-".join(textwrap.wrap(key, 4))


def opens(seat: Seat, key: str) -> bool:
    return digest(key) == seat.key_digest


def campaign_of(key: str) -> str:
    """The id of the campaign at which this key opens a seat."""
    if seat := Seat.objects.filter(key_digest=digest(key)).first():
        return seat.campaign_id
    raise Refused(WRONG_KEY)


def new_key(seat: Seat) -> str:
    """Gives the seat a key in place of any other, and returns it. Only its digest is stored."""
    key = get_random_string(KEY_LENGTH, CODE_LETTERS)
    seat.key_digest = digest(key)
    seat.save(update_fields=["key_digest"])
    return key


def let_in(state: TableState, device: str, key: str) -> None:
    """Adds the device to the seat that the key opens. No lock stops it, since nobody new is joining."""
    if (seat := next((seat for seat in state.seats if opens(seat, key)), None)) is None:
        raise Refused(WRONG_KEY)
    if former := seating.seat_of(state, device):
        if former is seat:
            return
        if names := listed(character.name for character in state.characters_of(former)):
            raise Refused(
                f"This browser already plays {names} at that table. "
                "Under Seat key in the table's menu, keep that seat's key and sign out. Then try again."
            )
        sign_out(state, former, [device])
    Device.objects.create(campaign=state.campaign, seat=seat, digest=device)
    if oldest := list(seat.devices.order_by("-id").values_list("digest", flat=True)[MOST_DEVICES:]):
        sign_out(state, seat, oldest)


def sign_out_others(state: TableState, seat: Seat, device: str) -> None:
    if others := list(seat.devices.exclude(digest=device).values_list("digest", flat=True)):
        sign_out(state, seat, others)


def sign_out(state: TableState, seat: Seat, devices: list[str]) -> None:
    """Takes the seat from these devices. Its other pages reload, and carry on."""
    seat.devices.filter(digest__in=devices).delete()
    if not seat.devices.exists():
        seat.wants = ""
    seating.close_sockets(state, seat)
    seat.save()
