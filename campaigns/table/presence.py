"""Which seats are connected.

A seat records one socket. When that closes, any other of its sockets hears so and records itself.
"""

from django.utils import timezone

from campaigns.table.changing import changing
from campaigns.table.models import Seat
from campaigns.table.plugins import ChangeKind
from campaigns.table.state import TableState


def arrive(campaign_id: str, seat_id: str, socket: str) -> TableState:
    """Marks the seat as connected, and returns the table as it then stands."""
    return _set_presence(campaign_id, seat_id, socket, online=True)


def leave(campaign_id: str, seat_id: str, socket: str) -> None:
    if Seat.objects.filter(id=seat_id, socket=socket).exists():
        _set_presence(campaign_id, seat_id, socket, online=False)


def _set_presence(campaign_id: str, seat_id: str, socket: str, *, online: bool) -> TableState:
    with changing(campaign_id) as state:
        state.change_kind = ChangeKind.PRESENCE
        for seat in state.seats:
            # A phone's dead socket often closes after its new one has opened.
            if seat.id == seat_id and (online or seat.socket == socket):
                seat.socket = socket if online else ""
                seat.left = state.clock
                seat.save(update_fields=["socket", "left"])
    return state


def reset() -> None:
    """Marks every seat as offline. For a one-process server that is starting, when no socket is open."""
    Seat.objects.exclude(socket="").update(socket="", left=timezone.now())
