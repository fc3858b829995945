"""Each seat's latest rolls, and the Warden's: kept on the campaign's row, so a panel needs no query."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board
from campaigns.table.models import Step
from campaigns.table.records import WARDEN_KEY, seat_or_warden
from campaigns.table.state import TableState

_DIGEST = "rolls"
_KEPT = 6  # for each seat
_LONGEST = 400  # characters; the log has the whole of a longer one


class Recent(Struct, frozen=True, kw_only=True, omit_defaults=True):
    text: str
    again: dict[str, str] = {}  # the form that rolls it again: the free roller's, or with `who` a sheet's
    step: str = ""
    call: str = ""  # the id of a roll from a sheet that nobody asked for, under which its dice are stored
    rule: str = ""
    undone: bool = False
    seat: str = ""
    at: float = 0

    @property
    def who(self) -> str:
        return self.again.get("who", "")


def all_recent(state: TableState) -> list[Recent]:
    """Newest first."""
    return msgspec.convert(state.campaign.digests.get(_DIGEST, ()), list[Recent])


def remember(state: TableState, viewer: Viewer, roll: Recent) -> None:
    """Adds a roll, in place of any undone one whose dice it has used again."""
    text = roll.text if len(roll.text) <= _LONGEST else f"{roll.text[: _LONGEST // 2]}…{roll.text[-40:]}"
    earlier = (other for other in all_recent(state) if not (roll.call and other.call == roll.call))
    room = dict.fromkeys((WARDEN_KEY, *(seat.id for seat in state.seats)), _KEPT)
    kept = []
    for recent in (replace(roll, text=text, seat=seat_or_warden(viewer), at=state.now.timestamp()), *earlier):
        if room.get(recent.seat):
            room[recent.seat] -= 1
            kept.append(recent)
    _store(state, kept)


def mark_undone(state: TableState, step: Step, before: Board) -> None:
    rolls = all_recent(state)
    if any(roll.step == step.key for roll in rolls):
        _store(state, [replace(roll, undone=True) if roll.step == step.key else roll for roll in rolls])


def _store(state: TableState, rolls: list[Recent]) -> None:
    state.campaign.keep_digest(_DIGEST, msgspec.to_builtins(rolls))
