"""When the server will go on by itself: the deadline, and the countdown to a reveal."""

from campaigns.engine.events import Viewer
from campaigns.engine.words import counted
from campaigns.models import MissingSlip
from campaigns.table import timing
from campaigns.table.panels.scene import running
from campaigns.table.state import TableState


def countdown(state: TableState, viewer: Viewer) -> object:
    current = running(state)
    if current is None or current.record.reveal_at is None or state.table.due is None:
        return None
    return {"stage": current.token}


def time_allowed(state: TableState, viewer: Viewer) -> object:
    table = state.table
    if not table.deadline_for or (current := running(state)) is None:
        return None
    if countdown(state, viewer) and not viewer.is_warden:  # The Warden can still pause.
        return None
    view: dict[str, object] = {
        "at": table.deadline.isoformat(timespec="seconds") if table.deadline else "",
        "in_utc": f"{table.deadline:%d %b, %H:%M} UTC" if table.deadline else "",
        "left": "" if table.deadline else _roughly(table.seconds_left or 0),
        "dice": any(closing.wanted for closing in current.record.pending),
        "numbers": any(closing.blanks for closing in current.record.pending),
        "same_again": state.campaign.missing_slip == MissingSlip.SAME,
    }
    if viewer.is_warden:
        view |= {"wait": table.deadline_for, "hours": timing.usual_length(state).total_seconds() // 3600}
    return view


def _roughly(seconds: int) -> str:
    minutes = round(seconds / 60)
    return counted(minutes, "minute") if minutes < 90 else counted(round(minutes / 60), "hour")
