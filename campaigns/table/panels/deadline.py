"""When the server will go on by itself: the deadline, and the countdown to a reveal."""

from campaigns.engine.events import Viewer
from campaigns.engine.words import counted
from campaigns.models import MissingSlip
from campaigns.table import timing
from campaigns.table.current_stage import CurrentStage
from campaigns.table.panels.scene import running
from campaigns.table.state import TableState


def countdown(state: TableState, viewer: Viewer) -> object:
    current = running(state)
    return {"stage": current.token} if current and is_counting_down(state, current) else None


def is_counting_down(state: TableState, current: CurrentStage) -> bool:
    return current.record.reveal_at is not None and state.table.due is not None


def time_allowed(state: TableState, viewer: Viewer) -> object:
    if not state.table.deadline_for or (current := running(state)) is None:
        return None
    return deadline_view(state, current, viewer)


def deadline_view(state: TableState, current: CurrentStage, viewer: Viewer) -> object:
    clock = timing.clock_of(state, current)
    # During the countdown the Warden can still pause. A private stage's would say that all have answered.
    turning = is_counting_down(state, current) and not (viewer.is_warden or current.stage.private)
    if not clock.deadline_for or turning:
        return None
    view: dict[str, object] = {
        "at": clock.deadline.isoformat(timespec="seconds") if clock.deadline else "",
        "in_utc": f"{clock.deadline:%d %b, %H:%M} UTC" if clock.deadline else "",
        "left": "" if clock.deadline else _roughly(clock.seconds_left or 0),
        "dice": bool(current.record.wanted),
        "numbers": bool(current.record.blanks),
        "same_again": state.campaign.missing_slip == MissingSlip.SAME,
        "side": current.play.scene.id if current.is_side else "",
    }
    if viewer.is_warden:
        view |= {"wait": clock.deadline_for, "hours": timing.usual_length(state).total_seconds() // 3600}
    return view


def _roughly(seconds: int) -> str:
    minutes = round(seconds / 60)
    return counted(minutes, "minute") if minutes < 90 else counted(round(minutes / 60), "hour")
